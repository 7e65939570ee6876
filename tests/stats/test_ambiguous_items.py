from itertools import product

import numpy as np
import pytest

from dissensus.stats.ambiguous_items import MOST_SUMMED, PARTS, AmbiguousItems

SHARES = np.array([0.5, 0.3, 0.2])


def weighed(labels, lift):
    """Of one item, once the approximation has settled."""
    model = AmbiguousItems(np.zeros(len(labels), int), labels, np.ones(len(labels), bool), SHARES[:, None], SHARES, 1)
    (score,), share = [model.weigh(lift) for _ in range(50)][-1]
    return score, share


def by_hand(labels, lift, mixes, chances):
    """The log likelihood, and the share of the first answer's label given the others."""
    factors = 1 + lift * mixes[:, labels]
    return np.log(chances @ factors.prod(axis=1)), np.average(
        mixes[:, labels[0]], weights=chances * factors[:, 1:].prod(axis=1)
    )


@pytest.mark.parametrize("seed", range(5))
def test_few_answers_give_the_sum_over_every_draw_from_the_urn(seed):
    random = np.random.default_rng(seed)
    labels, lift = random.integers(3, size=6), random.uniform(0, 20, 6)
    draws = [each for each in product(range(3), repeat=PARTS) if len(set(each)) > 1]
    chances = np.array([np.prod([SHARES[new] + each[:n].count(new) for n, new in enumerate(each)]) for each in draws])
    mixes = np.array([np.bincount(each, minlength=3) / PARTS for each in draws])
    score, share = weighed(labels, lift)
    assert (score, share[0]) == pytest.approx(by_hand(labels, lift, mixes, chances / chances.sum()))


@pytest.mark.parametrize("seed", range(5))
def test_many_answers_come_close_to_the_integral(seed):
    random, size = np.random.default_rng(seed), 2 * MOST_SUMMED
    labels, lift = random.choice(3, size, p=SHARES), random.uniform(5, 20, size)
    score, share = weighed(labels, lift)
    right_score, right_share = by_hand(labels, lift, random.dirichlet(SHARES, 20_000), np.full(20_000, 1 / 20_000))
    assert score == pytest.approx(right_score, abs=0.5)
    assert share[0] == pytest.approx(right_share, abs=0.03)
