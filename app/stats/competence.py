"""MACE: multi-annotator competence estimation (Hovy, Berg-Kirkpatrick, Vaswani and Hovy, 2013).

An annotator either knows an item's true label or guesses from habits of their own. The fit is variational EM.
Arrays hold all restarts at once, on their last axis, so that two sparse products an iteration serve them all.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from scipy import sparse
from scipy.special import digamma

from .answers import Answers
from .consensus import Consensus, known_classes, normalise, tops, widen
from .cores import map_on_cores
from .labels import Floats, Ints, Labels, Row, as_labels, divide

T = TypeVar("T")
ClassPrior = Literal["uniform", "learned"]

SKEWED = 0.75
"""The share of the answers above which one label makes the uniform prior mislead."""
HABIT_PRIOR = 10
CONVERGED = 2e-5
BLOCK_CELLS = 250_000
"""Items and annotators are taken in blocks whose arrays stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Mace(Consensus):
    competence: Floats
    """For each annotator, the weight of knowing against guessing. NaN where nothing bears on it."""
    log_likelihood: float
    class_prior: ClassPrior
    """The one that was used."""

    def competences(self) -> dict[Any, float | None]:
        """None for someone who shares no item and gave no known answer, and for all if only one label was given."""
        scores = zip(self.data.design.annotators, self.competence.tolist(), strict=True)
        return {name: None if np.isnan(score) else score for name, score in scores}


class _Weights(NamedTuple):
    know: Floats  # annotators, 1, restarts
    guess: Floats  # annotators, classes, restarts: the weight of guessing, and of guessing that class
    prior: Floats  # classes, 1, restarts


class _Block(NamedTuple):
    votes: Any  # (class, item) by (annotator, class)
    transposed: Any
    ruled_out: Floats | None  # classes, items, 1: minus infinity where a known answer is another class


def mace(
    data: Labels | Iterable[Row],
    *,
    known: Mapping[Any, Hashable] | None = None,
    class_prior: ClassPrior | Literal["auto"] = "auto",
    num_restarts: int = 10,
    num_iters: int = 50,
    alpha: float = 0.5,
    beta: float = 0.5,
    seed: int = 0,
) -> Mace:
    """Fit MACE. `known` maps items to their right labels.

    `alpha` and `beta` are the prior counts of guessing and of knowing. Where one label is far the commonest, the
    uniform prior of the published model takes giving it for guessing. So `auto` learns the prior when one label holds
    over 75% of the answers.
    """
    given = as_labels(data)
    labels, columns = given.in_use((known or {}).values())
    if not len(labels.design):
        raise ValueError("MACE needs at least one label.")
    if num_restarts < 1 or num_iters < 1 or alpha <= 0 or beta <= 0:
        raise ValueError("num_restarts and num_iters must be at least 1, and alpha and beta above 0.")
    if class_prior not in ("auto", "uniform", "learned"):
        raise ValueError(f"Unknown class_prior {class_prior!r}. Use auto, uniform or learned.")
    if class_prior == "auto":
        class_prior = "learned" if is_skewed(labels) else "uniform"
    truth = known_classes(labels, known)
    model = _Model(labels, truth, class_prior == "learned", alpha, beta, num_restarts)
    weights = model.start(np.random.default_rng(seed).random, num_restarts)
    for _ in range(num_iters):
        previous, weights = weights, model.step(weights, np.float32)
        if np.abs(weights.know - previous.know).max() < CONVERGED:
            break
    likelihoods = model.log_likelihoods(weights)
    best = int(likelihoods.argmax())
    winner = _Weights(*(part[..., [best]] for part in weights))
    posterior = model.keep_ties(model.posterior(winner))
    design = labels.design
    tested = design.annotator_sums(design.shared | (truth[design.item] >= 0)) > 0
    competence = np.where(tested & (len(columns) > 1), winner.know.ravel(), np.nan)
    posterior = widen(posterior, columns, len(given.classes))
    return Mace(given, posterior, competence, float(likelihoods[best]), class_prior)


def is_skewed(labels: Labels) -> bool:
    return bool(np.bincount(labels.label).max(initial=0) > SKEWED * len(labels.label))


def mean_competence(answers: Answers, **settings: Any) -> Floats:
    """Each annotator's competence, averaged over the fits that the answers allow, or NaN."""
    fits = [mace(labels, **settings).competence for labels in answers.choices().values() if len(labels.design)]
    scores = np.array(fits).reshape(len(fits), len(answers.design.annotators))
    return divide(np.nansum(scores, axis=0), np.isfinite(scores).sum(axis=0), np.nan)


