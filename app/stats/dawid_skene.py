"""The best single label for an objective task: Dawid and Skene (1979), with shrinkage."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .consensus import Consensus, known_classes, normalise, widen
from .labels import Floats, Ints, Labels, Row, as_labels, divide

PSEUDO_COUNTS = 1.0
MAX_ITERATIONS = 10
"""Stopping early keeps the fit near the votes, which was more accurate than running it to convergence."""
CONVERGED = 1e-4
MOST_CELLS = 20_000_000
"""Confusion matrices larger than this could be neither held nor estimated, so the vote stands."""


@dataclass(frozen=True, eq=False)
class BestLabel(Consensus):
    note: str | None = None
    """Set when the labels are the plain vote, to say why."""


def best_label(data: Labels | Iterable[Row], *, known: Mapping[Any, Hashable] | None = None) -> BestLabel:
    """Each annotator has a confusion matrix, shrunk toward the pooled one. The fit starts from the votes."""
    given = as_labels(data)
    labels, columns = given.in_use((known or {}).values())
    truth = known_classes(labels, known)
    fixed = np.flatnonzero(truth >= 0)
    posterior, note = divide(labels.votes, labels.design.per_item[:, None]), None
    posterior[fixed] = truth[fixed, None] == np.arange(len(columns))
    n_annotators = len(labels.design.annotators)
    if n_annotators * len(columns) ** 2 > MOST_CELLS:
        note = (
            f"The best label is the plain majority vote: {len(columns):,} labels are too many to learn how each of "
            f"{n_annotators:,} annotators confuses them."
        )
    elif len(labels.design):
        posterior = _fit(labels, posterior, fixed)
    return BestLabel(given, widen(posterior, columns, len(given.classes)), note)


def _fit(labels: Labels, posterior: Floats, fixed: Ints) -> Floats:
    design, n_classes = labels.design, len(labels.classes)
    shape = len(design.items), len(design.annotators) * n_classes
    given = sparse.csr_array((np.ones(len(design)), (design.item, design.annotator * n_classes + labels.label)), shape)
    for _ in range(MAX_ITERATIONS):
        counts = (given.T @ posterior).reshape(-1, n_classes, n_classes)  # annotator, label given, true label
        pooled = counts.sum(axis=0) + 0.01
        counts += PSEUDO_COUNTS * pooled / pooled.sum(axis=0)
        confusion = counts / counts.sum(axis=1, keepdims=True)
        scores = (given @ np.log(confusion).reshape(-1, n_classes) + np.log(posterior.sum(axis=0) + 1)).T.copy()
        normalise(scores)
        previous, posterior = posterior, scores.T
        posterior[fixed] = previous[fixed]
        if np.abs(posterior - previous).max() < CONVERGED:
            break
    return posterior
