"""Careless, or of another mind? Ask whether guessing explains someone's answers better than any view does."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logsumexp

from .answers import LABELLED, Answers, Level, as_answers
from .competence import mean_competence
from .conduct import UNLIKELY, Conduct, hasty, one_answer, others_alike, run_chance, unsteady
from .cores import map_on_cores
from .guessing import fewer_classes, reading_evidence
from .labels import Design, Floats, Ints, Labels, Mask, Row, as_labels, dense, divide, sum_by
from .pairing import RowIndex

SHUFFLES = 199
SHUFFLED_CELLS = 400_000
WIDEST = 40
LONG_RECORD = 2_000
"""The shared answers that annotators must have on average, for their crowd tests to be run on several cores."""
PEER_ITEMS = 5
"""The fewest shared items on which two people's answers are compared."""
CLEAR_Z = 1.96
CLEAR_P = 0.025
SURE_Z = 2.4
SURE_CONTRARY_Z = -3
SURE_P = 0.01
"""A relation this clear is not put down to luck, however well guessing explains the answers."""
COMMON_GROUND = 5
"""The z that a typical annotator would reach on all the shared answers, before a lack of relation means anything."""
NEEDED = (4.3, 5.5), (3.75, 0.75)
"""The evidence of guessing that `review` takes, by expected z: where that is low, a dissenter is often unlucky."""
STRENGTHS = np.linspace(0.4, 1.1, 8)
"""How closely a reader may follow the crowd, as a share of how closely a typical annotator does."""
UNLIKE_THE_MODEL = {"nominal": 0.003, "ordinal": 0.03}
"""The share of readers who follow the crowd in a way that the model of labels lacks, as by always answering higher."""
SIGN_WEIGHT = 1.25
"""What each sign in someone's conduct adds to the evidence, once their answers point to guessing."""
SURE_RUN = 1e-7

Sign = Literal["unrelated", "one_answer", "run", "fast", "unsteady"]


@dataclass(frozen=True, slots=True)
class Verdict:
    verdict: Literal["engaged", "review", "undecided"]
    competence: float | None
    n_shared: int
    crowd_z: float
    """How closely the answers follow everyone else's together. It is negative when they run against them."""
    expected_z: float | None
    peer_p: float | None
    """How often shuffled answers match some peers as well. Computed only when the crowd test leaves a doubt.

    Where `Guessing` was told to be brief, it is also None once it is known to be above `CLEAR_P`."""
    guessing: float | None
    """The natural logarithm of how much likelier the answers are from a guesser than from someone who reads.

    None only where `Guessing` was told to be brief."""
    signs: tuple[Sign, ...]
    """What speaks against them. Someone who is not under `review` can have signs too."""


def annotator_verdicts(
    data: Labels | Iterable[Row], level: Level = "nominal", *, order: Sequence[Hashable] | None = None
) -> dict[Any, Verdict]:
    """Each annotator's verdict with its evidence. It takes about 50 shared items to tell a guesser reliably.

    On an ordinal scale a near miss counts as related. Text labels need `order` for that.
    """
    if level == "ordinal":
        data = as_labels(data, order)
        level = "ordinal" if data.ordered else "nominal"
    answers = as_answers(data, level)
    return dict(zip(answers.design.annotators, verdicts(answers, mean_competence(answers)), strict=True))


@dataclass
class Guessing:
    """Weighs guessing against reading. Labels that are read both as codes and as a scale share one fit."""

    brief: bool = False
    """Weigh nothing where everyone surely follows the crowd, since no verdict can then depend on it.

    The test against peers likewise stops once more shuffles cannot change the verdict."""
    _fitted: tuple[Design, Ints, Floats] | None = None

    def evidence(self, answers: Answers, scores: Floats, expected: Floats, variety: Floats) -> Floats:
        """The crowd test gives a Bayes factor for any kind of answer. Labels also have a model with minorities."""
        if self.brief and (scores >= SURE_Z).all():
            return np.full(len(scores), np.nan)
        means = STRENGTHS[:, None] * np.maximum(expected, 0) * np.minimum(variety, 1)
        reading = logsumexp(scores * means - means**2 / 2, axis=0) - np.log(len(STRENGTHS))
        if answers.kind in LABELLED:
            unlike = UNLIKE_THE_MODEL[answers.kind if len(answers.classes) > 2 else "nominal"]
            modelled = self._modelled(answers.design, answers.code)
            reading = np.logaddexp(modelled + np.log(1 - unlike), reading + np.log(unlike))
        return np.asarray(-reading)

    def _modelled(self, design: Design, code: Ints) -> Floats:
        if not (self._fitted and self._fitted[0] is design and np.array_equal(self._fitted[1], code)):
            self._fitted = design, code, reading_evidence(design.select(design.shared), code[design.shared])
        return self._fitted[2]


