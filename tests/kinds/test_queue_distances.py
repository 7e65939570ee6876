from itertools import combinations
from random import Random

import pytest

from dissensus import kinds
from dissensus.schemes.variables import Kind, Marks, Span, Variable


def shares(dice):
    points = {label: dice.randint(1, 3) for label in dice.sample("abcd", dice.randint(1, 4))}
    return {label: number / sum(points.values()) for label, number in points.items()}


ANSWERS = {
    Kind.INTERVAL: lambda dice: dice.randint(-8, 8) / 4,
    Kind.SET: lambda dice: frozenset(dice.sample("abcd", dice.randint(0, 3))),
    Kind.DISTRIBUTION: shares,
    Kind.SPANS: lambda dice: Marks("", frozenset(Span(at, 9, "x") for at in dice.sample(range(4), dice.randint(0, 3)))),
}


@pytest.mark.parametrize("kind", ANSWERS)
def test_the_total_distance_is_that_of_every_two_answers(kind):
    dice, behaviour, variable = Random(0), kinds.of(kind), Variable("v", kind, bounds=(-2, 2))
    for size in (1, 2, 3, 30):
        distinct = {behaviour.key(answer): answer for answer in (ANSWERS[kind](dice) for _ in range(size))}
        tally = [(answer, dice.randint(1, 3)) for answer in distinct.values()]
        expected = sum(m * n * behaviour.queue_distance(variable, a, b) for (a, m), (b, n) in combinations(tally, 2))
        assert behaviour.total_queue_distance(variable, tally) == pytest.approx(expected)
