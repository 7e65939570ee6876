"""The analysis behind the bundle's card: the stored one if that is current, or else one of the bundle's own answers.

The card shows only agreement and the diagnosis, so its own analysis makes no rater plan and no rows for pages, and is
not stored.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from ...analysis import analyze
from ...analysis.evidence import Evidence
from ...analysis.report import SchemeReport
from ...analysis.summary import summarise
from ..adjudication import aggregation
from ..context import Transaction
from ..results import evidence, reports, split_marks
from . import processes

Variables = Mapping[str, SchemeReport]
"""By name, in the config's order."""

MANY_LABELS = 200_000
"""Analysing fewer takes little longer than starting a process does."""
MAX_PROCESSES = 2


@contextmanager
def meanwhile(tx: Transaction) -> Iterator[Callable[[], Variables]]:
    """What it yields waits for the result. Child processes share a large study's variables while the block runs."""
    if reports.is_current(tx) or aggregation.needs_report(tx.config):  # the card must match the final values
        yield partial(_stored, tx)
        return
    with ExitStack() as children:
        names, shares = _begin(tx, children)

        def result() -> Variables:
            found = dict(each for share in shares for each in share)
            return {name: found[name] for name in names}

        yield result


def _stored(tx: Transaction) -> Variables:
    """If answers came in while the report was computed, the agreement is computed again, to match the tables."""
    stored = {name: summary.report for name, summary in reports.summaries(tx).items()}
    if reports.is_current(tx):
        return stored
    now = analyze(evidence.gather(tx, timed=False), only="agreement").schemes
    for name in now.keys() & stored.keys():
        now[name].mace = stored[name].mace
        now[name].diagnosis = stored[name].diagnosis if stored[name].counts.labels else None
    return now


def _begin(tx: Transaction, children: ExitStack) -> tuple[list[str], list[Iterable[tuple[str, SchemeReport]]]]:
    """The variables' names, and each process's share of them."""
    whole = split_marks.attach(tx, evidence.gather(tx), lambda: evidence.of_rounds(tx))
    names = [each.variable.name for each in whole.observations]
    count = min(MAX_PROCESSES, os.cpu_count() or 1, len(names))
    if sum(len(each.values) for each in whole.observations) < MANY_LABELS or not processes.may_start():
        return names, [list(_briefly(whole))]
    shares = (replace(whole, observations=whole.observations[first::count]) for first in range(count))
    return names, [children.enter_context(processes.started(partial(_briefly, share))) for share in shares]


def _briefly(evidence: Evidence) -> Iterator[tuple[str, SchemeReport]]:
    """One variable at a time, so that only one has its items in memory."""
    for observations in evidence.observations:
        name = observations.variable.name
        yield name, summarise(name, analyze(replace(evidence, observations=[observations])).schemes[name]).report
