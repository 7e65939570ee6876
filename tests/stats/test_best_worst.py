from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from dissensus.stats.best_worst import (
    PRIOR_SD,
    balanced_tuples,
    bradley_terry_scores,
    counting_scores,
    plackett_luce_scores,
)


@given(st.integers(2, 8), st.integers(0, 20), st.integers(1, 60), st.integers(0, 99))
def test_items_appear_equally_often_and_never_twice_in_a_tuple(size, spare, count, seed):
    tuples = list(balanced_tuples(size + spare, size, count, seed))
    assert [len(set(members)) for members in tuples] == [size] * count
    appearances = np.bincount(np.ravel(tuples), minlength=size + spare)
    assert np.ptp(appearances) <= 1


def test_pairs_seldom_repeat_and_positions_are_spread():
    tuples = list(balanced_tuples(100, 4, 200, seed=42))
    meetings = Counter(pair for members in tuples for pair in combinations(sorted(members), 2))
    # Drawn independently, 1,200 of 4,950 pairs would hold about 1200**2 / (2 * 4950) = 145 repeats.
    assert meetings.total() - len(meetings) < 30
    assert max(Counter(placed for members in tuples for placed in enumerate(members)).values()) <= 4


def test_a_seed_gives_the_tuples_that_running_studies_rest_on():
    assert list(balanced_tuples(7, 3, 5, seed=42)) == [[4, 5, 6], [0, 2, 3], [1, 3, 4], [6, 0, 1], [2, 1, 5]]


def test_counting_is_best_less_worst_over_appearances():
    scores = counting_scores(np.array([[0, 1, 2], [0, 2, 1], [1, 0, 3]]), 5)
    assert scores == pytest.approx([2 / 3, (1 - 1) / 3, -1 / 2, -1, np.nan], nan_ok=True)


def implied_pairs(strength, row):
    pairs = [(row[0], other) for other in row[1:]] + [(other, row[-1]) for other in row[1:-1]]
    return np.prod([strength[a] / (strength[a] + strength[b]) for a, b in pairs])


def all_rankings(strength, row):
    rankings = [strength[[row[0], *middle, row[-1]]] for middle in permutations(row[1:-1])]
    return sum(np.prod(ranking / np.cumsum(ranking[::-1])[::-1]) for ranking in rankings)


@pytest.mark.parametrize("size", [2, 3, 5])
@pytest.mark.parametrize(
    ("score", "chance"), [(bradley_terry_scores, implied_pairs), (plackett_luce_scores, all_rankings)]
)
def test_a_model_finds_the_maximum_of_its_likelihood_written_out_plainly(score, chance, size):
    generator = np.random.default_rng(size)
    judgements = np.array([generator.permutation(5)[:size] for _ in range(8)])

    def loss(scores):
        return scores @ scores / (2 * PRIOR_SD**2) - sum(np.log(chance(np.exp(scores), row)) for row in judgements)

    assert score(judgements, 6) == pytest.approx([*minimize(loss, np.zeros(5)).x, np.nan], abs=1e-3, nan_ok=True)
