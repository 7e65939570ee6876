"""Votes as arrays, and the fit of the systems that they link."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..coded import distinct
from ..formats.votes import Votes
from ..stats import bradley_terry
from ..stats.bradley_terry import Codes, Errors, Fit, Floats
from ..stats.labels import encode, sort_names

OUTCOMES = ("left", "right", "tie", "both_bad")


@dataclass(frozen=True)
class CodedVotes:
    systems: list[str]
    people: list[str]
    left: Codes
    right: Codes
    outcomes: Codes
    items: Codes
    prompts: Codes
    annotators: Codes
    doublings: Floats
    """How often the right response's length must double to be the left one's. NaN where that is unknown."""
    has_sides: Floats
    """1 where the sides are those that the annotator saw, else 0."""

    @classmethod
    def of(cls, votes: Votes) -> Self:
        systems, people = sorted({*distinct(votes.left), *distinct(votes.right)}), sort_names(votes.annotators)
        doublings = np.full(len(votes), np.nan)
        if votes.left_lengths:
            lengths = np.array([votes.left_lengths, votes.right_lengths], dtype=np.float64)
            doublings = np.subtract(*np.log2(np.where(lengths > 0, lengths, np.nan)))
        return cls(
            systems,
            people,
            encode(votes.left, systems),
            encode(votes.right, systems),
            encode(votes.outcomes, OUTCOMES),
            encode(votes.items, sort_names(votes.items)),
            encode(votes.prompts, sort_names(votes.prompts)),
            encode(votes.annotators, people),
            doublings,
            np.array(votes.has_sides, dtype=np.float64),
        )

    def __len__(self) -> int:
        return len(self.left)

    @property
    def scores(self) -> Floats:
        return np.array([1, 0, 0.5, 0.5])[self.outcomes]

    def where(self, kept: NDArray[np.bool_]) -> Self:
        columns: dict[str, Any] = {name: own[kept] for name, own in vars(self).items() if isinstance(own, np.ndarray)}
        return replace(self, **columns)

    def by(self, people: Collection[str]) -> Self:
        return self.where(np.array([name in people for name in self.people])[self.annotators])

    def linked_sets(self) -> list[list[str]]:
        """Largest first."""
        numbers = bradley_terry.linked_sets(self.left, self.right, self.scores, len(self.systems))
        sets = [[self.systems[system] for system in np.flatnonzero(numbers == each)] for each in np.unique(numbers)]
        return sorted(sets, key=lambda names: (-len(names), names))

    def have_all_met(self) -> bool:
        """Whether a chain of comparisons joins every two systems, whoever won them."""
        return not bradley_terry.linked_sets(self.left, self.right, np.full(len(self), 0.5), len(self.systems)).any()

    def among(self, systems: list[str]) -> Self:
        places = {name: place for place, name in enumerate(systems)}
        renumbered = np.array([places.get(name, -1) for name in self.systems])
        left, right = renumbered[self.left], renumbered[self.right]
        return replace(self, systems=systems, left=left, right=right).where((left >= 0) & (right >= 0))

    def linked(self) -> Self | None:
        """The votes within the largest linked set of systems, if one is the largest."""
        first, *others = self.linked_sets()
        return None if others and len(others[0]) == len(first) else self.among(first)

    def fit(self, *terms: Floats) -> Fit | None:
        return bradley_terry.fit(self.left, self.right, self.scores, len(self.systems), terms)

    def errors(self, fitted: Fit) -> Errors:
        return bradley_terry.errors(fitted, self.prompts, self.annotators)
