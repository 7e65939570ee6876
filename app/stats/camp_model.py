"""A model of a crowd with one camp or two, fitted by passing messages between items and annotators.

Each annotator is in a camp or is a guesser. An item has a label for each camp, is so hard that it has none, or is
ambiguous: it has shares of its own, from which both camps draw. Without such items, only camps could explain an item
that splits people. A member gives their camp's label with the chance of their competence, and otherwise draws from
shares that all members have in common. A guesser draws from shares of their own. Each message leaves out the answer
that it is about (belief propagation), so nobody is placed by agreeing with themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise

import numpy as np

from . import ambiguous_items
from .cores import map_on_cores
from .estimates import TINY
from .guessing import best_of_two
from .labels import Floats, Ints, Labels

COMPETENCES = np.array([0.3, 0.5, 0.7, 0.85, 0.97])
"""A lower step would absorb the guessers."""
MOST_CANDIDATES = 6
"""With more labels than this, an item's candidates are its commonest answers, and one more for all the other labels."""
STARTING_SHARES = (0.2, 0.4, 0.2)
"""Of the second camp, for each random start."""
FEW_AMBIGUOUS, MANY_AMBIGUOUS = 0.01, 0.7
"""Starting shares of the items. A fit hardly gets from one to the other, and camps seldom form from the second."""
TRIAL_ROUNDS, FINAL_ROUNDS = 18, 40
OWN_SHARES_PRIOR = 5
"""Pseudo-counts for each label."""
LEAST_APART = 0.4
"""In the plain model, the camps choose their labels independently on at least this share of the items."""
BLOCK_ROWS = 8_000
"""People are taken in blocks whose arrays stay in the processor's cache."""
_MODES = np.array([COMPETENCES, 1 - COMPETENCES])


@dataclass(frozen=True)
class Fit:
    log_likelihood: float
    """Bethe's approximation, with everyone's camp and competence summed out."""
    membership: Floats
    """A row for each annotator: their chances of being in the first camp, in the second, and a guesser."""
    differing: Floats
    """For each item, the chance that the camps have different labels."""
    states: Floats
    """A column for each annotator: their chances of each competence in each camp, and last of guessing."""
    hard: float
    """The share of items on which everyone guesses."""
    ambiguous: float
    """The share of the other items that have shares of their own."""


@dataclass(frozen=True)
class Fits:
    one: Fit
    plain: Fit
    """Two camps that differ on a good many items, and use the labels equally often. It has little room to fit noise."""
    free: Fit
    """Two camps that differ on any share of the items, each with its own shares of the labels."""
    freedom: int
    """How many more parameters `free` has than `one`."""

    @property
    def two(self) -> Fit:
        """By Akaike's criterion."""
        return self.free if self.free.log_likelihood - self.plain.log_likelihood > self.freedom - 2 else self.plain


def fit_camps(labels: Labels, seed: int = 0) -> Fits:
    layout = _Layout(labels)
    one, plain = _one_and_plain(layout, np.random.default_rng(seed))
    second, leanings = plain.fit().membership[:, 1] * 0.9 + 0.05, layout.leanings()
    # What one camp has learnt speeds a run up, but it has also learnt to take a stricter camp for careless people.
    afresh = _Passing(layout, leanings, FEW_AMBIGUOUS, free=True)
    free = _best([plain.freed(second, plain.ambiguous), one.freed(leanings, FEW_AMBIGUOUS), afresh])
    return Fits(one.fit(), plain.fit(), free.fit(), 4 + 2 * (len(layout.shares) - 1) * layout.has_few_labels)


def fit_plain(labels: Labels, seed: int = 0) -> tuple[Fit, Fit]:
    """`one` and `plain` alone."""
    one, plain = _one_and_plain(_Layout(labels), np.random.default_rng(seed))
    return one.fit(), plain.fit()


def redraw(labels: Labels, one: Fit, random: np.random.Generator) -> Labels:
    """The same people on the same items, answering as the model with one camp would have them."""
    design, shares = labels.design, np.bincount(labels.label) / len(labels.label)
    competence = (np.append(COMPETENCES, 0) @ one.states)[design.annotator]
    views = random.choice(len(shares), len(design.items), p=shares)[design.item]
    is_ambiguous = (random.random(len(design.items)) < one.ambiguous)[design.item]
    views = np.where(is_ambiguous, ambiguous_items.draw(shares, design.item, random), views)
    knows = (random.random(len(design)) < competence) & (random.random(len(design.items)) >= one.hard)[design.item]
    return replace(labels, label=np.where(knows, views, random.choice(len(shares), len(design), p=shares)))


