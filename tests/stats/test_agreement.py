import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from dissensus import stats
from dissensus.stats.labels import split_rows
from dissensus.stats.spans import token_alphas

EXAMPLE = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]


def rows_of(matrix):
    return [(item, annotator, value) for annotator, row in enumerate(matrix) for item, value in enumerate(row)]


@pytest.mark.parametrize(("level", "expected"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)])
def test_krippendorffs_own_example(level, expected):
    rows = rows_of([[None if value == "." else int(value) for value in row] for row in EXAMPLE])
    assert stats.krippendorff_alpha(rows, level).value == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(
    ("passed", "failed", "raw", "kappa"),
    [
        (2382, 2401, 0.957, 0.913),
        (2298, 2293, 0.918, 0.836),
        (2106, 2087, 0.839, 0.677),
        (1848, 1853, 0.740, 0.480),
        (1683, 1660, 0.669, 0.337),
    ],
)
def test_published_two_rater_table(passed, failed, raw, kappa):
    split = [index % 2 for index in range(5000 - passed - failed)]
    agreed = [1] * passed + [0] * failed
    rows = rows_of([agreed + split, agreed + [1 - label for label in split]])
    assert stats.raw_agreement(rows).value == pytest.approx(raw, abs=1e-3)
    assert stats.cohen_kappa(rows).mean.value == pytest.approx(kappa, abs=1e-3)


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval", "ratio"])
def test_alpha_equals_the_krippendorff_package_in_any_row_order(level):
    random = np.random.default_rng(0)
    for _ in range(25):
        matrix = np.where(random.random((4, 15)) < 0.3, np.nan, random.integers(0, 6, (4, 15)))
        found = stats.krippendorff_alpha(rows_of(matrix), level)
        assert found.value == pytest.approx(krippendorff.alpha(matrix, level_of_measurement=level))
        assert found == stats.krippendorff_alpha(rows_of(matrix)[::-1], level)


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
