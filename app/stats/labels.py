"""The one input shape: answers as integer arrays, in an order that does not depend on the rows'."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..coded import Coded, Codes, distinct
from ..units import split_turn

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Row = tuple[Hashable, Hashable, Any]


@dataclass(frozen=True, eq=False)
class Design:
    """Who answered what. Rows are sorted by item and then by annotator; both index the lists of names."""

    items: Sequence[Any]
    annotators: Sequence[Any]
    item: Ints
    annotator: Ints
    conversation: Ints | None = None
    """For each item, a number that the turns of one conversation share. None if no item is a turn."""

    @classmethod
    def from_columns(cls, items: Sequence[Hashable], annotators: Sequence[Hashable]) -> tuple[Self, Ints]:
        """The design, and for each of its rows the position in the columns."""
        items, annotators = Coded.of(items), Coded.of(annotators)
        (item_names, item), (annotator_names, annotator) = _sorted_codes(items), _sorted_codes(annotators)
        key = item * len(annotator_names) + annotator
        order = np.argsort(key, kind="stable")
        repeated = order[1:][np.diff(key[order]) == 0]
        if len(repeated):
            row = repeated[0]
            raise ValueError(f"Annotator {annotators[row]!r} has two answers for item {items[row]!r}. Keep one.")
        return cls(item_names, annotator_names, item[order], annotator[order], conversations_of(item_names)), order

    def __len__(self) -> int:
        return len(self.item)

    def select(self, rows: Mask | Ints) -> Self:
        """These rows alone. Names keep their numbers, so that results line up with the whole's."""
        return replace(self, item=self.item[rows], annotator=self.annotator[rows])

    @cached_property
    def per_item(self) -> Ints:
        return np.bincount(self.item, minlength=len(self.items))

    @cached_property
    def per_annotator(self) -> Ints:
        return np.bincount(self.annotator, minlength=len(self.annotators))

    @cached_property
    def shared(self) -> Mask:
        """The rows whose item someone else also answered."""
        return self.per_item[self.item] >= 2

    @property
    def answered(self) -> Any:
        """Items by annotators, sparse: 1 where there is an answer."""
        starts = np.concatenate([[0], np.cumsum(self.per_item)])
        shape = len(self.items), len(self.annotators)
        return sparse.csr_array((np.ones(len(self)), self.annotator, starts), shape=shape)

    @property
    def unit(self) -> str:
        """What a sentence calls one of the items."""
        return "item" if self.conversation is None else "turn"

    def conversations(self, items: Mask | Ints) -> Ints | None:
        """What an interval over these items must resample in their place, if anything."""
        return None if self.conversation is None else self.conversation[items]

    def item_sums(self, values: Any) -> Floats:
        """Sum numbers or vectors, one for each row, by item."""
        return sum_by(self.item, values, len(self.items))

    def annotator_sums(self, values: Any) -> Floats:
        return sum_by(self.annotator, values, len(self.annotators))

    def annotator_rows(self) -> list[Ints]:
        # NumPy sorts small integers by radix, in linear time.
        order = np.argsort(self.annotator.astype(np.min_scalar_type(len(self.annotators))), kind="stable")
        return list(np.split(order, np.cumsum(self.per_annotator))[:-1])

    def rows_of(self, items: Ints) -> Ints:
        """Every row of these items."""
        sizes = self.per_item[items]
        offsets = np.searchsorted(self.item, items) - (np.cumsum(sizes) - sizes)
        return np.asarray(np.repeat(offsets, sizes) + np.arange(sizes.sum()))

    def row_pairs(self) -> Iterator[tuple[Ints, Ints]]:
        """Every two rows of one item, the earlier annotator first, in batches no longer than the design."""
        following = np.cumsum(self.per_item)[self.item] - np.arange(len(self)) - 1
        first = np.flatnonzero(following)
        offset = 1
        while len(first):
            yield first, first + offset
            offset += 1
            first = first[following[first] >= offset]


