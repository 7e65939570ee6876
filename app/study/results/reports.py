"""Computes the study's report, and keeps the latest one, both whole and in the pieces that pages read."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from operator import itemgetter
from statistics import median
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter
from sqlalchemy import select

from ...analysis.part import Part
from ...analysis.report import Annotator, Item, Prior, Report, SchemeReport
from ...analysis.summary import RULES, Summary
from ...store.connecting import Unwritable
from ...store.current import latest_revision
from ...store.tables.columns import to_json
from ...store.tables.core import ItemKind, annotator, assignment, item, submission
from ...store.tables.review import annotator_result, item_result, report, workload
from ...units import split_turn, turn_key
from ..context import Study, Transaction
from ..refusals import NotFound
from ..tasks import Task
from . import report_storage, split_marks
from .evidence import gather, of_rounds
from .report_storage import Analysis, Row


class _Stamp(Part):
    """The one field of a `Summary` that says whether it is still good."""

    rules: int = Summary.model_fields["rules"].default


_SUMMARIES = TypeAdapter(dict[str, Summary])
_STAMPS = TypeAdapter(dict[str, _Stamp])
_UNSTORED: WeakKeyDictionary[Transaction, Analysis] = WeakKeyDictionary()


@dataclass(frozen=True)
class Age:
    created_at: float
    behind: int
    """Submissions and other changes since. An upgrade that changed the statistics counts as one."""


def refresh(study: Study, task: Task | None = None, *, force: bool = False, camps: bool = False) -> None:
    """Afterwards the report has every answer given before the call. One that is current is kept, unless `force`.

    With `camps`, it has searched for camps however large the study is.
    """
    task = task or Task()
    with study.reading() as tx:
        if is_current(tx) and not force and not (camps and _has_deferred_camps(tx)):
            return
        wanted = select(report.c.id).where(report.c.complete, report.c.data_version >= tx.state.data_version)
    while True:
        with suppress(report_storage.Superseded):
            report_storage.store(study, compute(study, task, camps=camps), task)
            return
        with study.reading() as tx:
            if tx.execute(wanted).first():  # if not, an erasure has discarded every report
                return


@contextmanager
def reading_current(study: Study, *, camps: bool = False) -> Iterator[Transaction]:
    """A snapshot in which `latest_json` and `summaries` are current, even if the database takes no writes."""
    unstored = None
    try:
        refresh(study, camps=camps)
    except Unwritable:
        unstored = compute(study, Task(), camps=camps)
    with study.reading() as tx:
        if unstored:
            _UNSTORED[tx] = unstored
        yield tx


def compute(study: Study, task: Task, *, camps: bool = False) -> Analysis:
    """Read a snapshot, and compute outside any transaction."""
    task.progress("reading the answers", 0.0)
    from ...analysis import analyze  # SciPy loads in the worker only
    from ...analysis.study_summary import summarise_study

    with study.reading() as tx:
        data_version, evidence = tx.state.data_version, gather(tx)
        rounds = of_rounds(tx)
        split_marks.attach(tx, evidence, lambda: rounds)
        people = {row.name: row.id for row in tx.execute(select(annotator.c.name, annotator.c.id))}
        items = {row.key: row.id for row in tx.stream(select(item.c.key, item.c.id))}
        workloads = _workloads(tx)
        camps = camps or _follows_camps(tx)
        by_turn = {name for name, scheme in tx.config.schemes.items() if scheme.turn_level}
    evidence = replace(evidence, options=replace(evidence.options, camps_at_any_size=camps))
    # The shares are roughly those of a large study's time.
    result = analyze(evidence, progress=lambda step, share: task.progress(step, 0.2 + 0.5 * (share or 0)))
    task.progress("summarising", 0.7)
    return Analysis(
        data_version=data_version,
        summaries=_SUMMARIES.dump_json(summarise_study(result, evidence, rounds)).decode(),
        body=zlib.compress(result.model_dump_json().encode()),
        annotator_ids=frozenset(people.values()),
        annotators=[
            {"variable": name, "annotator_id": people[person.id], "body": person.model_dump_json()}
            for name, variable in result.schemes.items()
            for person in variable.annotators
        ],
        workloads=workloads,
        items=_item_rows(result, items, by_turn),
    )


def age(tx: Transaction) -> Age | None:
    row = tx.execute(select(report.c.created_at, report.c.data_version).where(report.c.complete)).first()
    if row is None:
        return None
    return Age(row.created_at, tx.state.data_version - row.data_version or int(_is_outdated(tx)))


def is_current(tx: Transaction) -> bool:
    current = select(report.c.id).where(report.c.data_version == tx.state.data_version, report.c.complete)
    return tx.execute(current).first() is not None and not _is_outdated(tx)


def _has_deferred_camps(tx: Transaction) -> bool:
    return any(each.report.perspectives and each.report.perspectives.deferred for each in summaries(tx).values())


def _follows_camps(tx: Transaction) -> bool:
    """Camps that were asked for, or found while the study was smaller, must not vanish with the next analysis."""
    searches = (each.report.perspectives for each in summaries(tx).values())
    return any(search and (search.requested or search.found) for search in searches)


def _is_outdated(tx: Transaction) -> bool:
    stamps = _STAMPS.validate_json(tx.execute(select(report.c.summaries).where(report.c.complete)).scalar() or "{}")
    return any(stamp.rules != RULES for stamp in stamps.values())


def latest_json(tx: Transaction) -> str | None:
    stored = select(report.c.body).where(report.c.complete)
    body = _UNSTORED[tx].body if tx in _UNSTORED else tx.execute(stored).scalar()
    return zlib.decompress(body).decode() if body else None


def summaries(tx: Transaction) -> dict[str, Summary]:
    """By variable, in the config's order. Empty before the first analysis."""
    stored = select(report.c.summaries).where(report.c.complete)
    return _SUMMARIES.validate_json(_UNSTORED[tx].summaries if tx in _UNSTORED else tx.execute(stored).scalar() or "{}")


