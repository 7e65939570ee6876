import numpy as np
import pytest

from dissensus import stats
from support.rows import rows_of


def test_entropy_tells_mixed_feelings_from_differing_people():
    mixed = {"joy": 50, "fear": 50}
    found = stats.item_distributions(rows_of(a=[mixed, {"joy": 1}], b=[mixed, {"fear": 9}]), "distribution")
    assert found[0].shares == found[1].shares == {"fear": 0.5, "joy": 0.5}
    assert (found[0].entropy_within, found[0].entropy_between) == pytest.approx((np.log(2), 0))
    assert (found[1].entropy_within, found[1].entropy_between) == pytest.approx((0, np.log(2)))


def test_three_votes_say_little():
    # The 2.5% point of Beta(3.5, 0.5).
    low, high = stats.item_distributions(rows_of(a="yn", b="yn", c="yn"))[0].credible_intervals["y"]
    assert (low, high) == pytest.approx((0.4644, 1), abs=1e-4)
