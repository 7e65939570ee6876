"""How each annotator's answers sit beside the others' on the same items."""

from collections import defaultdict
from heapq import nlargest

import numpy as np

from ..stats.estimates import clearly_positive, mean
from ..stats.labels import Floats, Ints, dense
from .answers import Answers
from .pairs import CLOSEST_PEERS, PEER_OVERLAP, closeness
from .report import SIGNIFICANT, Annotator, Habit, Peer, SchemeReport

NOTABLE_OFFSET = 0.2
"""In standard deviations of all the answers."""
NOTABLE_EXCESS = 0.1
"""In the share of a label."""
FEWEST_ITEMS = 10


def add_habits(report: SchemeReport, answers: Answers) -> None:
    design, steps = answers.design, answers.behaviour.steps(answers.vectors.shape[1])
    scale = None if steps is None else np.array(steps, dtype=float)
    totals = design.item_sums(answers.vectors)
    notable = 0.0 if scale is None else NOTABLE_OFFSET * float((answers.vectors @ scale).std())
    # Everyone is tested, so Bonferroni's correction keeps the chance of naming anyone wrongly at 5%.
    level = SIGNIFICANT / len(report.annotators)
    for annotator, all_rows in zip(report.annotators, design.annotator_rows(), strict=True):
        rows = all_rows[design.shared[all_rows]]
        if not len(rows):
            continue
        own, items = _vectors(answers, rows), design.item[rows]
        others = (totals[items] - own) / (design.per_item[items, None] - 1)
        if answers.classes:
            shares = zip(answers.classes, own.mean(axis=0), others.mean(axis=0), strict=True)
            annotator.habits = [Habit(label=label, share=a, others_share=b) for label, a, b in shares if a or b]
        if scale is not None:
            _add_leaning(annotator, (own - others) @ scale, notable, level, design.conversations(items))
        elif answers.classes and len(rows) >= FEWEST_ITEMS and annotator.verdict != "review":
            annotator.favours = _favoured(answers, own, others, level, design.conversations(items))
    _add_peers(report)


def _vectors(answers: Answers, rows: Ints) -> Floats:
    """Indexing a sparse matrix costs more than all the rest for someone with few answers, and labels can do without."""
    if answers.behaviour.is_label:
        return np.equal.outer(answers.code[rows], np.arange(answers.vectors.shape[1])).astype(float)
    return dense(answers.vectors[rows])


def _add_leaning(annotator: Annotator, gaps: Floats, notable: float, level: float, conversations: Ints | None) -> None:
    annotator.offset = mean(gaps, conversations=conversations)
    if len(gaps) >= FEWEST_ITEMS and abs(gaps.mean()) > notable:
        higher, lower = clearly_positive(np.column_stack([gaps, -gaps]), level / 2, conversations)
        annotator.leaning = "higher" if higher else "lower" if lower else None


def _favoured(answers: Answers, own: Floats, others: Floats, level: float, conversations: Ints | None) -> Habit | None:
    excess = (own - others).mean(axis=0) * clearly_positive(own - others, level / own.shape[1], conversations)
    return greatest_habit(answers, own, others, excess) if excess.max() >= NOTABLE_EXCESS else None


def greatest_habit(answers: Answers, own: Floats, others: Floats, excess: Floats) -> Habit:
    """Of the label with most `excess`. `own` and `others` have a row for each item."""
    column = int(excess.argmax())
    return Habit(label=answers.classes[column], share=own[:, column].mean(), others_share=others[:, column].mean())


def _add_peers(report: SchemeReport) -> None:
    pairs_of = defaultdict(list)
    for pair in report.pairs:
        if pair.n_items >= PEER_OVERLAP:
            pairs_of[pair.a].append((closeness(pair), pair.b, pair))
            pairs_of[pair.b].append((closeness(pair), pair.a, pair))
    for annotator in report.annotators:
        annotator.closest_peers = [
            Peer(id=name, n_items=pair.n_items, raw_agreement=pair.raw_agreement, cohen_kappa=pair.cohen_kappa)
            for _, name, pair in nlargest(CLOSEST_PEERS, pairs_of[annotator.id], key=lambda entry: entry[0])
        ]
