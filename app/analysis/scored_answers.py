"""People's answers as arrays, and each item's scores for a prediction of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..kinds import Behaviour
from ..stats import constants, individuals
from ..stats import evaluation as scoring
from ..stats.labels import Floats, Ints, Mask, sum_by


@dataclass(frozen=True, eq=False)
class ScoredAnswers:
    """A row for each answer. A prediction of them has the same rows, whether it was made by item or by annotator."""

    kind: Behaviour
    columns: Mapping[str, int]
    positions: Floats | None
    """Of the columns, where they have an order."""
    n_offered: int
    """The scheme's own labels, which come first. Any further column is a label that only a model gave."""
    people: Sequence[str]
    item: Ints
    annotator: Ints
    answers: Floats
    conversation: Ints | None = None
    """For each item, as in `Design`."""

    def select(self, rows: Mask) -> Self:
        kept, item = np.unique(self.item[rows], return_inverse=True)
        present, annotator = np.unique(self.annotator[rows], return_inverse=True)
        people = [self.people[place] for place in present.tolist()]
        chosen = replace(self, people=people, item=item, annotator=annotator, answers=self.answers[rows])
        return replace(chosen, conversation=self.conversations(kept))

    def conversations(self, items: Mask | Ints) -> Ints | None:
        return None if self.conversation is None else self.conversation[items]

    @cached_property
    def per_item(self) -> Ints:
        return np.bincount(self.item)

    @cached_property
    def human(self) -> Floats:
        return self.by_item(self.answers)

    def by_item(self, rows: Floats) -> Floats:
        means: Floats = scoring.mean_answers(self.item, rows, len(self.per_item))
        return means

    def others(self) -> Floats:
        """For each answer, the distribution of its item's other answers. Every item needs two."""
        return np.maximum(self.mean_of_others(self.answers), 0)

    def mean_of_others(self, rows: Floats) -> Floats:
        sums = sum_by(self.item, rows, len(self.per_item))
        return np.asarray((sums[self.item] - rows) / (self.per_item[self.item, None] - 1))

    def distances(self, predicted: Floats, human: Floats) -> dict[str, Floats]:
        """Between two distributions for each item. Accuracy is NaN on an item where people tie."""
        if self.kind.has_independent_labels:
            scores = scoring.tick_scores(predicted, human)
            # LeWiDi counts the yes and the no of each label, and averages over the labels.
            return scores | {"multilabel_manhattan": 2 * scores["manhattan"] / max(self.n_offered, 1)}
        distances = scoring.item_distances(predicted, human, self.positions)
        return distances | {"accuracy": scoring.majority_hits(predicted, human)}

    def distribution_scores(self, predicted: Floats) -> dict[str, Floats]:
        return self.distances(self.by_item(predicted), self.human)

    def constant_scores(self, constant: Floats) -> dict[str, Floats]:
        """Of one prediction that is made for every item."""
        return self.distances(np.broadcast_to(constant, self.human.shape), self.human)

    def best_constant(self, score: str) -> tuple[Floats, Floats]:
        """The best prediction to make for every item, and each item's score for it."""
        if self.kind.has_independent_labels:
            constant = constants.for_ticks(score.removeprefix("multilabel_"), self.human)
        else:
            constant = constants.BEST[score](self.human)
        return constant, self.constant_scores(constant)[score]

    def individual_scores(self, predicted: Floats) -> dict[str, Floats]:
        """Each item's mean over its annotators. The first score is the one to lead with."""
        if self.kind.has_independent_labels:
            wrong = np.abs(individuals.tick_choices(predicted) - self.answers).sum(axis=1)
            scores = {"multilabel_error_rate": wrong / max(self.n_offered, 1)}
        elif self.kind.is_soft:
            scores = {"annotator_manhattan": np.abs(predicted - self.answers).sum(axis=1)}
        else:
            chosen = individuals.choices(predicted)
            scores = {name: (chosen * costs).sum(axis=1) for name, costs in self._costs.items()}
        return {name: np.bincount(self.item, rows) / self.per_item for name, rows in scores.items()}

    def best_for_each(self, cluster: Ints) -> dict[str, Floats]:
        """The individual scores of the best answer to give throughout each cluster of rows."""
        weights = 1 / self.per_item[self.item]
        if self.kind.has_independent_labels or self.kind.is_soft:
            return self.individual_scores(individuals.cluster_means(self.answers, cluster, weights))
        return {
            name: self.individual_scores(individuals.cheapest(costs, cluster, weights))[name]
            for name, costs in self._costs.items()
        }

    def individual_baselines(self) -> dict[str, dict[str, Floats]]:
        clusters = {
            "best_constant": np.zeros_like(self.item),
            "best_by_annotator": self.annotator,
            "best_by_item": self.item,
        }
        found = {name: self.best_for_each(cluster) for name, cluster in clusters.items()}
        if self.kind.is_number or self.kind.is_soft:  # these have no list of answers to draw from
            return found
        offered = np.arange(self.answers.shape[1]) < self.n_offered
        guess = offered / (2 if self.kind.has_independent_labels else self.n_offered)
        return {"random": self.individual_scores(np.broadcast_to(guess, self.answers.shape))} | found

    @cached_property
    def _costs(self) -> dict[str, Floats]:
        """For each score, what it would cost to predict each label for each answer."""
        if self.positions is None:
            return {"error_rate": 1 - self.answers}
        distances = individuals.distances_to(self.answers, self.positions)
        # LeWiDi's scorer divides by the scale's points, and not by its range, which is one less.
        return {"normalized_absolute_distance": distances / self.n_offered, "error_rate": 1 - self.answers}
