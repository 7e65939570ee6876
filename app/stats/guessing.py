"""How much better reading the items explains someone's labels than guessing does.

A guesser draws from their own label shares. A reader gives the item's label with some skill, and guesses otherwise.
Each item has two labels, the majority's and a minority's, which are mostly the same, so dissent counts as reading.
The fit is belief propagation: what is said of an item to judge an answer leaves that answer out.
"""

from functools import partial
from itertools import pairwise

import numpy as np
from scipy.special import logsumexp, softmax

from .cores import map_on_cores
from .labels import Design, Floats, Ints, sum_by

SKILLS = np.linspace(0.35, 0.95, 5)
"""With lower skills, readers would absorb the guessers."""
HABIT_PRIOR = 10
JOINT_PRIOR = 10
MOST_CLASSES = 12
ROUNDS = 25
SETTLED = 2e-3
LEAST_IN_COMMON = 0.5
"""The share of items on which the minority sees what the majority does. With less, guessers would pass for one."""
BLOCK_ROWS = 25_000
"""Answers are taken in blocks whose arrays stay in the processor's cache."""
_MODES = np.array([SKILLS, 1 - SKILLS])


def reading_evidence(design: Design, label: Ints) -> Floats:
    """For each annotator, the logarithm of the Bayes factor for reading against guessing. All rows must be shared."""
    label = fewer_classes(label, MOST_CLASSES)
    who, n_people, width = design.annotator, len(design.annotators), int(label.max(initial=0)) + 1
    if width < 2:
        return np.zeros(n_people)
    item = (np.cumsum(design.per_item > 0) - 1)[design.item]
    shares = np.bincount(label) / len(label)
    same = np.bincount(who * width + label)[who * width + label]
    habit = (same - 1 + HABIT_PRIOR * shares[label]) / (design.per_annotator[who] - 1 + HABIT_PRIOR)
    edges = np.unique([*np.searchsorted(item, item[::BLOCK_ROWS]), len(item)])
    parts = (slice(*ends) for ends in pairwise(edges))
    blocks = [_Block(item[rows], who[rows], label[rows], habit[rows], width) for rows in parts]
    start = 0.5 * np.diag(shares) + 0.5 * np.outer(shares, shares)
    joint: Floats = start
    prior = np.outer([0.7, 0.15], np.full(len(SKILLS), 1 / len(SKILLS)))
    guessers, before = 0.15, np.zeros(n_people)
    for _ in range(ROUNDS):
        seen = map_on_cores(partial(_Block.update_items, joint=joint, n_items=item[-1] + 1), blocks, len(design))
        joint = _learnt(sum(seen) + JOINT_PRIOR * start)
        totals = np.zeros((2, len(SKILLS), n_people))
        for block in blocks:
            totals[:, :, block.people] += block.log_ratios
        weights = np.vstack([(totals + np.log(prior)[:, :, None]).reshape(-1, n_people), [np.log(guessers)] * n_people])
        weights = softmax(weights, axis=0)
        readers = weights[:-1].reshape(totals.shape)
        counts = readers[:, :, design.per_annotator > 0].sum(axis=2)
        camps, levels = counts.sum(axis=1) + np.array([4, 1]), counts.sum(axis=0) + 1
        guessers = (weights[-1, design.per_annotator > 0].sum() + 1) / camps.sum()
        prior = np.outer(camps / camps.sum(), levels / levels.sum())
        if np.abs(readers[0].sum(axis=0) - before).max() < SETTLED:
            break
        before = readers[0].sum(axis=0)
        map_on_cores(partial(_Block.update_messages, readers=readers, guessers=weights[-1]), blocks, len(design))
    return np.asarray(logsumexp(totals, axis=(0, 1), b=prior[:, :, None]))


