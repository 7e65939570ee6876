"""The OpenAPI document: what FastAPI derives, with each operation's security and errors.

A route declares only the errors of its own use case, as `responses=refusals(404)`. The rest follow from who may call it
and from what it takes. They are worked out when the document is asked for, so they cost a request nothing.
"""

from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic.json_schema import models_json_schema

from . import access, staff
from .guards import most_bytes
from .replies import ConflictError, Error, InvalidError, UnavailableError

Responses = dict[int | str, dict[str, Any]]

_SCHEMA = "#/components/schemas/{model}"
_ERRORS: dict[int, tuple[type[Error], str]] = {
    400: (Error, "The request cannot be read, or lacks a parameter."),
    401: (Error, "The caller is not logged in, or the name or password is wrong."),
    403: (Error, "The caller may not do this, or the write came from another site."),
    404: (Error, "What the request names does not exist."),
    409: (ConflictError, "The request does not fit the present state."),
    413: (Error, "The body is too large."),
    422: (InvalidError, "A parameter or the body is invalid."),
    429: (Error, "There were too many wrong passwords or keys, or too many new accounts."),
    503: (UnavailableError, "The database is unavailable. Send the same request again."),
}


def refusals(*statuses: int) -> Responses:
    return {status: _error_response(status) for status in statuses}


def document(app: FastAPI) -> dict[str, Any]:
    staff.add_routes(app)
    described = get_openapi(title=app.title, version=app.version, servers=app.servers, routes=app.routes)
    for route in app.routes:
        if isinstance(route, APIRoute) and route.include_in_schema:
            for method in route.methods or ():
                _complete(described["paths"][route.path_format][method.lower()], method, route)
    components = described["components"]
    components["securitySchemes"] = access.security_schemes(app)
    models = dict.fromkeys(model for model, _ in _ERRORS.values())
    _, errors = models_json_schema([(model, "serialization") for model in models], ref_template=_SCHEMA)
    components["schemas"] |= errors["$defs"]
    for unused in ("HTTPValidationError", "ValidationError"):  # FastAPI's own 422, which `errors.py` replaces
        del components["schemas"][unused]
    return described


def _complete(operation: dict[str, Any], method: str, route: APIRoute) -> None:
    needs = [access.NEEDS[call] for call in _calls(route.dependant) if call in access.NEEDS]
    operation["security"] = [{scheme: []} for scheme in needs[0].schemes] if needs else []
    statuses = {503, *(status for need in needs for status in need.statuses)}
    if method != "GET":
        statuses.add(403)
    if "parameters" in operation or route.path.startswith(access.ADMIN_API):
        statuses.add(422)
    if "requestBody" in operation:
        statuses |= {400, 413, 422}
    responses = operation["responses"] | {str(status): _error_response(status) for status in statuses}
    if "413" in responses:
        responses["413"]["description"] = f"The body is over {most_bytes(route.path):,} bytes."
    operation["responses"] = dict(sorted(responses.items()))


def _calls(dependant: Dependant) -> Iterator[Any]:
    for dependency in dependant.dependencies:
        yield dependency.call
        yield from _calls(dependency)


def _error_response(status: int) -> dict[str, Any]:
    model, description = _ERRORS[status]
    schema = {"$ref": _SCHEMA.format(model=model.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}
