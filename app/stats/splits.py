"""Whether the same people keep taking the same side between two labels.

Each item on which the two labels lead is one of four kinds: clearly the first, clearly the second, a toss-up, or read
according to one's side. Each person also strays to either label at a rate of their own, which is how care, clicking
and a favourite label are kept from looking like a side. The kinds are fitted by EM, as in Dawid and Skene (1979).
The fit says who and which items; whether to believe it is settled by shuffling the answers within each item.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import chdtrc, expit, logit, softmax

from .consensus import normalise, widen
from .labels import Design, Floats, Ints, Mask, divide, indicator

LEAST_ITEMS = 4
MOST_PAIRS = 40
ROUNDS = 20
PRIOR_ANSWERS = 6
"""How many answers the crowd's rate of straying counts for in a person's own."""
LEAST_GAIN = 6
"""What sides must add to the log likelihood."""
SURE = 0.8
LEAST_CARE = 0.35
"""Someone who follows the item less often than this is on no side."""
STRICTNESS = 0.2
"""The share of the gap between two sides that must show on the rest of a scale. A gap counts up to 1.5 steps."""
SHUFFLED_ANSWERS = 300_000
CLEAR_FIRST, CLEAR_SECOND, TOSS_UP, BY_SIDE = range(4)


@dataclass(frozen=True, eq=False)
class Contest:
    """Two labels, on the items where at least half of the answers take one of them."""

    design: Design
    """The answers to those items that take one label and not the other."""
    first: Mask
    neither: Design
    """The other answers to those items."""
    elsewhere: Floats
    """For each annotator, on all other items: how often they took the first, the second, and answered at all."""

    @classmethod
    def of(cls, design: Design, first: Mask, second: Mask) -> "Contest":
        takes = first ^ second
        leads = (2 * design.item_sums(takes) >= design.per_item)[design.item] & design.shared
        outside = [design.annotator_sums(rows & ~leads & design.shared) for rows in (first & takes, second & takes)]
        outside.append(design.annotator_sums(~leads & design.shared))
        return cls(design.select(takes & leads), first[takes & leads], design.select(~takes & leads), np.array(outside))

    @cached_property
    def items(self) -> Ints:
        """Those that take part. The fit's arrays have a place for these alone."""
        return np.flatnonzero(self.design.per_item)

    @cached_property
    def taken(self) -> Any:
        """`items` by annotators, sparse, twice side by side: who took the first label, and who the second."""
        design, people = self.design, len(self.design.annotators)
        cells = design.item, design.annotator + people * ~self.first
        return sparse.csr_array((np.ones(len(design)), cells), shape=(len(design.items), 2 * people))[self.items]

    def among_all(self, values: Floats) -> Floats:
        """Rows of values by `items`, with 0 for every other item."""
        return widen(values, self.items, len(self.design.items))

    @cached_property
    def _by_annotator(self) -> Any:
        return sparse.hstack([self.taken, self.neither.answered[self.items]], format="csr").T

    def totals(self, values: Floats) -> Floats:
        """Rows of values by `items`, summed for each annotator: where they took the first, the second, neither."""
        return np.asarray((self._by_annotator @ values.T).T.reshape(len(values), 3, -1))

    @cached_property
    def votes(self) -> Floats:
        """The two labels by items."""
        return np.array([self.design.item_sums(self.first), self.design.item_sums(~self.first)])


@dataclass(frozen=True, eq=False)
class Sides:
    p: float
    items: Ints
    """Those that are read according to one's side, clearest first."""
    side: Ints
    """For each annotator: 1 for the first label, -1 for the second, and 0 if it is not clear."""
    divided: Ints
    """The items that are clearly neither label, most even first."""


def competing_pairs(design: Design, picks: sparse.csr_array) -> list[tuple[int, int]]:
    """The columns of `picks`, a row for each answer, that most often face each other on an item."""
    by_item = sparse.csr_array((np.ones(len(design)), (design.item, np.arange(len(design)))))
    votes = by_item @ picks
    weight = divide(1, design.per_item[: votes.shape[0]] ** 2)
    facing = votes.T @ votes.multiply(weight[:, None]) - picks.T @ picks.multiply(weight[design.item, None])
    given = (votes > 0).astype(float)
    pairs = sparse.coo_array(sparse.triu(facing.multiply(given.T @ given >= LEAST_ITEMS), 1))
    order = np.lexsort((pairs.col, pairs.row, -pairs.data.round(9)))[:MOST_PAIRS]
    return [(int(pairs.row[at]), int(pairs.col[at])) for at in order if pairs.data[at] > 1e-9]