def choose(found: dict[str, Summary], name: str | None) -> Summary | None:
    """The variable of that name, or else the first one with answers. None if nothing has been analysed."""
    if not found:
        return None
    if not name:
        return max(found.values(), key=lambda summary: summary.report.counts.labels > 0)
    if name not in found:
        raise NotFound("There is no scheme '{name}'. Choose one of: {names}.", name=name, names=", ".join(found))
    return found[name]


def annotators(tx: Transaction, variable: str) -> list[Annotator]:
    bodies = select(annotator_result.c.body).where(annotator_result.c.variable == variable)
    return [Annotator.model_validate_json(body) for body in tx.execute(bodies).scalars()]


def discard(tx: Transaction) -> None:
    """Forget all that was derived, when it may name someone who has been erased."""
    for table in (report, annotator_result, workload, item_result):
        tx.execute(table.delete())


def _workloads(tx: Transaction) -> list[Row]:
    timed = (
        select(assignment.c.annotator_id, submission.c.seconds)
        .select_from(assignment.join(item).join(submission, latest_revision))
        .where(item.c.kind == ItemKind.REGULAR)
    )
    times = defaultdict(list)
    for annotator_id, seconds in tx.stream(timed):
        times[annotator_id].append(seconds)
    rows = []
    for annotator_id, own in times.items():
        known = [seconds for seconds in own if seconds is not None]
        typical = median(known) if known else None
        rows.append({"annotator_id": annotator_id, "items": len(own), "median_seconds": typical})
    return rows


def _item_rows(result: Report, ids: dict[str, int], by_turn: set[str]) -> list[Row]:
    """In the order of the table's key, so that a batch touches few pages."""
    places = {
        name: {one.label: place for place, one in enumerate(variable.labels)}
        for name, variable in result.schemes.items()
    }
    rows = [
        {"item_id": ids[entry.id], "variable": name, **_item_row(entry, variable.class_prior, places[name])}
        for name, variable in result.schemes.items()
        for entry in variable.items
        if entry.id in ids and name not in by_turn
    ]
    for name in by_turn & result.schemes.keys():
        rows += _turn_rows(name, result.schemes[name], ids, places[name])
    return sorted(rows, key=itemgetter("item_id"))


def _turn_rows(name: str, variable: SchemeReport, ids: dict[str, int], place_of: dict[str, int]) -> list[Row]:
    """A row under each turn's question. In the lists, a conversation stands with its most contested turn."""
    rows, worst = [], {}
    for entry in sorted(variable.items, key=lambda entry: -1 if entry.contested is None else entry.contested):
        key, turn = split_turn(entry.id)
        worst[key] = {"item_id": ids[key], "variable": name, **_item_row(entry, variable.class_prior, place_of)}
        rows.append(worst[key] | {"variable": turn_key(name, turn)})
    return [*rows, *worst.values()]


def _item_row(entry: Item, prior: Prior | None, place_of: dict[str, int]) -> Row:
    """What the lists show. The models' confidences are in the report alone."""
    places = [str(place_of[label]) for label, share in entry.distribution.items() if share]
    body = {
        "distribution": {label: share for label, share in entry.distribution.items() if share},
        "majority": entry.majority,
        "mean": entry.mean,
        "mace_label": entry.mace_label,
        "class_prior": None if entry.mace_label is None else prior,
        "best_label": entry.best_label,
        "estimated_distribution": {label: round(share, 4) for label, share in entry.estimated_distribution.items()},
        "estimated_intervals": entry.estimated_intervals,
    }
    given = f",{','.join(places)},"
    return {"n_labels": entry.n_labels, "contested": entry.contested, "given": given, "body": to_json(body)}
