"""What the pages of results share: the stored analysis, its age, and asking for a newer one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import HTMLResponse

from ...jobs import queue
from ...jobs.queue import JobKind, JobState
from ...study.answers import unfinished_imports
from ...study.context import Study, Transaction
from ...study.results import progress, reports
from ...study.results.listings import Asked
from ..access import ADMINS_ONLY, CurrentPages, CurrentStudy
from ..pages import Pages
from .palettes import Palettes

router = APIRouter(prefix="/admin", dependencies=ADMINS_ONLY)


@dataclass(frozen=True)
class AnalysisStatus:
    now: float
    analysed_at: float | None
    behind: int
    pending_job: int | None
    step: str | None
    progress: float | None
    """Of the job that is running."""
    error: str | None
    cancelled: bool
    """Of the last job that ended."""
    worker_alive: bool


class Results:
    """One request's way to the last analysis."""

    def __init__(self, request: Request, study: Study, pages: Pages, scheme: str | None) -> None:
        self.study, self.pages, self.scheme = study, pages, scheme
        self.path = request.scope["route"].path
        self.here = self.path + (f"?{request.url.query}" if request.url.query else "")

    @contextmanager
    def reading(self) -> Iterator["Snapshot"]:
        """Queues an analysis if the last one is behind. Read all of a page inside one such block."""
        with self.study.reading() as tx:
            due = _is_due(tx)
        if due:
            queue.request(self.study, JobKind.ANALYSIS)
        with self.study.reading() as tx:
            yield Snapshot(self, tx)


class Snapshot:
    """The summaries, and the transaction that they were read in."""

    def __init__(self, results: Results, tx: Transaction) -> None:
        self._results, self.tx = results, tx
        self.summaries = reports.summaries(tx)
        self.summary = reports.choose(self.summaries, results.scheme)
        self.variable = self.summary.name if self.summary else ""

    def page(self, template: str, /, **values: Any) -> Response:
        palettes, summary = Palettes(self.tx.config.schemes.values()), self.summary
        frame = {
            "status": status(self.tx),
            "simulated": progress.is_simulated(self.tx),
            "unfinished_import": unfinished_imports.notice(self.tx),
            "summaries": self.summaries,
            "summary": summary,
            "palettes": palettes,
            "palette": palettes(self.variable, summary.report.level, summary.labels) if summary else None,
            "path": self._results.path,
            "here": self._results.here,
        }
        return HTMLResponse(self._results.pages.render(f"admin/{template}.html", **frame, **values))


async def _asked(page: int = 1, sort: str = "", q: Annotated[str, Query(max_length=200)] = "") -> Asked:
    return Asked(page, sort, q.strip())


def _results(request: Request, study: CurrentStudy, pages: CurrentPages, scheme: str | None = None) -> Results:
    return Results(request, study, pages, scheme)


CurrentResults = Annotated[Results, Depends(_results)]
ListQuery = Annotated[Asked, Depends(_asked)]


def status(tx: Transaction) -> AnalysisStatus:
    age, jobs = reports.age(tx), queue.recent(tx, 10)
    running = next((job for job in jobs if job.state == JobState.RUNNING), None)
    ended = next((job for job in jobs if job.finished_at is not None), None)
    return AnalysisStatus(
        now=tx.now,
        analysed_at=age.created_at if age else None,
        behind=age.behind if age else 0,
        pending_job=next((job.id for job in jobs if job.finished_at is None), None),
        step=running.step if running else None,
        progress=running.progress if running else None,
        error=ended.error if ended else None,
        cancelled=ended is not None and ended.state == JobState.CANCELLED,
        worker_alive=queue.worker_is_alive(tx),
    )


@router.get("/api/status")
def read_status(study: CurrentStudy) -> AnalysisStatus:
    """How old the analysis is, and whether a newer one is coming."""
    with study.reading() as tx:
        return status(tx)


@router.post("/analysis", include_in_schema=False)
def run_analysis(study: CurrentStudy, pages: CurrentPages, back: Annotated[str, Form()] = "/admin") -> Response:
    queue.request(study, JobKind.ANALYSIS)
    return _return_to(back, pages)


@router.post("/analysis/cancel", include_in_schema=False)
def cancel_analysis(study: CurrentStudy, pages: CurrentPages, back: Annotated[str, Form()] = "/admin") -> Response:
    """One may be waiting behind the one that is running, so this cancels them all."""
    queue.cancel_all(study, queue.ANALYSES)
    return _return_to(back, pages)


def _return_to(path: str, pages: Pages) -> Response:
    return pages.redirect(path if path.startswith("/admin") else "/admin")


def _is_due(tx: Transaction) -> bool:
    is_queued = any(job.state == JobState.QUEUED for job in queue.recent(tx, 1))
    return not (is_queued or queue.is_resting(tx) or reports.is_current(tx) or unfinished_imports.notice(tx))
