"""Turns each kind of refusal into a reply: JSON with an `error` for programs, a page for people."""

import logging
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DataError
from starlette.exceptions import HTTPException

from ..problems import MAX_PROBLEMS, Unavailable, UserError
from ..schemes.form import InvalidAnswers
from ..study.refusals import Changed, Conflict, Forbidden, NotFound, NotLoggedIn, Refusal, Throttled
from .access import AdminNeeded
from .following import LatestPages
from .guards import TooLarge

MAX_MESSAGE_LENGTH = 5_000

_STATUS = {NotLoggedIn: 401, Forbidden: 403, NotFound: 404, Conflict: 409, Throttled: 429, Refusal: 422}

log = logging.getLogger("dissensus.web")


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in _STATUS.items() if isinstance(refusal, kind))


def install(app: FastAPI) -> None:
    pages: LatestPages = app.state.pages

    def reply(request: Request, status: int, message: str, **more: Any) -> Response:
        message = _shortened(message)
        if _wants_page(request):
            heading = "Not found" if status == 404 else "That did not work"
            is_admin = getattr(request.state, "is_admin", False)
            return pages().response(_error_page(request), status, message=message, heading=heading, is_admin=is_admin)
        return JSONResponse({"error": message, **more}, status)

    @app.exception_handler(Refusal)
    def refused(request: Request, refusal: Refusal) -> Response:
        if isinstance(refusal, AdminNeeded) and _wants_page(request):
            return pages().response("admin/login.html", status=403)
        kept = {"answers": refusal.answers} if isinstance(refusal, Changed) else {}
        response = reply(request, status_of(refusal), refusal.say(pages().strings), code=refusal.code, **kept)
        if isinstance(refusal, Throttled) and "seconds" in refusal.values:
            response.headers["retry-after"] = str(refusal.values["seconds"])
        return response

    @app.exception_handler(InvalidAnswers)
    def invalid_answers(request: Request, invalid: InvalidAnswers) -> Response:
        errors = {name: _shortened(error.say(pages().strings)) for name, error in invalid.errors.items()}
        return reply(request, 422, pages().strings("answers_invalid"), errors=errors)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, invalid: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in invalid.errors()[:MAX_PROBLEMS])
        return reply(request, 422, "; ".join(faults).encode(errors="replace").decode())

    @app.exception_handler(UserError)
    def mistaken(request: Request, error: UserError) -> Response:
        return reply(request, 422, str(error))

    @app.exception_handler(DataError)
    @app.exception_handler(OverflowError)  # SQLite's driver, at a number of over 64 bits
    def unstorable(request: Request, _: Exception) -> Response:
        return reply(request, 422, "The request holds a character or a number that the database cannot take.")

    @app.exception_handler(TooLarge)
    def too_large(request: Request, error: TooLarge) -> Response:
        return reply(request, 413, pages().strings("request_too_large", most=f"{error.most:,}"))

    @app.exception_handler(HTTPException)
    def http(request: Request, error: HTTPException) -> Response:
        response = reply(request, error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Unavailable)
    def unavailable(request: Request, error: Unavailable) -> Response:
        log.warning("The database is unavailable: %s", error)
        response = reply(request, 503, pages().strings("database_unavailable"), retryable=True)
        response.headers["retry-after"] = "2"
        return response


def _shortened(text: str) -> str:
    """A message may quote what was sent. Its advice stands at the end, so the middle gives way."""
    half = MAX_MESSAGE_LENGTH // 2
    return text if len(text) <= MAX_MESSAGE_LENGTH else f"{text[:half]}…{text[-half:]}"


def _error_page(request: Request) -> str:
    """Each part of the site has its own, which leads back into that part."""
    part = request.scope["path"].removeprefix("/").partition("/")[0]
    return f"{part if part in ('admin', 'adjudicate') else 'annotate'}/error.html"


def _wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")
