"""The shares that many annotators would give each item, estimated from the few who answered it.

Each label has a random-effects model of its own: items differ in their true share, annotators differ in how readily
they give the label, and the rest is noise. The variances are fitted by moments, and an item's mean is drawn towards the
study's as far as they warrant (empirical Bayes). For votes this is the beta-binomial's posterior mean.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from .answers import Answers
from .labels import Floats, Ints, divide

Z = 1.96
MOST_LABELS = 50
"""With more, a few votes say next to nothing about each label, and the estimates would dwarf the report."""
FEWEST_ITEMS = 10
"""With fewer items that have two answers, the variances are unknown and the votes are left as they are."""
NEARLY_ALL = 0.9
"""A unanimous item whose estimate is above this stays unanimous: most such items truly are, and a few are far off."""
MOST_LEANING = 1.0
"""In log odds. More than this is taken for a view and not for a habit, so a camp's own label is not explained away."""
SWEEPS = 8


@dataclass(frozen=True, eq=False)
class EstimatedShares:
    """Items by labels. `low` and `high` are the ends of each share's 95% interval."""

    shares: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Spread:
    """By label: the mean share, the variance of the items' true shares, and that of one item's answers."""

    mean: Floats
    between: Floats
    within: Floats
    unexplained: Floats
    """What is left of `within` once it is known who answered."""
    n_items: int
    """Those with two answers or more."""

    @property
    def weight(self) -> Floats:
        """How many answers the study's mean counts for."""
        return divide(self.unexplained, self.between) * (self.n_items >= FEWEST_ITEMS)

    @property
    def trusted_weight(self) -> Floats:
        """The mean is itself an estimate, which limits how much it can narrow an error."""
        return self.weight / (1 + self.weight / max(self.n_items, 1))


def has_shares(answers: Answers) -> bool:
    """Numbers and spans have no list of labels to share out."""
    return answers.kind in ("nominal", "ordinal", "set", "distribution") and 0 < len(answers.classes) <= MOST_LABELS


def estimate_shares(answers: Answers, sample: Answers | None = None, *, anonymous: bool = False) -> EstimatedShares:
    """`sample` leaves out answers that were asked for because of a split, which would overstate the noise."""
    sizes, votes = answers.design.per_item[:, None], answers.item_means()
    means, spread = _fit(answers, anonymous)
    if sample is not None and sample is not answers and len(sample.design):
        spread = _fit(sample, anonymous)[1]
    weight = spread.weight
    shares = divide(sizes * means + weight * spread.mean, sizes + weight)
    # However alike the other items are, an item is never moved to where its own votes rule it out.
    shares = np.clip(shares, *_wilson(votes, np.maximum(sizes, 1)))
    settled = ((votes == 0) | (votes == 1)) & (abs(shares - votes) < 1 - NEARLY_ALL)
    if answers.kind != "set":
        settled = (settled & (votes == 1)).any(axis=1, keepdims=True)
        shares = divide(shares, shares.sum(axis=1, keepdims=True))
    low, high = _interval(shares, sizes, spread, is_soft=answers.kind == "distribution")
    shares = np.where(settled, votes, shares)
    # Votes cannot rule out that nobody gives a label that nobody has given, nor that everybody does.
    low, high = np.where(votes == 0, 0, np.minimum(low, shares)), np.where(votes == 1, 1, np.maximum(high, shares))
    return EstimatedShares(shares, low, high)


def people_needed(variance: Floats | float, margin: float, weight: Floats | float = 0.0) -> int:
    """The answers an item at which, for every label, about 95% of the items' shares are off by at most `margin`.

    `variance` is that of one item's answers. Without a `weight`, the shares are those of the raw votes.
    """
    return max(math.ceil(np.max(variance * (Z / margin) ** 2 - weight)), 1)


def spread_of(answers: Answers) -> Spread:
    return _spread(answers, answers.item_means(), _squares(answers), np.zeros(len(answers.classes)))


def _fit(answers: Answers, anonymous: bool) -> tuple[Floats, Spread]:
    """Each item's mean as if typical annotators had answered it, and the spread of those means."""
    design, means, squares = answers.design, answers.item_means(), _squares(answers)
    plain = _spread(answers, means, squares, np.zeros(means.shape[1]))
    if anonymous or plain.n_items < FEWEST_ITEMS:
        return means, plain
    sizes = design.per_item[:, None]
    first = divide(sizes * means + plain.weight * plain.mean, sizes + plain.weight)
    # As on a logit scale, a leaning moves a doubtful item most, and a clear one hardly at all.
    doubt = first * (1 - first)
    who = design.answered
    leanings = _leanings(answers, who, means, doubt, squares).clip(-MOST_LEANING, MOST_LEANING)
    shift = doubt * divide(who @ leanings, sizes)
    explained = (doubt**2 * (who @ leanings**2)).sum(axis=0) / len(design)
    # A vote is discounted by half at most.
    means = np.clip(means - shift, means / 2, (1 + means) / 2)
    return means, _spread(answers, means, squares, explained)


