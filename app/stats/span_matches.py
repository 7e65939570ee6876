"""How many spans two answers have in common. Over the spans that were marked, each count is an F1.

A span matches exactly if the other answer has it too, and overlaps if it shares text with one of the same label there.
"""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from .labels import Floats, Ints, encode
from .spans import Spans, covered


class Matches(NamedTuple):
    """Each is summed over the ordered pairs of an item's answers, counting the spans of both."""

    marked: int
    exact: int
    overlapping: int


def item_matches(answers: Sequence[Spans]) -> Matches:
    """Among one item's answers, without comparing every two."""
    counts = Counter(chain.from_iterable(answers))
    exact = sum(count * (count - 1) for count in counts.values())
    overlapping = _overlaps(answers, counts) - counts.total()  # each span overlaps its own answer
    return Matches(2 * (len(answers) - 1) * counts.total(), 2 * exact, 2 * overlapping)


def _overlaps(answers: Sequence[Spans], counts: Counter[tuple[int, int, str]]) -> int:
    """The answers that each span overlaps, summed.

    A sweep along the text keeps, by label, where each answer's next stretch starts. A span overlaps those answers whose
    next stretch starts before it ends.
    """
    next_starts: dict[str, list[float]] = defaultdict(list)
    turnovers = []
    for spans in answers:
        following: dict[str, float] = {}
        for start, end, label in reversed([*covered(spans)]):
            turnovers.append((end, label, start, following.get(label, np.inf)))
            following[label] = start
        for label, first in following.items():
            insort(next_starts[label], first)
    turnovers.sort(reverse=True)
    total = 0
    for start, end, label, count in sorted((*span, count) for span, count in counts.items()):
        while turnovers[-1][0] <= start:
            _, passed_label, passed, coming = turnovers.pop()
            starts = next_starts[passed_label]
            del starts[bisect_left(starts, passed)]
            insort(starts, coming)
        total += count * bisect_left(next_starts[label], end)
    return total


class SpanTable:
    """All the answers' spans as arrays, to compare many pairs of answers at once."""

    def __init__(self, answers: Sequence[Spans]) -> None:
        self.sizes = np.fromiter(map(len, answers), np.intp, len(answers))
        spans = list(chain.from_iterable(answers))
        row = np.repeat(np.arange(len(answers)), self.sizes)
        identity = encode(spans, list(set(spans)))
        # Each label gets a line of its own, and places are ranked along the lines, which keeps the numbers small.
        places = [(label, place) for start, end, label in spans for place in (start, end)]
        start, end = encode(places, sorted(set(places))).reshape(-1, 2).T
        self._width = len(places)
        order = np.lexsort((start, row))
        self._identity, self._start, self._end = identity[order], start[order], end[order]
        self._firsts = np.cumsum(self.sizes) - self.sizes
        self._identities = np.append(-1, np.sort(row * self._width + identity))
        self._starts = row * self._width + self._start
        self._reaches = np.maximum.accumulate(np.append(-1, row * self._width + self._end))

    def marked(self, first: Ints, second: Ints) -> Ints:
        return np.asarray(self.sizes[first] + self.sizes[second])

    def exact(self, first: Ints, second: Ints) -> Floats:
        pair, span = self._spans_of(first)
        wanted = second[pair] * self._width + self._identity[span]
        found = self._identities[np.searchsorted(self._identities, wanted, "right") - 1] == wanted
        return 2.0 * np.bincount(pair, found, len(first))

    def overlapping(self, first: Ints, second: Ints) -> Floats:
        return self._overlapping(first, second) + self._overlapping(second, first)

    def _overlapping(self, ours: Ints, theirs: Ints) -> Floats:
        """A span overlaps one of theirs if those that start before its end reach past its start."""
        pair, span = self._spans_of(ours)
        offset = theirs[pair] * self._width
        reach = self._reaches[np.searchsorted(self._starts, offset + self._end[span])]
        return np.bincount(pair, reach > offset + self._start[span], len(ours)).astype(float)

    def _spans_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """For every span of these rows, the row's place among them and the span's in the table."""
        sizes = self.sizes[rows]
        place = np.repeat(np.arange(len(rows)), sizes)
        return place, (self._firsts[rows] - np.cumsum(sizes) + sizes)[place] + np.arange(len(place))
