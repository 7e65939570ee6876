"""The training table: a row for each item, with its fields and what its answers come to."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from .. import kinds
from ..formats.cells import number_in
from ..formats.item_columns import Fields, field_cells, field_types, named_apart
from ..formats.writers import Column
from ..problems import UserError
from ..schemes.variables import Observation, Variable
from .evidence import Evidence

MOST_COLUMNS = 10_000
"""Where every item has labels of its own, the table would grow with the square of the items."""

ItemAnswers = Mapping[str, Sequence[Observation]]
"""By the variable's name."""

_REMEMBERED_CELLS = 100_000
_ENTROPIES = ("entropy", "entropy_within", "entropy_between")


class TooWide(UserError):
    """There are too many labels to give each a column."""


class TrainingTable(NamedTuple):
    columns: list[Column]
    rows: Generator[Sequence[Any], None, None]
    shares: dict[str, dict[str, str]]
    """Variable -> label -> the name of the column with its share."""


def training_table(evidence: Evidence) -> TrainingTable:
    """Of the items that have an answer, in the order of their first."""
    items: dict[str, dict[str, list[Observation]]] = defaultdict(lambda: defaultdict(list))
    variables = []
    for each in evidence.observations:
        name, used = each.variable.name, []
        for item, value in zip(each.items, each.values, strict=True):
            if item not in each.known:
                items[item][name].append(value)
                used.append(value)
        variables.append(with_labels(each.variable, kinds.of(each.variable.kind).labels_in(used)))

    others = field_types(evidence.item_fields.get(item, {}) for item in items)
    texts = [Column("text")] if evidence.texts else []
    renamed = named_apart([Column(name) for name in others], texts)

    def fields(item: str) -> Fields:
        own = evidence.item_fields.get(item, {})
        text = {"text": evidence.texts.get(item)} if texts else {}
        return text | {column.name: own.get(name) for name, column in zip(others, renamed, strict=True)}

    rows = ((item, fields(item), answers) for item, answers in items.items())
    return table_of(variables, field_types(map(fields, items)), rows)


def with_labels(variable: Variable, used: set[str]) -> Variable:
    """Labels that it does not list follow those that it does, numbers first."""
    others = sorted(used - set(variable.labels), key=lambda label: (number_in(label) is None, number_in(label), label))
    return replace(variable, labels=(*variable.labels, *others))


def table_of(
    variables: Sequence[Variable], types: Mapping[str, type], items: Iterable[tuple[str, Fields, ItemAnswers]]
) -> TrainingTable:
    """Each variable must list every label that is used. `types` are those of the fields to include."""
    blocks = [_Block(variable) for variable in variables]
    measured = named_apart([column for block in blocks for column in block.columns])
    if len(measured) > MOST_COLUMNS:
        raise TooWide(
            f"A column for each label would make {len(measured):,} columns, and the limit is {MOST_COLUMNS:,}. "
            "A study's `soft` export lists only each item's own labels."
        )
    key = Column("item_id")
    fields = named_apart([Column(name, held) for name, held in types.items()], [key, *measured])
    shares, start = {}, 0
    for block in blocks:
        names = (column.name for column in measured[start : start + len(block.labels)])
        shares[block.variable.name] = dict(zip(block.labels, names, strict=True))
        start += len(block.columns)

    def rows() -> Generator[Sequence[Any], None, None]:
        for item, own, answers in items:
            row = [item, *field_cells(types, own)]
            for block in blocks:
                row += block.cells(answers.get(block.name, ()))
            yield row

    return TrainingTable([key, *fields, *measured], rows(), shares)


class _Block:
    """One variable's columns."""

    def __init__(self, variable: Variable) -> None:
        self.variable, self.name, self._behaviour = variable, variable.name, kinds.of(variable.kind)
        self._has_spans = self._behaviour.lies_in_text
        self.labels = () if self._has_spans or self._behaviour.is_number else variable.labels
        self._figures = () if self._has_spans else ("mean", "sd") if self._behaviour.is_number else _ENTROPIES
        values = {"spans": object} if self._has_spans else {f"share.{label}": float for label in self.labels}
        types: dict[str, type] = {**values, "n_labels": int, **dict.fromkeys(("contested", *self._figures), float)}
        self.columns = [Column(f"{self.name}.{name}", held) for name, held in types.items()]
        self._unanswered = [0 if name == "n_labels" else None for name in types]
        self._of_votes = lru_cache(maxsize=_REMEMBERED_CELLS // (len(types) + 100))(self._cells)

    def cells(self, answers: Sequence[Observation]) -> Sequence[Any]:
        if not answers:
            return self._unanswered
        # Many items have the same votes.
        return self._of_votes(tuple(sorted(answers))) if self._behaviour.is_label else self._cells(answers)

    def _cells(self, answers: Sequence[Observation]) -> Sequence[Any]:
        distribution = self._behaviour.distribution(self.variable, answers)
        summary = self._behaviour.summary(distribution, answers)
        contested = self._behaviour.contested(summary, answers) if len(answers) > 1 else None
        values = [distribution] if self._has_spans else [distribution[label] for label in self.labels]
        return [*values, len(answers), contested, *(getattr(summary, name) for name in self._figures)]
