"""Keeps annotators' requests quick.

Python runs one thread at a time, and a submit gives up its turn at every query. Beside a busy thread it then waits
for its next turn each time, with the study's lock in hand.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..store.database import Busy, without_waiting
from ..study.context import Study

T = TypeVar("T")

LONGEST_PAUSE = 0.25
"""Seconds between two pieces of a download, so that it ends however busy the annotators are."""


async def promptly(study: Study, write: Callable[[], T]) -> T:
    """Run one short write. On SQLite it skips the hand-over to a thread, unless it would have to wait for the lock."""
    if study.database.is_sqlite:
        with suppress(Busy), without_waiting():
            return write()
    return await run_in_threadpool(write)


class AnnotatorsFirst:
    """Holds back the next piece of a download while annotators are being served."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._being_served = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_and_give_way(message: Message) -> None:
            await send(message)
            deadline = time.monotonic() + LONGEST_PAUSE
            while message.get("more_body") and self._being_served and time.monotonic() < deadline:
                await asyncio.sleep(0.002)

        path = scope.get("path", "")
        if not path.startswith("/api/"):
            return await self.app(scope, receive, send_and_give_way if path.startswith("/admin/") else send)
        self._being_served += 1
        try:
            return await self.app(scope, receive, send)
        finally:
            self._being_served -= 1
