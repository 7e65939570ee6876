"""Gathers a study's answers by people and by models, for the verdict on each model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import func, select

from ...analysis.evidence import Observations
from ...analysis.grouping import form_groups
from ...analysis.judging.report import Judgement, Trial
from ...problems import UserError
from ...schemes.cells import spelled
from ...schemes.pairwise import PROMPT_ID, SIDES, Pairwise, systems_of
from ...store.current import current_answers, with_real_item
from ...store.tables.core import annotator, assignment, item, submission
from ..answers import unfinished_imports
from ..context import Study, Transaction
from . import camps, evidence


def has_models(tx: Transaction) -> bool:
    return tx.execute(select(annotator.c.id).where(annotator.c.is_model).limit(1)).first() is not None


def trials(tx: Transaction) -> list[Trial]:
    """One for each variable, whether or not a model has answered it."""
    unfinished_imports.require_none(tx)
    people = evidence.observed(tx, current_answers())
    models = evidence.observed(tx, current_answers(with_models=True).where(annotator.c.is_model))
    seen, groupings = _suggestions_seen(tx), form_groups(evidence.attributes(tx))
    load_order = tx.execute(select(item.c.key).order_by(item.c.id)).scalars().all()
    chosen = current_answers().where(assignment.c.chosen.is_not(None)).with_only_columns(item.c.id).distinct()
    n_chosen = tx.execute(select(func.count()).select_from(chosen.subquery())).scalar_one()
    pairs = tx.stream(select(item.c.key, item.c.fields)) if tx.config.compare else ()
    systems, prompts = {}, {}
    for key, fields in pairs:
        systems[key], prompts[key] = systems_of(fields), spelled(fields.get(PROMPT_ID, key))
    found = []
    for name, own in people.items():
        keys = enumerate(zip(own.items, own.annotators, strict=True))
        suggested = frozenset(row for row, (key, person) in keys if (key, person, own.variable.scheme) in seen)
        theirs = models.get(name) or Observations(own.variable)
        compared = systems if isinstance(tx.config.schemes[own.variable.scheme], Pairwise) else {}
        found.append(Trial(own, theirs, suggested, groupings, compared, SIDES, load_order, n_chosen, prompts))
    return found


class Verdicts(NamedTuple):
    names: Sequence[str] = ()
    """The variables that a model has answered."""
    chosen: str | None = None
    judgement: Judgement | None = None
    refusal: str | None = None
    """Why there is no judgement."""


def verdicts(study: Study, scheme: str | None, epsilon: float) -> Verdicts:
    """On this variable, or else on the first that a model has answered."""
    from ...analysis.judging.verdicts import judge  # so that a server starts without SciPy

    with study.reading() as tx:
        found = {each.people.variable.name: each for each in trials(tx) if each.models.items}
        name = scheme if scheme in found else next(iter(found), None)
        if name is None:
            return Verdicts()
        trial = found[name]
        groupings = {**trial.groupings, **camps.groupings(tx, set(trial.people.annotators)).get(name, {})}
    try:
        return Verdicts(list(found), name, judge(replace(trial, groupings=groupings), epsilon))
    except UserError as error:
        return Verdicts(list(found), name, refusal=str(error))


def _suggestions_seen(tx: Transaction) -> set[tuple[str, str, str]]:
    """Item, annotator and scheme. Any revision or round counts, since nobody can unsee a suggestion."""
    shown = (
        select(item.c.key, annotator.c.name, submission.c.suggestions)
        .select_from(with_real_item())
        .join(annotator, annotator.c.id == assignment.c.annotator_id)
        .join(submission, submission.c.assignment_id == assignment.c.id)
        .where(submission.c.suggestions.is_not(None))
    )
    return {(key, name, scheme) for key, name, suggestions in tx.stream(shown) for scheme in suggestions or ()}
