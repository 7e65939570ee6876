"""Stores answers that were given elsewhere. They are checked first, so this stores all that it is given."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, exists, func, select, type_coerce

from ...schemes.form import Answers
from ...store import bulk
from ...store.current import latest_revision
from ...store.prepared import Prepared
from ...store.tables.core import ItemKind, State, annotator, answer, assignment, item, submission
from ..answers import round_records
from ..answers.unfinished_imports import Run
from ..context import Progress, Study, Transaction
from ..pacing import in_turns
from ..work import assignments, revisions, slots
from .annotators import enrol, refuse_erased
from .records import Imported, joined

Key = tuple[int, int, int]
"""Item, annotator and round."""


@dataclass
class ImportCounts:
    """Each counts annotator-item pairs."""

    added: int = 0
    revised: int = 0
    unchanged: int = 0
    kept: int = 0
    """Left alone, because the annotator answered that item here and the file says otherwise."""


class _Task(NamedTuple):
    """An assignment that the study has already."""

    id: int
    revision: int
    last_revision: int
    given_here: bool
    answers: Answers


class _Revision(NamedTuple):
    assignment_id: int
    number: int
    answers: Answers
    record: Imported


_FLAGS = "extra", "targeted", "over_quota", "passed"
_POINT = assignment.update().where(assignment.c.id == bindparam("which"))
_CREDIT = Prepared(
    annotator.update().where(annotator.c.id == bindparam("who")).values(answered=annotator.c.answered + bindparam("by"))
)
_any = submission.alias()
_GIVEN_HERE = exists().where(_any.c.assignment_id == assignment.c.id, _any.c.source == "annotator")
_LAST = select(func.coalesce(func.max(_any.c.revision), 0)).where(_any.c.assignment_id == assignment.c.id)
_TASKS = (
    select(assignment.c.item_id, assignment.c.annotator_id, assignment.c.round, assignment.c.id, assignment.c.revision)
    .add_columns(_LAST.scalar_subquery(), _GIVEN_HERE, answer.c.scheme, type_coerce(answer.c.value, Text))
    .select_from(assignment.outerjoin(submission, latest_revision).outerjoin(answer))
    .where(assignment.c.item_id.in_(bindparam("items", expanding=True)))
    # The sum keeps the database from looking up every pair of an item and an annotator.
    .where((assignment.c.annotator_id + 0).in_(bindparam("people", expanding=True)))
)


def store(
    study: Study,
    records: Sequence[Imported],
    run: Run | None = None,
    *,
    source: str = "import",
    progress: Progress = lambda step, share: None,
) -> ImportCounts:
    """Safe to repeat. It writes in short transactions, so people can go on annotating meanwhile."""
    counts = ImportCounts()
    people = enrol(study, records, source)
    done, began = 0, study.clock()
    # By item, so that a batch writes to few pages, and an item's answers are not counted again for each annotator.
    for batch in in_turns(study, sorted(records, key=attrgetter("item_id"))):
        done += len(batch)
        with study.writing() as tx:
            _store_batch(tx, batch, people, began, counts)
            if run:
                run.mark(tx, done)
        progress("Storing answers", done / len(records))
    with study.writing() as tx:
        if run:  # for what the caller stores next, if there were no answers
            run.mark(tx, done)
        latest_round = tx.execute(select(func.max(item.c.round))).scalar_one()
        if latest_round > tx.state.round:
            round_records.close_current(tx)
            tx.set_state(round=latest_round)
            slots.lay_out(tx)
            assignments.recount(tx)
        round_records.judge_imported(tx)
        tx.audit("command line", "import", **vars(counts))
    return counts


def _store_batch(
    tx: Transaction, batch: Sequence[Imported], people: dict[str, int], began: float, counts: ImportCounts
) -> None:
    its = select(item.c.id, item.c.round, item.c.kind).where(item.c.id.in_({record.item_id for record in batch}))
    items = tx.execute(its).all()
    rounds, regular = {id: round for id, round, _ in items}, {id for id, _, kind in items if kind == ItemKind.REGULAR}
    authors = {people[record.annotator]: record.annotator for record in batch}
    refuse_erased(tx, authors)
    tasks = _tasks(tx, rounds, authors)
    wanted = _by_assignment(batch, people, rounds, tasks)

    new = {key: record for key, record in wanted.items() if key not in tasks and record.answers}
    counts.added += len(new)
    edits = {
        key: edit for key, record in wanted.items() if key in tasks and (edit := _edit(tx, tasks[key], record, counts))
    }
    _append(tx, _assign(tx, new) + list(edits.values()), began)
    tx.execute_many(_POINT, map(_pointer, edits.values()))
    if new or edits:
        tx.changed((item_id for item_id, _, _ in (*new, *edits)), by=len(new) + len(edits))

    first_answers, now = (*new, *(key for key in edits if not tasks[key].revision)), tx.state.round
    credit = Counter(who for item_id, who, round in first_answers if round == now and item_id in regular)
    tx.run_many(_CREDIT, ({"who": who, "by": by} for who, by in credit.items()))
    _carry_forward(tx, wanted)
    slots.restock(tx, rounds)


def _tasks(tx: Transaction, item_ids: Iterable[int], people: Iterable[int]) -> dict[Key, _Task]:
    tasks: dict[Key, _Task] = {}
    decode = cache(json.loads)
    rows = tx.execute(_TASKS, {"items": list(item_ids), "people": list(people)}).all()
    for item_id, who, round, id, revision, last_revision, given_here, scheme, value in rows:
        if (key := (item_id, who, round)) not in tasks:
            tasks[key] = _Task(id, revision, last_revision, given_here, {})
        if scheme is not None:
            tasks[key].answers[scheme] = decode(value)
    return tasks


def _by_assignment(
    batch: Iterable[Imported], people: dict[str, int], item_rounds: dict[int, int], tasks: dict[Key, _Task]
) -> dict[Key, Imported]:
    last_answered = {key[:2]: key[2] for key in sorted(tasks) if tasks[key].revision}
    keyed = {}
    for record in batch:
        item_id, who = record.item_id, people[record.annotator]
        keyed[item_id, who, record.round or last_answered.get((item_id, who)) or item_rounds[item_id]] = record
    return keyed


def _edit(tx: Transaction, task: _Task, record: Imported, counts: ImportCounts) -> _Revision | None:
    """The revision that the record calls for, if any."""
    before, schemes = task.answers, tx.config.schemes
    after = {name: value for name, value in before.items() if name not in record.withdrawn}
    for name, value in record.answers.items():
        after[name] = joined(schemes.get(name), after.get(name), value)
    if after == before or _was_taken_back(tx, task, after):
        counts.unchanged += 1
    elif task.given_here:
        counts.kept += 1
    else:
        counts.revised += bool(before)
        counts.added += not before
        return _Revision(task.id, task.last_revision + 1, after, record)
    return None


def _was_taken_back(tx: Transaction, task: _Task, answers: Answers) -> bool:
    """By a correction of the item. Importing the same file again must not pass them off as about the new text."""
    is_void = task.last_revision and not (task.revision or task.given_here)
    return bool(is_void) and revisions.answers_at(tx, task.id, task.last_revision - 1) == answers


def _assign(tx: Transaction, new: dict[Key, Imported]) -> list[_Revision]:
    """Add assignments that point at their first revisions, which are yet to be appended."""
    ids = bulk.insert_for_ids(
        tx.connection,
        assignment,
        **{name: [key[place] for key in new] for place, name in enumerate(("item_id", "annotator_id", "round"))},
        state=[State.SUBMITTED.value] * len(new),
        revision=[1] * len(new),
        **_stated(new.values(), *_FLAGS, "swapped"),
    )
    return [_Revision(id, 1, record.answers, record) for id, record in zip(ids, new.values(), strict=True)]


def _append(tx: Transaction, added: Sequence[_Revision], began: float) -> None:
    """Undated answers share the moment at which the import `began`, so its batches pass for no order of work."""
    records = [each.record for each in added]
    ids = bulk.insert_for_ids(
        tx.connection,
        submission,
        assignment_id=[each.assignment_id for each in added],
        revision=[each.number for each in added],
        source=["import"] * len(added),
        config_version_id=[tx.version.id] * len(added),
        # What was suggested is not known.
        suggestions=[dict.fromkeys(sorted(record.suggested)) if record.suggested else None for record in records],
        created_at=[record.submitted_at or began for record in records],
        **_stated(records, "guideline_version", "seconds"),
    )
    bulk.insert(
        tx.connection,
        answer,
        submission_id=[id for id, each in zip(ids, added, strict=True) for _ in each.answers],
        scheme=[scheme for each in added for scheme in each.answers],
        value=[value for each in added for value in each.answers.values()],
    )


def _stated(records: Collection[Imported], *names: str) -> dict[str, list[Any]]:
    """These fields by column, without those that every record leaves at its default, which is also the database's."""
    blank = Imported(0, "", {})
    columns = {name: list(map(attrgetter(name), records)) for name in names}
    return {name: own for name, own in columns.items() if own.count(getattr(blank, name)) < len(own)}


def _pointer(edit: _Revision) -> dict[str, Any]:
    flags = {name: getattr(edit.record, name) for name in _FLAGS}
    return {"which": edit.assignment_id, "revision": edit.number, "state": State.SUBMITTED, **flags}


def _carry_forward(tx: Transaction, keys: Collection[Key]) -> None:
    """An item that was answered in a later round than its own was asked about in that round."""
    asked = defaultdict(set)
    for item_id, _, round in keys:
        asked[round].add(item_id)
    for round, ids in sorted(asked.items()):
        round_records.add_imported(tx, round, ids)
        tx.execute(item.update().where(item.c.id.in_(ids), item.c.round < round).values(round=round))
