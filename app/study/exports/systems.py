"""The columns that name the systems in the exports of a blind comparison."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

from sqlalchemy import Select, select

from ...config import StudyConfig
from ...formats.writers import Column
from ...schemes.base import Value
from ...schemes.cells import spelled
from ...schemes.pairwise import BOTH_BAD, PROMPT_ID, SIDES, TIE, Pairwise, systems_of
from ...store.tables.core import ItemKind, assignment, item
from ..context import Transaction
from ..results.comparisons import outcome
from .table import Rows, Table

_OF_ITEM = (Column("system_a"), Column("system_b"))
_CHOSEN = Column("chosen", object)
_OF_SCREEN = (Column("side", object), Column("left_system"), Column("swapped", bool))
OF_ANSWER = (*_OF_ITEM, _CHOSEN, *_OF_SCREEN, Column(PROMPT_ID))


def with_pair(tx: Transaction, answers: Select[Any]) -> Select[Any]:
    """Adds the two columns that `of_answers` reads."""
    return answers.add_columns(item.c.fields, assignment.c.swapped) if tx.config.compare else answers


def of_answers(tx: Transaction, table: Table) -> Table:
    """For a table whose rows begin with item, annotator, scheme and value, and end with those of `with_pair`."""

    def rows() -> Rows:
        with closing(table.rows):
            for *row, fields, swapped in table.rows:
                systems = systems_of(fields)
                leaning = _leaning(tx.config, row[2], row[3])
                side = None if swapped is None else _side(leaning, swapped)
                left = systems[swapped] if systems and swapped is not None else None
                prompt = spelled(fields[PROMPT_ID]) if PROMPT_ID in fields else None
                yield *row, *(systems or (None, None)), _chosen(leaning, systems), side, left, swapped, prompt

    return Table((*table.columns, *OF_ANSWER), rows()) if tx.config.compare else table


def of_items(tx: Transaction, table: Table) -> Table:
    """For a table whose rows begin with item and scheme. One that has a `value` after them also gets `chosen`."""
    has_value = table.columns[2].name == "value"

    def rows() -> Rows:
        with closing(table.rows):
            listed = tx.stream(select(item.c.key, item.c.fields).where(item.c.kind == ItemKind.REGULAR))
            pairs = {key: systems_of(fields) for key, fields in listed}
            for row in table.rows:
                systems = pairs.get(row[0], ())
                chosen = [_chosen(_leaning(tx.config, row[1], _settled(row[2])), systems)] if has_value else []
                yield *row, *(systems or (None, None)), *chosen

    return Table((*table.columns, *_OF_ITEM, *[_CHOSEN] * has_value), rows()) if tx.config.compare else table


def _settled(value: Value) -> Value:
    """The choice that has the whole of a distribution, as an adjudicator's has. For dimensions, each one's."""
    if not isinstance(value, dict):
        return value
    whole = (label for label in (*SIDES, TIE, BOTH_BAD) if value.get(label) == 1)
    return next(whole, None) or {part: _settled(shares) for part, shares in value.items()}


def _leaning(config: StudyConfig, name: str, value: Value) -> Value:
    scheme = config.schemes.get(name)
    return scheme.leaning(value) if isinstance(scheme, Pairwise) else None


def _chosen(leaning: Value, systems: Sequence[str]) -> Value:
    if isinstance(leaning, dict):
        return {part: _chosen(side, systems) for part, side in leaning.items()}
    return (systems[SIDES.index(leaning)] if systems else None) if leaning in SIDES else leaning


def _side(leaning: Value, swapped: bool) -> Value:
    if isinstance(leaning, dict):
        return {part: _side(side, swapped) for part, side in leaning.items()}
    return outcome(leaning, swapped) if leaning in SIDES else None
