"""MACE: multi-annotator competence estimation (Hovy, Berg-Kirkpatrick, Vaswani and Hovy, 2013).

An annotator either knows an item's true label or guesses from habits of their own. The fit is variational EM.
Arrays hold all restarts at once, on their last axis, so that two sparse products an iteration serve them all.
Small fits to one design, such as those to the labels of a set, also share these products, along an axis of their own.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from scipy import sparse
from scipy.special import digamma

from .answers import Answers
from .consensus import Consensus, known_classes, normalise, tops, widen
from .cores import map_on_cores
from .labels import Floats, Ints, Labels, Mask, Row, as_labels, divide

T = TypeVar("T")
ClassPrior = Literal["uniform", "learned"]

SKEWED = 0.75
"""The share of the answers above which one label makes the uniform prior mislead."""
HABIT_PRIOR = 10
CONVERGED = 2e-5
BLOCK_CELLS = 250_000
"""Items and annotators are taken in blocks whose arrays stay in the processor's cache."""
WIDEST_SCORES = 80
"""Log weights that lie no further apart give shares that are normal numbers in single precision."""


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


class _Task(NamedTuple):
    """What one fit is given."""

    given: Labels
    labels: Labels  # with only the classes in use
    columns: Ints  # where these are among the given classes
    known: Ints
    class_prior: ClassPrior


class _Weights(NamedTuple):
    know: Floats  # fits, annotators, 1, restarts
    guess: Floats  # fits, annotators, classes, restarts: the weight of guessing, and of guessing that class
    prior: Floats  # fits, 1, classes, restarts


class _Block(NamedTuple):
    votes: Any  # (class, fit, item) by (fit, annotator, class)
    transposed: Any
    ruled_out: Floats | None  # classes, fits, items, 1: minus infinity where a known answer is another class
    most_votes: int  # on one item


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
    settings: dict[str, Any] = {"num_restarts": num_restarts, "num_iters": num_iters, "alpha": alpha, "beta": beta}
    return next(mace_each([(as_labels(data), known)], class_prior=class_prior, seed=seed, **settings))


