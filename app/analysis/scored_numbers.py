"""Scores for answers that are numbers. Each distinct number is a column, so the rows are sparse."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..stats import number_line
from ..stats.labels import Floats, Ints
from .scored_answers import ScoredAnswers


@dataclass(frozen=True, eq=False)
class ScoredNumbers(ScoredAnswers):
    """Only distances along the line are scored, as the other scores would count 3.01 for 3 as wholly wrong."""

    positions: Floats
    answers: Any

    @cached_property
    def _numbers(self) -> Floats:
        return np.asarray(self.answers @ self.positions)

    def others(self) -> Any:
        sizes = self.per_item[self.item]
        sums = sparse.diags_array(sizes.astype(float)) @ self.human[self.item]
        return sparse.diags_array(1 / (sizes - 1)) @ (sums - self.answers)

    def distances(self, predicted: Any, human: Any) -> dict[str, Floats]:
        return {"wasserstein": number_line.wasserstein(predicted, human, self.positions)}

    def constant_scores(self, constant: Floats) -> dict[str, Floats]:
        return {"wasserstein": number_line.wasserstein_to(constant, self.human, self.positions)}

    def best_constant(self, score: str) -> tuple[Floats, Floats]:
        constant = number_line.best_constant(self.human)
        return constant, self.constant_scores(constant)[score]

    def individual_scores(self, predicted: Any) -> dict[str, Floats]:
        return self._by_item(number_line.distance_of_top(predicted, self._numbers, self.positions))

    def best_for_each(self, cluster: Ints) -> dict[str, Floats]:
        best = number_line.medians(self.answers.indices, cluster, 1 / self.per_item[self.item], self.positions)
        return self._by_item(np.abs(best[cluster] - self._numbers))

    def _by_item(self, distances: Floats) -> dict[str, Floats]:
        return {"absolute_distance": np.bincount(self.item, distances) / self.per_item}
