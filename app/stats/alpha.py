"""Krippendorff's alpha (Krippendorff, Content Analysis, 2004) for every kind of answer."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Literal

import numpy as np

from . import distances
from .distances import Sums
from .estimates import NO_SHARED_ITEMS, NO_VARIATION, Estimate, coefficient
from .labels import Design, Floats, Ints, Labels, Row, divide, sort_names, split_rows

Level = Literal["nominal", "ordinal", "interval", "ratio", "set", "distribution"]
Distance = Callable[[Design, Floats], Sums]
VECTOR_DISTANCES: dict[str, Distance] = {
    "interval": distances.euclidean,
    "ratio": distances.ratio,
    "set": distances.masi,
    "distribution": distances.euclidean,
}


def krippendorff_alpha(
    data: Labels | Iterable[Row], level: Level = "nominal", *, order: Sequence[Hashable] | None = None
) -> Estimate:
    """Alpha of (item, annotator, answer) rows. Undefined with fewer than two shared items or one distinct answer.

    An answer is a label, a number, a collection of labels (`set`), or a map from labels to points (`distribution`).
    Ordinal labels need `order` unless they are numbers.
    """
    if level in ("nominal", "ordinal"):
        labels = data if isinstance(data, Labels) else Labels.from_rows(data, order)
        unordered = order is None and labels is not data and any(isinstance(c, str) for c in labels.classes)
        if level == "ordinal" and unordered:
            raise ValueError("Text labels have no order of their own. Pass order=[lowest, ..., highest].")
        return label_alpha(labels, ordered=level == "ordinal")
    if level not in VECTOR_DISTANCES:
        raise ValueError(f"Unknown level {level!r}. Use nominal, ordinal, {', '.join(VECTOR_DISTANCES)}.")
    if isinstance(data, Labels):
        design, answers = data.design, [data.classes[label] for label in data.label.tolist()]
    else:
        design, answers = split_rows(data)
    if level in ("interval", "ratio"):
        values = np.array(answers, dtype=float)
    else:
        names = sort_names(label for answer in answers for label in answer)
        values = tick_matrix(answers, names) if level == "set" else share_matrix(answers, names)
    return vector_alpha(design, values, level)


def tick_matrix(answers: Sequence[Iterable[Hashable]], names: Sequence[Hashable]) -> Floats:
    ticks = np.zeros((len(answers), len(names)))
    for column, name in enumerate(names):
        ticks[:, column] = [name in answer for answer in answers]
    return ticks


def share_matrix(answers: Sequence[Mapping[str, float]], names: Sequence[str]) -> Floats:
    points = np.zeros((len(answers), len(names)))
    for column, name in enumerate(names):
        points[:, column] = [answer.get(name, 0) for answer in answers]
    # Rounded so that equal shares stay equal whatever the order in which their total was added up.
    return divide(points, points.sum(axis=1, keepdims=True)).round(14)


def label_alpha(labels: Labels, *, ordered: bool = False) -> Estimate:
    if not labels.design.shared.all():
        labels = labels.select(labels.design.shared)
    if not len(labels.design):
        return Estimate(reason=NO_SHARED_ITEMS)
    if ordered:
        return alpha_from_sums(labels.design.per_item, distances.ordinal(labels))
    return alpha_from_sums(labels.design.per_item, distances.nominal(labels), largest_distance=1)


def vector_alpha(design: Design, values: Floats, level: str) -> Estimate:
    design, values = design.select(design.shared), values[design.shared]
    if not len(design):
        return Estimate(reason=NO_SHARED_ITEMS)
    if level == "ratio" and values.min() < 0:
        return Estimate(n_items=int(np.count_nonzero(design.per_item)), reason="a ratio scale has no negative numbers")
    return alpha_from_sums(design.per_item, VECTOR_DISTANCES[level](design, values))


def alpha_of_one_label(size: Ints, chosen: Floats) -> Estimate:
    """Nominal alpha of a yes-or-no question, from each item's number of answers and of yeses."""
    size, chosen = size[size >= 2], chosen[size >= 2]
    rest = size - chosen
    return alpha_from_sums(size, Sums(2 * chosen * rest, chosen * rest.sum() + rest * chosen.sum()), largest_distance=1)


def alpha_from_sums(size: Ints, sums: Sums, largest_distance: float | None = None) -> Estimate:
    used = size >= 2
    size, within, to_all = size[used], sums.within[used], sums.to_all[used]
    observed = within / (size - 1)
    return alpha_from_parts(size, observed, 2 * to_all - within, float(to_all.sum()), largest_distance)


def alpha_from_parts(
    size: Ints, observed: Floats, involved: Floats, expected: float, largest_distance: float | None = None
) -> Estimate:
    """Alpha from each item's answers, its observed disagreement, and the part of `expected` that involves it."""
    if not len(size):
        return Estimate(reason=NO_SHARED_ITEMS)
    if expected <= 0:
        return Estimate(n_items=len(size), reason=NO_VARIATION)
    total = float(size.sum())
    value = 1 - (total - 1) * float(observed.sum()) / expected
    remaining = expected - involved
    remaining[remaining < expected * 1e-10] = 0
    left_out = 1 - divide((total - size - 1) * (observed.sum() - observed), remaining, np.nan)
    chance = expected / (total * (total - 1) * largest_distance) if largest_distance else 0.5
    return coefficient(value, left_out, chance)