def _one_and_plain(layout: "_Layout", random: np.random.Generator) -> "tuple[_Passing, _Passing]":
    one = _best([_Passing(layout, np.zeros(layout.n_people), share) for share in (FEW_AMBIGUOUS, MANY_AMBIGUOUS)])
    seconds = [random.beta(4 * share, 4 * (1 - share), layout.n_people) for share in STARTING_SHARES]
    starts = zip(seconds, (FEW_AMBIGUOUS, FEW_AMBIGUOUS, one.ambiguous), strict=True)
    return one, _best([_Passing(layout, *start) for start in starts])


def _best(starts: "Sequence[_Passing]") -> "_Passing":
    """The start that does best in a trial, run to its end."""
    _run(starts, TRIAL_ROUNDS)
    winner = max(starts, key=lambda start: start.score)
    _run([winner], FINAL_ROUNDS)
    return winner


def _run(runs: "Sequence[_Passing]", rounds: int) -> None:
    """Side by side, each until it settles."""
    n_answers = len(runs[0].layout.item)
    for _ in range(rounds):
        if not (runs := list(compress(runs, map_on_cores(_Passing.advance, runs, n_answers)))):
            break


class _Layout:
    """What every fit to the same labels shares. Arrays have the answers, items or people on their last axis.

    The answers are sorted by person.
    """

    def __init__(self, labels: Labels) -> None:
        design, n_rows = labels.design, len(labels.design)
        order = np.argsort(design.annotator, kind="stable")
        self.label = np.unique(labels.label, return_inverse=True)[1][order]
        self.item, self.person, self.per_person = design.item[order], design.annotator[order], design.per_annotator
        self.n_items, self.n_people = len(design.items), len(design.annotators)
        self.answered, self.active = design.per_item > 0, design.per_annotator > 0
        self.shares = np.bincount(self.label) / n_rows
        edges = np.unique([*np.searchsorted(self.person, self.person[::BLOCK_ROWS]), n_rows])
        self.blocks = [(np.unique(self.person[start:stop]), slice(start, stop)) for start, stop in pairwise(edges)]
        _, habit, uses = np.unique(self.person * len(self.shares) + self.label, return_inverse=True, return_counts=True)
        # Each answer's share among its author's others. With a lighter prior, guessers would pass for a camp.
        prior = OWN_SHARES_PRIOR * len(self.shares)
        own = uses[habit] - 1 + prior * self.shares[self.label]
        self.own_share = own / (design.per_annotator[self.person] - 1 + prior)
        self.as_guesser = np.bincount(self.person, np.log(self.own_share), self.n_people)
        self.has_few_labels = len(self.shares) <= MOST_CANDIDATES
        self.candidates: Floats
        slot, self.candidates = (self.label, self.shares[:, None]) if self.has_few_labels else self._commonest()
        self.n_slots = len(self.candidates)
        self.is_candidate = slot >= 0
        self.cell = np.maximum(slot, 0) * self.n_items + self.item

    def _commonest(self) -> tuple[Ints, Floats]:
        """Each answer's place among its item's candidates or -1, and the candidates' overall shares."""
        keys = self.item * len(self.shares) + self.label
        cells, cell, counts = np.unique(keys, return_inverse=True, return_counts=True)
        item, label = np.divmod(cells, len(self.shares))
        rank = np.empty_like(cells)
        rank[np.lexsort((-counts, item))] = np.arange(len(cells)) - np.searchsorted(item, item)
        rank[rank >= MOST_CANDIDATES - 1] = -1
        shares = np.zeros((MOST_CANDIDATES, self.n_items))
        shares[rank[rank >= 0], item[rank >= 0]] = self.shares[label[rank >= 0]]
        shares[-1] = np.maximum(1 - shares.sum(axis=0), 0)
        return rank[cell], shares

    def leanings(self) -> Floats:
        """From 0 to 1, how far each person avoids the commonest label, compared with others on the same items."""
        avoids = (self.label != self.shares.argmax()).astype(float)
        usual = np.bincount(self.item, avoids)[self.item] / np.bincount(self.item)[self.item]
        excess = np.bincount(self.person, avoids - usual, self.n_people) / np.sqrt(np.maximum(self.per_person, 1))
        return np.asarray(0.5 + 0.45 * np.tanh(excess / (excess[self.active].std() + TINY)))

    def cell_sums(self, values: Floats) -> Floats:
        return ambiguous_items.cell_sums(self.cell, values, (self.n_slots, self.n_items))


