"""Serves what annotators post without FastAPI's general machinery, which costs more than storing their answer.

The routes are declared as usual, so the OpenAPI document has them. Each takes a `body` and the `annotator`, and returns
its own response.
"""

import json
from collections.abc import Iterable
from typing import Any, get_type_hints

import pydantic_core
from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from .access import annotator_session
from .bodies import Body


class JsonReply(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return pydantic_core.to_json(content)


class DirectPosts:
    """It takes those of the `routes` that have that shape, and passes every other request on to `app`."""

    def __init__(self, app: ASGIApp, routes: Iterable[BaseRoute]) -> None:
        self.app = app
        self._routes: dict[str, tuple[APIRoute, type[Body]]] = {
            route.path: (route, hints["body"])
            for route in routes
            if isinstance(route, APIRoute) and route.methods == {"POST"} and not route.dependencies
            if (hints := get_type_hints(route.endpoint)).keys() == {"body", "annotator", "return"}
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] not in self._routes:
            return await self.app(scope, receive, send)
        route, model = self._routes[scope["path"]]
        scope["route"] = route
        request = Request(scope, receive)
        try:
            data = await _json_body(request)
            annotator = await annotator_session(request)
            response = await route.endpoint(body=_validated(model, data), annotator=annotator)
        except Exception as error:
            handlers = request.app.exception_handlers
            if not (kind := next((kind for kind in type(error).__mro__ if kind in handlers), None)):
                raise
            response = handlers[kind](request, error)
        return await response(scope, receive, send)  # type: ignore[no-any-return]


async def _json_body(request: Request) -> Any:
    """A body that is empty, or does not call itself JSON, stays bytes, which no model takes."""
    kind, _, subtype = request.headers.get("content-type", "").partition(";")[0].strip().lower().partition("/")
    is_json = kind == "application" and (subtype == "json" or subtype.endswith("+json"))
    try:
        content = await request.body()
        return json.loads(content) if content and is_json else content
    except json.JSONDecodeError as error:
        raise RequestValidationError([{"loc": ("body", error.pos), "msg": "JSON decode error"}]) from None
    except (ValueError, RecursionError, ClientDisconnect):
        raise HTTPException(400, "There was an error parsing the body") from None


def _validated(model: type[Body], data: Any) -> Body:
    if data == b"":
        raise RequestValidationError([{"loc": ("body",), "msg": "Field required"}])
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        raise RequestValidationError([{**each, "loc": ("body", *each["loc"])} for each in invalid.errors()]) from None