class _Model:
    def __init__(self, labels: Labels, known: Ints, learn_prior: bool, alpha: float, beta: float, restarts: int):
        design = labels.design
        self.learn_prior, self.alpha, self.beta = learn_prior, alpha, beta
        self.n_classes, self.n_annotators = len(labels.classes), len(design.annotators)
        self.given = design.annotator_sums(labels.one_hot)[:, :, None]
        self.answered, self.n_answers = design.per_item > 0, len(design)
        # A block must also outweigh the annotators' table, which is added up once for each.
        step = max(BLOCK_CELLS // (self.n_classes * restarts), 4 * self.n_annotators)
        item = (np.cumsum(self.answered) - 1)[design.item]
        known = known[self.answered]
        crowd = max(BLOCK_CELLS // (4 * self.n_classes * restarts), 1)
        self.crowds = [slice(start, start + crowd) for start in range(0, self.n_annotators, crowd)]
        self.blocks = []
        for start in range(0, len(known), step):
            rows = slice(*np.searchsorted(item, [start, start + step]))
            votes = item[rows] - start, design.annotator[rows], labels.label[rows]
            self.blocks.append(self._block(*votes, known[start : start + step]))

    def _block(self, item: Ints, annotator: Ints, label: Ints, known: Ints) -> _Block:
        cells = label * len(known) + item, annotator * self.n_classes + label
        shape = self.n_classes * len(known), self.n_annotators * self.n_classes
        votes = sparse.csc_array((np.ones(len(item), np.float32), cells), shape=shape)
        if (known < 0).all():
            return _Block(votes, votes.T, None)
        possible = (known < 0) | (known == np.arange(self.n_classes)[:, None])
        return _Block(votes, votes.T, np.where(possible, 0, -np.inf)[:, :, None])

    def start(self, noise: Any, restarts: int) -> _Weights:
        mode = 1 + 0.5 * noise((self.n_annotators, 2, restarts))
        habit = 1 + 0.5 * noise((self.n_annotators, self.n_classes, restarts))
        mode /= mode.sum(axis=1, keepdims=True)
        habit /= habit.sum(axis=1, keepdims=True)
        return _Weights(mode[:, :1], mode[:, 1:] * habit, np.full((self.n_classes, 1, restarts), 1 / self.n_classes))

    def _each_block(self, weights: _Weights, precision: type, use: Callable[[_Block, Floats], T]) -> list[T]:
        """`use` gets log posteriors, less the part that is the same for every class: all the labels being guesses."""
        restarts = weights.know.shape[-1]
        evidence: Floats = np.log1p(weights.know / weights.guess).reshape(-1, restarts).astype(precision)

        def of_block(block: _Block) -> T:
            scores = (block.votes @ evidence).reshape(self.n_classes, -1, restarts)
            if self.learn_prior:
                scores += np.log(weights.prior * self.n_classes).astype(precision)
            if block.ruled_out is not None:
                scores += block.ruled_out
            return use(block, scores)

        return map_on_cores(of_block, self.blocks, self.n_answers)

    def _counts(self, block: _Block, shares: Floats) -> tuple[Floats, Floats | float]:
        """How often each annotator's label is expected to be right, and each class to be an item's."""
        normalise(shares)
        right = block.transposed @ shares.reshape(-1, shares.shape[-1])
        return right, np.einsum("kir->kr", shares) if self.learn_prior else 0.0

    def step(self, weights: _Weights, precision: type) -> _Weights:
        right, classes = np.zeros_like(weights.guess), np.ones_like(weights.prior)
        for own_right, own_classes in self._each_block(weights, precision, self._counts):
            right += own_right.reshape(right.shape)
            classes[:, 0] += own_classes
        parts = map_on_cores(lambda people: self._learn(weights, right, people), self.crowds, self.n_answers)
        know, guess = map(np.concatenate, zip(*parts, strict=True))
        return _Weights(know, guess, classes / classes.sum(axis=0))

    def _learn(self, weights: _Weights, right: Floats, people: slice) -> tuple[Floats, Floats]:
        """Some annotators' new weights of knowing and of guessing."""
        given, knowing = self.given[people], weights.know[people]
        # A right label may still have been a lucky guess.
        knew = right[people] * knowing / (knowing + weights.guess[people])
        guessed = np.maximum(given - knew, 0)
        all_guessed = guessed.sum(axis=1, keepdims=True)
        total = digamma(given.sum(axis=1, keepdims=True) + self.alpha + self.beta)
        know = digamma(knew.sum(axis=1, keepdims=True) + self.beta) - total
        guess = digamma(all_guessed + self.alpha) - total
        habit = digamma(guessed + HABIT_PRIOR) - digamma(all_guessed + HABIT_PRIOR * self.n_classes)
        return np.exp(know), np.exp(np.maximum(guess + habit, -200))

    def log_likelihoods(self, weights: _Weights) -> Floats:
        total = (self.given * np.log(weights.guess)).sum(axis=(0, 1)) - self.answered.sum() * np.log(self.n_classes)
        parts = self._each_block(weights, np.float64, lambda _, scores: normalise(scores).sum(axis=0))
        return np.asarray(sum(parts, total))

    def posterior(self, weights: _Weights) -> Floats:
        shares = np.concatenate(self._each_block(weights, np.float64, lambda _, scores: scores[:, :, 0]), axis=1)
        normalise(shares)
        posterior = np.full((len(self.answered), self.n_classes), 1 / self.n_classes)
        posterior[self.answered] = shares.T
        return posterior

    def keep_ties(self, posterior: Floats) -> Floats:
        """Even out the labels that nothing in the data tells apart.

        A random start can favour one of two annotators who mirror each other. An even start cannot, so whatever
        still ties after some steps from it was separated by chance alone.
        """
        weights = self.start(np.zeros, 1)
        for _ in range(4):
            weights = self.step(weights, np.float64)
        tied = tops(self.posterior(weights))
        level = (posterior * tied).sum(axis=1, keepdims=True) / tied.sum(axis=1, keepdims=True)
        return np.where(tied, level, posterior)
