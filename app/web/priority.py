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
from ..store.connecting import Busy

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_REST = 0.5


async def promptly(write: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Run one short write on the event loop. While another holds the lock for long, other requests are served."""
    began = time.monotonic()
    while True:
        try:
            with database.in_a_hurry():
                return write(*arguments, **options)
        except Busy:
            waited = time.monotonic() - began
            if waited > database.PATIENCE:
                raise
        await sleep(max(database.MOMENT, waited / 4))


class AnnotatorsFirst:
    """Rests a download after each piece, until annotators have had under a third of the time since that piece began."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._annotators_seconds = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, began = scope.get("path", ""), time.monotonic()
        await self.app(scope, receive, self._resting(send) if path.startswith("/admin/") else send)
        if path.startswith("/api/"):
            self._annotators_seconds += time.monotonic() - began

    def _resting(self, send: Send) -> Send:
        began, taken_before = time.monotonic(), self._annotators_seconds

        async def send_and_rest(message: Message) -> None:
            nonlocal began, taken_before
            await send(message)
            deadline = time.monotonic() + LONGEST_REST
            while message.get("more_body"):
                rest = min(began + 3 * (self._annotators_seconds - taken_before), deadline) - time.monotonic()
                if rest <= 0:
                    break
                await sleep(rest)
            began, taken_before = time.monotonic(), self._annotators_seconds

        return send_and_rest
