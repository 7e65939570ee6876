"""Do groups of annotators answer the same items differently?"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import lgamma, log
from typing import Any

import numpy as np
from scipy import sparse

from ..estimate import Estimate
from .alpha import alpha_between, alpha_of
from .answers import Answers, Level, as_answers
from .competence import mean_competence
from .labels import Floats, Ints, Labels, Row, dense, is_missing, sort_names
from .pairing import most_pairs

SHUFFLES = 1999
CROWDED = 4
"""With more answers than this for each column of an answer, an item's totals cost less than its pairs."""


@dataclass(frozen=True, slots=True)
class GroupComparison:
    within: dict[Any, Estimate]
    """Alpha within each group."""
    between: dict[tuple[Any, Any], Estimate]
    """Alpha over the pairs of answers that have one from each of two groups."""
    competence: dict[Any, float | None]
    """Each grouped annotator's competence when each group has true labels of its own."""
    p_value: float | None
    """None when no item has answers from two groups. It is not corrected for trying several attributes."""
    smallest_p: float | None
    """The least that groups of these sizes could give."""


def compare_groups(
    data: Labels | Iterable[Row],
    groups: Mapping[Any, Hashable],
    level: Level = "nominal",
    *,
    order: Sequence[Hashable] | None = None,
) -> GroupComparison:
    """`groups` maps annotators to their groups. Those whom it lacks are left out."""
    answers = as_answers(data, level, order)
    own = [groups.get(name) for name in answers.design.annotators]
    names = sort_names(name for name in own if not is_missing(name))
    if len(names) < 2:
        raise ValueError("A comparison needs annotators from two groups. Check that `groups` is keyed by their ids.")
    group = np.array([-1 if is_missing(name) else names.index(name) for name in own])
    of_row = group[answers.design.annotator]
    between = {}
    for a, b in combinations(range(len(names)), 2):
        rows = (of_row == a) | (of_row == b)
        between[names[a], names[b]] = alpha_between(answers.select(rows), of_row[rows] == a)
    scores = zip(answers.design.annotators, group, group_competence(answers, group).tolist(), strict=True)
    return GroupComparison(
        {name: alpha_of(answers.select(of_row == index)) for index, name in enumerate(names)},
        between,
        {name: None if np.isnan(score) else score for name, index, score in scores if index >= 0},
        *(permutation_test(answers, group) or (None, None)),
    )


def group_competence(answers: Answers, group: Ints, **settings: Any) -> Floats:
    """MACE with a true label for each item and group, after Ivey, Gauch and Jurgens (2025).

    The prior is learned, or a group that seldom gives a label would look like guessers. Competence is NaN for
    someone who shares no item with a group mate.
    """
    answers = answers.select(group[answers.design.annotator] >= 0)
    design = answers.design
    as_seen, item = np.unique(design.item * (group.max() + 1) + group[design.annotator], return_inverse=True)
    rows = np.argsort(item, kind="stable")
    apart = replace(design, items=range(len(as_seen)), item=item[rows], annotator=design.annotator[rows])
    by_group = Answers(answers.kind, apart, answers.classes, answers.vectors[rows], answers.code[rows])
    return mean_competence(by_group, class_prior="learned", **settings)


def permutation_test(answers: Answers, group: Ints) -> tuple[float, float] | None:
    """The p-value from shuffling whole annotators among groups, and the least that such groups could give.

    `group` has a number for each annotator, or -1 for none. The statistic is how alike group mates' departures from
    each item's mean are, so it sees groups that differ item by item even when their overall label shares are equal.
    There is no test unless some item has answers from two groups.
    """
    answers = answers.select(group[answers.design.annotator] >= 0)
    design = answers.design
    if not (np.diff(group[design.annotator])[np.diff(design.item) == 0]).any():
        return None
    present = np.flatnonzero(design.per_annotator)
    statistic, scale = _likeness_of_mates(answers, present)
    group = group[present]
    real = statistic(group) - 1e-9 * scale
    sizes = np.unique(group, return_counts=True)[1]
    # Swapping two whole groups of one size gives the same split.
    same_split = sum(lgamma(count + 1) for count in (*sizes, *np.unique(sizes, return_counts=True)[1]))
    if lgamma(len(group) + 1) - same_split <= log(SHUFFLES):
        as_large = [statistic(split) >= real for split in _splits(np.full(len(group), -1), sizes.tolist())]
        return sum(as_large) / len(as_large), 1 / len(as_large)
    random = np.random.default_rng(0)
    as_large = [statistic(random.permutation(group)) >= real for _ in range(SHUFFLES)]
    return (1 + sum(as_large)) / (1 + SHUFFLES), 1 / (1 + SHUFFLES)


def _likeness_of_mates(answers: Answers, people: Ints) -> tuple[Callable[[Ints], float], float]:
    """The statistic, up to a constant, as a function of these people's groups; and its scale, to judge rounding by.

    It is a sum over pairs of annotators. A crowded item would make too many, so its part is taken from the square of
    each group's total instead.
    """
    design, vectors = answers.design, answers.positions()
    width, shape = vectors.shape[1], (len(design.items), len(people))
    is_crowded = (design.per_item[design.item] > CROWDED * width) & (most_pairs(design) > len(design) * width)
    person, usual = np.searchsorted(people, design.annotator), ~is_crowded
    alike, in_crowds = sparse.csr_array((len(people), len(people))), np.zeros((int(is_crowded.sum()), width))
    for column in range(width):
        values = dense(vectors[:, [column]]).ravel()
        departures = values - design.item_sums(values)[design.item] / design.per_item[design.item]
        table = sparse.csr_array((departures[usual], (design.item[usual], person[usual])), shape=shape)
        alike += table.T @ table
        in_crowds[:, column] = departures[is_crowded]
    pairs = sparse.triu(alike, k=1).tocoo()
    crowd, member = np.unique(design.item[is_crowded], return_inverse=True)[1], person[is_crowded]

    def statistic(group: Ints) -> float:
        cell = crowd * (group.max() + 1) + group[member]
        squares = sum((np.bincount(cell, column) ** 2).sum() for column in in_crowds.T) if len(cell) else 0
        return float(pairs.data[group[pairs.row] == group[pairs.col]].sum() + squares / 2)

    return statistic, float(np.abs(pairs.data).sum() + (in_crowds**2).sum())


def _splits(assigned: Ints, sizes: list[int]) -> Iterator[Ints]:
    """Every way, once, to put those who are still at -1 into groups of these sizes."""
    if not sizes:
        yield assigned
        return
    first, *others = np.flatnonzero(assigned < 0).tolist()
    for size in set(sizes):
        remaining = sizes.copy()
        remaining.remove(size)
        for mates in combinations(others, size - 1):
            further = assigned.copy()
            further[[first, *mates]] = len(sizes)
            yield from _splits(further, remaining)


def holm(p_values: dict[str, float]) -> dict[str, float]:
    """Holm's (1979) correction for testing several attributes."""
    adjusted, floor = {}, 0.0
    for rank, name in enumerate(sorted(p_values, key=p_values.__getitem__)):
        adjusted[name] = floor = max(floor, min(1.0, p_values[name] * (len(p_values) - rank)))
    return adjusted
