"""The views that hold answers as they were given: `labels`, `matrix` and `history`."""

import json
from collections import defaultdict
from contextlib import closing
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, and_, case, exists, false, func, select, true, type_coerce

from ...formats.columns import SparseRow
from ...formats.layouts.export import AGREEMENT_GUIDELINES, AGREEMENT_ROUND, AGREEMENT_VALUE
from ...formats.writers import Column
from ...schemes.base import Scheme, Value
from ...store.current import current_answers, is_superseded, is_targeted, sampled_answers
from ...store.tables.core import ItemKind, annotator, answer, assignment, item, submission
from ...store.tables.rounds import study_round
from ..answers import stored
from ..context import Transaction
from . import suggested, systems
from .table import TURN, Rows, Table, moment

IS_SIMULATED = annotator.c.source == "simulation"
IS_ANSWERED = exists().where(assignment.c.item_id == item.c.id, assignment.c.revision > 0)
"""Of an item."""

_ANSWER = (Column("item_id"), Column("annotator"), Column("scheme"), Column("value", object))
_LABELS = (
    *_ANSWER,
    Column("kind"),
    Column("submitted_at", datetime),
    Column("seconds", float),
    Column("round", int),
    Column("guideline_version", int),
    Column("excluded", bool),
    Column("model", bool),
    Column("extra", bool),
    Column("over_quota", bool),
    Column("simulated", bool),
    Column("superseded", bool),
    Column("targeted", bool),
)
_OF_AGREEMENT = (Column(AGREEMENT_VALUE, object), Column(AGREEMENT_ROUND, int), Column(AGREEMENT_GUIDELINES, int))
_HISTORY = (
    *_ANSWER,
    Column("suggestion", object),
    Column("saved_at", datetime),
    Column("seconds", float),
    Column("round", int),
    Column("revision", int),
    Column("latest", bool),
    Column("source"),
    Column("guideline_version", int),
    Column("item_kind"),
)


def answered_items(tx: Transaction) -> int:
    return int(tx.execute(select(func.count()).where(item.c.kind == ItemKind.REGULAR, IS_ANSWERED)).scalar_one())


def labels(tx: Transaction, round: int | None, of_items: ColumnElement[bool] | None = None) -> Table:
    """Every annotator's current answer: a row for each item, annotator and scheme."""
    kinds, columns = kinds_of_schemes(tx), label_columns(tx, round)
    keeps_earlier, round = _OF_AGREEMENT[0] in columns, stored.round_to_read(tx, round)
    of_person = annotator.c.excluded_at.is_not(None), annotator.c.is_model
    of_round = is_superseded if round is None else false(), is_targeted()
    flags, meaning = stored.packed([*of_person, assignment.c.extra, assignment.c.over_quota, IS_SIMULATED, *of_round])
    query = (
        everyones_submissions(round)
        .add_columns(stored.ANSWERS, submission.c.created_at, submission.c.seconds, assignment.c.round)
        .add_columns(submission.c.guideline_version, flags, suggested.shown())
        .where(true() if of_items is None else of_items)
    )
    query = with_sampled(query) if keeps_earlier else query
    query = systems.with_pair(tx, stored.in_item_order(query, annotator.c.name))
    values = stored.decoded()

    def read(cell: str | None) -> list[tuple[str, Value, str]]:
        return [(scheme, values[text], kinds.get(scheme, "none")) for scheme, text in stored.each_answer(cell)]

    def rows() -> Rows:
        answers = stored.Memo(read, lambda cell, own: stored.weight(cell) + 200 * len(own))
        at = lru_cache(maxsize=1_000)(moment)
        for key, name, cell, saved, seconds, number, version, flags, shown, *rest in tx.stream(query):
            shared = at(saved), seconds, number, version, *meaning[flags]
            seen = suggested.schemes_in(shown) if shown else ()
            if keeps_earlier:
                sampled, sampled_round, sampled_version, *rest = rest
                earlier = {scheme: (value, sampled_round, sampled_version) for scheme, value, _ in answers[sampled]}
            for scheme, value, kind in answers[cell]:
                of_agreement = earlier.get(scheme, (None, None, None)) if keeps_earlier else ()
                yield key, name, scheme, value, kind, *shared, *of_agreement, scheme in seen, *rest

    return by_turn(tx, systems.of_answers(tx, Table(columns, rows())))


def everyones_submissions(round: int | None) -> Select[Any]:
    """The current ones, whether or not they count."""
    return current_answers(round=round, with_excluded=True, with_models=True, with_superseded=True, by_scheme=False)


def by_turn(tx: Transaction, table: Table) -> Table:
    """A table whose rows start as `_ANSWER`, with a row for each turn that an answer is about."""
    earlier = [place for place, column in enumerate(table.columns) if column.name == AGREEMENT_VALUE]

    def rows() -> Rows:
        with closing(table.rows):
            for row in table.rows:
                scheme = tx.config.schemes.get(row[2])
                if not (scheme and scheme.turn_level and isinstance(row[3], dict)):
                    yield *row, None
                    continue
                for turn, _, value in scheme.units(row[3]):
                    cells = [*row[:3], value, *row[4:], turn]
                    for place in earlier:
                        cells[place] = (row[place] or {}).get(str(turn))
                    yield cells

    return Table((*table.columns, TURN), rows()) if tx.config.asks_by_turn else table


