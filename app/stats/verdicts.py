"""Careless, or of another mind? Ask whether someone's answers are unrelated to everyone else's."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy import sparse

from .labels import Design, Floats, Ints, dense, divide

SHUFFLES = 199


@dataclass(frozen=True, slots=True)
class Verdict:
    verdict: Literal["engaged", "review", "undecided"]
    n_shared: int
    crowd_z: float
    expected_z: float | None
    peer_p: float | None


def verdicts(design: Design, vectors: Any, competence: Floats) -> list[Verdict]:
    """One for each annotator. `vectors` has a row per answer; NaN competence means that there is none."""
    habits = divide(design.annotator_sums(vectors), design.per_annotator[:, None])
    totals = design.item_sums(vectors) - design.item_sums(habits[design.annotator])
    shared = [rows[design.shared[rows]] for rows in design.annotator_rows()]
    scores = np.zeros(len(shared))
    for index, rows in enumerate(shared):
        own, items = dense(vectors[rows]) - habits[index], design.item[rows]
        if len(rows) > 1:
            scores[index] = _crowd_z(own, (totals[items] - own) / np.sqrt(design.per_item[items, None] - 1))
    effects = [z / len(rows) ** 0.5 for z, rows in zip(scores, shared, strict=True) if len(rows) >= 10]
    results = []
    for z, rows, skill in zip(scores.tolist(), shared, competence, strict=True):
        expected = float(np.median(effects)) * len(rows) ** 0.5 if effects else None
        p = None if abs(z) >= 1.96 else _peer_p(design, vectors, rows)
        verdict: Literal["engaged", "review", "undecided"] = "undecided"
        if p is None or p <= 0.025:
            verdict = "engaged"
        elif expected is not None and expected >= 4 and not skill >= 0.5:
            verdict = "review"
        results.append(Verdict(verdict, len(rows), z, expected, p))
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
    on_same_items = np.isin(design.item, design.item[rows]) & (design.annotator != design.annotator[rows[0]])
    peers = design.select(on_same_items)
    theirs = dense(vectors[np.flatnonzero(on_same_items)])
    theirs -= divide(peers.annotator_sums(theirs), peers.per_annotator[:, None])[peers.annotator]
    variance = peers.annotator_sums(((theirs @ (own.T @ own)) * theirs).sum(axis=1)) / (len(rows) - 1)
    scale = divide((peers.per_annotator >= 5) & (variance > 1e-18), np.sqrt(np.abs(variance)))
    width = own.shape[1]
    columns = np.searchsorted(design.item[rows], peers.item)[:, None] * width + np.arange(width)
    cells = np.repeat(peers.annotator, width), columns.ravel()
    matches = sparse.csr_array((theirs.ravel(), cells), shape=(len(scale), own.size))

    def statistic(answers: Floats) -> float:
        return float((np.maximum(matches @ answers.ravel() * scale, 0) ** 2).sum())

    random, real = np.random.default_rng(0), statistic(own)
    as_good = sum(statistic(own[random.permutation(len(own))]) >= real - 1e-9 for _ in range(SHUFFLES))
    return (1 + as_good) / (1 + SHUFFLES)
