"""The job behind an upload of items."""

from dataclasses import dataclass
from typing import BinaryIO

from sqlalchemy import Double, bindparam, select

from ..store.prepared import Prepared
from ..store.tables.core import job
from ..store.tables.items import upload
from ..study import clock
from ..study.context import Study, Transaction
from ..study.imports import uploads
from . import queue
from .queue import JobKind, JobState

_TO_RESUME = (
    job.c.id.in_(select(upload.c.job_id).where(upload.c.adding)),
    job.c.state == JobState.FAILED,
    ~clock.recent(job.c.finished_at, bindparam("now", type_=Double), queue.REST_SECONDS),
)
_ANY_TO_RESUME = Prepared(select(job.c.id).where(*_TO_RESUME).limit(1))


@dataclass(frozen=True)
class Upload:
    """`progress` runs from 0 to 1. `n_items` is known once the file has passed its check."""

    id: int
    job_id: int
    file_name: str
    state: JobState
    step: str | None
    progress: float | None
    error: str | None
    n_items: int | None
    added: int
    warnings: list[str]
    can_cancel: bool


def begin(study: Study, actor: str, file_name: str, content: BinaryIO) -> Upload:
    upload_id = uploads.store(study, file_name, content)
    with study.writing() as tx:
        job_id = queue.add(tx, JobKind.UPLOAD, {"upload": upload_id})
        tx.audit(actor, "upload items", upload=upload_id)
        tx.execute(upload.update().where(upload.c.id == upload_id).values(job_id=job_id))
        return status(tx, upload_id)


def status(tx: Transaction, upload_id: int) -> Upload:
    row = uploads.get(tx, upload_id)
    its = queue.find(tx, row.job_id or 0)
    return Upload(
        *(row.id, its.id, row.file_name, its.state, its.step, its.progress, its.error),
        n_items=row.n_items,
        added=row.added,
        warnings=row.warnings or [],
        can_cancel=its.finished_at is None and not row.adding,
    )


def resume_failed(study: Study) -> None:
    """An upload that has begun to add items is tried again after a rest, however its job ended."""
    with study.reading() as tx:
        if tx.first(_ANY_TO_RESUME, now=tx.now) is None:
            return
    with study.writing() as tx:
        again = job.update().where(*_TO_RESUME).values(state=JobState.QUEUED, attempts=0, error=None, finished_at=None)
        tx.execute(again, {"now": tx.now})
