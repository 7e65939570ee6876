"""Gathers a study's current answers as the input of an analysis."""

from typing import Any

from sqlalchemy import Select, select

from ...analysis.evidence import Evidence, Observations, Options, RoundEvidence
from ...config import StudyConfig
from ...schemes.pairwise import Pairwise
from ...store.current import current_answers, rounds_left_out_of_agreement, sampled_answers
from ...store.tables.core import ItemKind, annotator, item
from ...store.tables.rounds import study_round
from ..answers import round_records, stored, unfinished_imports
from ..context import Study, Transaction
from ..work.marking import EXPECTED_FIELD
from . import split_marks
from .conduct import study_conduct
from .progress import is_simulated
from .repeats import add_repeats
from .surveys import survey_attributes


def read_evidence(study: Study) -> Evidence:
    """It closes the study."""
    try:
        with study.reading() as tx:
            return split_marks.attach(tx, gather(tx), lambda: of_rounds(tx))
    finally:
        study.database.close()


def gather(tx: Transaction, *, round: int | None = None, timed: bool = True) -> Evidence:
    """Only verdicts need `timed`, which takes another query."""
    found = _with_samples(tx, round=round)
    add_repeats(tx, found, round=round)
    if tx.config.gold_standards.enabled and tx.config.gold_standards.anchor_mace:
        _add_anchors(tx, found, current_answers(round=round, kinds=[ItemKind.GOLD]))
    for observations in found.values():
        scheme = tx.config.schemes[observations.variable.scheme]
        observations.task = scheme.task
        observations.compares_systems = bool(tx.config.compare) and isinstance(scheme, Pairwise)
    submissions = current_answers(round=stored.round_to_read(tx, round), by_scheme=False)
    conduct = study_conduct(tx, submissions) if timed else {}
    kept = frozenset(tx.execute(select(annotator.c.name).where(annotator.c.kept_at.is_not(None))).scalars())
    return Evidence(
        list(found.values()), attributes(tx), options(tx.config), is_simulated(tx), conduct=conduct, kept=kept
    )


def for_totals(tx: Transaction, *, without: int | None = None) -> Evidence:
    """Enough for figures that name no item, so items go by number. `without` is an annotator taken as excluded."""
    found = _with_samples(tx, without=without, named=False)
    return Evidence(list(found.values()), attributes(tx), options(tx.config))


def _with_samples(
    tx: Transaction, *, round: int | None = None, without: int | None = None, named: bool = True
) -> dict[str, Observations]:
    unfinished_imports.require_none(tx)
    found = observed(tx, current_answers(round=stored.round_to_read(tx, round), without=without), named=named)
    if round is None and tx.state.round > 1:
        for name, sample in observed(tx, sampled_answers(without=without), named=named).items():
            found.setdefault(name, Observations(sample.variable)).sample = sample
        for observations in found.values():
            observations.sample = observations.sample or Observations(observations.variable)
    return found


def of_rounds(tx: Transaction) -> list[RoundEvidence]:
    """Empty until there is a second round."""
    if tx.state.round == 1:
        return []
    found, left_out = [], set(tx.execute(rounds_left_out_of_agreement()).scalars())
    for round in tx.execute(select(study_round).order_by(study_round.c.number)).all():
        own = observed(tx, current_answers(round=round.number))
        earlier = sampled_answers(before_round=round.number).where(round_records.has_item(tx, round.number))
        grounds = round.number, round.chosen, round.targeted
        found.append(RoundEvidence(*grounds, own, observed(tx, earlier), round.number in left_out))
    return found


def observed(tx: Transaction, answers: Select[Any], *, named: bool = True) -> dict[str, Observations]:
    from .observing import observe  # so that a server starts without NumPy

    return observe(tx, answers, named=named)


def attributes(tx: Transaction) -> dict[str, dict[str, str]]:
    """Annotator -> attribute -> group, from the surveys and from what the lead uploaded, which wins."""
    found = survey_attributes(tx)
    for row in tx.execute(select(annotator.c.name, annotator.c.attributes).where(annotator.c.attributes.is_not(None))):
        found[row.name] = found.get(row.name, {}) | row.attributes
    return found


def options(config: StudyConfig) -> Options:
    mace = config.mace.model_dump(include=set(Options.__dataclass_fields__))
    return Options(**mace, min_overlap=config.agreement_metrics.min_overlap)


def _add_anchors(tx: Transaction, found: dict[str, Observations], gold: Select[Any]) -> None:
    for own in found.values():  # as they were read, the columns cannot grow
        own.items, own.annotators, own.values = list(own.items), list(own.annotators), list(own.values)
    for row in tx.execute(gold.add_columns(item.c.fields)):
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
