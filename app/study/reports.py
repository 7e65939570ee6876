"""Computes the study's report, and keeps the latest one."""

from dataclasses import dataclass

from sqlalchemy import select

from ..store.tables.review import report
from .context import Study, Transaction
from .evidence import gather


@dataclass(frozen=True)
class Age:
    created_at: float
    behind: int
    """Submissions and other changes since."""


def refresh(study: Study) -> None:
    """Read a snapshot, compute outside any transaction, and write briefly. Does nothing if the report is current."""
    from ..analysis import analyze  # SciPy loads in the worker only

    with study.reading() as tx:
        if (last := age(tx)) and not last.behind:
            return
        data_version, evidence = tx.state.data_version, gather(tx)
    body = analyze(evidence).model_dump_json()
    with study.writing() as tx:
        tx.execute(report.delete().where(report.c.data_version <= data_version))
        if age(tx) is None:  # else another worker has stored a newer one meanwhile
            tx.execute(report.insert(), {"data_version": data_version, "created_at": tx.now, "body": body})


def age(tx: Transaction) -> Age | None:
    row = tx.execute(select(report.c.created_at, report.c.data_version)).first()
    return Age(row.created_at, tx.state.data_version - row.data_version) if row else None


def latest_json(tx: Transaction) -> str | None:
    return tx.execute(select(report.c.body)).scalar()


def discard(tx: Transaction) -> None:
    """Forget all that was derived, when it may name someone who has been erased."""
    tx.execute(report.delete())
