"""The annotator's page and the API behind it."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from ..study import flow, submissions
from .access import CurrentAnnotator, CurrentPages, CurrentStudy, Visitor
from .bodies import Body
from .steps import present

router = APIRouter()

Comment = Annotated[str | None, Field(max_length=10_000)]
Revision = Annotated[int, Field(ge=0)]


class Submission(Body):
    item_id: str
    answers: dict[str, Any]
    request_id: str | None = Field(None, max_length=200)
    revision: Revision | None = None
    seconds: float | None = Field(None, ge=0, le=10**7)
    guideline_gap: Comment = None


class Draft(Body):
    item_id: str
    answers: dict[str, Any]
    revision: Revision = 0


class Skip(Body):
    item_id: str
    reason: Comment = None
    guideline_gap: Comment = None


@router.get("/", include_in_schema=False)
def page(request: Request, visitor: Visitor, pages: CurrentPages) -> Response:
    if visitor is None:
        return pages.response("annotate/login.html", username="", error=None, staff=False)
    storage_key = f"dissensus:{request.app.state.token}:{visitor.annotator_id}"
    return pages.response("annotate/page.html", visitor=visitor, storage_key=storage_key)


@router.get("/api/next")
def next_step(annotator: CurrentAnnotator, study: CurrentStudy, pages: CurrentPages) -> Response:
    """What to do now. Asking again gives the same item until it is submitted or skipped."""
    return JSONResponse(present(flow.next_step(study, annotator), pages, annotator))


@router.get("/api/item")
def revisit(item_id: str, annotator: CurrentAnnotator, study: CurrentStudy, pages: CurrentPages) -> Response:
    """An item that this annotator has been shown, with their own answers."""
    return JSONResponse(present(flow.revisit(study, annotator, item_id), pages, annotator))


@router.post("/api/submit")
def submit(body: Submission, annotator: CurrentAnnotator, study: CurrentStudy, pages: CurrentPages) -> Response:
    receipt = submissions.submit(study, annotator, submissions.Sent(**dict(body)))
    return JSONResponse({"revision": receipt.revision, "next": present(receipt.next, pages, annotator)})


@router.post("/api/draft")
def save_draft(body: Draft, annotator: CurrentAnnotator, study: CurrentStudy) -> Response:
    submissions.save_draft(study, annotator, body.item_id, body.answers, body.revision)
    return JSONResponse({"status": "ok"})


@router.post("/api/skip")
def skip(body: Skip, annotator: CurrentAnnotator, study: CurrentStudy, pages: CurrentPages) -> Response:
    step = submissions.skip(study, annotator, body.item_id, body.reason, body.guideline_gap)
    return JSONResponse({"next": present(step, pages, annotator)})
