"""The `soft` view: each item's distribution of answers, with nothing voted away."""

from typing import Any

from ... import kinds
from ...formats.writers import Column
from ...schemes.variables import Variable
from ..answers import stored
from ..context import Transaction
from . import counted
from .table import Rows, Table, with_turns

_COLUMNS = (
    Column("item_id"),
    Column("scheme"),
    Column("kind"),
    Column("n_labels", int),
    Column("distribution", object),
    Column("entropy", float),
    Column("mean", float),
    Column("sd", float),
    Column("entropy_within", float),
    Column("entropy_between", float),
)


def table(tx: Transaction, round: int | None) -> Table:
    return table_of(tx, counted.items(tx, round))


def table_of(tx: Transaction, items: counted.Items) -> Table:
    observe = counted.observing(tx.config)

    def summarise(given: counted.Given) -> list[tuple[Variable, tuple[Any, ...]]]:
        found = []
        for (turn, variable), values in observe(given).items():
            behaviour = kinds.of(variable.kind)
            shares = behaviour.distribution(variable, values)
            figures = behaviour.summary(shares, values)
            found.append((variable, (variable.name, variable.kind.value, len(values), shares, *figures, turn)))
        return found

    def rows() -> Rows:
        summaries = stored.Memo(summarise, lambda given, found: counted.weight(given, (each for each, _ in found)))
        for key, answers in items:
            own = [(key, *cells) for given in answers for _, cells in summaries[given]]
            yield from sorted(own, key=lambda row: row[-1] or 0)

    return with_turns(_COLUMNS, rows(), wanted=tx.config.asks_by_turn)
