import krippendorff
import numpy as np
import pytest

from dissensus import stats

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


@pytest.mark.parametrize(
    "measure",
    [
        stats.krippendorff_alpha,
        lambda labels: stats.krippendorff_alpha(labels, "ordinal"),
        stats.fleiss_kappa,
        stats.gwet_ac1,
        lambda labels: stats.cohen_kappa(labels).mean,
        stats.raw_agreement,
    ],
    ids=["alpha", "ordinal", "fleiss", "ac1", "cohen", "raw"],
)
def test_intervals_cover_the_true_value(measure):
    # Three annotators each know one of three equally likely labels with chance 0.7, and else guess.
    truth = 0.49 + 0.51 / 3 if measure is stats.raw_agreement else 0.49
    random, covered = np.random.default_rng(0), 0
    for _ in range(500):
        matrix = np.where(random.random((3, 80)) < 0.7, random.integers(0, 3, 80), random.integers(0, 3, (3, 80)))
        found = measure(stats.Labels.from_rows(rows_of(matrix.tolist())))
        covered += found.low <= truth <= found.high
    assert 0.92 <= covered / 500 <= 0.98
