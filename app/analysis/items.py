"""Each item's distribution, and how contested it is."""

from typing import Any

import numpy as np

from ..stats.dawid_skene import best_label
from ..stats.distances import row_codes
from ..stats.shares import estimate_shares, has_shares
from .answers import Answers
from .evidence import Evidence
from .report import Item, SchemeReport

MOST_LISTED = 50
"""With more labels than this, and no order among them, an item lists only those that it was given."""
IN_BRIEF = 20
"""A brief report lists only so many items, the most contested."""


def add_items(report: SchemeReport, answers: Answers, evidence: Evidence) -> None:
    design, behaviour, labels = answers.design, answers.behaviour, answers.classes
    sums, sizes = design.item_sums(answers.vectors), design.per_item
    top, tied = behaviour.majorities(answers)
    lists_all, every = len(labels) <= MOST_LISTED or behaviour.is_ordered, np.arange(len(labels))

    def shape(row: int) -> tuple[Any, ...]:
        columns = every if lists_all else np.flatnonzero(sums[row, every])
        names = [labels[column] for column in columns.tolist()]
        intervals = behaviour.credible_intervals(sums[row], sizes[row], columns)
        return (
            dict(zip(names, (sums[row, columns] / sizes[row]).tolist(), strict=True)),
            dict(zip(names, intervals, strict=False)),
            [labels[column] for column in np.flatnonzero(top[row, : len(labels)]).tolist()],
            [labels[column] for column in np.flatnonzero(tied[row, : len(labels)]).tolist()],
        )

    measures = behaviour.item_measures(answers)
    scores, listed = measures.pop("contested"), np.arange(len(sizes))
    if evidence.options.is_brief:
        contested = np.flatnonzero((sizes > 1) & (scores != 0))
        listed = np.sort(contested[np.lexsort((-sizes[contested], -scores[contested]))[:IN_BRIEF]])
        report.unlisted_contested = len(contested) - len(listed)
    # Items with the same votes share their containers, which spares memory and most of the beta quantiles.
    pattern = row_codes(np.column_stack([sums[listed], sizes[listed]]))
    shapes = [shape(row) for row in listed[np.unique(pattern, return_index=True)[1]]]
    ids, own_shapes = map(design.items.__getitem__, listed.tolist()), map(shapes.__getitem__, pattern.tolist())
    rows = zip(ids, sizes[listed].tolist(), own_shapes, scores[listed].tolist(), strict=True)
    unset: dict[str, Any] = {}
    items = [
        Item(name, size, shares, intervals, leading, score if size > 1 else None, unset, unset, level, fields=unset)
        for name, size, (shares, intervals, leading, level), score in rows
    ]
    for field, values in measures.items():
        for item, value in zip(items, values[listed].tolist(), strict=True):
            setattr(item, field, value)
    if evidence.texts or evidence.item_fields:
        for item in items:
            item.text, item.fields = evidence.texts.get(item.id), dict(evidence.item_fields.get(item.id, {}))
    report.items = items


def add_estimates(report: SchemeReport, answers: Answers, *, anonymous: bool) -> None:
    if not has_shares(answers):
        return
    found = estimate_shares(answers, answers.sample(), anonymous=anonymous)
    # Rounded outwards, since further digits of an interval say nothing and would swell the report.
    lows, highs = np.floor(found.low * 1000), np.ceil(found.high * 1000)
    # Few intervals are distinct once rounded, so items share them.
    distinct, interval = np.unique(lows * 1001 + highs, return_inverse=True)
    ends = np.fromiter(zip(*(np.array(np.divmod(distinct, 1001)) / 1000).tolist(), strict=True), object)
    interval = interval.reshape(lows.shape)
    pattern = row_codes(np.column_stack([found.shares, interval]))
    first = np.unique(pattern, return_index=True)[1]
    shares = list(map(answers.by_label, found.shares[first].tolist()))
    intervals = list(map(answers.by_label, ends[interval[first]].tolist()))
    for item, at in zip(report.items, pattern.tolist(), strict=True):
        item.estimated_distribution, item.estimated_intervals = shares[at], intervals[at]


def add_best_labels(report: SchemeReport, answers: Answers) -> None:
    """By the two models that weigh annotators."""
    if answers.behaviour.is_label:
        best = best_label(answers.labels)
        chances = best.posterior.max(axis=1).tolist()
        for item, label, chance in zip(report.items, best.labels().values(), chances, strict=True):
            item.best_label, item.best_label_probability = label, chance
    if not answers.behaviour.has_independent_labels:
        fit = report.mace[0]
        for item in report.items:
            item.mace_label, item.mace_entropy = fit.labels.get(item.id), fit.entropies.get(item.id)
