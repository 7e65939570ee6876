"""The analysis behind the bundle's card: the stored one if that is current, or else one of the bundle's own answers.

The card shows only agreement and the diagnosis, so its own analysis makes no rater plan and no rows for pages, and is
not stored.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...analysis import analyze
from ...analysis.evidence import Evidence
from ...analysis.report import SchemeReport
from ...analysis.summary import summarise
from ..adjudication import aggregation
from ..context import Transaction
from ..results import evidence, reports, split_marks

Variables = Mapping[str, SchemeReport]
"""By name, in the config's order."""


def variables(tx: Transaction) -> Variables:
    if reports.is_current(tx) or aggregation.needs_report(tx.config):  # the card must match the final values
        return _stored(tx)
    found = split_marks.attach(tx, evidence.gather(tx), lambda: evidence.of_rounds(tx))
    found = replace(found, item_fields={}, options=replace(found.options, detail="no_estimates"))
    return dict(_briefly(found))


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


def _briefly(evidence: Evidence) -> Iterator[tuple[str, SchemeReport]]:
    """One variable at a time, so that only one has its items in memory."""
    for observations in evidence.observations:
        name = observations.variable.name
        yield name, summarise(name, analyze(replace(evidence, observations=[observations])).schemes[name]).report
