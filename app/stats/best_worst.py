"""Best-worst scaling: which items to show together, and what the choices say about each item."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, islice

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from .labels import Floats, Ints

CANDIDATES = 40  # how many waiting items are looked at for each place in a tuple
PRIOR_SD = 3.0  # on the log-odds scale; keeps an item that always wins at a finite score

Likelihood = Callable[[Floats], tuple[float, Floats]]
"""From the scores of each judgement's items to the log-likelihood and its gradient by those scores."""


def balanced_tuples(n_items: int, size: int, count: int, seed: int) -> Iterator[list[int]]:
    """Tuples of distinct items, over which the items' appearances differ by at most one.

    Each place goes to the waiting item that has least often met those already in the tuple, and each position to the
    member that has least often stood there. Stored answers point into these tuples, so they must never change:
    only `random()` is used, whose sequence Python keeps the same from version to version.
    """
    draw = random.Random(seed).random
    waiting: list[int] = []
    met: list[Counter[int]] = [Counter() for _ in range(n_items)]
    stood = [[0] * size for _ in range(n_items)]
    for _ in range(count):
        members: list[int] = []
        while len(members) < size:
            waiting = waiting or sorted(range(n_items), key=lambda _: draw())
            members.append(waiting.pop(_least_met(waiting, members, met)))
        for item in members:
            met[item].update(members)
        yield _arranged(members, stood)


def _least_met(waiting: list[int], members: list[int], met: list[Counter[int]]) -> int:
    free = (at for at in reversed(range(len(waiting))) if waiting[at] not in members)
    best, fewest = -1, math.inf
    for at in islice(free, CANDIDATES):
        meetings = sum(met[member][waiting[at]] ** 2 for member in members)
        if meetings == 0:
            return at
        if meetings < fewest:
            best, fewest = at, meetings
    return best


def _arranged(members: list[int], stood: list[list[int]]) -> list[int]:
    places = range(len(members))
    arranged: dict[int, int] = {}
    for _, item, place in sorted((stood[item][place], item, place) for item in members for place in places):
        if place not in arranged and item not in arranged.values():
            arranged[place] = item
            stood[item][place] += 1
    return [arranged[place] for place in places]


def counting_scores(judgements: Ints, n_items: int) -> Floats:
    """The share of its judgements in which an item was best, less the share in which it was worst (Orme, 2009).

    `judgements` has a row of items for each answer, with the best first and the worst last. Here and below, the score
    of an item that was never judged is NaN.
    """
    best, worst, seen = tallies(judgements, n_items)
    return np.asarray((best - worst) / np.where(seen, seen, np.nan))


def tallies(judgements: Ints, n_items: int) -> tuple[Ints, Ints, Ints]:
    """By item: how often it was best, worst, and judged at all."""
    best, worst, seen = (
        np.bincount(items, minlength=n_items) for items in (judgements[:, 0], judgements[:, -1], judgements.ravel())
    )
    return best, worst, seen


def bradley_terry_scores(judgements: Ints, n_items: int) -> Floats:
    """Log-strengths (Bradley and Terry, 1952) from the pairs that a judgement implies: the best beats every other
    item, and every other item beats the worst."""
    last = judgements.shape[1] - 1
    pairs = [(winner, loser) for winner, loser in combinations(range(last + 1), 2) if winner == 0 or loser == last]

    def likelihood(scores: Floats) -> tuple[float, Floats]:
        total, gradient = 0.0, np.zeros_like(scores)
        for winner, loser in pairs:
            lead = scores[:, winner] - scores[:, loser]
            total -= np.logaddexp(0, -lead).sum()
            gradient[:, winner] += expit(-lead)
            gradient[:, loser] -= expit(-lead)
        return total, gradient

    return _fit(likelihood, judgements, n_items)


def plackett_luce_scores(judgements: Ints, n_items: int) -> Floats:
    """Log-strengths (Plackett, 1975), by the chance that a ranking begins with the best and ends with the worst."""

    def likelihood(scores: Floats) -> tuple[float, Floats]:
        shares = softmax(scores, axis=1)
        gradient = -shares
        gradient[:, 0] += 1
        chance, slope = _chance_of_last(shares[:, 1:])
        gradient[:, 1:] += slope / chance[:, None]
        return float(np.log(shares[:, 0] * chance).sum()), gradient

    return _fit(likelihood, judgements, n_items)


def _chance_of_last(strengths: Floats) -> tuple[Floats, Floats]:
    """The chance that the last column is drawn last, and its slope by each log-strength.

    It is built up over the sets of other items that remain, which needs no subtraction and so keeps tiny chances exact.
    """
    rows, width = strengths.shape
    known: dict[tuple[int, ...], tuple[Floats, Floats]] = {(): (np.ones(rows), np.zeros((rows, width)))}
    for size in range(1, width):
        smaller, known = known, {}
        for left in combinations(range(width - 1), size):
            in_play = strengths * np.isin(np.arange(width), [*left, width - 1])
            shares = in_play / in_play.sum(axis=1, keepdims=True)
            chance, slope = np.zeros(rows), np.zeros((rows, width))
            for drawn in left:
                rest_chance, rest_slope = smaller[tuple(item for item in left if item != drawn)]
                chance += shares[:, drawn] * rest_chance
                slope += shares[:, [drawn]] * rest_slope
                slope[:, drawn] += shares[:, drawn] * rest_chance
            known[left] = chance, slope - shares * chance[:, None]
    return known[tuple(range(width - 1))]


def _fit(likelihood: Likelihood, judgements: Ints, n_items: int) -> Floats:
    def loss(scores: Floats) -> tuple[float, Floats]:
        total, gradient = likelihood(scores[judgements])
        by_item = np.bincount(judgements.ravel(), gradient.ravel(), n_items)
        return float(scores @ scores) / (2 * PRIOR_SD**2) - total, scores / PRIOR_SD**2 - by_item

    fitted = minimize(loss, np.zeros(n_items), jac=True, method="L-BFGS-B", options={"ftol": 1e-13, "gtol": 1e-7}).x
    return np.where(tallies(judgements, n_items)[2] > 0, fitted, np.nan)


METHODS = {"counting": counting_scores, "bradley_terry": bradley_terry_scores, "plackett_luce": plackett_luce_scores}
