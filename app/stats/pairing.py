"""Which annotators share items, and the rows in which they meet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from .labels import Design, Floats, Ints, Mask

_NO_ROWS = np.zeros((2, 0), np.intp)


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pairs of annotators who share items, as parallel arrays sorted by `a` and then `b`, with a < b."""

    design: Design
    a: Ints
    b: Ints
    n_items: Ints
    searched: Ints
    """The rows that are compared with all the others of their item among these."""
    looked_up: Ints
    """The pairs' other meetings, as a's rows above b's."""

    @classmethod
    def of(cls, design: Design) -> Self:
        """Every pair that shares an item."""
        return cls._among(design, np.arange(len(design)))

    @classmethod
    def sharing_two(cls, design: Design, people: Mask | None = None) -> Self:
        """The pairs that share two items or more, among `people` or among all.

        Two such annotators also share an item that is the most answered of neither's. So each one's most answered item
        is left out of the search and looked up afterwards, and an item that everybody answered costs no more than any.
        """
        largest = largest_rows(design)
        is_searched = np.ones(len(design), bool) if people is None else people[design.annotator]
        is_searched[largest[largest >= 0]] = False
        found = cls._among(design, np.flatnonzero(is_searched))
        own_a, own_b, index = largest[found.a], largest[found.b], RowIndex(design)
        item_a, item_b = design.item[own_a], design.item[own_b]
        on_a = np.stack([own_a, index.rows_at(item_a, found.b)])
        on_b = np.stack([index.rows_at(item_b, found.a), own_b])
        meet_a, meet_b = on_a[1] >= 0, (on_b[0] >= 0) & (item_a != item_b)
        n_items = found.n_items + meet_a + meet_b
        kept, looked_up = n_items >= 2, np.hstack([on_a[:, meet_a], on_b[:, meet_b]])
        return replace(found, a=found.a[kept], b=found.b[kept], n_items=n_items[kept], looked_up=looked_up)

    @classmethod
    def _among(cls, design: Design, rows: Ints) -> Self:
        counts = _meetings(design, rows, design.annotator, len(design.annotators))
        return cls(design, *_cells(counts), rows, _NO_ROWS)

    @cached_property
    def _places(self) -> Callable[[Ints], Ints]:
        width = len(self.design.annotators)
        return place_finder(self.a * width + self.b, width**2, len(self.design))

    def find(self, a: Ints, b: Ints) -> Ints:
        """Each pair's place, or -1."""
        return self._places(a * len(self.design.annotators) + b)

    def meetings(self) -> Iterator[tuple[Ints, Ints, Ints]]:
        """In batches, each item that a pair shares: the pair's place, a's row and b's row."""
        annotator = self.design.annotator
        for earlier, later in self.design.select(self.searched).row_pairs():
            first, second = self.searched[earlier], self.searched[later]
            pair = self.find(annotator[first], annotator[second])
            yield pair[pair >= 0], first[pair >= 0], second[pair >= 0]
        for start in range(0, self.looked_up.shape[1], max(len(self.design), 1)):
            first, second = self.looked_up[:, start : start + len(self.design)]
            yield self.find(annotator[first], annotator[second]), first, second

    def sums(self, measure: Callable[[Ints, Ints], Any]) -> Floats:
        """A function of two rows, summed over each pair's items."""
        totals = np.zeros(len(self.a))
        for pair, first, second in self.meetings():
            np.add.at(totals, pair, np.asarray(measure(first, second), float))
        return totals

    def cooccurrences(self, column: Ints, width: int) -> tuple[Ints, Ints, Ints]:
        """Each two values of a column that meet in a pair, in sorted order, and on how many items they do.

        The column numbers each annotator's values in a block of their own, in the order of the annotators.
        """
        ones = np.ones(self.looked_up.shape[1], np.int64)
        looked_up = sparse.csr_array((ones, tuple(column[self.looked_up])), shape=(width, width))
        left, right, count = _cells(_meetings(self.design, self.searched, column, width) + looked_up)
        block = max(width // max(len(self.design.annotators), 1), 1)
        kept = self.find(left // block, right // block) >= 0
        return left[kept], right[kept], count[kept]


class RowIndex:
    """Finds a person's row in an item without going through the item's other rows."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self._keys = design.item * len(design.annotators) + design.annotator

    def rows_at(self, items: Ints, annotators: Ints) -> Ints:
        """-1 where the annotator did not answer the item."""
        wanted = items * len(self.design.annotators) + annotators
        rows = np.minimum(np.searchsorted(self._keys, wanted), len(self._keys) - 1)
        return np.where(self._keys[rows] == wanted, rows, -1)

    def peers_rows(self, own: Ints, least: int) -> Ints:
        """On the items of one person's rows, the rows of all who share `least` of them or more, in order.

        Such a peer shares an item besides the `least - 1` most answered, so those are only looked up.
        """
        design = self.design
        if len(own) < least:
            return own[:0]
        items = design.item[own]
        largest, rest = np.split(items[np.argsort(-design.per_item[items])], [least - 1])
        found = design.rows_of(rest)
        found = found[design.annotator[found] != design.annotator[own[0]]]
        people, person, counts = np.unique(design.annotator[found], return_inverse=True, return_counts=True)
        looked_up = self.rows_at(largest[:, None], people)
        is_peer = counts + (looked_up >= 0).sum(axis=0) >= least
        return np.sort(np.concatenate([found[is_peer[person]], looked_up[is_peer & (looked_up >= 0)]]))


def place_finder(keys: Ints, bound: int, n_answers: int) -> Callable[[Ints], Ints]:
    """Gives the places of numbers among sorted `keys`, or -1. All are below `bound`.

    It looks them up in a table where that is not much larger than the answers, and otherwise searches.
    """
    if bound <= 4 * n_answers:
        table = np.full(bound, -1)
        table[keys] = np.arange(len(keys))
        return table.take
    ended = np.append(keys, bound)

    def search(wanted: Ints) -> Ints:
        places = np.searchsorted(ended, wanted)
        return np.where(ended[places] == wanted, places, -1)

    return search


def largest_rows(design: Design) -> Ints:
    """For each annotator, their row in the most answered of their items, or -1. All break ties in the same way."""
    rank = np.full(len(design.annotators), -1)
    np.maximum.at(rank, design.annotator, design.per_item[design.item] * len(design) + np.arange(len(design)))
    return np.where(rank >= 0, rank % max(len(design), 1), -1)


def most_pairs(design: Design, *, sharing_two: bool = False) -> int:
    """An upper bound on the number of pairs that a search has to hold, found without one."""
    sizes, people = design.per_item, int(np.count_nonzero(design.per_annotator))
    if sharing_two:
        largest = largest_rows(design)
        sizes = sizes - np.bincount(design.item[largest[largest >= 0]], minlength=len(sizes))
    return min(int(sizes @ (sizes - 1)), people * (people - 1)) // 2


def _meetings(design: Design, rows: Ints, column: Ints, width: int) -> Any:
    ones = np.ones(len(rows), np.int64)
    table = sparse.csr_array((ones, (design.item[rows], column[rows])), shape=(len(design.items), width))
    return sparse.triu(table.T @ table, k=1, format="csr")


def _cells(counts: Any) -> tuple[Ints, Ints, Ints]:
    counts.sort_indices()
    cells = counts.tocoo()
    return cells.row.astype(np.intp), cells.col.astype(np.intp), cells.data
