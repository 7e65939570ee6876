"""Distributions over the points of a number line, as sparse rows that sum to 1. `positions` rise.

There can be as many points as answers, so nothing here builds a table of rows by points.
"""

from typing import Any

import numpy as np

from .consensus import TIE
from .labels import Floats, Ints


def wasserstein(predicted: Any, human: Any, positions: Floats) -> Floats:
    """Between the two tables' rows: the area between their cumulative shares."""
    row, start, end, level = _steps(predicted - human)
    return np.bincount(row, np.abs(level) * (positions[end] - positions[start]), human.shape[0]).astype(float)


def wasserstein_to(constant: Floats, human: Any, positions: Floats) -> Floats:
    """From one dense row to each row. Over a step of a row, the constant lies below it up to some point, then above."""
    row, start, end, level = _steps(human)
    theirs = np.cumsum(constant)
    area = np.append(0, np.cumsum(theirs[:-1] * np.diff(positions)))
    crossing = np.clip(np.searchsorted(theirs, level), start, end)
    below = level * (positions[crossing] - positions[start]) - (area[crossing] - area[start])
    above = (area[end] - area[crossing]) - level * (positions[end] - positions[crossing])
    before_first = area[start[np.searchsorted(row, np.arange(human.shape[0]))]]
    return np.asarray(np.maximum(before_first + np.bincount(row, below + above, human.shape[0]), 0))


def best_constant(human: Any) -> Floats:
    """The row nearest to all: the median of their cumulative shares, at each point."""
    (size, width), (row, start, _, level) = human.shape, _steps(human)
    levels, rank = np.unique(np.append(0, level), return_inverse=True)
    previous = np.where(np.diff(row, prepend=-1) == 0, rank[:-1], 0)
    order = np.argsort(start, kind="stable")
    rises = list(zip(previous[order].tolist(), rank[1:][order].tolist(), strict=True))
    done = np.searchsorted(start[order], np.arange(width), "right")
    low, high = (levels[_running_rank(rises, size, place)][done] for place in ((size - 1) // 2, size // 2))
    return np.asarray(np.maximum(np.diff((low + high) / 2, prepend=0), 0))


def _running_rank(rises: list[tuple[int, int]], size: int, place: int) -> list[int]:
    """Of `size` ranks that start at 0, the one at this place in their order: at first, and after each rise of one."""
    counts, found, at_or_below = [size] + [0] * len(rises), [0], size
    for old, new in rises:
        rank = found[-1]
        counts[old] -= 1
        counts[new] += 1
        at_or_below -= old <= rank < new
        while at_or_below <= place:
            rank += 1
            at_or_below += counts[rank]
        found.append(rank)
    return found


def distance_of_top(predicted: Any, numbers: Floats, positions: Floats) -> Floats:
    """From each row's top point to its number. A tie among k points is 1/k of each."""
    cells = predicted.tocoo()
    top = cells.data >= predicted.max(axis=1).toarray().ravel()[cells.row] - TIE
    row, point = cells.row[top], positions[cells.col[top]]
    return np.asarray(np.bincount(row, np.abs(point - numbers[row])) / np.bincount(row))


def medians(point: Ints, cluster: Ints, weights: Floats, positions: Floats) -> Floats:
    """Each cluster's weighted median. Where a range of points is equally good, the mean of those points."""
    order = np.lexsort((point, cluster))
    point, cluster, weights = point[order], cluster[order], weights[order]
    totals = np.bincount(cluster, weights)
    excess = _running_sums(cluster, weights) - totals[cluster] / 2
    firsts = np.searchsorted(cluster, np.arange(len(totals)))
    low, high = (point[firsts + np.bincount(cluster, excess < edge).astype(int)] for edge in (-TIE, TIE))
    sums = np.add.reduceat(np.append(positions, 0), np.column_stack([low, high + 1]).ravel())[::2]
    return np.asarray(sums / (high + 1 - low))


def _steps(rows: Any) -> tuple[Ints, Ints, Ints, Floats]:
    """Each row's cumulative shares as steps: the row, the points at which a step starts and ends, and its level."""
    cells = rows.tocsr().sorted_indices().tocoo()
    end = np.where(np.diff(cells.row, append=-1) == 0, np.roll(cells.col, -1), rows.shape[1] - 1)
    return cells.row, cells.col, end, _running_sums(cells.row, cells.data)


def _running_sums(group: Ints, values: Floats) -> Floats:
    """Within sorted groups. Each group's total is taken off again, so that rounding does not grow along the array."""
    totals, is_last = np.bincount(group, values)[group], np.diff(group, append=-1) != 0
    running = np.append(0, np.cumsum(values - totals * is_last))
    return np.asarray(running[1:] - running[np.searchsorted(group, group)] + totals * is_last)