@dataclass(frozen=True, eq=False)
class Labels:
    """Answers that are each one of a list of classes."""

    design: Design
    classes: Sequence[Any]
    label: Ints
    ordered: bool = True
    """False when the classes are text that was merely sorted."""

    @classmethod
    def from_rows(cls, rows: Iterable[Row], order: Sequence[Hashable] | None = None) -> Self:
        """From (item, annotator, label) rows. None, NaN and "" are missing. Without `order`, classes are sorted."""
        return cls.from_values(*split_rows(rows), order)

    @classmethod
    def from_values(cls, design: Design, values: Sequence[Any], order: Sequence[Hashable] | None) -> Self:
        try:
            used = sort_names(values)
        except TypeError:
            raise ValueError(
                "Each answer must be one label. Sets and maps need the level set or distribution."
            ) from None
        if order is None:
            return cls(design, used, encode(values, used), all(isinstance(label, Real) for label in used))
        if unlisted := set(used) - set(order):
            raise ValueError(f"The order lacks these labels: {sort_names(unlisted)}. Add them.")
        if len(set(order)) < len(order):
            raise ValueError("The order names a label twice. Name each once.")
        return cls(design, list(order), encode(values, list(order)))

    def values(self) -> list[Any]:
        return [self.classes[label] for label in self.label.tolist()]

    def in_use(self, also: Iterable[Hashable] = ()) -> tuple[Self, Ints]:
        """With only the classes that were given, sorted by name, and where each is among all the classes.

        A model fitted to these depends on the answers alone, and not on how a config lists its labels.
        """
        given = [self.classes[label] for label in np.flatnonzero(np.bincount(self.label)).tolist()]
        names = sort_names([*given, *(set(also) & set(self.classes))])
        columns = encode(names, self.classes)
        renumber = np.zeros(len(self.classes), np.intp)
        renumber[columns] = np.arange(len(names))
        return replace(self, classes=names, label=renumber[self.label], ordered=False), columns

    def select(self, rows: Mask | Ints) -> Self:
        return replace(self, design=self.design.select(rows), label=self.label[rows])

    @cached_property
    def votes(self) -> Floats:
        """Items by classes."""
        shape = len(self.design.items), len(self.classes)
        cells = np.bincount(self.design.item * shape[1] + self.label, minlength=shape[0] * shape[1])
        return cells.reshape(shape).astype(float)

    @cached_property
    def one_hot(self) -> Any:
        """Rows by classes, sparse."""
        return indicator(self.label, len(self.classes))


def as_labels(
    data: Labels | Iterable[Row], order: Sequence[Hashable] | None = None, *, ordered: bool = False
) -> Labels:
    if not isinstance(data, Labels):
        data = Labels.from_rows(data, order)
    elif order is not None:
        data = Labels.from_values(data.design, data.values(), order)
    if ordered and not data.ordered:
        raise ValueError("Text labels have no order of their own. Pass order=[lowest, ..., highest].")
    return data


def split_rows(rows: Iterable[Row]) -> tuple[Design, list[Any]]:
    """The design of the rows that hold an answer, and the answers in its order."""
    if hasattr(rows, "itertuples"):  # a data frame, which would else yield the names of its columns
        rows = rows.itertuples(index=False, name=None)
    answered = []
    for row in rows:
        if isinstance(row, str | dict) or len(row) != 3:
            raise ValueError(f"Each row must be (item, annotator, answer), not {row!r}.")
        if not is_missing(row[2]):
            answered.append(row)
    items, annotators = [row[0] for row in answered], [row[1] for row in answered]
    if any(map(is_missing, {*items, *annotators})):
        raise ValueError("A row has an answer but no item or no annotator. Fill it in, or drop the row.")
    design, order = Design.from_columns(items, annotators)
    return design, [answered[position][2] for position in order.tolist()]


def is_missing(value: object) -> bool:
    """None, an empty string, NaN, or the NA of pandas."""
    if isinstance(value, str):
        return not value
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"


def sort_names(names: Iterable[Any]) -> list[Any]:
    names = distinct(names)
    return list(map(names.__getitem__, _sorting_order(names)))


def _sorting_order(names: Sequence[Any]) -> list[int]:
    try:
        return sorted(range(len(names)), key=names.__getitem__)
    except TypeError:
        return sorted(range(len(names)), key=lambda place: repr(names[place]))


def _sorted_codes(column: Coded[Any]) -> tuple[list[Any], Codes]:
    """What `sort_names` and then `encode` give, without looking up any name."""
    order = _sorting_order(column.names)
    rank = np.empty(len(order), np.intp)
    rank[order] = np.arange(len(order))
    return list(map(column.names.__getitem__, order)), rank[column.codes]


def encode(values: Sequence[Any], names: Sequence[Any]) -> Codes:
    number, column = dict(zip(names, range(len(names)), strict=True)), Coded.of(values)
    return np.fromiter(map(number.__getitem__, column.names), np.intp, len(column.names))[column.codes]


def indicator(column: Ints, width: int) -> Any:
    """A sparse matrix whose every row has a single 1."""
    return sparse.csr_array((np.ones(len(column)), column, np.arange(len(column) + 1)), shape=(len(column), width))


def sum_by(group: Ints, values: Any, size: int) -> Floats:
    if values.ndim == 1:
        return np.bincount(group, values, minlength=size).astype(float, copy=False)
    if not sparse.issparse(values):
        return dense(indicator(group, size).T @ values)
    values, width = values.tocsr(), values.shape[1]
    cells = np.repeat(group.astype(np.intp, copy=False) * width, np.diff(values.indptr)) + values.indices
    return sum_by(cells, values.data, size * width).reshape(size, width)


def dense(matrix: Any) -> Floats:
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix, dtype=float)


def divide(top: Any, bottom: Any, otherwise: float = 0.0) -> Floats:
    """The quotient where the divisor is positive."""
    result = np.full(np.broadcast_shapes(np.shape(top), np.shape(bottom)), otherwise)
    np.divide(top, bottom, out=result, where=np.asarray(bottom) > 0)
    return result


def conversations_of(items: Sequence[Any]) -> Ints | None:
    """See `Design.conversation`."""
    if not any(isinstance(name, str) and name.endswith(")") and split_turn(name)[1] for name in items):
        return None
    return np.unique([split_turn(str(name))[0] for name in items], return_inverse=True)[1]
