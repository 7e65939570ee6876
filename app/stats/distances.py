"""Distances between answers, summed in the two ways that Krippendorff's alpha needs.

Each function takes a design and its answers and returns `Sums`. None builds the table of all answers by all answers.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from .labels import Design, Floats, Ints, Labels, divide

BLOCK_CELLS = 2_000_000
RATIO_GRID = 4096
_BITS_SET = np.array([byte.bit_count() for byte in range(256)], np.uint8)


class Sums(NamedTuple):
    within: Floats
    """By item: the distance summed over the ordered pairs of its answers."""
    to_all: Floats
    """By item: the distance from each of its answers to every answer in the design."""


def nominal(labels: Labels) -> Sums:
    votes, size = labels.votes, labels.design.per_item
    within = size**2 - np.einsum("ik,ik->i", votes, votes)
    return Sums(within, size * len(labels.design) - np.einsum("ik,k->i", votes, votes.sum(axis=0)))


def mid_ranks(labels: Labels) -> Floats:
    totals = np.bincount(labels.label, minlength=len(labels.classes))
    return np.cumsum(totals) - totals / 2


def euclidean(design: Design, values: Floats) -> Sums:
    """Squared distance between numbers or vectors, from sums of squares."""
    vectors = values.reshape(len(values), -1)
    # Taking off one answer first leaves exact zeros when all are equal, which the mean alone would not.
    vectors = vectors - vectors[0]
    vectors -= vectors.mean(axis=0)
    squares = design.item_sums(np.einsum("rk,rk->r", vectors, vectors))
    sums = design.item_sums(vectors)
    within = 2 * (design.per_item * squares - np.einsum("ik,ik->i", sums, sums))
    return Sums(np.maximum(within, 0), len(design) * squares + design.per_item * squares.sum())


def ratio(design: Design, values: Floats) -> Sums:
    """((a - b) / (a + b)) squared, for numbers that are not negative."""
    points, code, weights = np.unique(values, return_inverse=True, return_counts=True)
    if len(points) <= RATIO_GRID:
        to_all = _to_all(lambda block: _ratio_distance(points[block, None], points), weights)[code]
    else:
        to_all = _ratio_on_grid(values)
    within = sum_within(design, code, lambda first, second: _ratio_distance(values[first], values[second]))
    return Sums(within, design.item_sums(to_all))


def _ratio_distance(a: Floats, b: Floats) -> Floats:
    return divide(a - b, a + b) ** 2


def _ratio_on_grid(values: Floats) -> Floats:
    """The distance is smooth in the logarithm, so a fine grid stands in for a great many distinct values."""
    positive = values > 0
    logs = np.log(values[positive])
    grid = np.linspace(logs.min(), logs.max(), RATIO_GRID)
    position = np.interp(logs, grid, np.arange(RATIO_GRID))
    below = np.minimum(position.astype(int), RATIO_GRID - 2)
    upper_part = position - below
    weights = np.bincount(below, 1 - upper_part, RATIO_GRID) + np.bincount(below + 1, upper_part, RATIO_GRID)
    points = np.exp(grid)
    on_grid = _to_all(lambda block: _ratio_distance(points[block, None], points), weights)
    # Zero is at distance 1 from every other number.
    to_all = np.full(len(values), float(len(logs)))
    to_all[positive] = np.interp(logs, grid, on_grid) + (len(values) - len(logs))
    return to_all


def masi(design: Design, ticks: Floats) -> Sums:
    """Passonneau's MASI distance between sets, given as rows of 0 and 1."""
    code = row_codes(ticks)
    _, first_row, weights = np.unique(code, return_index=True, return_counts=True)
    to_all = _masi_to_all(sparse.csr_array(ticks[first_row]), weights)
    return Sums(sum_within(design, code, masi_of_rows(ticks)), design.item_sums(to_all[code]))


def _masi_to_all(sets: Any, weights: Ints) -> Floats:
    """From each distinct set to all the answers. Two with no label in common are at 1, and are never compared."""
    sizes, by_label = sets.sum(axis=1), sets.T.tocsr()
    likeness = np.where(sizes == 0, weights, 0.0)
    step = max(1, BLOCK_CELLS // len(weights))
    for start in range(0, len(weights), step):
        common = (sets[start : start + step] @ by_label).tocoo()
        alike = 1 - _masi(common.data, sizes[start + common.row], sizes[common.col])
        likeness[start : start + step] += np.bincount(common.row, alike * weights[common.col], common.shape[0])
    return np.asarray(weights.sum() - likeness)


def masi_of_rows(ticks: Floats) -> Callable[[Ints, Ints], Floats]:
    """The distance as a function of pairs of rows."""
    bits, sizes = np.packbits(ticks > 0, axis=1), ticks.sum(axis=1)
    return lambda a, b: _masi(_BITS_SET[bits[a] & bits[b]].sum(axis=1, dtype=float), sizes[a], sizes[b])


def _masi(common: Floats, size_a: Floats, size_b: Floats) -> Floats:
    union = size_a + size_b - common
    monotonicity = np.where(common == np.minimum(size_a, size_b), 2 / 3, 1 / 3)
    return np.where(common == union, 0.0, 1 - divide(common, union) * monotonicity)


def total_variation(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.abs(a - b).sum(axis=1) / 2)


def row_codes(values: Floats) -> Ints:
    """One number for each distinct answer, whether answers are numbers or vectors."""
    code: Ints = np.zeros(len(values), np.intp)
    if values.size:
        columns = np.atleast_2d(values.T)
        order = np.lexsort(columns[::-1])
        code[order[1:]] = np.cumsum(np.any([column[order[1:]] != column[order[:-1]] for column in columns], axis=0))
    return code


def sum_within(design: Design, code: Ints, distance: Callable[[Ints, Ints], Any]) -> Floats:
    """By item: a distance between two rows, summed over the ordered pairs of its answers. Equal ones share a `code`."""
    _, rows, counts = np.unique(design.item * (code.max(initial=0) + 1) + code, return_index=True, return_counts=True)
    distinct, by_row = design.select(rows), np.zeros(len(rows))
    for first, second in distinct.row_pairs():
        by_row[first] += counts[second] * distance(rows[first], rows[second])
    return 2 * distinct.item_sums(counts * by_row)


def differences_within(design: Design, vectors: Floats) -> Floats:
    """By item: the absolute differences in every column, summed over the ordered pairs of its answers.

    Once a column is sorted, each gap between neighbours counts once for every pair that it parts.
    """
    below = np.arange(len(design)) - np.searchsorted(design.item, design.item)
    gaps = np.zeros(len(design))
    for column in vectors.T:
        gaps[1:] += np.diff(column[np.lexsort((column, design.item))])
    return 2 * design.item_sums(gaps * below * (design.per_item[design.item] - below))


def _to_all(distances_from: Callable[[slice], Floats], weights: Any) -> Floats:
    step = max(1, BLOCK_CELLS // len(weights))
    blocks = (distances_from(slice(start, start + step)) for start in range(0, len(weights), step))
    return np.concatenate([np.einsum("ab,b->a", block, weights) for block in blocks])