def find_sides(contest: Contest) -> Sides | None:
    """None if too few items got both labels."""
    design, votes = contest.design, contest.votes
    both = votes.min(axis=0) > 0
    if both.sum() < LEAST_ITEMS:
        return None
    kinds, strays, odds, likelihood = _fit(contest, with_sides=True)
    # Without sides, who dissents from a clear item is a matter of care, and who takes which label on a toss-up of luck.
    chances = _chances(strays, np.full(len(odds), 0.5))
    unsided = softmax(_scores(contest, chances)[:BY_SIDE] + _log_shares(_without_sides(kinds))[:, None], axis=0)
    kinds, unsided = contest.among_all(kinds), contest.among_all(unsided)
    expected = (unsided[:, design.item] * logit(chances[:BY_SIDE])[:, design.annotator]).sum(axis=0)
    weight = np.sqrt(unsided[TOSS_UP]) + 0.1
    careful = strays[2] >= LEAST_CARE
    rows = careful[design.annotator]
    p = consistency(design.select(rows), contest.first[rows], expected[rows], weight)

    evenness = divide(votes.min(axis=0), votes.sum(axis=0))
    carrying = np.flatnonzero(both & (kinds[BY_SIDE] > 0.5))
    # Two people who nearly always give one label pass for a side, but their habit explains them just as well.
    if p < 0.05 and likelihood - _fit(contest, with_sides=False)[-1] < LEAST_GAIN:
        carrying = carrying[:0]
    divided = np.flatnonzero(both & (kinds[TOSS_UP] + kinds[BY_SIDE] > 0.5))
    side = np.sign(odds).astype(int) * (np.abs(odds) > logit(SURE)) * careful
    carrying = carrying[np.argsort(-kinds[BY_SIDE, carrying].round(9), kind="stable")]
    return Sides(p, carrying, side, divided[np.argsort(-evenness[divided], kind="stable")])


