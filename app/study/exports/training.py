"""The `training` view: a row for each answered item, with its fields and a column for each label's share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ... import kinds
from ...analysis import training
from ...schemes.base import Scheme
from ...schemes.variables import Observation, Variable
from ...units import turn_key
from ..answers import stored
from ..context import Transaction
from ..results import evidence
from . import counted, fields
from .table import TURN, Table

_Unit = tuple[str, int | None, training.ItemAnswers]
_Observed = list[tuple[int | None, Variable, list[Observation]]]


def table(tx: Transaction, round: int | None) -> Table:
    return table_of(tx, counted.Kept(counted.items(tx, round)), fields.types(tx))


def with_estimates(tx: Transaction, plain: Table, round: int | None) -> Table:
    """An item's estimate rests on all the answers, so these are read into memory."""
    from ...analysis import training_estimates  # so that a server starts without NumPy

    def unit_of(row: Sequence[Any]) -> str:
        return turn_key(row[0], row[1] if tx.config.asks_by_turn else None)

    answers = evidence.gather(tx, round=round, timed=False)
    return Table(*training_estimates.with_estimates(plain.columns, plain.rows, answers, unit_of))


def table_of(tx: Transaction, items: counted.Kept, held: Mapping[str, type]) -> Table:
    """`held` has the types of the fields to include."""
    found, observe = _Variables(tx), counted.observing(tx.config)

    def read(given: counted.Given) -> _Observed:
        own = [(turn, variable, answers) for (turn, variable), answers in observe(given).items()]
        for _, variable, answers in own:
            found.add(variable, answers)
        return own

    observed = stored.Memo(read, lambda given, own: counted.weight(given, (variable for _, variable, _ in own)))
    of_spans = {name for name, scheme in tx.config.schemes.items() if _has_only_spans(scheme)}
    for _, answers in items:  # only the answers tell which labels there are, as items may bring their own
        for given in answers:
            if given[0] not in of_spans:
                observed[given]
    units = fields.looked_up(tx, _units(items, observed))
    if tx.config.asks_by_turn:  # the turn's number stands first among the fields, and an item's own `turn` gives way
        held = {TURN.name: int, **{_beside_turn(name): each for name, each in held.items()}}
        units = ((unit, {_beside_turn(n): v for n, v in own.items()} | {TURN.name: unit[1]}) for unit, own in units)
    made = training.table_of(found.with_labels(), held, ((key, own, answers) for (key, _, answers), own in units))
    return Table(made.columns, made.rows)


def _has_only_spans(scheme: Scheme) -> bool:
    """Spans have one column whatever their labels are, and are too large to be remembered from a first reading."""
    return {kinds.of(variable.kind).lies_in_text for variable in scheme.variables()} == {True}


def _beside_turn(field: str) -> str:
    return f"item.{field}" if field == TURN.name else field


class _Variables:
    """The config's, and those that the answers bring, each with every label that is offered or used."""

    def __init__(self, tx: Transaction) -> None:
        self._first = {each.name: each for scheme in tx.config.schemes.values() for each in scheme.variables()}
        self._offered = defaultdict(dict, {name: dict.fromkeys(each.labels) for name, each in self._first.items()})
        self._used: dict[str, set[str]] = defaultdict(set)

    def add(self, variable: Variable, answers: list[Observation]) -> None:
        name = variable.name
        if self._first.setdefault(name, variable) is not variable or name not in self._offered:
            self._offered[name].update(dict.fromkeys(variable.labels))
        self._used[name] |= kinds.of(variable.kind).labels_in(answers)

    def with_labels(self) -> list[Variable]:
        offering = (replace(each, labels=tuple(self._offered[name])) for name, each in self._first.items())
        return [training.with_labels(each, self._used[each.name]) for each in offering]


def _units(items: counted.Items, observed: Mapping[counted.Given, _Observed]) -> Iterator[_Unit]:
    for key, answers in items:
        by_turn: dict[int | None, dict[str, list[Observation]]] = defaultdict(dict)
        for given in answers:
            for turn, variable, values in observed[given]:
                by_turn[turn][variable.name] = values
        for turn in sorted(by_turn, key=lambda turn: turn or 0):
            yield key, turn, by_turn[turn]
