"""How each annotator's answers sit beside the others' on the same items."""

from collections import defaultdict
from heapq import nlargest

import numpy as np

from ..schemes.variables import Kind
from ..stats.estimates import mean
from ..stats.labels import Floats, dense
from .answers import NUMERIC, Answers
from .report import Estimate, Habit, Peer, SchemeReport

NOTABLE_OFFSET = 0.2
"""In standard deviations of all the answers."""


def add_habits(report: SchemeReport, answers: Answers) -> None:
    design, scale = answers.design, _scale(answers)
    totals = design.item_sums(answers.vectors)
    notable = 0.0 if scale is None else NOTABLE_OFFSET * float((answers.vectors @ scale).std())
    for annotator, all_rows in zip(report.annotators, design.annotator_rows(), strict=True):
        rows = all_rows[design.shared[all_rows]]
        if not len(rows):
            continue
        own, items = dense(answers.vectors[rows]), design.item[rows]
        others = (totals[items] - own) / (design.per_item[items, None] - 1)
        if answers.kind not in NUMERIC:
            shares = zip(answers.classes, own.mean(axis=0), others.mean(axis=0), strict=True)
            annotator.habits = [Habit(label=label, share=a, others_share=b) for label, a, b in shares if a or b]
        if scale is not None:
            annotator.offset = offset = Estimate.model_validate(mean((own - others) @ scale))
            if len(rows) >= 10 and abs(offset.value or 0) > notable and (offset.low or 0) * (offset.high or 0) > 0:
                annotator.leaning = "higher" if (offset.value or 0) > 0 else "lower"
    _add_peers(report)


def _scale(answers: Answers) -> Floats | None:
    """What each column adds to an answer's level, where answers have levels."""
    width = answers.vectors.shape[1]
    if answers.kind in (*NUMERIC, Kind.SET, Kind.SPANS):
        return np.ones(width)
    return np.arange(width, dtype=float) if answers.kind is Kind.ORDINAL or width == 2 else None


def _add_peers(report: SchemeReport) -> None:
    pairs_of = defaultdict(list)
    for pair in report.pairs:
        if pair.n_items >= 5:
            closeness = pair.raw_agreement if pair.mean_distance is None else -pair.mean_distance
            closeness = closeness if pair.cohen_kappa is None else pair.cohen_kappa
            pairs_of[pair.a].append((closeness, pair.b, pair))
            pairs_of[pair.b].append((closeness, pair.a, pair))
    for annotator in report.annotators:
        annotator.closest_peers = [
            Peer(id=name, n_items=pair.n_items, raw_agreement=pair.raw_agreement, cohen_kappa=pair.cohen_kappa)
            for _, name, pair in nlargest(3, pairs_of[annotator.id], key=lambda entry: entry[0])
        ]