def label_columns(tx: Transaction, round: int | None) -> tuple[Column, ...]:
    earlier = _OF_AGREEMENT if round is None and agreement_keeps_earlier_answers(tx) else ()
    return *_LABELS, *earlier, suggested.COLUMN


def kinds_of_schemes(tx: Transaction) -> dict[str, str]:
    return {name: _kind(scheme) for name, scheme in tx.config.schemes.items()}


def agreement_keeps_earlier_answers(tx: Transaction) -> bool:
    """Whether it may rest on some that are not current, as neither a targeted nor an extra answer replaces any."""
    later_extra = exists().where(assignment.c.round > 1, assignment.c.extra, assignment.c.revision > 0)
    return tx.state.round > 1 and bool(
        tx.execute(select(exists().where(study_round.c.targeted) | later_extra)).scalar()
    )


def with_sampled(submissions: Select[Any]) -> Select[Any]:
    """Adds the same person's submission that agreement uses, if any: its answers, round and guidelines."""
    keys = assignment.c.item_id, assignment.c.annotator_id
    added = stored.ANSWERS.label("answers"), assignment.c.round, submission.c.guideline_version
    sampled = sampled_answers(by_scheme=False).with_only_columns(*keys, *added).correlate(None).subquery()
    same = and_(*(sampled.c[key.name] == key for key in keys))
    return submissions.outerjoin(sampled, same).add_columns(*(sampled.c[each.name] for each in added))


def _kind(scheme: Scheme) -> str:
    """How `analyze` should read the value with no config at hand."""
    variables = scheme.variables()
    return variables[0].kind if len(variables) == 1 and variables[0].part is None else "none"


def matrix(tx: Transaction, round: int | None) -> Table:
    """A row for each item and scheme, and a column for each person whose answers count."""
    counted = current_answers(round=stored.round_to_read(tx, round))
    person = annotator.alias()
    has_answered = counted.where(assignment.c.annotator_id == person.c.id).correlate(person).exists()
    names = sorted(tx.execute(select(person.c.name).where(has_answered)).scalars())
    keys = ["item_id", "scheme", "turn"] if tx.config.asks_by_turn else ["item_id", "scheme"]
    headings = list(keys)
    taken = {*headings, *names}
    for name in names:
        heading = name
        while name in keys and heading in taken:
            heading += "_"
        headings.append(heading)

    def parts(given: tuple[str, str]) -> list[tuple[int | None, Value]]:
        scheme, value = tx.config.schemes.get(given[0]), json.loads(given[1])
        return [(unit.turn, unit.value) for unit in scheme.units(value)] if scheme else [(None, value)]

    def rows() -> Rows:
        columns = item.c.key, answer.c.scheme, annotator.c.name, stored.VALUE
        query = stored.in_item_order(counted, answer.c.scheme).with_only_columns(*columns)
        places = {name: place for place, name in enumerate(names, len(keys))}
        parts_of = stored.Memo(parts, lambda given, _: stored.weight(given[1]))
        for (key, scheme), own in groupby(tx.stream(query), itemgetter(0, 1)):
            given = defaultdict[int | None, dict[int, Any]](dict)
            for _, _, name, text in own:
                for turn, value in parts_of[scheme, text]:
                    given[turn][places[name]] = value
            for turn in sorted(given, key=lambda turn: turn or 0):
                yield SparseRow(len(headings), given[turn] | dict(enumerate((key, scheme, turn)[: len(keys)])))

    people = (Column(heading, object) for heading in headings[len(keys) :])
    return Table([*(Column("item_id"), Column("scheme"), TURN)[: len(keys)], *people], rows())


def history(tx: Transaction) -> Table:
    """Every revision of every round, checks and repeats included. One that cleared all answers has no scheme."""
    original = item.alias()
    key_of_original = select(original.c.key).where(original.c.id == item.c.original_id).scalar_subquery()
    real_key = case((item.c.original_id.is_(None), item.c.key), else_=func.coalesce(key_of_original, item.c.key))
    query = (
        select(real_key, annotator.c.name)
        .add_columns(answer.c.scheme, stored.VALUE, type_coerce(submission.c.suggestions, Text))
        .add_columns(submission.c.created_at, submission.c.seconds, assignment.c.round, submission.c.revision)
        .add_columns(submission.c.revision == assignment.c.revision, submission.c.source)
        .add_columns(submission.c.guideline_version, item.c.kind)
        .select_from(assignment.join(item).join(annotator).join(submission).outerjoin(answer))
    )
    query = stored.in_item_order(query, annotator.c.name, assignment.c.round, submission.c.revision, answer.c.scheme)

    def rows() -> Rows:
        values, at = stored.decoded(), lru_cache(maxsize=1_000)(moment)
        for key, name, scheme, text, shown, saved, *rest in tx.stream(systems.with_pair(tx, query)):
            yield key, name, scheme, values[text], (values[shown] or {}).get(scheme), at(saved), *rest

    return by_turn(tx, systems.of_answers(tx, Table(_HISTORY, rows())))
