"""Stores answers that were given elsewhere. They are checked first, so this stores all that it is given."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, func, select

from ..schemes.form import Answers
from ..store.current import latest_revision
from ..store.tables.core import State, annotator, assignment, item, submission
from . import accounts, assignments, revisions, slots
from .context import Progress, Study, Transaction, batched


@dataclass(slots=True)
class Imported:
    """One annotator's answers to one item in one round."""

    item_id: int
    annotator: str
    answers: Answers
    round: int = 1
    submitted_at: float | None = None
    seconds: float | None = None
    guideline_version: int | None = None
    extra: bool = False
    over_quota: bool = False
    excluded: bool = False
    model: bool = False


@dataclass
class ImportCounts:
    """Each counts annotator-item pairs."""

    added: int = 0
    revised: int = 0
    unchanged: int = 0
    kept: int = 0
    """Left alone, because the annotator answered that item here and the file says otherwise."""


_POINT = assignment.update().where(assignment.c.id == bindparam("which"))


def store(
    study: Study, records: Sequence[Imported], *, source: str = "import", progress: Progress = lambda step, share: None
) -> ImportCounts:
    """Safe to repeat. It writes in short transactions, so people can go on annotating meanwhile."""
    counts = ImportCounts()
    people: dict[str, int] = {}
    for number, batch in enumerate(batched(records)):
        with study.writing() as tx:
            _enrol(tx, batch, people, source)
            _store_batch(tx, batch, people, counts)
        progress("Storing answers", (number + 1) * len(batch) / len(records))
        if study.database.is_sqlite and len(batch) < len(records):
            time.sleep(0.11)  # a waiting writer in another process tries for the lock every 0.1 s
    with study.writing() as tx:
        latest_round = tx.execute(select(func.max(item.c.round))).scalar_one()
        if latest_round > tx.state.round:
            tx.set_state(round=latest_round)
            slots.lay_out(tx)
        assignments.recount(tx)
        tx.audit("command line", "import", **vars(counts))
    return counts


def _enrol(tx: Transaction, batch: Iterable[Imported], people: dict[str, int], source: str) -> None:
    for record in batch:
        if record.annotator in people:
            continue
        known = tx.execute(select(annotator.c.id).where(annotator.c.name == record.annotator)).scalar()
        exclusion = (
            {"excluded_at": tx.now, "exclusion_reason": "Excluded in the imported file"} if record.excluded else {}
        )
        people[record.annotator] = (
            known or accounts.create(tx, record.annotator, source, is_model=record.model, **exclusion).id
        )


def _store_batch(tx: Transaction, batch: list[Imported], people: dict[str, int], counts: ImportCounts) -> None:
    wanted = {(record.item_id, people[record.annotator], record.round): record for record in batch}
    item_ids = {record.item_id for record in batch}
    keys = (assignment.c.item_id, assignment.c.annotator_id, assignment.c.round)
    of_items = select(*keys, assignment.c.id, assignment.c.revision, submission.c.source)
    of_items = of_items.outerjoin_from(assignment, submission, latest_revision).where(
        assignment.c.item_id.in_(item_ids)
    )

    missing = wanted.keys() - {tuple(row[:3]) for row in tx.execute(of_items)}
    names = [column.name for column in keys]
    new = (dict(zip(names, key, strict=True)) for key in wanted if key in missing)
    tx.execute_many(assignment.insert().values(state=State.SUBMITTED), new)

    appended: list[tuple[dict[str, Any], Answers]] = []
    pointers = []
    for task in tx.execute(of_items).all():
        if (record := wanted.get(task[:3])) is None:
            continue
        before = revisions.answers_at(tx, task.id, task.revision)
        if before | record.answers == before:
            counts.unchanged += 1
        elif task.source == "annotator":
            counts.kept += 1
        else:
            counts.revised += bool(before)
            counts.added += not before
            appended.append((_submission(tx, task.id, task.revision + 1, record), before | record.answers))
            flags = {"extra": record.extra, "over_quota": record.over_quota}
            pointers.append({"which": task.id, "revision": task.revision + 1, "state": State.SUBMITTED, **flags})
    revisions.append(tx, appended)
    tx.execute_many(_POINT, pointers)
    for round in {record.round for record in batch}:
        asked = {record.item_id for record in batch if record.round == round}
        tx.execute(item.update().where(item.c.id.in_(asked), item.c.round < round).values(round=round))
    slots.restock(tx, item_ids)


def _submission(tx: Transaction, assignment_id: int, revision: int, record: Imported) -> dict[str, Any]:
    return {
        "assignment_id": assignment_id,
        "revision": revision,
        "source": "import",
        "guideline_version": record.guideline_version,
        "seconds": record.seconds,
        "created_at": record.submitted_at or tx.now,
    }
