"""Answers of any level as rows of numbers, which is all that most measures need to know of them."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, get_args

import numpy as np
from scipy import sparse

from .consensus import sole_top
from .distances import row_codes
from .labels import (
    Design,
    Floats,
    Ints,
    Labels,
    Mask,
    Row,
    as_labels,
    divide,
    encode,
    indicator,
    sort_names,
    split_rows,
)

Level = Literal["nominal", "ordinal", "interval", "ratio", "set", "distribution"]
LABELLED = ("nominal", "ordinal")
NUMERIC = ("interval", "ratio")


@dataclass(frozen=True, eq=False)
class Answers:
    kind: str
    design: Design
    classes: Sequence[Any]
    vectors: Any
    """A row per answer: one-hot (sparse), ticks, shares, or the number."""
    code: Ints
    """Equal for equal answers. For labels, the class."""
    raw: Any = field(default=None, kw_only=True)
    """An array of the answers as they came, where a measure may need more than `vectors`."""

    @property
    def labels(self) -> Labels:
        return Labels(self.design, self.classes, self.code)

    def positions(self) -> Any:
        """`vectors`, but ordinal labels as the steps climbed, so that neighbours lie closer than distant labels."""
        if self.kind != "ordinal":
            return self.vectors
        return self.vectors @ sparse.csr_array(np.tri(len(self.classes)))

    def item_means(self) -> Floats:
        return divide(self.design.item_sums(self.vectors), self.design.per_item[:, None])

    def select(self, rows: Mask) -> Self:
        vectors, raw = self.vectors[np.flatnonzero(rows)], None if self.raw is None else self.raw[rows]
        return replace(self, design=self.design.select(rows), vectors=vectors, code=self.code[rows], raw=raw)

    def choices(self) -> dict[Any, Labels]:
        """The answers as picks of one label, under the key None. A set is a pick of "no" or "yes" for each label.

        A distribution picks its top label, unless that is tied. Numbers pick nothing.
        """
        if self.kind in LABELLED:
            return {None: self.labels}
        if self.kind == "distribution":
            top = sole_top(self.vectors)
            return {None: Labels(self.design, self.classes, top).select(top >= 0)}
        if self.kind != "set":
            return {}
        columns = zip(self.classes, self.vectors.T, strict=True)
        return {label: Labels(self.design, ["no", "yes"], ticks.astype(int)) for label, ticks in columns}


def as_answers(data: Labels | Iterable[Row], level: Level, order: Sequence[Hashable] | None = None) -> Answers:
    if level not in get_args(Level):
        raise ValueError(f"Unknown level {level!r}. Use one of: {', '.join(get_args(Level))}.")
    if level in LABELLED:
        labels = as_labels(data, order, ordered=level == "ordinal")
        return Answers(level, labels.design, labels.classes, labels.one_hot, labels.label)
    design, values = (data.design, data.values()) if isinstance(data, Labels) else split_rows(data)
    if level in NUMERIC:
        return Answers(level, design, [], *vectorise(level, values, []))
    shape, example = (Collection, "{'joy', 'fear'}") if level == "set" else (Mapping, "{'joy': 70, 'fear': 30}")
    for value in values:
        if isinstance(value, str) or not isinstance(value, shape) or (level == "set" and isinstance(value, Mapping)):
            raise ValueError(f"{value!r} is not a {level}. Write each answer like {example}.")
    classes = sort_names(label for value in values for label in value)
    return Answers(level, design, classes, *vectorise(level, values, classes))


def vectorise(kind: str, values: Sequence[Any], classes: Sequence[Any]) -> tuple[Any, Ints]:
    """The `vectors` and `code` of answers."""
    if kind in LABELLED:
        code = encode(values, classes)
        return indicator(code, len(classes)), code
    if kind in NUMERIC:
        vectors = np.array(values, dtype=float)[:, None]
        if not np.isfinite(vectors).all():
            raise ValueError("An answer is not a finite number. Write None for a missing one.")
    else:
        vectors = _ticks(values, classes) if kind == "set" else _shares(values, classes)
    return vectors, row_codes(vectors)


def _in_columns(values: Sequence[Collection[Any]], classes: Sequence[Any], numbers: Iterable[float]) -> Floats:
    """A row for each value, with the next of `numbers` under each of its labels."""
    table = np.zeros((len(values), len(classes)))
    rows = np.repeat(np.arange(len(values)), np.fromiter(map(len, values), np.intp, len(values)))
    table[rows, encode([label for value in values for label in value], classes)] = list(numbers)
    return table


def _ticks(values: Sequence[Collection[Any]], classes: Sequence[Any]) -> Any:
    return _in_columns(values, classes, (1.0 for value in values for _ in value))


def _shares(values: Sequence[Mapping[Any, float]], classes: Sequence[Any]) -> Floats:
    points = _in_columns(values, classes, (number for value in values for number in value.values()))
    totals = points.sum(axis=1, keepdims=True)
    if not ((points >= 0).all() and (totals > 0).all() and np.isfinite(totals).all()):
        raise ValueError("A distribution needs some points, and none below 0. Write None for a missing answer.")
    # Rounded so that equal shares stay equal whatever the order in which their total was added up.
    return np.asarray((points / totals).round(14))
