from itertools import product

import numpy as np
import pytest

from dissensus import stats
from support.rows import rows_of, two_camps


def test_groups_with_truths_of_their_own_are_competent_within_them():
    found = stats.compare_groups(two_camps(np.random.default_rng(0)), {who: who in "xyz" for who in "abcdxyz"})
    assert min(found.competence.values()) > 0.7 and "clicker" not in found.competence
    assert min(alpha.low for alpha in found.within.values()) > 0.55
    assert found.between[False, True].low < 0 < found.between[False, True].high
    # Three of seven can be picked in 35 ways, and the real split is the starkest.
    assert found.p_value == found.smallest_p == 1 / 35


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval", "ratio", "set", "distribution"])
def test_alpha_between_groups_of_one_is_plain_alpha(level):
    shape = {"set": lambda n: set(range(n)), "distribution": lambda n: {"a": n, "b": 1}}.get(level, int)
    a, b = np.random.default_rng(0).integers(4, size=(2, 30))
    rows = rows_of(a=map(shape, a), b=map(shape, b[:25]))
    between, plain = (
        stats.compare_groups(rows, {"a": 1, "b": 2}, level).between[1, 2],
        stats.krippendorff_alpha(rows, level),
    )
    assert (between.value, between.low, between.high) == pytest.approx((plain.value, plain.low, plain.high))


def test_alpha_between_groups_counts_only_pairs_across_them():
    table = np.random.default_rng(0).normal(size=(20, 5))
    observed = np.mean([(table[:, a] - table[:, b]) ** 2 for a, b in product((0, 1), (2, 3, 4))])
    values, weights = table.ravel(), np.tile([5 / 4] * 2 + [5 / 6] * 3, 20)
    expected = weights @ np.subtract.outer(values, values) ** 2 @ weights / (100 * 99)
    rows = [(item, who, value) for (item, who), value in np.ndenumerate(table)]
    found = stats.compare_groups(rows, dict(enumerate("ppqqq")), "interval")
    assert found.between["p", "q"].value == pytest.approx(1 - observed / expected)


def test_a_small_group_that_always_gives_the_commonest_label_agrees_with_nobody():
    labels = [0] * 80 + [1] * 20
    rows = rows_of(**dict.fromkeys("abcdefghij", labels), x=[0] * 100, y=[0] * 100)
    assert stats.compare_groups(rows, {who: who in "xy" for _, who, _ in rows}).between[False, True].value < 0


def test_groups_that_do_not_differ_seldom_seem_to():
    random, p_values = np.random.default_rng(0), []
    for _ in range(60):
        table = random.normal(size=(25, 1)) + random.normal(size=(25, 8)) + random.normal(size=8)
        rows = [(item, who, value) for (item, who), value in np.ndenumerate(table)]
        p_values.append(stats.compare_groups(rows, dict(enumerate("pppqqqqq")), "interval").p_value)
    assert np.mean(np.array(p_values) <= 0.05) <= 0.1
    assert np.mean(p_values) == pytest.approx(0.5, abs=0.1)
