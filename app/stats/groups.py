"""Do groups of annotators answer the same items differently?"""

from math import exp, lgamma
from typing import Any

import numpy as np
from scipy import sparse

from .labels import Design, Ints, dense

SHUFFLES = 1999


def permutation_test(design: Design, vectors: Any, group: Ints) -> tuple[float, float]:
    """The p-value from shuffling whole annotators among groups, and the least that such groups could give.

    `group` has a number for each annotator. The statistic is how alike group mates' departures from each item's mean
    are, so it sees groups that differ item by item even when their overall label shares are equal.
    """
    present = np.flatnonzero(design.per_annotator)
    shape = len(design.items), len(design.annotators)
    alike = sparse.csr_array((shape[1], shape[1]))
    for column in range(vectors.shape[1]):
        values = dense(vectors[:, [column]]).ravel()
        departures = values - design.item_sums(values)[design.item] / design.per_item[design.item]
        table = sparse.csr_array((departures, (design.item, design.annotator)), shape=shape)
        alike += table.T @ table
    pairs = sparse.triu(alike[present][:, present], k=1).tocoo()
    group, weights = group[present], pairs.data

    def statistic(assigned: Ints) -> float:
        return float(weights[assigned[pairs.row] == assigned[pairs.col]].sum())

    random, real = np.random.default_rng(0), statistic(group) - 1e-9 * np.abs(weights).sum()
    as_large = sum(statistic(random.permutation(group)) >= real for _ in range(SHUFFLES))
    sizes = np.unique(group, return_counts=True)[1]
    # Swapping two whole groups of one size gives the same split.
    same_split = sum(lgamma(count + 1) for count in (*sizes, *np.unique(sizes, return_counts=True)[1]))
    smallest = min(1.0, max(exp(same_split - lgamma(len(group) + 1)), 1 / (1 + SHUFFLES)))
    return max((1 + as_large) / (1 + SHUFFLES), smallest), smallest


def holm(p_values: dict[str, float]) -> dict[str, float]:
    """Holm's (1979) correction for testing several attributes."""
    adjusted, floor = {}, 0.0
    for rank, name in enumerate(sorted(p_values, key=p_values.__getitem__)):
        adjusted[name] = floor = max(floor, min(1.0, p_values[name] * (len(p_values) - rank)))
    return adjusted
