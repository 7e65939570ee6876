"""A figure with its 95% interval, from the jackknife over items.

Every measure here is built from sums over items, so its value without any one item has a closed form. That makes the
jackknife exact, free of random numbers, and as cheap as the measure itself.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, stdtrit

from .labels import Floats, divide

NO_SHARED_ITEMS = "no shared items"
NO_VARIATION = "every answer is the same, so agreement cannot be told from chance"
ONE_ITEM = "only one shared item"
TINY = 1e-12


@dataclass(frozen=True, slots=True)
class Estimate:
    """`value` is None when the figure is undefined, and `reason` then says why."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n_items: int = 0
    reason: str | None = None


def standard_error(left_out: Floats) -> float:
    """From a figure's values with each item left out in turn. NaN marks one that is undefined."""
    defined = left_out[np.isfinite(left_out)]
    return float(np.sqrt((len(defined) - 1) * defined.var())) if len(defined) > 1 else 0.0


def t_quantile(n_items: int) -> float:
    return float(stdtrit(n_items - 1, 0.975))


def coefficient(value: float, left_out: Floats, chance_disagreement: float = 1.0) -> Estimate:
    """A chance-corrected coefficient, which is at most 1.

    The interval is symmetric in the square root of 1 - value. Disagreements are counts, and the root evens out their
    variance, which keeps the coverage where they are few.
    """
    n_items = len(left_out)
    if n_items < 2:
        return Estimate(n_items=n_items, reason=ONE_ITEM if n_items else NO_SHARED_ITEMS)
    if value > 1 - TINY:
        # No disagreement was seen, so there is no spread to measure. This many items could still have hidden some.
        unseen = 1 - 0.025 ** (1 / n_items)
        return Estimate(1.0, max(-1.0, 1 - unseen / chance_disagreement), 1.0, n_items)
    error = standard_error(left_out)
    if error < TINY:
        return Estimate(value, n_items=n_items, reason="the items are too few or too alike for an interval")
    root = (1 - value) ** 0.5
    margin = t_quantile(n_items) * error / (2 * root)
    low = max(1 - (root + margin) ** 2, min(value, -1.0))
    return Estimate(value, low, 1 - max(root - margin, 0.0) ** 2, n_items)


def proportion(hits: Floats, trials: Floats) -> Estimate:
    """The ratio of two sums over items, with Jeffreys' interval at the effective number of trials."""
    hits, trials = hits[trials > 0], trials[trials > 0]
    n_items = len(trials)
    if not n_items:
        return Estimate(reason=NO_SHARED_ITEMS)
    value = float(np.clip(hits.sum() / trials.sum(), 0, 1))
    error = standard_error(divide(hits.sum() - hits, trials.sum() - trials, np.nan))
    size = value * (1 - value) / error**2 + 1 if error > TINY else n_items
    low, high = betaincinv(size * value + 0.5, size * (1 - value) + 0.5, [0.025, 0.975])
    return Estimate(value, min(float(low), value), max(float(high), value), n_items)


def mean(values: Floats) -> Estimate:
    """A plain mean over items, with Student's interval."""
    n_items = len(values)
    if n_items < 2:
        return Estimate(n_items=n_items, reason=ONE_ITEM if n_items else NO_SHARED_ITEMS)
    value = float(values.mean())
    margin = t_quantile(n_items) * float(values.std(ddof=1)) / n_items**0.5
    return Estimate(value, value - margin, value + margin, n_items)