def verdicts(
    answers: Answers, competence: Floats, conduct: Conduct | None = None, weigher: Guessing | None = None
) -> list[Verdict]:
    """One for each annotator. NaN competence means that there is none."""
    design, positions = answers.design, _positions(answers)
    shared = [rows[design.shared[rows]] for rows in design.annotator_rows()]
    scores, expected, variety = _crowd_tests(design, positions, shared)
    weigher = weigher or Guessing()
    guessing = weigher.evidence(answers, scores, np.nan_to_num(expected), variety)
    is_related = (scores >= SURE_Z) | (scores <= SURE_CONTRARY_Z)
    habits = _habits(answers, (guessing < 1) | is_related, conduct)
    has_ground = np.nansum(np.maximum(expected, 0) ** 2) >= COMMON_GROUND**2
    support = SIGN_WEIGHT * np.sum(list(habits.signs.values()), axis=0) * (guessing > 0)
    suspects = has_ground & (guessing + support >= np.interp(expected, *NEEDED)) & ~is_related
    doubtful = np.flatnonzero(suspects | (np.abs(scores) < CLEAR_Z)).tolist()
    test = partial(_peer_p, RowIndex(design), positions.of, up_to=CLEAR_P if weigher.brief else 1.0)
    tested = [shared[who] for who in doubtful]
    shuffled = SHUFFLES * max(map(len, tested), default=0)
    peer_p = dict(zip(doubtful, map_on_cores(test, tested, shuffled), strict=True))
    results = []
    for who, rows in enumerate(shared):
        z, evidence, typical = float(scores[who]), float(guessing[who]), float(expected[who])
        signs, p = [sign for sign, shown in habits.signs.items() if shown[who]], peer_p.get(who)
        verdict: Literal["engaged", "review", "undecided"] = "undecided"
        if suspects[who] and (p or 1) > SURE_P:
            verdict, signs = "review", ["unrelated", *signs]
        elif habits.decisive[who]:
            verdict = "review"
        elif abs(z) >= CLEAR_Z or (p or 1) <= CLEAR_P or evidence <= -3:
            verdict = "engaged"
        skill, usual, weighed = (None if np.isnan(one) else float(one) for one in (competence[who], typical, evidence))
        results.append(Verdict(verdict, skill, len(rows), z, usual, p, weighed, tuple(signs)))
    return results


class _Positions(NamedTuple):
    """The answers as vectors."""

    of: Callable[[Ints], Floats]
    """Some rows, stored by column, as NumPy is slow along rows of a few cells."""
    sums: Callable[[Ints, int], Floats]
    """From each row's group and the number of groups, the sum of each group."""


def _positions(answers: Answers) -> _Positions:
    """The tests cost the square of the width, so very many labels share columns: neighbours, if they are ordered."""
    if answers.kind not in LABELLED:
        vectors = answers.positions()
        return _Positions(
            lambda rows: np.asfortranarray(dense(vectors[rows])), lambda group, size: sum_by(group, vectors, size)
        )
    code, width = answers.code, min(len(answers.classes), WIDEST)
    if len(answers.classes) > WIDEST:
        code = code * WIDEST // len(answers.classes) if answers.kind == "ordinal" else fewer_classes(code, WIDEST)
    # As in `Answers.positions`, but with a row for each label in place of one for each answer.
    by_label = np.tri(width) if answers.kind == "ordinal" else np.eye(width)
    return _Positions(
        lambda rows: by_label.T.take(code[rows], axis=1).T,
        lambda group, size: np.bincount(group * width + code, minlength=size * width).reshape(size, width) @ by_label,
    )


def _crowd_tests(design: Design, positions: _Positions, shared: Sequence[Ints]) -> tuple[Floats, Floats, Floats]:
    """Each annotator's z, a typical annotator's on as many items or NaN, and how much the others vary on theirs."""
    habits = divide(positions.sums(design.annotator, len(design.annotators)), design.per_annotator[:, None])
    totals = positions.sums(design.item, len(design.items))
    totals -= design.answered @ habits

    def test(who: int) -> tuple[float, float]:
        if len(rows := shared[who]) < 2:
            return 0.0, 0.0
        own, items = positions.of(rows) - habits[who], design.item[rows]
        crowd = np.subtract(totals.take(items, axis=0).T, own.T, order="C").T
        crowd /= np.sqrt(design.per_item[items, None] - 1)
        own, crowd = _centred(own), _centred(crowd)
        return _crowd_z(own, crowd), np.einsum("ij,ij", crowd, crowd) / len(rows)

    counts = np.array([len(rows) for rows in shared])
    # Threads help where each annotator's arrays are long, and only hinder where there are many short ones.
    n_answers = len(design) if counts.sum() >= LONG_RECORD * len(counts) else 0
    scores, variety = np.reshape(map_on_cores(test, range(len(shared)), n_answers), (-1, 2)).T
    if not (enough := counts >= 10).any():
        return scores, np.full(len(shared), np.nan), variety
    typical = np.median(scores[enough] / np.sqrt(counts[enough]))
    return scores, typical * np.sqrt(counts), divide(variety, np.median(variety[enough]))


