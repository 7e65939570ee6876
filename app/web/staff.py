"""The routes for admins and adjudicators, which are loaded when the first of them is asked for.

They need most of the package, and building them would be a third of a restart, for all of which annotators wait.
"""

import asyncio

from fastapi import FastAPI
from starlette.routing import BaseRoute
from starlette.types import Receive, Scope, Send

_PARTS = ("/admin", "/adjudicate")


def install(app: FastAPI) -> None:
    not_found = app.router.default
    app.state.has_staff_routes = False

    async def unmatched(scope: Scope, receive: Receive, send: Send) -> None:
        if app.state.has_staff_routes or not scope["path"].startswith(_PARTS):
            return await not_found(scope, receive, send)
        await asyncio.to_thread(_routes)  # so that other requests are answered meanwhile
        add_routes(app)
        return await app.router.app(scope, receive, send)

    app.router.default = unmatched


def add_routes(app: FastAPI) -> None:
    """Call before listing the application's routes."""
    if not app.state.has_staff_routes:
        app.router.routes.extend(_routes())
        app.state.has_staff_routes = True


def _routes() -> list[BaseRoute]:
    from . import adjudicate, admin

    return [route for router in (adjudicate.router, *admin.ROUTERS) for route in router.routes]
