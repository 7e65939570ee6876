"""A column whose values recur, with a number for each distinct one, so that work is done once for each value."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
U = TypeVar("U")
Codes = NDArray[np.intp]


class Coded(list[T]):
    """A list that cannot be changed. Its values are numbered when first needed, unless a reader has done so."""

    @staticmethod
    def of(values: Iterable[U]) -> "Coded[U]":
        return values if isinstance(values, Coded) else Coded(values)

    @staticmethod
    def from_codes(names: Sequence[U], codes: Codes) -> "Coded[U]":
        """`names` may recur, but each is used, and they are in the order in which `codes` first uses them."""
        numbered = Coded(names)
        recurs = len(numbered.names) < len(names)
        return Coded.from_distinct(numbered.names, numbered.codes[codes] if recurs else codes)

    @staticmethod
    def from_distinct(names: list[U], codes: Codes) -> "Coded[U]":
        """As `from_codes`, where no name recurs."""
        column: Coded[U] = Coded(np.fromiter(names, object, len(names))[codes].tolist())
        column.names, column.codes = names, codes
        return column

    @staticmethod
    def constant(value: U, size: int) -> "Coded[U]":
        return Coded.from_codes([value] if size else [], np.zeros(size, np.intp))

    @cached_property
    def names(self) -> list[T]:
        """The distinct values, in the order of their first appearance."""
        return list(dict.fromkeys(self))

    @cached_property
    def codes(self) -> Codes:
        """For each value, its place in `names`."""
        number = dict(zip(self.names, range(len(self.names)), strict=True))
        return np.fromiter(map(number.__getitem__, self), np.intp, len(self))

    def counts(self) -> Counter[T]:
        return Counter(dict(zip(self.names, np.bincount(self.codes).tolist(), strict=True)))

    def map(self, function: Callable[[T], U]) -> "Coded[Any]":
        """The function is called once for each distinct value, and its results must be hashable."""
        names: list[Any] = list(map(function, self.names))
        return self if names == self.names else Coded.from_codes(names, self.codes)

    def select(self, kept: NDArray[np.bool_]) -> "Coded[T]":
        return Coded(compress(self, kept.tolist()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Coded, (list(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("The codes would no longer fit. Change a copy of this list.")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse


def distinct(values: Iterable[T]) -> list[T]:
    """In the order of their first appearance."""
    return Coded.of(values).names


def joint_codes(*columns: Sequence[Any]) -> Codes:
    """A number for each row, which two rows share if they are equal in every column."""
    joint, size = np.zeros(len(columns[0]), np.intp), 1
    for column in map(Coded.of, columns):
        if size * len(column.names) > np.iinfo(np.intp).max:
            joint, size = np.unique(joint, return_inverse=True)[1], len(joint)
        joint, size = joint * len(column.names) + column.codes, size * len(column.names)
    return joint
