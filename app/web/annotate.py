"""The API behind the annotator's page."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from ..study.work import flow, phases, submissions
from .access import CurrentAnnotator
from .bodies import Body, Comment
from .direct import JsonReply
from .openapi import refusals
from .replies import Ok
from .step_replies import ItemStepReply, NextStep, StepReply, Submitted

router = APIRouter()

Version = Annotated[str | None, Field(pattern=r"^[0-9]{1,9}\.[0-9a-f]{1,32}(\.[0-9]{1,9})?$")]
Revision = Annotated[int, Field(ge=0)]


class Entry(Body):
    """What is sent about an item. `version`, `revision` and `stamp` are those of the step that was on screen."""

    item_id: str
    version: Version = None
    revision: Revision | None = None
    stamp: Revision | None = None
    guideline_gap: Comment | None = None


class Submission(Entry):
    answers: dict[str, Any]
    request_id: str | None = Field(None, max_length=200)
    seconds: float | None = Field(None, ge=0, le=10**7)


class Draft(Entry):
    answers: dict[str, Any] | None
    revision: Revision = 0


class Skip(Entry):
    reason: Comment | None = None
    request_id: str | None = Field(None, max_length=200)


class PageAnswers(Body):
    page: str
    answers: dict[str, Any] = Field(default_factory=dict)
    decline: bool = False
    version: Version = None
    request_id: str | None = Field(None, max_length=200)


@router.get("/api/next", response_model=StepReply)
async def next_step(annotator: CurrentAnnotator) -> Response:
    """What to do now. Asking again gives the same item until it is submitted or skipped."""
    return JsonReply(annotator.present(await annotator.write(flow.advance)))


@router.get("/api/item", response_model=ItemStepReply, responses=refusals(404, 409))
async def revisit(item_id: str, annotator: CurrentAnnotator) -> Response:
    """An item that this annotator has been shown, with their own answers."""
    return JsonReply(annotator.present(await annotator.write(flow.revisit, item_id)))


@router.post("/api/submit", response_model=Submitted, responses=refusals(404, 409))
async def submit(body: Submission, annotator: CurrentAnnotator) -> Response:
    receipt = await annotator.write(submissions.submit, submissions.Sent(**vars(body)))
    return JsonReply({"revision": receipt.revision, "next": annotator.present(receipt.next)})


@router.post("/api/draft", response_model=Ok, responses=refusals(404, 409))
async def save_draft(body: Draft, annotator: CurrentAnnotator) -> Response:
    """Keep unfinished input. With `answers` null, discard it."""
    sent = submissions.Sent(**{name: value for name, value in vars(body).items() if value is not None})
    await annotator.write(submissions.discard_draft if body.answers is None else submissions.save_draft, sent)
    return JsonReply({"status": "ok"})


@router.post("/api/skip", response_model=NextStep, responses=refusals(404, 409))
async def skip(body: Skip, annotator: CurrentAnnotator) -> Response:
    step = await annotator.write(submissions.skip, submissions.Sent(**vars(body)))
    return JsonReply({"next": annotator.present(step)})


@router.post("/api/withdraw", response_model=NextStep, responses=refusals(404, 409))
async def withdraw(body: Skip, annotator: CurrentAnnotator) -> Response:
    """Take an answer back. It then counts nowhere, and stays in the history."""
    step = await annotator.write(submissions.withdraw, submissions.Sent(**vars(body)))
    return JsonReply({"next": annotator.present(step)})


@router.post("/api/stop", response_model=NextStep)
async def stop(annotator: CurrentAnnotator) -> Response:
    """While the study is paused, a paid worker who has begun may finish early and take the completion code."""
    return JsonReply({"next": annotator.present(await annotator.write(flow.stop))})


@router.post("/api/page", response_model=NextStep, responses=refusals(409))
async def submit_page(body: PageAnswers, annotator: CurrentAnnotator) -> Response:
    """Answer the consent, instruction, survey or training page that is due."""
    step = await annotator.write(phases.submit_page, phases.SentPage(**vars(body)))
    return JsonReply({"next": annotator.present(step)})
