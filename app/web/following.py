"""Keeps a web process on the study's latest definition."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send

from ..config import StudyConfig
from ..problems import Unavailable
from ..study.context import Record, Study
from .pages import Pages
from .waiting import result_within

CHECK_SECONDS = 1.0
PATIENCE = 1.0


class StudyCheck:
    """Reads the study's row and definition on a thread of its own, since stalled requests may hold all the others."""

    def __init__(self, study: Study) -> None:
        self._study, self._thread = study, ThreadPoolExecutor(1, "check")

    async def __call__(self, patience: float, *, writable: bool = False) -> Record:
        return await result_within(patience, self._thread.submit(self._read, writable))

    def _read(self, writable: bool) -> Record:
        if writable:
            self._study.database.require_writable()
        return self._study.refresh()


class FollowDefinition:
    """Every transaction checks the definition. This is for the pages that need none, such as the login form."""

    def __init__(self, app: ASGIApp, check: StudyCheck) -> None:
        self.app, self.check = app, check
        self._checked_at = -math.inf

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and time.monotonic() - self._checked_at > CHECK_SECONDS:
            self._checked_at = time.monotonic()
            with suppress(Unavailable):  # the route says so, if it needs the database
                await self.check(PATIENCE)
        await self.app(scope, receive, send)


class LatestPages:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._pages = self._build(study.config)

    def __call__(self) -> Pages:
        return self.under(self._study.config)

    def under(self, config: StudyConfig) -> Pages:
        pages = self._pages
        if pages.config is not config:
            pages = self._pages = self._build(config)
        return pages

    def _build(self, config: StudyConfig) -> Pages:
        pages = Pages(config)
        pages.templates.globals["availability"] = lambda: self._study.availability
        pages.templates.globals["uses"] = lambda feature: feature in self._study.features
        return pages