class _Habits(NamedTuple):
    signs: dict[Sign, Mask]
    decisive: Mask
    """Who needs a look on these signs alone. Speed and repeats never suffice."""


def _habits(answers: Answers, trusted: Mask, conduct: Conduct | None) -> _Habits:
    design, code = answers.design, answers.code
    constant = one_answer(design, code, trusted)
    if conduct is None:
        return _Habits({"one_answer": constant}, constant)
    alike = others_alike(design, code, trusted[design.annotator].astype(float))
    runs = np.array([run_chance(code[rows], alike[rows], conduct.place[rows]) for rows in design.annotator_rows()])
    signs: dict[Sign, Mask] = {
        "one_answer": constant,
        "run": (runs < UNLIKELY) & ~constant,
        "fast": hasty(conduct.seconds),
        "unsteady": unsteady(conduct.repeated, conduct.unchanged),
    }
    return _Habits(signs, constant | (runs < SURE_RUN))


def _centred(vectors: Floats) -> Floats:
    shifted = vectors - vectors[0]
    shifted -= shifted.mean(axis=0)
    return np.asarray(shifted)


def _crowd_z(own: Floats, crowd: Floats) -> float:
    """Both are centred."""
    # The two are equal. One costs the square of the answers, and the other that of the labels.
    products = (own @ crowd.T) ** 2 if len(own) < own.shape[1] else (own.T @ own) * (crowd.T @ crowd)
    variance = products.sum() / (len(own) - 1)
    return float(np.einsum("ij,ij", own, crowd) / variance**0.5) if variance > 1e-18 else 0.0


def _peer_p(index: RowIndex, vectors_of: Callable[[Ints], Floats], rows: Ints, up_to: float) -> float | None:
    """How often shuffling this annotator's answers matches some peers as well as the real order does.

    None as soon as that is known to be above `up_to`.
    """
    if not len(others := index.peers_rows(rows, PEER_ITEMS)):
        return 1.0
    design, own = index.design, _centred(vectors_of(rows))
    _, peer, n_shared = np.unique(design.annotator[others], return_inverse=True, return_counts=True)
    theirs = vectors_of(others)
    theirs -= (sum_by(peer, theirs, len(n_shared)) / n_shared[:, None])[peer]
    variance = sum_by(peer, (np.linalg.multi_dot([theirs, own.T, own]) * theirs).sum(axis=1), len(n_shared)) / (
        len(rows) - 1
    )
    scale = divide(variance > 1e-18, np.sqrt(np.abs(variance)))
    if not scale.any():
        return 1.0
    axes = _axes(own)
    by_axis, width = axes.T @ own.T, axes.shape[1]
    columns = np.searchsorted(design.item[rows], design.item[others])[:, None] + len(own) * np.arange(width)
    cells = np.repeat(peer, width), columns.ravel()
    matches = sparse.csc_array(((theirs @ axes).ravel(), cells), shape=(len(scale), by_axis.size))
    random, batch = np.random.default_rng(0), max(1, SHUFFLED_CELLS // max(by_axis.size, len(scale)))

    def statistics(orders: Ints) -> Floats:
        scores = matches @ by_axis.take(orders.T, axis=1).reshape(-1, len(orders)) * scale[:, None]
        return np.asarray((np.maximum(scores, 0) ** 2).sum(axis=0))

    places = np.arange(len(own))
    real, as_good = statistics(places[None])[0], 0
    for done in range(0, SHUFFLES, batch):
        orders = np.tile(places, (min(batch, SHUFFLES - done), 1))
        as_good += int((statistics(random.permuted(orders, axis=1, out=orders)) >= real - 1e-9).sum())
        if (1 + as_good) / (1 + SHUFFLES) > up_to:
            return None
    return (1 + as_good) / (1 + SHUFFLES)


def _axes(vectors: Floats) -> Floats:
    """Orthonormal columns that span the rows. Centred shares add up to nothing, so they need one fewer than labels."""
    if len(vectors) <= vectors.shape[1]:
        return np.asarray(np.linalg.qr(vectors.T)[0])
    spread, axes = np.linalg.eigh(vectors.T @ vectors)
    return np.asarray(axes[:, spread > 1e-14 * spread.max()])
