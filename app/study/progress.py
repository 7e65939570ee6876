"""How far the study and each annotator have come."""

from dataclasses import dataclass

from sqlalchemy import case, func, select

from ..store.current import latest_revision
from ..store.tables.core import ItemKind, State, annotator, assignment, item, submission
from . import slots
from .context import Transaction


@dataclass(frozen=True)
class AnnotatorProgress:
    id: int
    name: str
    submitted: int
    """Items, over all rounds."""
    skipped: int
    held: int
    seconds: float
    answered_this_round: int
    limit: int | None
    outcome: str | None
    excluded: bool
    last_seen: float | None


@dataclass(frozen=True)
class StudyProgress:
    """Of the current round."""

    round: int
    items: int
    items_started: int
    items_complete: int | None
    submitted: int
    wanted: int | None
    """None when everyone gets every item."""


def of_annotators(tx: Transaction) -> list[AnnotatorProgress]:
    """People only, by name."""
    states = [func.count(case((assignment.c.state == s, 1))) for s in (State.SUBMITTED, State.SKIPPED, State.HELD)]
    work = (
        select(assignment.c.annotator_id, *states, func.coalesce(func.sum(submission.c.seconds), 0))
        .select_from(assignment.join(item).outerjoin(submission, latest_revision))
        .where(item.c.kind == ItemKind.REGULAR)
        .group_by(assignment.c.annotator_id)
    )
    done = {row[0]: row[1:] for row in tx.execute(work)}
    found = []
    for person in tx.execute(select(annotator).where(~annotator.c.is_model).order_by(annotator.c.name)):
        submitted, skipped, held, seconds = done.get(person.id, (0, 0, 0, 0))
        found.append(
            AnnotatorProgress(
                id=person.id,
                name=person.name,
                submitted=submitted,
                skipped=skipped,
                held=held,
                seconds=seconds,
                answered_this_round=person.answered,
                limit=tx.config.limit_for(person.name),
                outcome=person.outcome,
                excluded=person.excluded_at is not None,
                last_seen=person.seen_at,
            )
        )
    return found


def of_study(tx: Transaction) -> StudyProgress:
    counted = (
        select(func.count())
        .select_from(assignment.join(annotator))
        .where(assignment.c.item_id == item.c.id, assignment.c.round == item.c.round)
        .where(assignment.c.state == State.SUBMITTED, annotator.c.excluded_at.is_(None), ~annotator.c.is_model)
    )
    per_item = (
        select(item.c.sampled, item.c.boosted, counted.scalar_subquery().label("answers"))
        .where(item.c.kind == ItemKind.REGULAR, ~item.c.retired, item.c.round == tx.state.round)
        .subquery()
    )
    started = complete = submitted = wanted = 0
    for sampled, boosted, answers, count in tx.execute(select(*per_item.c, func.count()).group_by(*per_item.c)):
        quota = slots.quota(tx.config, sampled, boosted)
        started += count * (answers > 0)
        complete += count * (answers >= quota)
        submitted += count * answers
        wanted += count * max(quota, answers)
    bounded = tx.config.num_annotators_per_item.default is not None
    return StudyProgress(
        tx.state.round,
        tx.state.item_count,
        started,
        complete if bounded else None,
        submitted,
        wanted if bounded else None,
    )
