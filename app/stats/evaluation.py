"""Predicted label distributions against people's. Arrays have a row per item and a column per label."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import rel_entr, stdtrit

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

PROBABILITY_FLOOR = 1e-6
"""Cross-entropy counts a smaller probability as this one, or a single confident miss would make it infinite."""


@dataclass(frozen=True, slots=True)
class MeanScore:
    value: float | None
    low: float | None
    high: float | None
    n_items: int
    reason: str | None = None


def mean_score(scores: Floats, most: float = np.inf, *, if_empty: str = "no items") -> MeanScore:
    """The mean of scores from 0 to `most`, with Student's 95% interval over items. One item gives no interval."""
    count = len(scores)
    if count == 0:
        return MeanScore(None, None, None, 0, if_empty)
    mean = float(scores.mean())
    if count == 1:
        return MeanScore(mean, None, None, 1, "one item gives no interval")
    margin = float(stdtrit(count - 1, 0.975) * scores.std(ddof=1) / np.sqrt(count))
    return MeanScore(mean, max(mean - margin, 0.0), min(mean + margin, most), count)


def share_score(hits: Floats, *, if_empty: str = "no items") -> MeanScore:
    """A share of items, with Wilson's 95% interval, which stays open when all or none are hits."""
    count = len(hits)
    if count == 0:
        return MeanScore(None, None, None, 0, if_empty)
    share = float(hits.mean())
    weight = 1.959964**2 / count
    centre = (share + weight / 2) / (1 + weight)
    margin = (weight * share * (1 - share) + weight**2 / 4) ** 0.5 / (1 + weight)
    return MeanScore(share, max(centre - margin, 0.0), min(centre + margin, 1.0), count)


def item_distances(predicted: Floats, human: Floats, positions: Floats | None = None) -> dict[str, Floats]:
    """Each item's distances, in nats where they have a unit. Wasserstein needs the labels' rising `positions`."""
    middle = (predicted + human) / 2
    distances = {
        "manhattan": np.abs(predicted - human).sum(axis=1),
        "jensen_shannon": np.maximum((rel_entr(predicted, middle) + rel_entr(human, middle)).sum(axis=1) / 2, 0),
        "cross_entropy": np.abs((human * np.log(np.maximum(predicted, PROBABILITY_FLOOR))).sum(axis=1)),
    }
    if positions is not None:
        distances["wasserstein"] = np.abs(np.cumsum(predicted - human, axis=1))[:, :-1] @ np.diff(positions)
    return distances


def top_labels(shares: Floats) -> NDArray[np.bool_]:
    is_top: NDArray[np.bool_] = shares >= shares.max(axis=1, keepdims=True) - 1e-9
    return is_top


def majority_hits(predicted: Floats, human: Floats) -> Floats:
    """Per item, whether the top prediction is the majority label; NaN where people tie.

    A prediction that ties among k labels earns 1/k, so that label order settles nothing.
    """
    majority, guesses = top_labels(human), top_labels(predicted)
    hits = (majority & guesses).sum(axis=1) / guesses.sum(axis=1)
    return np.where(majority.sum(axis=1) == 1, hits, np.nan)


def mean_answers(items: Integers, answers: Floats, n_items: int) -> Floats:
    """Each item's distribution, from a row of shares per answer. Every item needs an answer."""
    totals = np.column_stack([np.bincount(items, column, n_items) for column in answers.T])
    shares: Floats = totals / totals.sum(axis=1, keepdims=True)
    return shares


def split_halves(items: Integers, answers: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The distributions of two random halves of each item's answers, for the items that have two or more."""
    rows = np.flatnonzero(np.bincount(items)[items] >= 2)
    rows = rows[np.argsort(items[rows] + rng.random(len(rows)))]
    _, starts, codes = np.unique(items[rows], return_index=True, return_inverse=True)
    first = (np.arange(len(rows)) - starts[codes]) % 2 == 0
    return (
        mean_answers(codes[first], answers[rows[first]], len(starts)),
        mean_answers(codes[~first], answers[rows[~first]], len(starts)),
    )
