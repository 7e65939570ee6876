"""What labels, scales, sets and distributions have in common: an item is summed up by each label's share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise
from math import fsum, isclose, log
from typing import TYPE_CHECKING, Any, TypeVar

from ..schemes.base import Value
from ..schemes.variables import Variable
from .base import Behaviour, Summary

if TYPE_CHECKING:
    from ..stats.answers import Answers
    from ..stats.labels import Floats, Ints, Mask

Option = TypeVar("Option")


class LabelShares(Behaviour):
    """The defaults are for labels that compete, so that an answer's shares add up to 1."""

    is_choice = True

    def distribution(self, variable: Variable, answers: Sequence[Any]) -> dict[str, float]:
        """In the config's order, followed by any label that it does not list."""
        given = defaultdict(list)
        for answer in answers:
            for label, share in self.shares(answer).items():
                given[label].append(share)
        labels = (*variable.labels, *sorted(given.keys() - variable.labels))
        return {label: round(fsum(given[label]) / len(answers), 12) for label in labels}

    def vote(self, variable: Variable, answers: Sequence[Any]) -> Value:
        return sole_top(self.distribution(variable, answers))

    def summary(self, distribution: Value, answers: Sequence[Any]) -> Summary:
        entropy = entropy_of(distribution.values())
        return Summary(entropy, entropy_within=0.0, entropy_between=entropy)

    def vectorise(self, answers: Sequence[Any], labels: Sequence[str]) -> tuple[Any, Ints]:
        from ..stats.answers import vectorise

        return vectorise(self.kinds[0], answers, labels)

    def item_measures(self, answers: Answers) -> dict[str, Floats]:
        from ..stats.consensus import entropy

        return dict.fromkeys(("contested", "vote_entropy"), entropy(answers.item_means()))

    def majorities(self, answers: Answers) -> tuple[Mask, Mask]:
        from ..stats.consensus import tops

        top = tops(answers.item_means())
        return top, top & (top.sum(axis=1, keepdims=True) > 1)

    def credible_intervals(self, sums: Floats, size: int, columns: Ints) -> list[tuple[float, float]]:
        from ..stats.items import credible_intervals

        return credible_intervals(sums, size, columns, exclusive=not self.has_independent_labels)

    def steps(self, columns: int) -> Sequence[float] | None:
        """Two labels make a scale, whatever they are."""
        return range(columns) if self.is_ordered or columns == 2 else None


def sole_top(scores: Mapping[Option, float]) -> Option | None:
    best = max(scores.values(), default=0)
    top = [option for option, score in scores.items() if isclose(score, best)]
    return top[0] if len(top) == 1 else None


def over_half(shares: Mapping[Option, float]) -> list[Option] | None:
    """What most people chose, or None if exactly half chose something."""
    return None if 0.5 in shares.values() else [option for option, share in shares.items() if share > 0.5]


def entropy_of(shares: Iterable[float]) -> float:
    return fsum(share * log(1 / share) for share in shares if share > 0)


def jaccard_distance(a: frozenset[Option], b: frozenset[Option]) -> float:
    return len(a ^ b) / len(a | b)


def total_jaccard_distance(tally: Iterable[tuple[frozenset[Option], int]]) -> float:
    """Over every two of some counted sets. With no closed form, the sets become bits, which are quick to compare."""
    places: dict[Option, int] = {}
    bits = [(sum(1 << places.setdefault(each, len(places)) for each in members), count) for members, count in tally]
    return fsum(m * n * (a ^ b).bit_count() / (a | b).bit_count() for (a, m), (b, n) in combinations(bits, 2))


def total_difference(tally: Iterable[tuple[float, int]]) -> float:
    """Over every two of some counted numbers. Each gap between neighbours counts once for every pair that it parts."""
    ordered = sorted(tally)
    total, below, everyone = 0.0, 0, sum(count for _, count in ordered)
    for (low, count), (high, _) in pairwise(ordered):
        below += count
        total += (high - low) * below * (everyone - below)
    return total
