"""The tables of the bundle. Each column has one type, as dataset libraries require, so a list or map is JSON text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, null, select, type_coerce

from ... import kinds
from ...formats.cells import as_text
from ...formats.layouts.export import AGREEMENT_VALUE
from ...formats.parquet_copy import Feature
from ...formats.writers import Column
from ...schemes.base import Unit, Value
from ...schemes.pairwise import PROMPT_ID, SYSTEMS
from ...schemes.variables import Observation, Variable
from ...store.current import is_superseded
from ...store.tables.core import NO_CONSENT, ItemKind, annotator, assignment, item, submission
from ...store.tables.decisions import decision
from ..adjudication import aggregation
from ..answers import stored
from ..context import Record, Transaction
from ..item_fields import seen_fields
from . import counted, privacy, soft, suggested, training
from .answers import IS_SIMULATED, agreement_keeps_earlier_answers, by_turn, everyones_submissions, with_sampled
from .fields import IS_EXPORTED
from .table import TURN, Rows, Table, with_turns

_DTYPES: dict[type, str] = {str: "string", int: "int64", float: "float64", bool: "bool"}
_SPAN = {"start": "int64", "end": "int64", "label": "string", "text": "string", "share": "float64"}
LISTS: dict[str, Any] = {
    "labels": "string",
    "shares": "float64",
    "spans": [{"name": name, "dtype": dtype} for name, dtype in _SPAN.items()],
}
"""What the columns of lists hold, in the words of a dataset card."""

_MAY_BE_PUBLISHED = annotator.c.exclusion_reason.is_distinct_from(NO_CONSENT)
_ANSWER = (Column("item_id"), Column("annotator"), Column("scheme"), Column("value"))
_CIRCUMSTANCES = {
    Column("seconds", float): submission.c.seconds,
    Column("round", int): assignment.c.round,
    Column("guideline_version", int): submission.c.guideline_version,
}
_FLAGS = {
    Column("excluded", bool): annotator.c.excluded_at.is_not(None),
    Column("model", bool): annotator.c.is_model,
    Column("extra", bool): assignment.c.extra,
    Column("simulated", bool): IS_SIMULATED,
    Column("superseded", bool): is_superseded,
}


def features(columns: Sequence[Column]) -> list[Feature]:
    return [
        {"name": each.name, **({"list": LISTS[each.name]} if each.type is object else {"dtype": _DTYPES[each.type]})}
        for each in columns
    ]


def contributors(tx: Transaction) -> list[Record]:
    """The accounts with an answer to a regular item, in an order that says nothing about their names."""
    answered = (
        select(assignment.c.id)
        .join(item)
        .where(assignment.c.annotator_id == annotator.c.id, assignment.c.revision > 0, item.c.kind == ItemKind.REGULAR)
    )
    return list(
        tx.execute(select(annotator).where(answered.exists(), _MAY_BE_PUBLISHED).order_by(annotator.c.pseudonym))
    )


def items(tx: Transaction) -> Table:
    """Only the fields that annotators saw: the others were never meant for anyone's eyes. A pair has its systems."""
    names = _published_fields(tx)
    query = select(item.c.key, item.c.fields).where(IS_EXPORTED)
    rows = ((key, *(_text(fields.get(name)) for name in names)) for key, fields in tx.stream(query.order_by(item.c.id)))
    return Table([Column("item_id"), *map(Column, names)], rows)


def _published_fields(tx: Transaction) -> list[str]:
    return sorted(seen_fields(tx.config).union([SYSTEMS, PROMPT_ID] if tx.config.compare else []) - {"item_id"})


def labels(tx: Transaction) -> Table:
    """What each answer measures. That leaves out all that annotators typed, whatever type of scheme holds it."""
    flags, meaning = stored.packed(list(_FLAGS.values()))
    needing = {name for name, scheme in tx.config.schemes.items() if scheme.item_fields()}
    given = stored.ANSWERS, type_coerce(item.c.fields, Text) if needing else null()
    query = _submissions(tx, *given, *_CIRCUMSTANCES.values(), flags, suggested.shown())
    columns = [*_ANSWER, Column("kind"), *_CIRCUMSTANCES, *_FLAGS]
    if compares := bool(tx.config.compare):
        query, columns = query.add_columns(assignment.c.swapped), [*columns, Column("swapped", bool)]
    if keeps_earlier := agreement_keeps_earlier_answers(tx):
        query, columns = with_sampled(query), [*columns, Column(AGREEMENT_VALUE)]
    asked = stored.asking(tx.config)

    def measure(given: tuple[str, str | None, str]) -> list[tuple[Unit, Variable, tuple[str, str, str]]]:
        name, fields, text = given
        units = asked(name, fields).units(json.loads(text)) if name in tx.config.schemes else ()
        observed = ((unit, *seen) for unit in units for seen in unit.scheme.observe(unit.value))
        return [(unit, variable, _measured(unit, variable, value)) for unit, variable, value in observed]

    measured = stored.Memo(measure, lambda given, found: stored.weight(*given) + 400 * len(found))

    def measure_all(given: tuple[str | None, str | None]) -> list[tuple[str, Unit, Variable, tuple[str, str, str]]]:
        cell, fields = given
        own = ((name, fields if name in needing else None, text) for name, text in stored.each_answer(cell))
        return [(one[0], *found) for one in own for found in measured[one]]

    def rows() -> Rows:
        submitted = stored.Memo(measure_all, lambda given, found: stored.weight(*given) + 400 * len(found))
        values, has_turns = stored.decoded(), tx.config.asks_by_turn
        for key, name, cell, fields, seconds, round, version, flags, shown, *rest in tx.stream(query):
            shared = seconds, round, version, *meaning[flags], *rest[:compares]
            seen = suggested.schemes_in(shown) if shown else ()
            earlier = dict(stored.each_answer(rest[compares])) if keeps_earlier else {}
            for scheme, unit, variable, cells in submitted[cell, fields]:
                agreement = (_agreement_value(values[earlier.get(scheme)], unit, variable),) if keeps_earlier else ()
                row = key, name, *cells, *shared, *agreement, scheme in seen
                yield (*row, unit.turn) if has_turns else row

    return Table([*columns, suggested.COLUMN, *[TURN] * tx.config.asks_by_turn], rows())


