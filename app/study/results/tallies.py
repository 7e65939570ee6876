"""Counts one item's answers to one scheme: their distribution, and the vote."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import fsum, isclose
from statistics import median
from typing import Any, NamedTuple

from ...schemes.base import InvalidAnswer, Scheme, Value
from ...schemes.variables import Kind, Marks, Span, Variable
from ...store.tables.columns import to_json


class Vote(NamedTuple):
    value: Value
    """None where it is undecided: as a whole, or for those rows of a grid."""
    settled: bool


def observed(scheme: Scheme, values: Sequence[Value]) -> dict[Variable, list[Any]]:
    """What the answers say about each variable. Empty for free text."""
    found: dict[Variable, list[Any]] = {}
    for value in values:
        for variable, observation in scheme.observe(value):
            found.setdefault(variable, []).append(observation)
    return found


def distribution(scheme: Scheme, values: Sequence[Value]) -> Value:
    """Each option's share. Where nothing is measured, the answers themselves."""
    found = observed(scheme, values)
    if not found:
        return list(values)
    return _by_part({variable: of_variable(variable, seen) for variable, seen in found.items()})


def majority(scheme: Scheme, values: Sequence[Value]) -> Vote:
    """The vote. Nothing breaks a tie."""
    measured = [value for value in values if any(scheme.observe(value))]
    if 2 * len(measured) > len(values):
        found = observed(scheme, measured)
        return assemble(scheme, {variable: _majority(variable, seen) for variable, seen in found.items()})
    # Free text, or an item on which half or more opted out: the few others must not decide it.
    by_spelling = {to_json(value): value for value in values}
    winner = _sole_top(Counter(map(to_json, values)))
    return Vote(None, settled=False) if winner is None else Vote(by_spelling[winner], settled=True)


def assemble(scheme: Scheme, winners: Mapping[Variable, Value]) -> Vote:
    """One value from each variable's winner, which is None where it has none."""
    value, settled = _by_part(winners), None not in winners.values()
    on_scales = all(variable.kind is Kind.ORDINAL for variable in winners)
    return Vote(_as_answered(scheme, value) if settled and on_scales else value, settled)


def _by_part(values: Mapping[Variable, Value]) -> Value:
    parts = {variable.part: value for variable, value in values.items()}
    if list(parts) == [None]:
        return parts[None]
    return {variable.part or variable.scheme: value for variable, value in values.items()}


def _as_answered(scheme: Scheme, value: Value) -> Value:
    """Points of a scale in the type that answers have, so that point 3 is 3 however it was reached."""
    try:
        return scheme.parse(scheme.from_cell(value) if isinstance(value, str) else value)
    except InvalidAnswer:
        return value


def of_variable(variable: Variable, seen: list[Any]) -> Value:
    """The distribution of one variable's observations."""
    if variable.kind is Kind.SPANS:
        return [{**quoted(span, seen[0]), "share": count / len(seen)} for span, count in _span_counts(seen)]
    if variable.kind in (Kind.INTERVAL, Kind.RATIO):
        return {str(_tidy(number)): count / len(seen) for number, count in sorted(Counter(seen).items())}
    return _shares(variable, seen)


def _majority(variable: Variable, seen: list[Any]) -> Value:
    if variable.kind in (Kind.INTERVAL, Kind.RATIO):
        return _tidy(median(seen))
    if variable.kind is Kind.SPANS:
        spans = _over_half({span: count / len(seen) for span, count in _span_counts(seen)})
        return None if spans is None else [quoted(span, seen[0]) for span in spans]
    shares = _shares(variable, seen)
    return _over_half(shares) if variable.kind is Kind.SET else _sole_top(shares)


def _shares(variable: Variable, seen: list[Any]) -> dict[str, float]:
    """In the config's order, followed by any label that it does not list."""
    totals: Mapping[str, float]
    if variable.kind is Kind.DISTRIBUTION:
        totals = {label: fsum(shares.get(label, 0) for shares in seen) for label in set().union(*seen)}
    elif variable.kind is Kind.SET:
        totals = Counter(label for ticked in seen for label in ticked)
    else:
        totals = Counter(seen)
    labels = (*variable.labels, *sorted(totals.keys() - variable.labels))
    return {label: round(totals.get(label, 0) / len(seen), 12) for label in labels}


def _sole_top(scores: Mapping[str, float]) -> str | None:
    best = max(scores.values(), default=0)
    top = [label for label, score in scores.items() if isclose(score, best)]
    return top[0] if len(top) == 1 else None


def _over_half(shares: Mapping[Any, float]) -> list[Any] | None:
    """What most people chose, or None if exactly half chose something."""
    return None if 0.5 in shares.values() else [option for option, share in shares.items() if share > 0.5]


def _span_counts(seen: list[Marks]) -> list[tuple[Span, int]]:
    return sorted(Counter(span for marks in seen for span in marks.spans).items())


def quoted(span: Span, marks: Marks) -> dict[str, Any]:
    return {**span._asdict(), "text": marks.text[span.start : span.end]}


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number
