"""Keeps annotators' requests quick.

Python runs one thread at a time, and a submit gives up its turn at every query. Beside a busy thread it then waits
for its next turn each time, with the study's lock in hand. So their writes, which take turns anyway, use no thread,
and downloads, which do, rest.
"""

import time
from asyncio import sleep
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..store import database

P = ParamSpec("P")
T = TypeVar("T")

REST_PER_WORK = 5
LONGEST_REST = 0.5
BUSY_SECONDS = 0.2
"""How long after a request annotators count as at work. A handful of them hardly slow a download."""


async def promptly(write: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Run one short write on the event loop. While another holds the lock for long, other requests are served."""
    began = time.monotonic()
    while True:
        try:
            with database.in_a_hurry():
                return write(*arguments, **options)
        except database.Busy:
            waited = time.monotonic() - began
            if waited > database.PATIENCE:
                raise
        await sleep(max(database.MOMENT, waited / 4))


class AnnotatorsFirst:
    """Rests a download between its pieces, while annotators are at work."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._busy_until = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, piece_began = scope.get("path", ""), time.monotonic()

        async def send_and_rest(message: Message) -> None:
            nonlocal piece_began
            now = time.monotonic()
            await send(message)
            if message.get("more_body") and now < self._busy_until:
                await sleep(min(REST_PER_WORK * (now - piece_began), LONGEST_REST))
            piece_began = time.monotonic()

        if path.startswith("/api/"):
            self._busy_until = piece_began + BUSY_SECONDS
        await self.app(scope, receive, send_and_rest if path.startswith("/admin/") else send)
