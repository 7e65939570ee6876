"""Gathers a study's current answers as the input of an analysis."""

from collections.abc import Iterator
from pathlib import Path
from sys import intern

from sqlalchemy import select

from ...analysis.evidence import Evidence, Observations, Options
from ...config import StudyConfig, load_config
from ...schemes.base import Scheme
from ...store.current import current_answers
from ...store.tables.core import ItemKind, annotator, assignment, item
from ..context import Record, Transaction
from ..opening import open_study
from ..work.marking import EXPECTED_FIELD
from ..work.phases import survey_attributes


def read_evidence(config_path: Path) -> Evidence:
    study = open_study(load_config(config_path))
    try:
        with study.reading() as tx:
            return gather(tx)
    finally:
        study.database.close()


def gather(tx: Transaction, *, round: int | None = None) -> Evidence:
    schemes = tx.config.schemes
    found = {variable.name: Observations(variable) for s in schemes.values() for variable in s.variables()}
    for row, scheme in _answers(tx, round):
        for variable, value in scheme.observe(row.value):
            if variable.name not in found:
                found[variable.name] = Observations(variable)
            found[variable.name].add(intern(row.item), intern(row.annotator), value, extra=row.extra)
    if tx.config.gold_standards.enabled and tx.config.gold_standards.anchor_mace:
        _add_anchors(tx, found, round)
    return Evidence(list(found.values()), attributes(tx), options(tx.config))


def attributes(tx: Transaction) -> dict[str, dict[str, str]]:
    """Annotator -> attribute -> group, from the surveys and from what the lead uploaded, which wins."""
    found = survey_attributes(tx)
    for row in tx.execute(select(annotator.c.name, annotator.c.attributes).where(annotator.c.attributes.is_not(None))):
        found[row.name] = found.get(row.name, {}) | row.attributes
    return found


def options(config: StudyConfig) -> Options:
    mace = config.mace.model_dump(include=set(Options.__dataclass_fields__))
    return Options(**mace, min_overlap=config.agreement_metrics.min_overlap)


def _answers(tx: Transaction, round: int | None) -> Iterator[tuple[Record, Scheme]]:
    schemes = tx.config.schemes
    needs_item = any(scheme.item_fields() for scheme in schemes.values())
    query = current_answers(round=round).add_columns(assignment.c.extra, *([item.c.fields] if needs_item else []))
    for row in tx.stream(query):
        if scheme := schemes.get(row.scheme):
            yield row, scheme.for_item(row.fields) if needs_item else scheme


def _add_anchors(tx: Transaction, found: dict[str, Observations], round: int | None) -> None:
    for row in tx.execute(current_answers(round=round, kinds=[ItemKind.GOLD]).add_columns(item.c.fields)):
        right = row.fields[EXPECTED_FIELD[ItemKind.GOLD]].get(row.scheme)
        if right is None or row.scheme not in tx.config.schemes:
            continue
        scheme = tx.config.schemes[row.scheme].for_item(row.fields)
        # For shared points, the right answer may be only the label that gets the most.
        known = dict(scheme.observe({right: 1} if isinstance(row.value, dict) and isinstance(right, str) else right))
        for variable, value in scheme.observe(row.value):
            if variable in known and variable.name in found:
                found[variable.name].known[row.item] = known[variable]
                found[variable.name].add(row.item, row.annotator, value)