def mace_each(
    questions: Iterable[tuple[Labels, Mapping[Any, Hashable] | None]],
    *,
    class_prior: ClassPrior | Literal["auto"] = "auto",
    num_restarts: int = 10,
    num_iters: int = 50,
    alpha: float = 0.5,
    beta: float = 0.5,
    seed: int = 0,
) -> Iterator[Mace]:
    """What `mace` gives for each pair of labels and known answers. Neighbours with one `Design` are fitted together."""
    if num_restarts < 1 or num_iters < 1 or alpha <= 0 or beta <= 0:
        raise ValueError("num_restarts and num_iters must be at least 1, and alpha and beta above 0.")
    if class_prior not in ("auto", "uniform", "learned"):
        raise ValueError(f"Unknown class_prior {class_prior!r}. Use auto, uniform or learned.")
    tasks = (_task(labels, known, class_prior) for labels, known in questions)
    for (design, n_classes), alike in groupby(tasks, lambda task: (task.labels.design, len(task.columns))):
        cells = max(max(len(design.items), len(design.annotators)) * n_classes * num_restarts, len(design))
        while batch := list(islice(alike, max(BLOCK_CELLS // cells, 1))):
            yield from _fit(batch, _Model(batch, alpha, beta, num_restarts), num_restarts, num_iters, seed)


def is_skewed(labels: Labels) -> bool:
    return bool(np.bincount(labels.label).max(initial=0) > SKEWED * len(labels.label))


def mean_competence(answers: Answers, **settings: Any) -> Floats:
    """Each annotator's competence, averaged over the fits that the answers allow, or NaN."""
    questions = ((labels, None) for labels in answers.choices().values() if len(labels.design))
    fits = [fit.competence for fit in mace_each(questions, **settings)]
    scores = np.array(fits).reshape(len(fits), len(answers.design.annotators))
    return divide(np.nansum(scores, axis=0), np.isfinite(scores).sum(axis=0), np.nan)


def _task(given: Labels, known: Mapping[Any, Hashable] | None, class_prior: ClassPrior | Literal["auto"]) -> _Task:
    labels, columns = given.in_use((known or {}).values())
    if not len(labels.design):
        raise ValueError("MACE needs at least one label.")
    if class_prior == "auto":
        class_prior = "learned" if is_skewed(labels) else "uniform"
    return _Task(given, labels, columns, known_classes(labels, known), class_prior)


def _fit(tasks: Sequence[_Task], model: "_Model", restarts: int, iterations: int, seed: int) -> Iterator[Mace]:
    weights = model.converge(model.start(np.random.default_rng(seed).random, restarts), iterations)
    likelihoods = model.log_likelihoods(weights)
    best = likelihoods.argmax(axis=1)[:, None, None, None]
    winners = _Weights(*(np.take_along_axis(part, best, axis=-1) for part in weights))
    posteriors = model.keep_ties(model.posteriors(winners))
    for task, know, posterior, likelihood in zip(tasks, winners.know, posteriors, likelihoods.max(axis=1), strict=True):
        design = task.labels.design
        tested = design.annotator_sums(design.shared | (task.known >= 0)[design.item]) > 0
        competence = np.where(tested & (len(task.columns) > 1), know.ravel(), np.nan)
        posterior = widen(posterior, task.columns, len(task.given.classes))
        yield Mace(task.given, posterior, competence, float(likelihood), task.class_prior)


class _Model:
    """Independent fits that have one design and equally many classes."""

    def __init__(self, tasks: Sequence[_Task], alpha: float, beta: float, restarts: int):
        design = tasks[0].labels.design
        self.alpha, self.beta = alpha, beta
        self.learns_prior: Mask = np.array([task.class_prior == "learned" for task in tasks])
        self.n_fits, self.n_annotators, self.n_classes = len(tasks), len(design.annotators), len(tasks[0].columns)
        self.answered, self.n_answers = design.per_item > 0, len(design)
        label = np.array([task.labels.label for task in tasks])
        known = np.array([task.known[self.answered] for task in tasks])
        item = (np.cumsum(self.answered) - 1)[design.item]
        # A block must also outweigh the annotators' table, which is added up once for each.
        step = max(BLOCK_CELLS // (self.n_classes * restarts), 4 * self.n_annotators)
        crowd = max(BLOCK_CELLS // (4 * self.n_fits * self.n_classes * restarts), 1)
        self.crowds = [slice(start, start + crowd) for start in range(0, self.n_annotators, crowd)]
        self.blocks = []
        for start in range(0, known.shape[1], step):
            rows = slice(*np.searchsorted(item, [start, start + step]))
            votes = item[rows] - start, design.annotator[rows], label[:, rows]
            self.blocks.append(self._block(*votes, known[:, start : start + step]))
        given = np.sum([np.diff(block.votes.indptr) for block in self.blocks], axis=0, dtype=float)
        self.given = given.reshape(self.n_fits, self.n_annotators, self.n_classes, 1)

    def _block(self, item: Ints, annotator: Ints, label: Ints, known: Ints) -> _Block:
        fit = np.arange(self.n_fits)[:, None]
        rows = (label * self.n_fits + fit) * known.shape[1] + item
        columns = (fit * self.n_annotators + annotator) * self.n_classes + label
        shape = self.n_classes * known.size, self.n_fits * self.n_annotators * self.n_classes
        votes = sparse.csc_array((np.ones(label.size, np.float32), (rows.ravel(), columns.ravel())), shape=shape)
        ruled_out = None
        if (known >= 0).any():
            possible = (known < 0) | (known == np.arange(self.n_classes)[:, None, None])
            ruled_out = np.where(possible, 0, -np.inf).astype(np.float32)[..., None]
        return _Block(votes, votes.T, ruled_out, int(np.bincount(item).max()))

    def start(self, noise: Any, restarts: int) -> _Weights:
        """The same for each fit, so that none depends on which others are beside it."""
        mode = 1 + 0.5 * noise((self.n_annotators, 2, restarts))
        habit = 1 + 0.5 * noise((self.n_annotators, self.n_classes, restarts))
        mode /= mode.sum(axis=1, keepdims=True)
        habit /= habit.sum(axis=1, keepdims=True)
        parts = mode[:, :1], mode[:, 1:] * habit, np.full((1, self.n_classes, restarts), 1 / self.n_classes)
        return _Weights(*(np.repeat(part[None], self.n_fits, axis=0) for part in parts))

    def converge(self, weights: _Weights, iterations: int) -> _Weights:
        """A fit that has converged keeps its weights while the others go on."""
        done = np.zeros(self.n_fits, bool)
        for _ in range(iterations):
            previous, weights = weights, self.step(weights, np.float32)
            for new, old in zip(weights, previous, strict=True):
                new[done] = old[done]
            done = np.abs(weights.know - previous.know).max(axis=(1, 2, 3)) < CONVERGED
            if done.all():
                break
        return weights

    def _each_block(self, weights: _Weights, precision: type, use: Callable[[_Block, Floats, float], T]) -> list[T]:
        """`use` gets log posteriors, less the part that is the same for every class: all the labels being guesses.

        They are classes by fits by items by restarts, and come with a bound on how far apart the finite ones lie.
        """
        restarts = weights.know.shape[-1]
        evidence: Floats = np.log1p(weights.know / weights.guess).reshape(-1, restarts).astype(precision)
        prior: Floats = np.log(weights.prior * self.n_classes).transpose(2, 0, 1, 3).astype(precision)
        strongest, prior_spread = float(evidence.max()), float(np.ptp(prior))

        def of_block(block: _Block) -> T:
            scores = (block.votes @ evidence).reshape(self.n_classes, self.n_fits, -1, restarts)
            if prior_spread:
                # Repeated, since NumPy is slow to broadcast along rows of a few cells.
                scores += prior.repeat(scores.shape[2], axis=2)
            if block.ruled_out is not None:
                scores += block.ruled_out
            return use(block, scores, block.most_votes * strongest + prior_spread)

        return map_on_cores(of_block, self.blocks, self.n_answers)

    def _counts(self, block: _Block, shares: Floats, spread: float) -> tuple[Floats, Floats | float]:
        """How often each annotator's label is expected to be right, and each class to be an item's."""
        if spread < WIDEST_SCORES:  # half of the work of `normalise` is to guard against overflow
            np.exp(shares, out=shares)
            shares /= shares.sum(axis=0)
        else:
            normalise(shares)
        right = block.transposed @ shares.reshape(-1, shares.shape[-1])
        if not self.learns_prior.any():
            return right, 0.0
        return right, (np.ones(shares.shape[2], shares.dtype) @ shares).swapaxes(0, 1)

    def step(self, weights: _Weights, precision: type) -> _Weights:
        right, classes = np.zeros_like(weights.guess), np.ones_like(weights.prior)
        for own_right, own_classes in self._each_block(weights, precision, self._counts):
            right += own_right.reshape(right.shape)
            classes[:, 0] += own_classes
        classes[~self.learns_prior] = 1
        parts = map_on_cores(lambda people: self._learn(weights, right, people), self.crowds, self.n_answers)
        know, guess = (np.concatenate(part, axis=1) for part in zip(*parts, strict=True))
        return _Weights(know, guess, classes / classes.sum(axis=2, keepdims=True))

    def _learn(self, weights: _Weights, right: Floats, people: slice) -> tuple[Floats, Floats]:
        """Some annotators' new weights of knowing and of guessing."""
        given, knowing = self.given[:, people], weights.know[:, people]
        # A right label may still have been a lucky guess.
        knew = right[:, people] * knowing / (knowing + weights.guess[:, people])
        guessed = np.maximum(given - knew, 0)
        all_guessed = guessed.sum(axis=2, keepdims=True)
        total = digamma(given.sum(axis=2, keepdims=True) + self.alpha + self.beta)
        know = digamma(knew.sum(axis=2, keepdims=True) + self.beta) - total
        guess = digamma(all_guessed + self.alpha) - total
        habit = digamma(guessed + HABIT_PRIOR) - digamma(all_guessed + HABIT_PRIOR * self.n_classes)
        return np.exp(know), np.exp(np.maximum(guess + habit, -200))

    def log_likelihoods(self, weights: _Weights) -> Floats:
        """Fits by restarts."""
        total = (self.given * np.log(weights.guess)).sum(axis=(1, 2)) - self.answered.sum() * np.log(self.n_classes)
        parts = self._each_block(weights, np.float64, lambda _, scores, __: normalise(scores).sum(axis=1))
        return np.asarray(sum(parts, total))

    def posteriors(self, weights: _Weights) -> Floats:
        """Fits by items by classes, from the first restart."""
        shares = np.concatenate(self._each_block(weights, np.float64, lambda _, scores, __: scores[..., 0]), axis=2)
        normalise(shares)
        posteriors = np.full((self.n_classes, self.n_fits, len(self.answered)), 1 / self.n_classes)
        posteriors[..., self.answered] = shares
        return posteriors.transpose(1, 2, 0)

    def keep_ties(self, posteriors: Floats) -> Floats:
        """Even out the labels that nothing in the data tells apart.

        A random start can favour one of two annotators who mirror each other. An even start cannot, so whatever
        still ties after some steps from it was separated by chance alone.
        """
        weights = self.start(np.zeros, 1)
        for _ in range(4):
            weights = self.step(weights, np.float64)
        tied = np.array([tops(posterior) for posterior in self.posteriors(weights)])
        level = (posteriors * tied).sum(axis=2, keepdims=True) / tied.sum(axis=2, keepdims=True)
        return np.where(tied, level, posteriors)
