import numpy as np
import pytest

from dissensus import stats
from support.rows import rows_of


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stats.krippendorff_alpha(["item", "who", "label"]), "Each row must be"),
        (lambda: stats.krippendorff_alpha([{"item": 1, "annotator": 2, "label": 3}]), "Each row must be"),
        (lambda: stats.krippendorff_alpha([(1, None, "a")]), "no annotator"),
        (lambda: stats.krippendorff_alpha(rows_of(a=["low", "high"]), "ordinal"), "no order"),
        (lambda: stats.krippendorff_alpha(stats.Labels.from_rows(rows_of(a="lh")), "ordinal"), "no order"),
        (lambda: stats.cohen_kappa(rows_of(a=["2", "10"]), "linear"), "no order"),
        (lambda: stats.cohen_kappa(rows_of(a="ab"), "square"), "Unknown weights"),
        (lambda: stats.krippendorff_alpha(rows_of(a=["joy"]), "set"), "not a set"),
        (lambda: stats.krippendorff_alpha(rows_of(a=[{"joy": 0}]), "distribution"), "needs some points"),
        (lambda: stats.krippendorff_alpha(rows_of(a=[np.inf]), "interval"), "not a finite number"),
        (lambda: stats.krippendorff_alpha(rows_of(a=[["joy"]])), "need the level set"),
        (lambda: stats.krippendorff_alpha([(1, "a", "x"), (1, "a", "y")]), "two answers"),
        (lambda: stats.mace(rows_of(a="ab"), class_prior="learnt"), "Unknown class_prior"),
        (lambda: stats.compare_groups(rows_of(a="ab", b="ab"), {"A": 1, "B": 2}), "two groups"),
        (lambda: stats.item_distances([[3, 1]], [[0.5, 0.5]]), "sum to 1"),
    ],
)
def test_input_that_would_give_a_wrong_number_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_empty_cells_are_missing():
    with_gaps = rows_of(a="xyxy", b=["x", "y", "", "x"], c=[None, np.nan, "x", None])
    assert stats.Labels.from_rows(with_gaps).classes == ["x", "y"]


def test_an_order_applies_to_converted_rows_too():
    labels = stats.Labels.from_rows(rows_of(a="LMHHLM", b="MMHMLH"))
    assert stats.krippendorff_alpha(labels, "ordinal", order="LMH").value == pytest.approx(0.589, abs=5e-4)
