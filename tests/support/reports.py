"""The report on one variable, from plain rows."""

import random

from dissensus.analysis import analyze
from dissensus.analysis.evidence import Evidence, Observations
from dissensus.schemes.variables import Kind, Marks, Span, Variable

TWO_ANSWERS = {
    "nominal": ("a", "b"),
    "ordinal": ("1", "2"),
    "interval": (0.1, 2.0),
    "ratio": (0.0, 2.0),
    "set": (frozenset(), frozenset("ab")),
    "distribution": ({"a": 1.0}, {"a": 0.5, "b": 0.5}),
    "spans": (Marks("ab", frozenset()), Marks("ab", frozenset([Span(0, 1, "x")]))),
}


TEAMS = dict(zip("abcdef", "xxxyyy", strict=True))


def observe(rows, kind="nominal", labels=()):
    observations = Observations(Variable("v", Kind(kind), tuple(labels)))
    for row in rows:
        observations.add(*row)
    return observations


def report_on(observations, **groups):
    """Each keyword is an attribute, as a map from annotators to their values."""
    people = {who: {name: of[who] for name, of in groups.items() if who in of} for who in observations.annotators}
    return analyze(Evidence([observations], people)).schemes["v"]


def report_of(rows, kind="nominal", **groups):
    return report_on(observe(rows, kind), **groups)


def rows_of(**answers):
    return [(f"i{item:03}", who, value) for who, values in answers.items() for item, value in enumerate(values)]


def noisy_rows(kind, second=0.4):
    """Six annotators who mostly agree, and each skip some items."""
    dice = random.Random(0)
    truth = [dice.random() < second for _ in range(60)]
    answers = {who: [TWO_ANSWERS[kind][true != (dice.random() < 0.08)] for true in truth] for who in "abcdef"}
    return [row for row in rows_of(**answers) if dice.random() < 0.8]
