"""How far one item's answers agree, on one scale for every kind of answer."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations
from math import comb, fsum
from typing import Any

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
    counts = Counter(_hashable(variable.kind, observation) for observation in seen)
    pairs = combinations(counts.items(), 2)
    return fsum(m * n * _distance(variable, a, b) for (a, m), (b, n) in pairs) / comb(len(seen), 2)


def _hashable(kind: Kind, observation: Any) -> Hashable:
    if kind is Kind.DISTRIBUTION:
        return frozenset(observation.items())
    return observation.spans if kind is Kind.SPANS else observation  # type: ignore[no-any-return]


def _distance(variable: Variable, a: Any, b: Any) -> float:
    """Between two observations that differ."""
    labels = variable.labels
    match variable.kind:
        case Kind.ORDINAL if a in labels and b in labels:
            return abs(labels.index(a) - labels.index(b)) / (len(labels) - 1)
        case Kind.INTERVAL | Kind.RATIO:
            length = variable.bounds[1] - variable.bounds[0] if variable.bounds else abs(a) + abs(b)
            return float(abs(a - b) / length)
        case Kind.SET | Kind.SPANS:
            return len(a ^ b) / len(a | b)
        case Kind.DISTRIBUTION:
            others = dict(b)
            return 1 - fsum(min(share, others.get(label, 0)) for label, share in a)
        case _:
            return 1.0
