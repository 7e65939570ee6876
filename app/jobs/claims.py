"""A worker's hold on a job: taking it, keeping it, and recording how the job ended."""

import math
from contextlib import suppress
from typing import Any

from sqlalchemy import Double, bindparam, select

from ..problems import Unavailable
from ..store.prepared import Prepared
from ..store.tables.core import job
from ..study import clock
from ..study.context import Study, Transaction
from ..study.tasks import Task
from .queue import LEASE_SECONDS, JobKind, JobState

MAX_ATTEMPTS = 3
PROGRESS_SECONDS = 0.5
"""Progress is stored at most this often."""

_IS_HELD = clock.recent(job.c.lease_until - LEASE_SECONDS, bindparam("now", type_=Double), LEASE_SECONDS)
_CLAIMABLE = (job.c.state == JobState.QUEUED) | ((job.c.state == JobState.RUNNING) & ~_IS_HELD)
_ANY_CLAIMABLE = Prepared(select(job.c.id).where(_CLAIMABLE).limit(1))


class JobLost(Exception):
    """The job was cancelled, or another worker has taken it over."""


class Claim(Task):
    """One attempt at a job. It owns the job for as long as the job is running and no later attempt has begun."""

    def __init__(self, study: Study, job_id: int, attempt: int, kind: JobKind, payload: dict[str, Any]) -> None:
        self.job_id, self.kind, self.payload = job_id, kind, payload
        self._study, self._reported_at = study, -math.inf
        self._this_attempt = (job.c.id == job_id) & (job.c.attempts == attempt)

    def progress(self, step: str, share: float | None) -> None:
        if clock.is_recent(self._reported_at, self._study.clock(), PROGRESS_SECONDS):
            return
        with suppress(Unavailable), self._study.writing_rows() as tx:  # a busy database is no reason to drop the work
            self._update(tx, step=step, progress=share)
        self._reported_at = self._study.clock()

    def confirm(self, tx: Transaction) -> None:
        self._update(tx, lease_until=tx.now + LEASE_SECONDS)

    def finish(self, tx: Transaction) -> None:
        self._update(tx, state=JobState.DONE, step=None, progress=1.0, finished_at=tx.now)

    def end(self, error: str | None) -> None:
        """Does nothing to a job that has ended already, or is another worker's."""
        with self._study.writing_rows() as tx, suppress(JobLost):
            if error is None:
                self.finish(tx)
            else:
                self._update(tx, state=JobState.FAILED, error=error, finished_at=tx.now)

    def _update(self, tx: Transaction, **values: Any) -> None:
        owned = job.update().where(self._this_attempt, job.c.state == JobState.RUNNING)
        if not tx.execute(owned.values(values)).rowcount:
            raise JobLost


def claim(study: Study) -> Claim | None:
    """The oldest job that is waiting, or whose worker has died."""
    with study.reading() as tx:  # an idle worker should not take the writers' lock
        if tx.first(_ANY_CLAIMABLE, now=tx.now) is None:
            return None
    with study.writing_rows() as tx:
        oldest = select(job).where(_CLAIMABLE).order_by(job.c.id).limit(1)
        found = tx.execute(oldest.with_for_update(skip_locked=True), {"now": tx.now}).first()
        if found is None:
            return None
        this = job.update().where(job.c.id == found.id)
        if found.attempts >= MAX_ATTEMPTS:
            error = f"The worker died {MAX_ATTEMPTS} times on this job. It may be short of memory."
            tx.execute(this.values(state=JobState.FAILED, error=error, finished_at=tx.now))
            return None
        attempt, lease = found.attempts + 1, {"started_at": tx.now, "lease_until": tx.now + LEASE_SECONDS}
        tx.execute(this.values(state=JobState.RUNNING, attempts=attempt, step=None, progress=None, **lease))
        return Claim(study, found.id, attempt, JobKind(found.kind), found.payload)


def heartbeat(study: Study, held: Claim | None) -> None:
    with study.writing_rows() as tx:
        if held:
            with suppress(JobLost):  # the handler finds that out at its next step
                held.confirm(tx)
        tx.set_state(worker_seen_at=tx.now)  # last, since every answer's commit needs this row
