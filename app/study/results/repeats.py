"""Pairs each repeated answer of a study with the first one, as the input of an analysis."""

from collections.abc import Mapping
from functools import cache

from sqlalchemy import and_, select

from ...analysis.evidence import FirstAsking, Observations
from ...schemes.base import InvalidAnswer, Scheme, Value
from ...schemes.variables import Observation, Variable
from ...store.current import current_answers
from ...store.tables.core import answer, assignment, item, submission
from ...units import turn_key
from .. import clock
from ..context import Transaction
from ..work import screens


def add_repeats(tx: Transaction, found: Mapping[str, Observations], *, round: int | None) -> None:
    """A pair counts while its first answer does, and only if both were given under the same guidelines."""
    if not tx.execute(select(item.c.id).where(item.c.original_id.is_not(None)).limit(1)).first():
        return
    twin, again, second, stood = item.alias(), assignment.alias(), submission.alias(), submission.alias()
    repeated, original = answer.alias(), answer.alias()
    same_person = again.c.annotator_id == assignment.c.annotator_id, again.c.round == assignment.c.round
    pairs = (
        current_answers(round=round)
        .join(twin, twin.c.original_id == item.c.id)
        .join(again, and_(again.c.item_id == twin.c.id, *same_person))
        .join(second, and_(second.c.assignment_id == again.c.id, second.c.revision == again.c.revision))
        .join(repeated, and_(repeated.c.submission_id == second.c.id, repeated.c.scheme == answer.c.scheme))
        .join(stood, and_(stood.c.assignment_id == assignment.c.id, stood.c.revision == again.c.first_revision))
        .join(original, and_(original.c.submission_id == stood.c.id, original.c.scheme == answer.c.scheme))
        .where(stood.c.guideline_version == second.c.guideline_version)
        .add_columns(item.c.fields, repeated.c.value.label("second"), original.c.value.label("first"))
        .add_columns(stood.c.config_version_id, stood.c.created_at, again.c.shown_at)
        .add_columns((again.c.sequence - assignment.c.sequence - 1).label("between"))
    )
    screen_of = cache(lambda number: screens.screen_of(tx, f"{number}.", {}))
    for row in tx.execute(pairs).all():
        if row.scheme not in tx.config.schemes:
            continue
        scheme, first = tx.config.schemes[row.scheme].for_item(row.fields), row.first
        if first != row.value:  # it was edited or renamed since
            kept = screen_of(row.config_version_id).kept({row.scheme: first}, screens.item_schemes)
            try:
                first = scheme.parse(kept[row.scheme])
            except (KeyError, InvalidAnswer):  # the question no longer allows it
                continue
        firsts = _observed(scheme, first)
        between = row.between if row.between is not None and row.between >= 0 else None
        gap = between, clock.elapsed(row.created_at, row.shown_at)
        for (turn, variable), value in _observed(scheme, row.second).items():
            if (turn, variable) in firsts and (observations := found.get(variable.name)):
                repeats = observations.repeats = observations.repeats or Observations(observations.variable)
                repeats.first_askings[len(repeats.items)] = FirstAsking(firsts[turn, variable], *gap)
                repeats.add(turn_key(row.item, turn), row.annotator, value)


def _observed(scheme: Scheme, value: Value) -> dict[tuple[int | None, Variable], Observation]:
    return {(turn, variable): seen for turn, each, part in scheme.units(value) for variable, seen in each.observe(part)}
