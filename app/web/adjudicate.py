"""The adjudicator's pages, and the API that they use."""

import hashlib
import json
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from ..analysis.report import PRIOR_IN_WORDS
from ..schemes.pairwise import RESPONSES, Pairwise
from ..study.adjudication import adjudication, disputes, views
from ..study.adjudication.adjudication import CONFIDENCES, Ruling
from ..study.adjudication.decisions import Outcome
from ..study.adjudication.disputes import WAITING, Status
from ..study.adjudication.views import ItemView, Queue
from ..study.context import Transaction
from ..study.people.logins import Identity
from ..study.refusals import Forbidden
from ..study.results import progress
from ..study.review import features
from .access import ADJUDICATORS_ONLY, CurrentAdjudicator, CurrentPages, CurrentStudy, session_token
from .admin.palettes import Palettes
from .bodies import Body, Comment
from .openapi import refusals
from .replies import Reply

router = APIRouter(prefix="/adjudicate", dependencies=ADJUDICATORS_ONLY)

PAGE_SIZE = 50

Listing = Literal["waiting", "open", "stale", "decided"]
Search = Annotated[str, Query(max_length=1_000, pattern=r"^[^\x00]*$")]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


class RulingForm(Body):
    outcome: Outcome
    seen: str
    value: Any = None
    reason: Comment = ""
    causes: list[str] = Field(default_factory=list)
    confidence: str | None = None


class DecisionForm(Body):
    item_id: str
    decisions: dict[str, RulingForm]
    seconds: float | None = Field(None, ge=0, le=10**7)
    adjudicator: int | None = Field(
        None, description="Set by the page, so that a tab left open cannot decide as whoever has logged in since."
    )


class QueueCounts(Reply):
    """Items by status."""

    stale: int
    open: int
    decided: int


class NextItem(Reply):
    item_id: str | None


class Decided(Reply):
    """`next` is the id of the item to go on to."""

    next: str | None


@router.get("", include_in_schema=False)
def queue_or_item(
    request: Request,
    study: CurrentStudy,
    pages: CurrentPages,
    who: CurrentAdjudicator,
    item: str | None = None,
    status: Listing = "waiting",
    q: Search = "",
    page: PageNumber = 1,
) -> Response:
    with disputes.reading(study) as tx:
        frame: dict[str, Any] = {"who": who, "simulated": progress.is_simulated(tx)}
        if item is None:
            if who.is_admin:
                study.features = features.in_use(tx)
            listed = _queue(tx, status, q, page, PAGE_SIZE)
            return pages.response(
                "adjudicate/queue.html", queue=listed, listing=status, q=q, page=page, size=PAGE_SIZE, **frame
            )
        view, counts = views.item_view(tx, item), disputes.counts(tx)
    return pages.response(
        "adjudicate/item.html",
        pages=pages,
        view=view,
        pairs=pages.listed_options(view.fields, of=Pairwise),
        schemes={
            one.name: one for each in tx.config.schemes.values() for one in each.for_item(view.fields).questions()
        },
        counts=counts,
        drafter=_drafter(request, who) + (_arrangement(view) if tx.config.compare else ""),
        confidences=CONFIDENCES,
        prior_in_words=PRIOR_IN_WORDS,
        palettes=Palettes(tx.config.schemes.values()),
        **frame,
    )


def _drafter(request: Request, who: Identity) -> str:
    """Whose drafts the page may show. Several people can hold the admin key, so theirs belong to one login."""
    login = session_token(request, "admin") or ""
    return str(who.annotator_id or hashlib.blake2b(login.encode(), digest_size=8).hexdigest())


def _arrangement(view: ItemView) -> str:
    """A draft names sides, so it may only come back beside the same responses in the same places."""
    return "." + hashlib.blake2b(json.dumps(view.fields.get(RESPONSES)).encode(), digest_size=8).hexdigest()


@router.get("/next", include_in_schema=False)
def go_on(study: CurrentStudy, pages: CurrentPages, who: CurrentAdjudicator, after: str | None = None) -> Response:
    return pages.redirect("/adjudicate", item=disputes.take_next(study, who.annotator_id, after))


@router.get("/api/queue")
def queue(
    study: CurrentStudy,
    status: Listing = "waiting",
    q: Search = "",
    page: PageNumber = 1,
    size: Annotated[int, Query(ge=1, le=1000)] = PAGE_SIZE,
) -> Queue:
    """Worst first. `waiting` is `open` and `stale` together. `q` is searched for in ids and fields."""
    with disputes.reading(study) as tx:
        return _queue(tx, status, q, page, size)


def _queue(tx: Transaction, status: Listing, q: str, page: int, size: int) -> Queue:
    statuses = WAITING if status == "waiting" else [Status(status)]
    return views.queue(tx, statuses, q.strip(), (page - 1) * size, size)


@router.get("/api/stats")
def stats(study: CurrentStudy) -> QueueCounts:
    with disputes.reading(study) as tx:
        return QueueCounts(**disputes.counts(tx))


@router.get("/api/next")
def next_item(study: CurrentStudy, who: CurrentAdjudicator, after: str | None = None) -> NextItem:
    """The worst waiting item that no colleague has open, or the one behind `after`. Null when there is none."""
    return NextItem(item_id=disputes.take_next(study, who.annotator_id, after))


@router.get("/api/item/{item_id:path}", responses=refusals(404))
def one_item(item_id: str, study: CurrentStudy) -> ItemView:
    with study.reading() as tx:
        return views.item_view(tx, item_id)


@router.post("/api/submit", responses=refusals(404, 409))
def submit(form: DecisionForm, study: CurrentStudy, who: CurrentAdjudicator) -> Decided:
    """Stores every decision or none. 409 if a scheme's `state` is no longer the one sent as `seen`.

    Sending a stored decision again changes nothing, and gets 200.
    """
    if form.adjudicator not in (None, who.annotator_id or 0):
        raise Forbidden("Someone else has logged in since this page was opened.")
    rulings = {scheme: Ruling(**dict(ruling)) for scheme, ruling in form.decisions.items()}
    adjudication.decide(study, who.annotator_id, form.item_id, rulings, form.seconds)
    return Decided(next=disputes.take_next(study, who.annotator_id, form.item_id))
