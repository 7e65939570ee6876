"""The Pay page, and the lists for Prolific's bulk actions."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from ...study.context import Study
from ...study.people import pay, pay_batches
from ...study.people.pay_batches import Kind, Ledger, Mark, Request
from ...study.refusals import Conflict, Refusal
from ...study.results import progress
from ..access import ADMINS_ONLY, CurrentAdmin, CurrentPages, CurrentStudy
from ..pages import Pages

router = APIRouter(prefix="/admin/pay", dependencies=ADMINS_ONLY, include_in_schema=False)


class ListForm(BaseModel):
    kind: Kind
    platform_study: str = ""
    approved: bool = False
    also: list[int] = []
    amount: str = ""
    reward: str = ""
    again: bool = False
    seen: str = ""
    """The digest of the preview. Without it, the preview is shown."""
    total: str = ""

    def request(self) -> Request:
        return Request(**self.model_dump(exclude={"seen", "total"}))


@router.get("")
def pay_page(study: CurrentStudy, pages: CurrentPages, platform_study: str | None = None, reward: str = "") -> Response:
    return _page(study, pages, platform_study, reward)


@router.post("/lists")
def list_form(
    form: Annotated[ListForm, Form()], admin: CurrentAdmin, study: CurrentStudy, pages: CurrentPages
) -> Response:
    if not form.seen:  # a browser cannot go back to a page that was the reply to a form
        return pages.redirect("/admin/pay/preview", **form.model_dump(exclude_defaults=True))
    try:
        pay_batches.make(study, admin.name, form.request(), form.seen, form.total)
    except Refusal as refusal:
        return _page(study, pages, form.platform_study, form.reward, refusal, form)
    return pages.redirect("/admin/pay", platform_study=form.platform_study, reward=form.reward or None)


@router.get("/preview")
def preview_page(form: Annotated[ListForm, Query()], study: CurrentStudy, pages: CurrentPages) -> Response:
    try:
        with study.reading() as tx:
            plan = Ledger(tx).plan(form.request())
        most = pay_batches.MOST_LINES[form.kind]
        return pages.response("admin/pay_confirm.html", form=form, plan=plan, most=most, money=pay.money)
    except Refusal as refusal:
        return _page(study, pages, form.platform_study, form.reward, refusal, form)


@router.post("/mark")
def mark_form(
    number: Annotated[int, Form()],
    mark: Annotated[Mark, Form()],
    admin: CurrentAdmin,
    study: CurrentStudy,
    pages: CurrentPages,
    platform_study: str = "",
    reward: str = "",
    seen: Annotated[str, Form()] = "",
) -> Response:
    try:
        batch = pay_batches.mark(study, admin.name, number, mark, seen)
    except Refusal as refusal:
        return _page(study, pages, platform_study, reward, refusal)
    if mark != "downloaded":
        return pages.redirect("/admin/pay", platform_study=platform_study, reward=reward or None)
    name = f"list-{number}-{batch.kind}.txt"
    return PlainTextResponse(batch.text, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _page(
    study: Study,
    pages: Pages,
    chosen: str | None,
    reward: str,
    refusal: Refusal | None = None,
    form: ListForm | None = None,
) -> Response:
    with study.reading() as tx:
        ledger, simulated = Ledger(tx), progress.is_simulated(tx)
    studies = Counter(each.platform_study for each in ledger.sittings)
    if chosen is None or chosen not in studies:
        chosen = next(reversed(studies), "")
    sittings = [each for each in ledger.sittings if each.platform_study == chosen]
    try:
        amount = pay.hundredths(reward, "reward") if reward.strip() else None
    except Refusal as wrong:
        amount, refusal = None, refusal or wrong
    seconds, bonuses = pay.median_seconds(sittings), Counter[int]()
    for line in ledger.listed("bonus", chosen):
        bonuses[line.sitting.annotator_id] += line.amount or 0
    rates = pay.MINIMUM_RATES.items()
    return pages.response(
        "admin/pay.html",
        status=200 if refusal is None else 409 if isinstance(refusal, Conflict) else 422,
        error=refusal and str(refusal),
        form=form or ListForm(kind="approve", approved=True),
        simulated=simulated,
        studies=studies,
        chosen=chosen,
        sittings=sittings,
        batches=ledger.of_study(chosen),
        listed={line.sitting.id for line in ledger.listed("approve", chosen)},
        bonuses=bonuses,
        reward_text=reward,
        reward=amount,
        seconds=seconds,
        top_ups=[(sign, rate, pay.top_up(amount, seconds, rate)) for sign, rate in rates] if amount and seconds else [],
        money=pay.money,
    )
