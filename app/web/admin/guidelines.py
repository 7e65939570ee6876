"""What points to a fault in the guidelines, and the rounds that test new wording."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import Field

from ...analysis.summary import RoundAgreement
from ...study.results import reports
from ...study.results.listings import Listing
from ...study.review import guidelines, rounds
from ...study.review.guidelines import FlaggedItem
from ...study.review.rounds import Choice, Round
from ..access import ADMINS_ONLY, CurrentAdmin, CurrentPages, CurrentStudy
from ..bodies import Body
from ..openapi import refusals
from .results import CurrentResults, ListQuery

router = APIRouter(prefix="/admin", dependencies=ADMINS_ONLY)


class NewRound(Body):
    items: Choice | list[str]
    scheme: str | None = None
    limit: int | None = Field(None, ge=1)
    number: int | None = None


@dataclass(frozen=True)
class Rounds:
    current: int
    opened: list[Round]
    agreement: dict[str, list[RoundAgreement]]
    """By variable. Empty until there is a second round."""


@router.get("/guidelines", include_in_schema=False)
def page(asked: ListQuery, results: CurrentResults) -> Response:
    with results.reading() as snapshot:
        return snapshot.page(
            "guidelines",
            listing=guidelines.flagged(snapshot.tx, asked),
            annotators=reports.annotators(snapshot.tx, snapshot.variable),
            versions=guidelines.versions(snapshot.tx),
            current_round=snapshot.tx.state.round,
            rounds={entry.number: entry for entry in rounds.every(snapshot.tx)},
            flagged=guidelines.count_flagged(snapshot.tx),
        )


@router.post("/rounds", include_in_schema=False)
def round_form(
    items: Annotated[Choice, Form()],
    number: Annotated[int, Form()],
    admin: CurrentAdmin,
    study: CurrentStudy,
    pages: CurrentPages,
    limit: Annotated[int | None, Form(ge=1)] = None,
    scheme: str | None = None,
) -> Response:
    with suppress(rounds.AlreadyOpen):  # the second of a double click
        rounds.open_round(study, admin.name, items, scheme=scheme, limit=limit, number=number)
    return pages.redirect("/admin")


@router.get("/api/review/flags")
def list_flags(asked: ListQuery, study: CurrentStudy) -> Listing[FlaggedItem]:
    with study.reading() as tx:
        return guidelines.flagged(tx, asked)


@router.get("/api/rounds", responses=refusals(404))
def list_rounds(results: CurrentResults) -> Rounds:
    with results.reading() as snapshot:
        agreement = {name: list(summary.rounds) for name, summary in snapshot.summaries.items()}
        return Rounds(snapshot.tx.state.round, rounds.opened(snapshot.tx), agreement)


@router.post("/api/rounds", responses=refusals(404, 409))
def open_round(body: NewRound, admin: CurrentAdmin, study: CurrentStudy) -> Round:
    return rounds.open_round(study, admin.name, body.items, scheme=body.scheme, limit=body.limit, number=body.number)
