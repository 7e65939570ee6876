import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.stats import entropy, wasserstein_distance

from dissensus.stats import estimates, evaluation


def test_distances_match_scipy():
    predicted, human = np.random.default_rng(0).dirichlet(np.ones(4), (2, 20))
    positions = np.array([1.0, 2, 4, 9])
    found = evaluation.item_distances(predicted, human, positions)
    assert found["jensen_shannon"] == pytest.approx(jensenshannon(predicted, human, axis=1) ** 2)
    assert found["cross_entropy"] == pytest.approx(entropy(human, axis=1) + entropy(human, predicted, axis=1))
    moved = [wasserstein_distance(positions, positions, p, h) for p, h in zip(predicted, human, strict=True)]
    assert found["wasserstein"] == pytest.approx(moved)


def test_ties_are_not_settled_by_label_order():
    hits = evaluation.majority_hits(np.array([[0.5, 0.5], [1, 0]]), np.array([[1, 0], [0.5, 0.5]]))
    assert hits[0] == 0.5 and np.isnan(hits[1])


def test_intervals_cover_the_true_mean():
    scores = map(estimates.mean, np.random.default_rng(0).beta(1, 3, (1000, 100)))
    assert 0.92 < np.mean([score.low < 0.25 < score.high for score in scores]) < 0.98
