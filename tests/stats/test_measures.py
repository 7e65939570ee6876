import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from dissensus import stats
from dissensus.stats.labels import split_rows
from dissensus.stats.spans import token_alphas


def test_kappas_equal_the_oracle_libraries():
    random = np.random.default_rng(0)
    for _ in range(20):
        matrix = random.integers(0, 4, (30, 3))
        rows = [(item, annotator, label) for (item, annotator), label in np.ndenumerate(matrix)]
        assert stats.fleiss_kappa(rows).value == pytest.approx(fleiss_kappa(aggregate_raters(matrix)[0]))
        for weights in (None, "linear", "quadratic"):
            expected = cohen_kappa_score(matrix[:, 0], matrix[:, 2], weights=weights)
            assert stats.cohen_kappa(rows, weights).by_pair()[0, 2] == pytest.approx(expected)


def test_the_empty_set_is_an_answer_under_masi():
    rows = [(1, "a", {"x"}), (1, "b", {"x", "y"}), (2, "a", set()), (2, "b", set())]
    # A subset of half the size is at 1 - 1/2 * 2/3. The four pairs of an empty set and another are at 1.
    observed, expected = (2 / 3) / 2, (2 / 3 + 4) / 6
    assert stats.krippendorff_alpha(rows, "set").value == pytest.approx(1 - observed / expected)


def test_span_alpha_is_nominal_alpha_over_words_and_unspaced_characters():
    marks = [(1, "a", ("Ana left", [(0, 3, "x")])), (1, "b", ("Ana left", [(0, 3, "x")]))]
    marks += [(2, "a", ("你好", [(0, 2, "x")])), (2, "b", ("你好", [(0, 1, "x")]))]
    tokens = [(i, who, label) for who, labels in [("a", "x-xx"), ("b", "x-x-")] for i, label in enumerate(labels)]
    assert token_alphas(*split_rows(marks))[0].value == pytest.approx(stats.krippendorff_alpha(tokens).value)


def test_known_answers_overrule_a_wrong_majority():
    rows = [(item, who, item % 2 if who == "right" else 1 - item % 2) for item in range(30) for who in ("right", 1, 2)]
    fit = stats.mace(rows, known={item: item % 2 for item in range(26)})
    assert fit.labels()[29] == 1
    assert stats.mace(rows).labels()[29] == 0