class _Block:
    """The answers to a run of items, sorted by annotator. They are on the last axis of each array."""

    def __init__(self, item: Ints, who: Ints, label: Ints, habit: Floats, width: int):
        order = np.argsort(who.astype(np.min_scalar_type(who.max())), kind="stable")  # by radix
        self.starts = np.flatnonzero(np.diff(who[order], prepend=-1))
        self.people, self.sizes = who[order[self.starts]], np.diff(self.starts, append=len(who))
        self.shape = width, int(item[-1] - item[0]) + 1
        self.cell, self.habit = (label * self.shape[1] + item - item[0])[order], habit[order]
        self.messages = np.array([[1.0], [0.15]]) / self.habit
        """By camp: how much likelier the answer is if it is the camp's label than if not."""
        self.lift = np.ones_like(self.messages)
        """By camp: the chance that the answer is the camp's label, given the others, over that of guessing it."""
        self.log_ratios = np.zeros((2, len(SKILLS), len(self.people)))
        """By camp, skill and each of `people`: how much likelier their answers are from a reader than a guesser."""

    def update_items(self, joint: Floats, n_items: int) -> Floats:
        """`joint` is the prior of an item's two labels. Returns how many of these items seem to have each two."""
        factors = 1 + np.vstack([self.messages, self.messages.sum(axis=0)])
        size = self.shape[0] * self.shape[1]
        first, second, both = (sum_by(self.cell, np.log(row), size).reshape(self.shape) for row in factors)
        top = first.max(axis=0)
        scale = np.maximum(both.max(axis=0), best_of_two(first, second))
        first, second, both = np.exp(first - top), np.exp(np.minimum(second + (top - scale), 300)), np.exp(both - scale)
        alike = np.diag(joint)[:, None] * both
        apart = joint - np.diag(np.diag(joint))
        whole = np.array([first * (apart @ second), second * (apart.T @ first), alike])
        total = (alike + whole[0]).sum(axis=0) + 1e-300
        counts = apart * ((first / total) @ second.T) + np.diag(alike @ (1 / total))
        # Each item is taken out of the prior that it is judged by, or a lone guesser would teach it their own answers.
        first, second = first**2, second**2
        own = first * (apart @ second), second * (apart.T @ first), alike * both
        for mass, its_own in zip(whole, own, strict=True):
            np.maximum(mass - its_own / (total * (n_items + JOINT_PRIOR)), 0.01 * mass, out=mass)
        whole /= (whole[0] + whole[2]).sum(axis=0) + 1e-300
        parts = whole.reshape(3, -1).take(self.cell, axis=1)
        neither = np.maximum(1 - parts.sum(axis=0), 1e-12)
        parts /= factors
        self.lift = (parts[:2] + parts[2]) / ((parts.sum(axis=0) + neither) * self.habit)
        ratios = self._ratios()
        self.log_ratios = np.add.reduceat(np.log(ratios, out=ratios), self.starts, axis=2)
        return np.asarray(counts)

    def update_messages(self, readers: Floats, guessers: Floats) -> None:
        """From each annotator's chances of being a reader, by camp and skill, and of being a guesser."""
        others = readers[:, :, self.people].repeat(self.sizes, axis=2)
        others /= self._ratios()
        knew, guessed = (_MODES @ others).swapaxes(0, 1)
        guessed = guessers[self.people].repeat(self.sizes) + guessed.sum(axis=0)
        self.messages = (self.messages + knew / (guessed * self.habit)) / 2

    def _ratios(self) -> Floats:
        ratios = SKILLS[:, None] * self.lift[:, None]
        ratios += 1 - SKILLS[:, None]
        return np.asarray(ratios)


def _learnt(counts: Floats) -> Floats:
    """The joint prior of an item's two labels."""
    joint = counts / counts.sum()
    extra = max(0.0, (LEAST_IN_COMMON - joint.trace()) / (1 - joint.trace()))
    return np.asarray((1 - extra) * joint + extra * np.diag(joint.sum(axis=1)))


def best_of_two(first: Floats, second: Floats) -> Floats:
    """For each column, the greatest sum of a row of `first` and another row of `second`."""
    best, top_first, top_second = np.full(first.shape[1], -np.inf), first[0], second[0]
    for one, other in zip(first[1:], second[1:], strict=True):
        best = np.maximum(best, np.maximum(one + top_second, other + top_first))
        top_first, top_second = np.maximum(top_first, one), np.maximum(top_second, other)
    return best


def fewer_classes(label: Ints, most: int) -> Ints:
    """Numbered from the commonest. Beyond `most` they share numbers, which keeps who agrees with whom."""
    return np.asarray((np.argsort(np.argsort(-np.bincount(label), kind="stable")) % most)[label])
