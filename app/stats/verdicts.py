"""Careless, or of another mind? Ask whether someone's answers are unrelated to everyone else's."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy import sparse

from .answers import Answers, Level, as_answers
from .competence import mean_competence
from .labels import Design, Floats, Ints, Labels, Row, as_labels, dense, divide, sum_by

SHUFFLES = 199
CLEAR_Z = 1.96
CLEAR_P = 0.025
EXPECTED_Z = 4
"""What a typical annotator must reach on as many items, before failing both tests means anything."""
COMPETENT = 0.5


@dataclass(frozen=True, slots=True)
class Verdict:
    verdict: Literal["engaged", "review", "undecided"]
    competence: float | None
    n_shared: int
    crowd_z: float
    """How closely the answers follow everyone else's together. It is negative when they run against them."""
    expected_z: float | None
    peer_p: float | None
    """How often shuffled answers match some peers as well. Computed only when the crowd test does not pass."""


def annotator_verdicts(
    data: Labels | Iterable[Row], level: Level = "nominal", *, order: Sequence[Hashable] | None = None
) -> dict[Any, Verdict]:
    """Each annotator's verdict with its evidence. It takes about 100 shared items to reach `review`.

    On an ordinal scale a near miss counts as related. Text labels need `order` for that.
    """
    if level == "ordinal":
        data = as_labels(data, order)
        level = "ordinal" if data.ordered else "nominal"
    answers = as_answers(data, level)
    return dict(zip(answers.design.annotators, verdicts(answers, mean_competence(answers)), strict=True))


def verdicts(answers: Answers, competence: Floats) -> list[Verdict]:
    """One for each annotator. NaN competence means that there is none."""
    design, vectors = answers.design, answers.positions()
    habits = divide(design.annotator_sums(vectors), design.per_annotator[:, None])
    answered = sparse.csr_array(
        (np.ones(len(design)), (design.item, design.annotator)), shape=(len(design.items), len(habits))
    )
    totals = design.item_sums(vectors) - answered @ habits
    shared = [rows[design.shared[rows]] for rows in design.annotator_rows()]
    scores = np.zeros(len(shared))
    for index, rows in enumerate(shared):
        own, items = dense(vectors[rows]) - habits[index], design.item[rows]
        if len(rows) > 1:
            scores[index] = _crowd_z(own, (totals[items] - own) / np.sqrt(design.per_item[items, None] - 1))
    effects = [z / len(rows) ** 0.5 for z, rows in zip(scores, shared, strict=True) if len(rows) >= 10]
    typical = float(np.median(effects)) if effects else None
    results = []
    for z, rows, score in zip(scores.tolist(), shared, competence.tolist(), strict=True):
        skill = None if np.isnan(score) else score
        expected = None if typical is None else typical * len(rows) ** 0.5
        p = None if abs(z) >= CLEAR_Z else _peer_p(design, vectors, rows)
        verdict: Literal["engaged", "review", "undecided"] = "undecided"
        if p is None or p <= CLEAR_P:
            verdict = "engaged"
        elif (expected or 0) >= EXPECTED_Z and (skill or 0) < COMPETENT:
            verdict = "review"
        results.append(Verdict(verdict, skill, len(rows), z, expected, p))
    return results


def _centred(vectors: Floats) -> Floats:
    shifted = vectors - vectors[0]
    return np.asarray(shifted - shifted.mean(axis=0))


def _crowd_z(own: Floats, crowd: Floats) -> float:
    own, crowd = _centred(own), _centred(crowd)
    variance = ((own.T @ own) * (crowd.T @ crowd)).sum() / (len(own) - 1)
    return float((own * crowd).sum() / variance**0.5) if variance > 1e-18 else 0.0


def _peer_p(design: Design, vectors: Any, rows: Ints) -> float:
    """How often shuffling this annotator's answers matches some peers as well as the real order does."""
    if len(rows) < 5:
        return 1.0
    own = _centred(dense(vectors[rows]))
    others = np.setdiff1d(design.rows_of(design.item[rows]), rows, assume_unique=True)
    _, peer, n_shared = np.unique(design.annotator[others], return_inverse=True, return_counts=True)
    theirs = dense(vectors[others])
    theirs -= (sum_by(peer, theirs, len(n_shared)) / n_shared[:, None])[peer]
    variance = sum_by(peer, ((theirs @ (own.T @ own)) * theirs).sum(axis=1), len(n_shared)) / (len(rows) - 1)
    scale = divide((n_shared >= 5) & (variance > 1e-18), np.sqrt(np.abs(variance)))
    if not scale.any():
        return 1.0
    width = own.shape[1]
    columns = np.searchsorted(design.item[rows], design.item[others])[:, None] * width + np.arange(width)
    cells = np.repeat(peer, width), columns.ravel()
    matches = sparse.csr_array((theirs.ravel(), cells), shape=(len(scale), own.size))

    def statistic(answers: Floats) -> float:
        return float((np.maximum(matches @ answers.ravel() * scale, 0) ** 2).sum())

    random, real = np.random.default_rng(0), statistic(own)
    as_good = sum(statistic(own[random.permutation(len(own))]) >= real - 1e-9 for _ in range(SHUFFLES))
    return (1 + as_good) / (1 + SHUFFLES)
