"""How far one item's answers agree, on one scale for every kind of answer."""

from collections import Counter
from collections.abc import Sequence
from math import comb, fsum
from typing import Any

from ... import kinds
from ...schemes.base import Scheme, Value
from ...schemes.variables import Kind, Variable
from ...store.tables.columns import to_json
from . import tallies


def agreement(scheme: Scheme, values: Sequence[Value]) -> float | None:
    """The mean likeness of two answers, from 0 (opposite) to 1 (the same). None with fewer than two.

    A scheme with several variables gets their mean. Answers that measure nothing are alike only when equal.
    """
    if len(values) < 2:
        return None
    if values.count(values[0]) == len(values):
        return 1.0
    found = tallies.observed(scheme, values) or {Variable(scheme.name, Kind.NOMINAL): list(map(to_json, values))}
    distances = [_mean_distance(variable, seen) for variable, seen in found.items() if len(seen) > 1]
    return round(1 - fsum(distances) / len(distances), 9) if distances else None


def _mean_distance(variable: Variable, seen: list[Any]) -> float:
    behaviour = kinds.of(variable.kind)
    keys = list(map(behaviour.key, seen))
    answers = dict(zip(keys, seen, strict=True))
    tally = [(answers[key], count) for key, count in Counter(keys).items()]
    return behaviour.total_queue_distance(variable, tally) / comb(len(seen), 2)
