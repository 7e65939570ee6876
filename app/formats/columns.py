"""What the writers take: a table's columns, and its rows, which they write a batch at a time and by column."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard, TypeVar

T = TypeVar("T")

Row = Sequence[Any]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: type = str
    """`str`, `int`, `float`, `bool`, `datetime`, or `object` for any JSON value. Every column may hold None."""


@dataclass(slots=True)
class SparseRow(Sequence[Any]):
    """A row that is mostly empty, and costs little more than its filled cells. A table has only these, or none."""

    width: int
    filled: Mapping[int, Any]
    """By place."""

    def __len__(self) -> int:
        return self.width

    def __getitem__(self, place: Any) -> Any:
        return self.filled[place] if isinstance(place, int) and place in self.filled else list(self)[place]

    def __iter__(self) -> Iterator[Any]:
        return iter(_spread(self.filled, self.width))


def extended(row: Row, cells: Sequence[Any]) -> Row:
    if isinstance(row, SparseRow):
        return SparseRow(row.width + len(cells), {**row.filled, **dict(enumerate(cells, row.width))})
    return *row, *cells


def converted(held: type, cells: Sequence[Any], convert: Callable[[Any], T]) -> list[T]:
    """`convert` of each cell of a column of this type. Most cells repeat, so each distinct one is converted once."""
    # Lists have no hash, and 1, 1.0 and True are equal but written differently, as are 0.0 and -0.0.
    if held is object or (held is float and 0 in cells):
        keys: Sequence[Any] = list(map(id, cells))
        results = {key: convert(cell) for key, cell in dict(zip(keys, cells, strict=True)).items()}
    elif cells.count(cells[0]) == len(cells):
        return [convert(cells[0])] * len(cells)
    else:
        keys, results = cells, {cell: convert(cell) for cell in set(cells)}
    return list(map(results.__getitem__, keys))


def finite(number: float | None) -> float | None:
    """NaN and infinity are written as missing."""
    return float(number) if number is not None and math.isfinite(number) else None


def by_column(rows: Sequence[Row]) -> Iterator[Sequence[Any]]:
    """The cells of each column in turn. There must be a row."""
    if not are_sparse(rows):
        return zip(*rows, strict=True)
    columns: list[dict[int, Any]] = [{} for _ in range(len(rows[0]))]
    for number, row in enumerate(rows):
        for place, cell in row.filled.items():
            columns[place][number] = cell
    return (_spread(filled, len(rows)) for filled in columns)


def are_sparse(rows: Sequence[Row]) -> TypeGuard[Sequence[SparseRow]]:
    return isinstance(rows[0], SparseRow)


def _spread(filled: Mapping[int, Any], size: int) -> list[Any]:
    cells = [None] * size
    for place, cell in filled.items():
        cells[place] = cell
    return cells