def _leanings(answers: Answers, who: sparse.csr_array, means: Floats, doubt: Floats, squares: Floats) -> Floats:
    """Annotators by labels, by ridge regression.

    Only differences on the same item count, so someone who was given unusual items is not taken for unusual.
    """
    sizes = answers.design.per_item[:, None]
    doubt = doubt * (sizes > 1)
    excess = answers.design.annotator_sums(answers.vectors) - who.T @ means
    exposure = doubt * (1 - divide(1, sizes))
    pairs = ((who.T @ exposure) ** 2).sum(axis=0) - (sizes * exposure**2).sum(axis=0)
    # One standard error is taken off, so that chance differences between people move nothing.
    by_chance = squares.sum(axis=0) + np.sqrt(2 * ((who.T @ divide(squares, sizes)) ** 2).sum(axis=0))
    variance = divide(np.maximum((excess**2).sum(axis=0) - by_chance, 0), np.where(pairs > 1e-9, pairs, 0))
    noise = divide(squares.sum(axis=0), (sizes * exposure).sum(axis=0))
    gain = divide(variance, variance * (who.T @ doubt) + noise)
    leanings, each = np.zeros_like(excess), divide(doubt, sizes)
    for _ in range(SWEEPS):
        leanings = gain * (excess + who.T @ (each * (who @ leanings)))
    return np.asarray(leanings - np.average(leanings, axis=0, weights=answers.design.per_annotator))


def _squares(answers: Answers) -> Floats:
    """Items by labels: the sum of squared differences between the answers and their mean."""
    design = answers.design
    return np.maximum(design.item_sums(answers.vectors**2) - design.per_item[:, None] * answers.item_means() ** 2, 0)


def _spread(answers: Answers, means: Floats, squares: Floats, explained: Floats) -> Spread:
    sizes = answers.design.per_item
    mean, shared = means[sizes > 0].mean(axis=0), sizes > 1
    n_items, counts = int(shared.sum()), sizes[shared, None]
    if not n_items:
        return Spread(mean, np.zeros_like(mean), mean * (1 - mean), mean * (1 - mean), 0)
    noise = squares[shared] / (counts - 1)
    within = noise.mean(axis=0)
    unexplained = np.maximum(within - explained, within / 4)
    excess = (means[shared] - mean) ** 2 - noise * divide(unexplained, within) / counts
    # One standard error is added, so that a small study errs towards its votes.
    between = np.maximum(excess.mean(axis=0), 0) + excess.std(axis=0) / n_items**0.5
    return Spread(mean, between, within, unexplained, n_items)


def _interval(shares: Floats, sizes: Ints, spread: Spread, *, is_soft: bool) -> tuple[Floats, Floats]:
    """On the arcsine scale, where a share's error depends only on how many answers it is worth."""
    if spread.n_items < FEWEST_ITEMS:
        return _wilson(shares, np.maximum(sizes, 1))
    worth = sizes + spread.trusted_weight
    if is_soft:
        # Points vary less than votes with the same mean would, so each answer is worth more than one vote.
        as_votes = np.maximum(spread.mean * (1 - spread.mean) - spread.between, spread.within)
        worth = worth * divide(as_votes, spread.within + (as_votes - spread.within) / spread.n_items, 1.0)
    angle, reach = np.arcsin(np.sqrt(np.clip(shares, 0, 1))), Z / (2 * np.sqrt(np.maximum(worth, 1)))
    return np.sin(np.maximum(angle - reach, 0)) ** 2, np.sin(np.minimum(angle + reach, np.pi / 2)) ** 2


def _wilson(shares: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    centre = shares + Z**2 / (2 * sizes)
    reach = Z * np.sqrt(np.maximum(shares * (1 - shares), 0) / sizes + Z**2 / (4 * sizes**2))
    low, high = (centre - reach) / (1 + Z**2 / sizes), (centre + reach) / (1 + Z**2 / sizes)
    return np.clip(low, 0, shares), np.clip(high, shares, 1)
