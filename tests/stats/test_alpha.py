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
