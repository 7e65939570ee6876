"""Items that have shares of their own, from which people draw whatever their camp. Part of `camp_model.py`.

The shares follow a Dirichlet distribution around the labels' overall shares, and are integrated out in one of two ways.
An item with few answers sums over shares in quarters. One with many uses expectation propagation (Minka and Lafferty,
2002). Each way would understate the likelihood of the other's items, and camps would pass for the better
explanation.
"""

from functools import cache
from itertools import product

import numpy as np
from scipy.special import gammaln

from .estimates import TINY
from .labels import Floats, Ints, Mask

PARTS = 4
LEVELS = np.arange(1, PARTS) / PARTS
"""The shares that a label can have in the sum, if it has any. An item with only one label is not ambiguous."""
MOST_SUMMED = 30
"""Answers to an item. With more, the integral is approximated."""
BLOCK_ITEMS = 1_024
"""Items are summed in blocks, since each has a weight for every mix, of which there are up to 120."""


class AmbiguousItems:
    """For one run of the model. `cell` is each answer's place in an array by candidate label and item.

    `shares` are those of all the labels. Where they are many, one of an item's `candidates` stands for all the rest.
    """

    def __init__(
        self, item: Ints, cell: Ints, is_candidate: Mask, candidates: Floats, shares: Floats, n_items: int
    ) -> None:
        self.item, self.cell, self.is_candidate = item, cell, is_candidate
        self.shape, self.prior = (len(candidates), n_items), candidates + TINY
        self.level_prior, self.usual_splits = np.log(_in_urn(candidates)[:-1] + 1e-300), _usual_splits(shares)
        self.splits = self.usual_splits / max(self.usual_splits.sum(), TINY)
        """How often an item is split three to one, two to two, and among more labels."""
        self.has_many = np.bincount(item, minlength=n_items) > MOST_SUMMED
        self.of_many = np.flatnonzero(self.has_many[item] & is_candidate)
        self.drawn = np.full(len(self.of_many), 0.7)
        """For each of those answers, the chance that it was drawn from the item's shares."""

    def weigh(self, lift: Floats) -> tuple[Floats, Floats]:
        """Each item's log likelihood, and for each answer its label's share, as the item's other answers suggest it.

        An answer whose label has the share s is `1 + lift * s` times as likely as if it had none.
        """
        score, share = self._summed(lift)
        if len(self.of_many):
            of_items, share[self.of_many] = self._approximated(lift[self.of_many])
            score = np.where(self.has_many, of_items, score)
        return score, share

    def learn(self, is_ambiguous: Floats) -> None:
        """After `weigh`. If the kinds of split kept the urn's chances, camps would stand in for the commonest kind."""
        counts = self.by_split @ (is_ambiguous * ~self.has_many) + 3 * self.usual_splits
        self.splits = counts / max(counts.sum(), TINY)

    def _summed(self, lift: Floats) -> tuple[Floats, Floats]:
        (mixes, splits), factors = _mixes(self.shape[0]), 1 + LEVELS[:, None] * lift
        by_level = np.array([cell_sums(self.cell, logs, self.shape) for logs in np.log(factors)]) + self.level_prior
        by_level = by_level.reshape(-1, self.shape[1])
        of_mixes = (splits @ np.log((self.splits + TINY) / (self.usual_splits + TINY)))[:, None]
        score, chances = np.empty(self.shape[1]), np.empty_like(by_level)
        self.by_split = np.empty((len(self.splits), self.shape[1]))
        for start in range(0, self.shape[1], BLOCK_ITEMS):
            items = slice(start, start + BLOCK_ITEMS)
            weights = mixes @ by_level[:, items]
            weights += of_mixes
            top = weights.max(axis=0, initial=np.log(TINY))
            weights -= top
            total = np.exp(weights, out=weights).sum(axis=0) + 1e-300
            score[items] = np.log(total) + top
            self.by_split[:, items], chances[:, items] = (splits.T @ weights) / total, (mixes.T @ weights) / total
        without = LEVELS @ (chances.reshape(len(LEVELS), -1).take(self.cell, axis=1) / factors)
        return score, without / np.maximum(1 - lift * without, TINY) * self.is_candidate

    def _approximated(self, lift: Floats) -> tuple[Floats, Floats]:
        item, cell, drawn = self.item[self.of_many], self.cell[self.of_many], self.drawn
        counts = cell_sums(cell, drawn, self.shape) + self.prior
        totals = counts.sum(axis=0)
        alike, others = np.maximum(counts.take(cell) - drawn, TINY), totals.take(item) - drawn
        share, of_counts, of_totals = alike / others, gammaln(counts), gammaln(totals)
        in_counts = of_counts.take(cell) - gammaln(alike) - of_totals.take(item) + gammaln(others)
        score = np.bincount(item, np.log1p(lift * share) - in_counts, self.shape[1])
        self.drawn = lift * share / (1 + lift * share)
        return score + (of_counts - gammaln(self.prior)).sum(axis=0) - of_totals, share


def cell_sums(cell: Ints, values: Floats, shape: tuple[int, int]) -> Floats:
    """By candidate label and item."""
    return np.asarray(np.bincount(cell, values, shape[0] * shape[1]), float).reshape(shape)


def draw(shares: Floats, item: Ints, random: np.random.Generator) -> Ints:
    """A label for each answer, as if every item were ambiguous. Its later parts mostly copy the first two."""
    n_items = item.max() + 1
    parts = random.choice(len(shares), (PARTS, n_items), p=shares)
    for place in range(2, PARTS):
        parts[place] = parts[random.integers(place + 1, size=n_items), np.arange(n_items)]
    return parts[random.integers(PARTS, size=len(item)), item]


@cache
def _mixes(n_labels: int) -> tuple[Floats, Floats]:
    """A row for each way to share the parts. The first table marks each label's level, and the second the split."""
    ways = [each for each in product(range(PARTS), repeat=n_labels) if sum(each) == PARTS]
    counts = np.array(ways, int).reshape(-1, n_labels)
    split = np.where(np.count_nonzero(counts, axis=1) > 2, 2, counts.max(axis=1) == 2)
    return np.hstack([counts == level for level in range(1, PARTS)]).astype(float), np.eye(3)[split]


def _in_urn(shares: Floats) -> Floats:
    """For a label with one part, two and so on: factors whose product is the chance of a mix in Pólya's urn."""
    counts = np.arange(1, PARTS + 1).reshape(-1, *[1] * shares.ndim)
    return np.cumprod((shares + counts - 1) / counts, axis=0)


def _usual_splits(shares: Floats) -> Floats:
    one, two, three, four = _in_urn(shares)
    uneven, even = three.sum() * one.sum() - three @ one, (two.sum() ** 2 - two @ two) / 2
    return np.maximum([uneven, even, 1 - uneven - even - four.sum()], 0)