def _agreement_value(whole: Value, unit: Unit, variable: Variable) -> str | None:
    value = whole if unit.turn is None else (whole or {}).get(str(unit.turn))
    if value is None:
        return None
    observed = dict(unit.scheme.observe(value))
    return kinds.of(variable.kind).published(variable, observed[variable], value)[1] if variable in observed else None


def answers(tx: Transaction) -> Table:
    """Each answer as it was given, free text included."""
    given = (
        (key, name, scheme, json.loads(text))
        for key, name, cell in tx.stream(_submissions(tx, stored.ANSWERS))
        for scheme, text in stored.each_answer(cell)
    )
    columns, rows = by_turn(tx, Table(_ANSWER, given))
    return Table(columns, ((*row[:3], _text(row[3]), *row[4:]) for row in rows))


def soft_labels(tx: Transaction, items: counted.Items) -> Table:
    columns, summaries = soft.table_of(tx, items)

    # A link has another shape than a span, and a column only one, so links are published in `labels` alone.
    variables = (variable for scheme in tx.config.schemes.values() for variable in scheme.variables())
    links = {variable.name for variable in variables if not kinds.of(variable.kind).published_kind(variable)}

    def rows() -> Rows:
        for key, scheme, kind, size, distribution, *figures in summaries:
            if scheme in links:
                continue
            shares = distribution if isinstance(distribution, dict) else {}
            spans = distribution if isinstance(distribution, list) else []
            yield key, scheme, kind, size, list(shares), list(shares.values()), spans, *figures

    return Table((*columns[:4], *(Column(name, object) for name in LISTS), *columns[5:]), rows())


def training_rows(tx: Transaction, items: counted.Kept) -> Table:
    """With the fields of `items` alone."""
    columns, rows = training.table_of(tx, items, dict.fromkeys(_published_fields(tx), str))
    lists = [column.type is object for column in columns]
    texts = ([_text(cell) if is_list else cell for is_list, cell in zip(lists, row, strict=True)] for row in rows)
    return Table([Column(each.name) if each.type is object else each for each in columns], texts)


def has_final_values(tx: Transaction) -> bool:
    """Whether anything measured may come to something other than its distribution."""
    policies = {scheme.policy for scheme in tx.config.schemes.values() if scheme.variables()}
    return bool(policies - {"distribution"} or tx.execute(select(decision).limit(1)).first())


def final(tx: Transaction) -> Table:
    """The single values. Distributions are in `soft`, and a scheme that measures nothing may hold free text."""
    measured = {name for name, scheme in tx.config.schemes.items() if scheme.variables()}
    rows = (
        (each.item, each.scheme, _text(each.value), each.source, each.n_answers, each.turn)
        for each in (aggregation.finals(tx) if has_final_values(tx) else ())
        if each.scheme in measured and each.source not in ("distribution", "unresolved")
    )
    columns = *map(Column, ("item_id", "scheme", "value", "source")), Column("n_labels", int)
    return with_turns(columns, rows, wanted=tx.config.asks_by_turn)


def annotators(people: list[Record], reasons: Mapping[str, str | None], attributes: privacy.Attributes) -> Table:
    names = sorted({name for groups in attributes.values() for name in groups})
    flags = (Column("model", bool), Column("simulated", bool), Column("excluded", bool))
    columns = (Column("annotator"), *flags, Column("exclusion_reason"), *(Column(f"attribute.{n}") for n in names))

    def rows() -> Rows:
        for person in people:
            status = person.is_model, person.source == "simulation", person.excluded_at is not None
            groups = map(attributes.get(person.name, {}).get, names)
            yield person.pseudonym, *status, reasons.get(person.pseudonym), *groups

    return Table(columns, rows())


def _measured(unit: Unit, variable: Variable, value: Observation) -> tuple[str, str, str]:
    """Scheme, value and kind."""
    behaviour = kinds.of(variable.kind)
    return *behaviour.published(variable, value, unit.value), behaviour.published_kind(variable) or "none"


def _submissions(tx: Transaction, *columns: ColumnElement[Any]) -> Select[Any]:
    everyone = everyones_submissions(stored.round_to_read(tx, None)).where(_MAY_BE_PUBLISHED)
    query = everyone.with_only_columns(item.c.key, annotator.c.pseudonym, *columns)
    return stored.in_item_order(query, annotator.c.pseudonym)


def _text(value: Any) -> str | None:
    return None if value is None else as_text(value)
