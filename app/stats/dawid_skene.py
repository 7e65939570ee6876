"""The best single label for an objective task: Dawid and Skene (1979), with shrinkage."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from scipy import sparse

from .consensus import Consensus, known_classes, normalise
from .labels import Labels, Row, as_labels, divide

PSEUDO_COUNTS = 1.0
MAX_ITERATIONS = 10
"""Stopping early keeps the fit near the votes, which was more accurate than running it to convergence."""
CONVERGED = 1e-4
MOST_CELLS = 20_000_000
"""Confusion matrices larger than this could be neither held nor estimated, so the vote stands."""


def best_label(data: Labels | Iterable[Row], *, known: Mapping[Any, Hashable] | None = None) -> Consensus:
    """Each annotator has a confusion matrix, shrunk toward the pooled one. The fit starts from the votes."""
    labels = as_labels(data)
    design, n_classes = labels.design, len(labels.classes)
    if not len(design) or len(design.annotators) * n_classes**2 > MOST_CELLS:
        return Consensus(labels, divide(labels.votes, design.per_item[:, None]))
    shape = len(design.items), len(design.annotators) * n_classes
    given = sparse.csr_array((np.ones(len(design)), (design.item, design.annotator * n_classes + labels.label)), shape)
    truth = known_classes(labels, known)
    fixed = np.flatnonzero(truth >= 0)
    posterior = divide(labels.votes, design.per_item[:, None])
    posterior[fixed] = np.eye(n_classes)[truth[fixed]]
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
    return Consensus(labels, posterior)
