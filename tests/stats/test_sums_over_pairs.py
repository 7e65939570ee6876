"""The short ways to sum over pairs give what going through every pair gives."""

from dataclasses import asdict
from itertools import combinations
from random import Random

import numpy as np
import pytest

from dissensus.stats import distances, groups
from dissensus.stats.answers import as_answers
from dissensus.stats.labels import Labels
from dissensus.stats.pairing import Pairs, RowIndex, most_pairs
from dissensus.stats.pairs import kappas_of


def uneven_crowd(seed):
    dice = Random(seed)
    sizes = [dice.choice([1, 2, 3, 3, 6, 12]) for _ in range(dice.choice([1, 4, 15]))]
    rows = [(item, who, dice.randrange(3)) for item, size in enumerate(sizes) for who in dice.sample(range(12), size)]
    return Labels.from_rows(rows)


@pytest.mark.parametrize("seed", range(20))
def test_the_search_for_pairs_that_share_two_items_finds_them_all_with_the_same_figures(seed):
    labels = uneven_crowd(seed)
    every, some = Pairs.of(labels.design), Pairs.sharing_two(labels.design)
    kept = every.n_items >= 2
    assert len(every.a) <= most_pairs(labels.design) and len(some.a) <= most_pairs(labels.design, sharing_two=True)
    for column in ("a", "b", "n_items"):
        assert getattr(some, column).tolist() == getattr(every, column)[kept].tolist()
    assert some.sums(lambda a, b: 100 * a + b).tolist() == every.sums(lambda a, b: 100 * a + b)[kept].tolist()
    whole, part = kappas_of(every, labels, "linear"), kappas_of(some, labels, "linear")
    np.testing.assert_allclose(part.kappa, whole.kappa[kept])
    assert asdict(part.mean) == pytest.approx(asdict(whole.mean))


@pytest.mark.parametrize("seed", range(8))
def test_a_persons_peers_are_all_who_share_enough_items(seed):
    design = uneven_crowd(seed).design
    for who, own in enumerate(design.annotator_rows()):
        others = np.flatnonzero(np.isin(design.item, design.item[own]) & (design.annotator != who))
        shared = np.bincount(design.annotator[others])[design.annotator[others]]
        assert RowIndex(design).peers_rows(own, 3).tolist() == others[shared >= 3].tolist()


def masi(a, b):
    a, b = set(np.flatnonzero(a)), set(np.flatnonzero(b))
    return 0 if a == b else 1 - len(a & b) / len(a | b) * (2 / 3 if a <= b or b <= a else 1 / 3)


def within(design, values, distance):
    by_item = (values[design.item == item] for item in range(len(design.items)))
    return [2 * sum(distance(a, b) for a, b in combinations(answers, 2)) for answers in by_item]


@pytest.mark.parametrize("seed", range(8))
def test_sums_of_distances(seed, monkeypatch):
    monkeypatch.setattr(distances, "BLOCK_CELLS", 50)
    design, dice = uneven_crowd(seed).design, np.random.default_rng(seed)
    ticks, shares = (dice.random((len(design), 10)) < 0.15).astype(float), dice.integers(4, size=(len(design), 3)) / 4
    found = distances.masi(design, ticks)
    assert found.within == pytest.approx(within(design, ticks, masi))
    assert found.to_all == pytest.approx(design.item_sums(np.array([sum(masi(a, b) for b in ticks) for a in ticks])))
    differences = within(design, shares, lambda a, b: abs(a - b).sum())
    assert distances.differences_within(design, shares) == pytest.approx(differences)
    ratios = within(design, shares[:, 0], lambda a, b: ((a - b) / (a + b or 1)) ** 2)
    assert distances.ratio(design, shares[:, 0]).within == pytest.approx(ratios)


@pytest.mark.parametrize("level", ["nominal", "interval"])
def test_the_test_of_groups_is_the_same_from_a_crowded_items_totals_as_from_its_pairs(level, monkeypatch):
    dice = Random(0)
    panels = [range(40), range(30), *(dice.sample(range(40), 3) for _ in range(10))]
    answers = as_answers([(item, who, dice.randrange(3)) for item, own in enumerate(panels) for who in own], level)
    monkeypatch.setattr(groups, "SHUFFLES", 199)
    from_totals = groups.permutation_test(answers, np.arange(40) % 3)
    monkeypatch.setattr(groups, "CROWDED", 1_000)
    assert groups.permutation_test(answers, np.arange(40) % 3) == from_totals
