"""Keeps annotators' requests quick.

Python runs one thread at a time, and a submit gives up its turn at every query. Beside a busy thread it then waits
for its next turn each time, with the study's lock in hand.
"""

import time
from asyncio import sleep
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..store.database import Busy, without_waiting
from ..study.context import Study

T = TypeVar("T")

REST_PER_WORK = 5
LONGEST_REST = 0.5
BUSY_SECONDS = 0.2
"""How long after a request annotators count as at work. A handful of them hardly slow a download."""


async def promptly(study: Study, write: Callable[[], T]) -> T:
    """Run one short write. On SQLite it skips the hand-over to a thread, unless it would have to wait for the lock."""
    if study.database.is_sqlite:
        with suppress(Busy), without_waiting():
            return write()
    return await run_in_threadpool(write)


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