class _Passing:
    """One run. It starts from each person's chance of being in the `second` camp, and a share of `ambiguous` items."""

    def __init__(self, layout: _Layout, second: Floats, ambiguous: float, *, free: bool = False) -> None:
        self.layout, self.free, self.score, self.rounds = layout, free, -np.inf, 0
        self.n_camps = 2 if second.any() else 1
        self.camp_shares = np.array([1 - second.mean(), second.mean()])[: self.n_camps]
        self.competences = np.full(len(COMPETENCES), 1 / len(COMPETENCES))
        self.guessers, self.hard, self.apart = 0.1, 0.03, LEAST_APART * (self.n_camps - 1)
        self.slips, self.ambiguous = layout.shares, ambiguous
        self.if_ambiguous = ambiguous_items.AmbiguousItems(
            layout.item, layout.cell, layout.is_candidate, layout.candidates, layout.shares, layout.n_items
        )
        self.common, self.views = layout.candidates, [layout.candidates] * 2
        # If items explain more of the disagreement, carelessness explains less.
        self.knows = (0.65 + 0.2 * ambiguous) * np.array([1 - second, second])[:, layout.person]
        self.guesses = np.full(len(layout.item), self.guessers)

    def freed(self, second: Floats, ambiguous: float) -> "_Passing":
        """A start of the free model that keeps what this run has learnt."""
        run = _Passing(self.layout, second, ambiguous, free=True)
        run.competences, run.guessers, run.hard, run.slips = self.competences, self.guessers, self.hard, self.slips
        run.common, run.views = self.common, [self.common] * 2
        return run

    def advance(self) -> bool:
        """One round. Returns whether the score still moves."""
        before, self.rounds = self.score, self.rounds + 1
        of_items, expected = self._update_items()
        self.score = of_items + self._update_people(expected)
        return bool(abs(self.score - before) >= 0.003)

    def fit(self) -> Fit:
        camps = np.zeros((self.layout.n_people, 3))
        camps[:, : self.n_camps] = self.people[:-1].reshape(self.n_camps, len(COMPETENCES), -1).sum(axis=1).T
        camps[:, 2] = self.people[-1]
        return Fit(float(self.score), camps, self.differing, self.people, float(self.hard), self.ambiguous)

    def _update_items(self) -> tuple[float, Floats]:
        """The items' part of the score, and each answer's chance under each camp's label, given the other answers."""
        layout, slip = self.layout, self.slips[self.layout.label]
        known = self.knows.sum(axis=0)
        base = self.guesses * layout.own_share + (1 - self.guesses - known) * slip
        lift = self.knows * (layout.is_candidate / base)
        ambiguous, of_item = self.if_ambiguous.weigh(either := lift[0] + lift[1])
        factors = 1 + lift[0], 1 + lift[1], 1 + either, 1 + known * slip / base, 1 + either * of_item
        first, second, both = (layout.cell_sums(np.log(factor)) for factor in factors[:3])
        hard = np.bincount(layout.item, np.log(factors[3]), layout.n_items)

        top = np.max([best_of_two(first, second), both.max(axis=0), hard, ambiguous], axis=0)
        single = (1 - self.hard) * (1 - self.ambiguous)
        views = [view * (single * self.apart) ** 0.5 for view in self.views]
        unlike = _unlike(first - top, second, *views) if self.apart else np.zeros((2, *both.shape))
        both, hard = np.exp(both - top), np.exp(hard - top) * self.hard
        common, alike = both * (self.common * single * (1 - self.apart)), both * (views[0] * views[1])
        ambiguous = np.exp(ambiguous - top) * ((1 - self.hard) * self.ambiguous)
        total = (unlike[0] + alike + common).sum(axis=0) + hard + ambiguous + 1e-300
        for mass in (unlike, alike, common, hard, ambiguous):
            mass /= total
        self.differing = unlike[0].sum(axis=0)

        without = [mass.take(layout.cell) for mass in (*unlike, alike + common)]
        if not layout.has_few_labels:
            without = [mass * layout.is_candidate for mass in without]
        without += hard.take(layout.item), ambiguous.take(layout.item)
        scale = np.maximum(1 - sum(without), 0)
        for mass, factor in zip(without, factors, strict=True):
            mass /= factor
            scale += mass
        expected = np.array(without[: self.n_camps])
        expected += without[2] + without[3] * slip + without[4] * of_item
        expected /= scale
        self._learn_items(common, list(unlike + alike), hard, ambiguous)
        # Dividing by `scale` takes one answer out of its item's total, which is Bethe's term for that answer.
        return float((np.log(total) + top).sum() + np.log(scale).sum()), expected

    def _learn_items(self, common: Floats, views: list[Floats], hard: Floats, ambiguous: Floats) -> None:
        layout, answered = self.layout, self.layout.answered
        self.hard = (hard @ answered + 0.1) / (answered.sum() + 3)
        if self.rounds <= 5:  # the camps have yet to form, and would be judged not to differ
            return
        self.if_ambiguous.learn(ambiguous * answered)
        self.ambiguous = float((ambiguous @ answered + 0.1) / ((1 - hard) @ answered + 3))
        counts = [(mass @ answered)[:, None] for mass in (common, *views)]
        if self.n_camps == 2:
            self.apart = (counts[1].sum() + 1) / (counts[0].sum() + counts[1].sum() + 3)
            self.apart = self.apart if self.free else max(self.apart, LEAST_APART)
        if layout.has_few_labels:
            if not self.free:
                counts = [counts[0] + (counts[1] + counts[2]) / 2] * 3
            smoothed = [count + 1 + 3 * layout.candidates for count in counts]
            self.common, *self.views = (count / count.sum() for count in smoothed)

    def _update_people(self, expected: Floats) -> float:
        layout = self.layout
        prior = np.append(np.outer(self.camp_shares, self.competences) * (1 - self.guessers), self.guessers)
        logs = np.log(prior + TINY)[:, None].repeat(layout.n_people, axis=1)
        slipped = np.zeros_like(self.slips)
        for people, rows in layout.blocks:
            label, sizes = layout.label[rows], layout.per_person[people]
            slip, starts = self.slips[label], np.cumsum(sizes) - sizes
            as_member = COMPETENCES[:, None] * (expected[:, rows] - slip)[:, None]
            as_member += slip
            logs[:-1, people] += np.add.reduceat(np.log(as_member), starts, axis=2).reshape(-1, len(people))
            logs[-1, people] += layout.as_guesser[people]
            states = _shares(logs[:, people])[0].repeat(sizes, axis=1)
            member, guesser = states[:-1].reshape(as_member.shape), states[-1] / layout.own_share[rows]
            member /= as_member
            knows, slips = (_MODES @ member).swapaxes(0, 1)
            slips = slips.sum(axis=0)
            scale = knows.sum(axis=0) + slips + guesser
            self.knows[: self.n_camps, rows] += 0.7 * (knows / scale - self.knows[: self.n_camps, rows])
            self.guesses[rows] += 0.7 * (guesser / scale - self.guesses[rows])
            slipped += np.bincount(label, slips * slip, len(slipped))
        self.people, totals = _shares(logs)
        if layout.has_few_labels:
            self.slips = (slipped + 20 * layout.shares) / (slipped.sum() + 20)
        counts = self.people @ layout.active
        members = counts[:-1].reshape(self.n_camps, -1)
        self.guessers = (counts[-1] + 0.5) / (counts.sum() + 5)
        self.competences = (members.sum(axis=0) + 1) / (members.sum() + len(COMPETENCES))
        self.camp_shares = (members.sum(axis=1) + 1) / (members.sum() + self.n_camps)
        return float(totals.sum())


def _unlike(first: Floats, second: Floats, first_prior: Floats, second_prior: Floats) -> Floats:
    """By camp, label and item: the weight of that camp having the label while the other has another.

    `first` and `second` are each camp's log likelihoods. One label is taken at a time, to stay in the cache.
    """
    weights = np.zeros((2, *first.shape))
    for label, (own, prior) in enumerate(zip(first, first_prior, strict=True)):
        pairs = own + second
        pairs[label] = 0
        np.exp(pairs, out=pairs)
        pairs[label] = 0
        pairs *= prior * second_prior
        weights[0, label] = pairs.sum(axis=0)
        weights[1] += pairs
    return weights


def _shares(logs: Floats) -> tuple[Floats, Floats]:
    """Columns of log weights as shares, and the logarithm of each total."""
    top = logs.max(axis=0)
    weights = np.exp(logs - top)
    total = weights.sum(axis=0)
    return weights / total, np.log(total) + top