def consistency(design: Design, first: Mask, expected: Floats, weight: Floats) -> float:
    """The chance of people keeping to a side this well by luck, given how many took each side of each item.

    `expected` is each answer's log odds of the first label, up to a constant for each item, and `weight` is by item.
    The tail is that of a scaled chi-square with the mean and variance of the shuffles, so a few hundred are enough.
    """
    taken = design.item_sums(first)
    rows = ((taken > 0) & (taken < design.per_item))[design.item]
    design, first, expected = design.select(rows), first[rows], expected[rows]
    if not len(design):
        return 1.0
    shift, taken = np.zeros(len(design.items)), design.item_sums(first)
    for _ in range(8):
        chance = expit(expected + shift[design.item])
        shift += divide(taken - design.item_sums(chance), design.item_sums(chance * (1 - chance))).clip(-1.5, 1.5)
    residual = (first - expit(expected + shift[design.item])) * weight[design.item]

    shuffles = int(np.clip(SHUFFLED_ANSWERS // len(design), 40, 300))
    random, batch = np.random.default_rng(0), max(1, SHUFFLED_ANSWERS // len(design))
    by_annotator, usual = indicator(design.annotator, len(design.annotators)).T, np.mean(residual**2)

    def scores(residuals: Floats) -> Floats:
        # Each person is measured against their own spread, since a careless one's is wider.
        return np.asarray(divide((by_annotator @ residuals) ** 2, by_annotator @ residuals**2 + usual).sum(axis=0))

    draws = (random.random((min(batch, shuffles - done), len(design))) for done in range(0, shuffles, batch))
    shuffled = np.concatenate([scores(residual[np.argsort(design.item + draw, kind="stable").T]) for draw in draws])
    mean, variance = shuffled.mean(), shuffled.var(ddof=1)
    return float(chdtrc(2 * mean**2 / variance, 2 * mean * scores(residual) / variance)) if variance > 1e-12 else 1.0


def opposed_share(design: Design, first: Mask, second: Mask) -> float:
    """Of the pairs of answers to one item, the share that have one label each. The mean over items."""
    sizes, opposed = design.per_item, design.item_sums(first & ~second) * design.item_sums(second & ~first)
    return float(divide(2 * opposed, sizes * (sizes - 1))[sizes > 1].mean()) if (sizes > 1).any() else 0.0


def is_strictness(contest: Contest, design: Design, steps: Floats, side: Ints, items: Ints, explained: Mask) -> bool:
    """Whether the side that answers higher on `items` does so on the rest of a scale too.

    Unanimous items are left out, because at the end of a scale the strict and the lax agree.
    So are those that another split has `explained`.
    """
    groups = [side[design.annotator] == sign for sign in (1, -1)]
    high, low = (divide(design.item_sums(steps * rows), design.item_sums(rows), np.nan) for rows in groups)
    gaps, known = high - low, ~np.isnan(high - low)
    varies = design.item_sums(steps**2) * design.per_item > design.item_sums(steps) ** 2
    here, elsewhere = gaps[items][known[items]], gaps[known & varies & ~explained & (contest.votes.min(axis=0) == 0)]
    if not len(here) or len(elsewhere) < LEAST_ITEMS:
        return False
    lean = np.sign(here.mean()) * elsewhere.mean()
    least = STRICTNESS * min(abs(here.mean()), 1.5)
    return bool(lean >= max(least, 1.5 * elsewhere.std() / np.sqrt(len(elsewhere))))


def _fit(contest: Contest, *, with_sides: bool) -> tuple[Floats, Floats, Floats, float]:
    """Kinds by the contest's items; `_strays`; each annotator's log odds of the first side; the log likelihood."""
    design, first, votes = contest.design, contest.first, contest.votes
    share = divide(votes[0], design.per_item)
    even = np.minimum(3 * np.minimum(share, 1 - share), 1)
    kinds = np.array([(1 - even) * (share > 0.5), (1 - even) * (share < 0.5), even / 2, even / 2])[:, contest.items]
    lean = design.annotator_sums((first - share[design.item]) * even[design.item])
    odds: Floats = 4 * lean / np.sqrt(design.annotator_sums(even[design.item] ** 2) + 1)
    strays = _strays(contest, contest.totals(kinds))
    for _ in range(ROUNDS):
        kinds = _scores(contest, _chances(strays, expit(odds * with_sides))) + _log_shares(kinds)[:, None]
        likelihoods = normalise(kinds)
        totals = contest.totals(kinds)
        strays = _strays(contest, totals)
        high, low = _extremes(strays)
        odds = totals[BY_SIDE, 0] * np.log(high / low) + totals[BY_SIDE, 1] * np.log((1 - high) / (1 - low))
    return kinds, strays, odds, float(likelihoods.sum())


def _strays(contest: Contest, totals: Floats) -> Floats:
    """For each annotator, the chance of straying to the first label, to the second, and of following the item."""
    design, neither = contest.design, contest.neither
    strayed = np.array([totals[CLEAR_SECOND, 0], totals[CLEAR_FIRST, 1]]) + contest.elsewhere[:2]
    chances = totals[[CLEAR_SECOND, CLEAR_FIRST]].sum(axis=1) + contest.elsewhere[2]
    usual = (strayed.sum(axis=1, keepdims=True) + 0.5) / (chances.sum(axis=1, keepdims=True) + 10)
    carelessness = (strayed.sum(axis=0) + 1) / ((usual * chances).sum(axis=0) + 1)
    rates = (strayed + PRIOR_ANSWERS * usual * carelessness) / (chances + PRIOR_ANSWERS)
    to_others = neither.per_annotator / (neither.per_annotator + design.per_annotator + 2)
    care = 1 - rates.sum(axis=0) - to_others
    return np.vstack([rates, care]).clip(0.01, None)


def _extremes(strays: Floats) -> Floats:
    """Of the answers that are one of the two labels, the share of the first when it is meant, and when it is not."""
    to_first, _, care = strays
    return np.asarray(np.array([to_first + care, to_first]) / strays.sum(axis=0))


def _chances(strays: Floats, side: Floats) -> Floats:
    """Kinds by annotators: the chance of the first label."""
    high, low = _extremes(strays)
    return np.array([high, low, (low + high) / 2, low + side * (high - low)])


def _scores(contest: Contest, chances: Floats) -> Floats:
    return np.ascontiguousarray((contest.taken @ np.log(np.hstack([chances, 1 - chances])).T).T)


def _without_sides(kinds: Floats) -> Floats:
    return np.array([kinds[CLEAR_FIRST], kinds[CLEAR_SECOND], kinds[TOSS_UP] + kinds[BY_SIDE]])


def _log_shares(kinds: Floats) -> Floats:
    return np.asarray(np.log((kinds.sum(axis=1) + 0.5) / (kinds.sum() + len(kinds) / 2)))
