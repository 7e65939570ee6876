"""Predicted label distributions against people's. Arrays have a row per item and a column per label."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import rel_entr

from ..estimate import Estimate
from .consensus import tops
from .estimates import mean
from .labels import Floats, Ints, indicator, sum_by

PROBABILITY_FLOOR = 1e-6
"""Cross-entropy counts a smaller probability as this one, or a single confident miss would make it infinite."""


def share_score(hits: Floats) -> Estimate:
    """The share of untied items that are hits, with Wilson's 95% interval, which stays open at 0 and 1."""
    count = len(hits)
    if count == 0:
        return Estimate(reason="people tie on every item")
    share = float(hits.mean())
    weight = 1.959964**2 / count
    centre = (share + weight / 2) / (1 + weight)
    margin = (weight * share * (1 - share) + weight**2 / 4) ** 0.5 / (1 + weight)
    return Estimate(share, max(centre - margin, 0.0), min(centre + margin, 1.0), count)


def item_distances(predicted: Floats, human: Floats, positions: Floats | None = None) -> dict[str, Floats]:
    """Each item's distances, in nats where they have a unit. Wasserstein needs the labels' rising `positions`."""
    predicted, human = _checked(predicted, human)
    middle = (predicted + human) / 2
    distances = {
        "manhattan": np.abs(predicted - human).sum(axis=1),
        "jensen_shannon": np.maximum((rel_entr(predicted, middle) + rel_entr(human, middle)).sum(axis=1) / 2, 0),
        "cross_entropy": np.abs((human * np.log(np.maximum(predicted, PROBABILITY_FLOOR))).sum(axis=1)),
    }
    if positions is not None:
        distances["wasserstein"] = np.abs(np.cumsum(predicted - human, axis=1))[:, :-1] @ np.diff(positions)
    return distances


def majority_hits(predicted: Floats, human: Floats) -> Floats:
    """Per item, whether the top prediction is the majority label; NaN where people tie.

    A prediction that ties among k labels earns 1/k, so that label order settles nothing.
    """
    guesses, majority = map(tops, _checked(predicted, human))
    hits = (majority & guesses).sum(axis=1) / guesses.sum(axis=1)
    return np.where(majority.sum(axis=1) == 1, hits, np.nan)


def tick_scores(predicted: Floats, human: Floats) -> dict[str, Floats]:
    """For sets, whose every label is a yes-or-no question: each item's distances summed over the labels, and its hit.

    A sum, unlike a mean, is not flattered by labels that nobody uses. A hit needs every label right.
    """
    sides = [np.stack([ticks, 1 - ticks], axis=-1).reshape(-1, 2) for ticks in (predicted, human)]
    scores = {name: by_label.reshape(human.shape).sum(axis=1) for name, by_label in item_distances(*sides).items()}
    scores["manhattan"] /= 2  # the yes and the no of a label are off by the same amount
    return scores | {"accuracy": majority_hits(*sides).reshape(human.shape).prod(axis=1)}


def _checked(predicted: Floats, human: Floats) -> tuple[Floats, Floats]:
    predicted, human = np.asarray(predicted, dtype=float), np.asarray(human, dtype=float)
    if predicted.ndim != 2 or predicted.shape != human.shape:
        raise ValueError("Give two tables of the same shape, with a row per item and a column per label.")
    if not all((side >= 0).all() and np.allclose(side.sum(axis=1), 1, atol=1e-3) for side in (predicted, human)):
        raise ValueError("Each row must hold shares that sum to 1. Divide counts by their total.")
    return predicted, human


def mean_answers(items: Ints, answers: Any, n_items: int) -> Any:
    """Each item's distribution, from a row of shares per answer. Every item needs an answer. Sparse rows stay so."""
    counts = np.bincount(items, minlength=n_items)
    if sparse.issparse(answers):
        return sparse.diags_array(1 / counts) @ (indicator(items, n_items).T.tocsr() @ answers)
    return sum_by(items, answers, n_items) / counts[:, None]


def split_halves(items: Ints, answers: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The distributions of two random halves of each item's answers, for the items that have two or more."""
    rows = np.flatnonzero(np.bincount(items)[items] >= 2)
    rows = rows[np.argsort(items[rows] + rng.random(len(rows)))]
    _, starts, codes = np.unique(items[rows], return_index=True, return_inverse=True)
    first = (np.arange(len(rows)) - starts[codes]) % 2 == 0
    return (
        mean_answers(codes[first], answers[rows[first]], len(starts)),
        mean_answers(codes[~first], answers[rows[~first]], len(starts)),
    )


def paired_gain(gains: Floats, widest: float, conversations: Ints | None = None) -> Estimate:
    """The mean of two models' differences, item by item, with Student's interval.

    Models that differ on few items show too little spread, so the interval counts one more item won and one more lost,
    each by `widest`, the most by which they could plausibly differ on an item.
    """
    if len(gains) < 2:
        return mean(gains) if len(gains) else Estimate(reason="people tie on every item")
    value = float(gains.mean())
    whole = None if conversations is None else np.append(conversations, [-1, -2])
    padded = mean(np.append(gains, [widest, -widest]), conversations=whole)
    return Estimate(value, min(padded.low or 0, value), max(padded.high or 0, value), len(gains))
