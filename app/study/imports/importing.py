"""Stores answers that were given elsewhere. They are checked first, so this stores all that it is given."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, exists, func, select, type_coerce

from ...problems import MAX_PROBLEMS, Problem, UserError, Warn
from ...schemes.base import Scheme, Value
from ...schemes.form import Answers
from ...store import bulk
from ...store.current import latest_revision
from ...store.prepared import Prepared
from ...store.tables.core import ItemKind, State, annotator, answer, assignment, item, submission
from ..answers import round_records
from ..answers.unfinished_imports import Run
from ..context import Progress, Study, Transaction
from ..pacing import in_turns
from ..people import accounts
from ..refusals import Refusal
from ..work import assignments, revisions, slots

Key = tuple[int, int, int]
"""Item, annotator and round."""


@dataclass(slots=True)
class Imported:
    """One annotator's answers to one item in one round."""

    item_id: int
    annotator: str
    answers: Answers
    round: int | None = None
    """None for the round in which this annotator last answered the item, or else the item's own."""
    submitted_at: float | None = None
    seconds: float | None = None
    guideline_version: int | None = None
    extra: bool = False
    targeted: bool | None = None
    """None if the file does not say."""
    over_quota: bool = False
    excluded: bool = False
    model: bool = False
    simulated: bool = False
    swapped: bool | None = None
    """Whether they saw a pair's second response on the left, if that is known."""
    passed: bool | None = None
    """A check's score."""
    withdrawn: frozenset[str] = frozenset()
    """Schemes whose answer from an earlier import is to be taken back."""
    suggested: frozenset[str] = frozenset()
    """Schemes that were answered after seeing a suggestion."""

    def add(self, scheme: Scheme, value: Value) -> None:
        name, answers = scheme.name, self.answers
        answers[name] = _joined(scheme, answers[name], value) if name in answers else value


def _joined(scheme: Scheme | None, earlier: Value | None, value: Value) -> Value:
    """An answer replaces the earlier one, but not what that said about other turns."""
    if not (scheme and scheme.turn_level and earlier):
        return value
    return dict(sorted((earlier | value).items(), key=lambda entry: int(entry[0])))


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


def check_annotators(study: Study, records: Iterable[Imported], path: Path, warn: Warn) -> None:
    """Raises `UserError` for a name that cannot be an account, or that would pass made answers off as a person's."""
    with study.reading() as tx:
        columns = annotator.c.name, annotator.c.is_model, annotator.c.source, annotator.c.excluded_at
        known = tx.execute(select(*columns)).all()
    is_model = {person.name: person.is_model for person in known}
    is_simulated = {person.name: person.source == "simulation" for person in known}
    counted = {person.name for person in known if person.excluded_at is None}
    spellings = {_look(person.name): person.name for person in known}
    faults = []
    marks = dict.fromkeys(map(attrgetter("annotator", "model", "simulated", "excluded"), records))
    for name, model, simulated, excluded in marks:
        if not _is_a_name(name):
            faults.append(f"{name[:60]!r} is too long for an annotator's name, or holds a line break. Mend it.")
        elif is_model.setdefault(name, model) != model:
            mend = "Give the model another name" if model else "Pass --model, or give the person another name"
            faults.append(f"{name!r} is already the name of a {'person' if model else 'model'}. {mend}.")
        elif simulated and not is_simulated.setdefault(name, True):
            faults.append(f"{name!r} is simulated in the file, and a person in the study. Give one another name.")
        if (twin := spellings.setdefault(_look(name), name)) != name:
            message = f"{twin!r} and {name!r} count as two annotators. If they are one, spell them alike."
            warn(Problem(message, path, severity="warning"))
        if excluded and name in counted:
            message = f"{name!r} is excluded in the file but not in the study, so their answers count."
            warn(Problem(message, path, severity="warning"))
    if faults:
        raise UserError(*(Problem(fault, path) for fault in (*faults[:MAX_PROBLEMS], "Nothing was imported.")))


def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _is_a_name(name: str) -> bool:
    try:
        return bool(accounts.clean_name(name))
    except Refusal:
        return False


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
    people = _enrol(study, records, source)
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


def account(tx: Transaction, name: str, source: str, **columns: Any) -> int:
    """The id of the annotator of exactly this name, who is created with these columns if there is none."""
    known = tx.execute(select(annotator.c.id).where(annotator.c.name == name)).scalar()
    return int(known or accounts.create(tx, name, source, **columns).id)


def _enrol(study: Study, records: Iterable[Imported], source: str) -> dict[str, int]:
    """Each annotator's id. Those whom the study lacks are made as their first record describes them."""
    first: dict[str, Imported] = {}
    for record in records:
        first.setdefault(record.annotator, record)
    people: dict[str, int] = {}
    for names in in_turns(study, list(first)):
        named = select(annotator.c.name, annotator.c.id).where(annotator.c.name.in_(names))
        with study.writing() as tx:
            known = set(tx.execute(named).scalars())
            new = [_person(tx, first[name], source) for name in names if name not in known]
            tx.execute_many(annotator.insert(), new)
            people |= {row.name: row.id for row in tx.execute(named)}
    return people


def _person(tx: Transaction, record: Imported, source: str) -> dict[str, Any]:
    return accounts.new_row(
        tx,
        record.annotator,
        "simulation" if record.simulated else source,
        is_model=record.model,
        excluded_at=tx.now if record.excluded else None,
        exclusion_reason="Excluded in the imported file" if record.excluded else None,
    )


def _store_batch(
    tx: Transaction, batch: Sequence[Imported], people: dict[str, int], began: float, counts: ImportCounts
) -> None:
    its = select(item.c.id, item.c.round, item.c.kind).where(item.c.id.in_({record.item_id for record in batch}))
    items = tx.execute(its).all()
    rounds, regular = {id: round for id, round, _ in items}, {id for id, _, kind in items if kind == ItemKind.REGULAR}
    authors = {people[record.annotator]: record.annotator for record in batch}
    _refuse_erased(tx, authors)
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


def _refuse_erased(tx: Transaction, names: dict[int, str]) -> None:
    """The accounts were made before the first batch, and the study has been open to others since."""
    if erased := names.keys() - tx.execute(select(annotator.c.id).where(annotator.c.id.in_(names))).scalars():
        raise UserError(
            f"{names[min(erased)]!r} was erased during this import, and the same file would bring their answers back. "
            "Import it without their rows, and then run `dissensus import CONFIG --accept-partial`."
        )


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
        after[name] = _joined(schemes.get(name), after.get(name), value)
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
