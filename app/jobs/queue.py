"""Asking for jobs, claiming them, and recording how they ended."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select

from ..store.tables.core import job
from ..study.context import Study, Transaction
from ..study.refusals import NotFound

LEASE_SECONDS = 20
GRACE_SECONDS = 15
"""How long a worker that is told to stop has to finish its job and write its files."""
MAX_ATTEMPTS = 3
KEPT_JOBS = 1_000


class Kind(StrEnum):
    """Every kind brings the one report up to date, so that no page mixes figures from two moments."""

    MACE = "mace"
    AGREEMENT = "agreement"
    ANALYSIS = "analysis"


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True)
class Job:
    id: int
    kind: Kind
    state: State
    error: str | None
    created_at: float
    finished_at: float | None


_JOBS = select(job.c.id, job.c.kind, job.c.state, job.c.error, job.c.created_at, job.c.finished_at)


def request(study: Study, kind: Kind) -> int:
    """The id of a job that will see every answer given so far. Requests for the same work share one job."""
    with study.writing() as tx:
        waiting = tx.execute(select(job.c.id).where(job.c.state == State.QUEUED, job.c.kind == kind)).scalar()
        if waiting is not None:
            return int(waiting)
        row = {"kind": kind, "state": State.QUEUED, "created_at": tx.now}
        job_id = int(tx.execute(job.insert().returning(job.c.id), row).scalar_one())
        tx.execute(job.delete().where(job.c.id <= job_id - KEPT_JOBS))
        return job_id


def get(study: Study, job_id: int) -> Job:
    with study.reading() as tx:
        row = tx.execute(_JOBS.where(job.c.id == job_id)).first() if 0 < job_id < 2**31 else None
    if row is None:
        raise NotFound("There is no job {id}.", id=job_id)
    return Job(*row)


def recent(tx: Transaction, count: int) -> list[Job]:
    return [Job(*row) for row in tx.execute(_JOBS.order_by(job.c.id.desc()).limit(count))]


def worker_is_alive(tx: Transaction) -> bool:
    return bool(tx.now - (tx.state.worker_seen_at or 0) < LEASE_SECONDS)


def claim(study: Study) -> int | None:
    """The oldest job that is waiting, or whose worker has died."""
    claimable = (job.c.state == State.QUEUED) | ((job.c.state == State.RUNNING) & (job.c.lease_until < study.clock()))
    oldest = select(job.c.id, job.c.attempts).where(claimable).order_by(job.c.id).limit(1)
    with study.reading() as tx:  # an idle worker should not take the writers' lock
        if tx.execute(oldest).first() is None:
            return None
    with study.writing() as tx:
        found = tx.execute(oldest).first()
        if found is None:
            return None
        this = job.update().where(job.c.id == found.id)
        if found.attempts >= MAX_ATTEMPTS:
            error = f"The worker died {MAX_ATTEMPTS} times on this job. It may be short of memory."
            tx.execute(this.values(state=State.FAILED, error=error, finished_at=tx.now))
            return None
        lease = {"started_at": tx.now, "lease_until": tx.now + LEASE_SECONDS}
        tx.execute(this.values(state=State.RUNNING, attempts=found.attempts + 1, **lease))
        return int(found.id)


def heartbeat(study: Study, job_id: int | None) -> None:
    with study.writing() as tx:
        tx.set_state(worker_seen_at=tx.now)
        tx.execute(job.update().where(job.c.id == job_id).values(lease_until=tx.now + LEASE_SECONDS))


def finish(study: Study, job_id: int, error: str | None = None) -> None:
    with study.writing() as tx:
        state = State.FAILED if error else State.DONE
        tx.execute(job.update().where(job.c.id == job_id).values(state=state, error=error, finished_at=tx.now))
