"""Sparse rows give the scores of the full table."""

import numpy as np
import pytest
from scipy import sparse

from dissensus.stats import constants, individuals, number_line
from dissensus.stats.evaluation import item_distances


@pytest.mark.parametrize("seed", range(12))
def test_scores_are_those_of_the_full_table(seed):
    dice = np.random.default_rng(seed)
    size, width = dice.choice([1, 2, 9, 10]), dice.choice([1, 2, 7, 12])
    positions, point = np.cumsum(dice.random(width) + 0.1) - 2, dice.integers(width, size=size)
    predicted, human = (dice.multinomial(votes, np.ones(width) / width, size) / votes for votes in (2, 3))
    rows = sparse.csr_array(predicted), sparse.csr_array(human)

    def wasserstein(ours):
        return pytest.approx(item_distances(np.broadcast_to(ours, human.shape), human, positions)["wasserstein"])

    assert number_line.wasserstein(*rows, positions) == wasserstein(predicted)
    assert number_line.wasserstein_to(predicted.mean(axis=0), rows[1], positions) == wasserstein(predicted.mean(axis=0))
    assert number_line.best_constant(rows[1]) == pytest.approx(constants.for_wasserstein(human))

    costs = individuals.distances_to(np.eye(width)[point], positions)
    expected = (individuals.choices(predicted) * costs).sum(axis=1)
    assert number_line.distance_of_top(rows[0], positions[point], positions) == pytest.approx(expected)
    cluster, weights = np.arange(size) // 4, 1 / dice.integers(1, 3, size)
    expected = (individuals.cheapest(costs, cluster, weights) * costs).sum(axis=1)
    medians = number_line.medians(point, cluster, weights, positions)
    assert abs(medians[cluster] - positions[point]) == pytest.approx(expected)
