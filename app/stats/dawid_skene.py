"""The best single label for an objective task: Dawid and Skene (1979), with shrinkage."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from .consensus import Consensus, known_classes, normalise, widen
from .labels import Floats, Ints, Labels, Row, as_labels, divide

OWN_WEIGHTS = (1, 2, 4, 8, 16, 32, 64)
POOLED_WEIGHTS = (1, 4, 16, 64, 256, 1024)
"""The pseudo-counts to choose among: for an annotator's confusion matrix, and for the pooled one."""
TYPICAL_ANSWERS = 8
"""An annotator's error rate starts from this many answers at everyone's rate."""
MAX_ITERATIONS = 10
"""Stopping early keeps the fit near the votes, which was more accurate than running it to convergence."""
CONVERGED = 1e-4
MOST_CELLS = 10_000_000
"""Confusion matrices larger than this could be neither held nor estimated, so the vote stands."""


@dataclass(frozen=True, eq=False)
class BestLabel(Consensus):
    note: str | None = None
    """Set when the labels are the plain vote, to say why."""


def best_label(data: Labels | Iterable[Row], *, known: Mapping[Any, Hashable] | None = None) -> BestLabel:
    """The likeliest true labels, given how each annotator confuses them. The fit starts from the votes."""
    given = as_labels(data)
    labels, columns = given.in_use((known or {}).values())
    truth = known_classes(labels, known)
    fixed = np.flatnonzero(truth >= 0)
    posterior, note = divide(labels.votes, labels.design.per_item[:, None]), _too_many(labels, len(columns))
    posterior[fixed] = truth[fixed, None] == np.arange(len(columns))
    if not note and len(labels.design) and len(columns) > 1:
        posterior = _fit(labels, posterior, fixed)
    return BestLabel(given, widen(posterior, columns, len(given.classes)), note)


def why_plain_vote(labels: Labels) -> str | None:
    """The `note` that `best_label` would give, without the fit."""
    return _too_many(labels, int(np.count_nonzero(np.bincount(labels.label))))


def _too_many(labels: Labels, n_classes: int) -> str | None:
    n_annotators = len(labels.design.annotators)
    if n_annotators * n_classes**2 <= MOST_CELLS:
        return None
    return (
        f"The best label is the plain majority vote: {n_classes:,} labels are too many to learn how each of "
        f"{n_annotators:,} annotators confuses them."
    )


def _fit(labels: Labels, posterior: Floats, fixed: Ints) -> Floats:
    design, n_classes = labels.design, len(labels.classes)
    shape = len(design.items), len(design.annotators) * n_classes
    given = sparse.csr_array((np.ones(len(design)), (design.item, design.annotator * n_classes + labels.label)), shape)
    for _ in range(MAX_ITERATIONS):
        confusion = _confusions((given.T @ posterior).reshape(-1, n_classes, n_classes))
        scores = (given @ np.log(confusion).reshape(-1, n_classes) + np.log(posterior.sum(axis=0) + 1)).T.copy()
        normalise(scores)
        previous, posterior = posterior, scores.T
        posterior[fixed] = previous[fixed]
        if np.abs(posterior - previous).max() < CONVERGED:
            break
    return posterior


def _confusions(counts: Floats) -> Floats:
    """From counts by annotator, label given and true label: each annotator's chances of giving each label.

    Most annotators give too few labels to fill a matrix. So theirs leans on the pooled matrix at their own error
    rate, and the pooled one on errors spread evenly, each as far as the counts bear out.
    """
    n_classes = counts.shape[1]
    right = np.eye(n_classes)
    pooled = counts.sum(axis=0)
    error = 1 - (np.trace(pooled) + 0.5) / (pooled.sum() + 1)
    even = right * (1 - error) + (1 - right) * error / (n_classes - 1)
    pooled += even * _best_weight(pooled[None], even[None], POOLED_WEIGHTS)
    pooled /= pooled.sum(axis=0)

    miss_rates, by_truth = 1 - np.diag(pooled), counts.sum(axis=1)
    missed = by_truth.sum(axis=1) - np.einsum("akk->a", counts)
    against_pooled = (missed + TYPICAL_ANSWERS * error) / (by_truth @ miss_rates + TYPICAL_ANSWERS * error)
    own_rates = np.minimum(against_pooled[:, None, None] * miss_rates, 1 - 0.5 / n_classes)
    expected = right * (1 - own_rates) + (1 - right) * pooled / miss_rates * own_rates
    # The counts rest on labels that they helped to choose, which makes annotators look more alike than they are.
    counts = counts + expected * _best_weight(counts, expected, OWN_WEIGHTS) / 2
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _best_weight(counts: Floats, expected: Floats, weights: Sequence[int]) -> int:
    """The weight of the Dirichlet prior around `expected` that makes the counts likeliest."""
    totals, filled = counts.sum(axis=1), counts > 1e-6
    counts, expected = counts[filled], expected[filled]

    def log_likelihood(weight: int) -> float:
        cells = gammaln(counts + weight * expected) - gammaln(weight * expected)
        return float(cells.sum() + (gammaln(weight) - gammaln(weight + totals)).sum())

    return max(weights, key=log_likelihood)
