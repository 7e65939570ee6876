import tracemalloc

import numpy as np
import pytest

from dissensus.stats.ambiguous_items import AmbiguousItems

SHARES = np.full(6, 1 / 6)
N_ITEMS = 50_001


def pairs(labels):
    """Items with two answers each."""
    item, n_items = np.arange(len(labels)) // 2, len(labels) // 2
    return AmbiguousItems(item, labels * n_items + item, np.ones(len(item), bool), SHARES[:, None], SHARES, n_items)


def test_many_items_are_weighed_in_little_memory_and_as_they_would_be_alone():
    random = np.random.default_rng(0)
    labels, lift = random.integers(6, size=2 * N_ITEMS), random.uniform(0, 20, 2 * N_ITEMS)
    model = pairs(labels)
    tracemalloc.start()
    try:
        score, share = model.weigh(lift)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 800 * N_ITEMS  # a weight for each of the 120 mixes would take 960 bytes an item
    for item in (*range(0, N_ITEMS, 1000), *range(1023, N_ITEMS, 1024)):
        rows = slice(2 * item, 2 * item + 2)
        alone = pairs(labels[rows])
        own_score, own_share = alone.weigh(lift[rows])
        assert [score[item], *share[rows]] == pytest.approx([*own_score, *own_share])
        assert model.by_split[:, item] == pytest.approx(alone.by_split[:, 0])
