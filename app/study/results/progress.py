"""How far the study and each annotator have come."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import case, func, select

from ...store.current import latest_revision
from ...store.tables.core import ItemKind, State, annotator, assignment, item, submission
from ..context import Transaction
from ..work import slots

HOUR = 3600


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
    coverage: dict[int, int]
    """Number of answers -> items that have so many."""


@dataclass(frozen=True)
class Pace:
    """Of first submissions made here, so not of edits, imports or checks."""

    by_hour: list[int]
    """The last 24 hours, oldest first."""
    active_annotators: int
    """Seen in the last hour."""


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
    uncounted = select(annotator.c.id).where(annotator.c.excluded_at.is_not(None) | annotator.c.is_model)
    counted = (
        select(func.count())
        .where(assignment.c.item_id == item.c.id, assignment.c.round == item.c.round)
        .where(assignment.c.state == State.SUBMITTED, assignment.c.annotator_id.not_in(uncounted))
    )
    per_item = (
        select(item.c.sampled, item.c.boosted, counted.scalar_subquery().label("answers"))
        .where(item.c.kind == ItemKind.REGULAR, ~item.c.retired, item.c.round == tx.state.round)
        .cte()
        .prefix_with("MATERIALIZED")  # or each item's answers are counted twice
    )
    started = complete = submitted = wanted = 0
    coverage: Counter[int] = Counter()
    for sampled, boosted, answers, count in tx.execute(select(*per_item.c, func.count()).group_by(*per_item.c)):
        quota = slots.quota(tx.config, sampled, boosted)
        coverage[answers] += count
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
        dict(sorted(coverage.items())),
    )


def pace(tx: Transaction) -> Pace:
    made_here = select(submission.c.id).where(submission.c.source == "annotator")
    # Their ids rise with their times, so a walk back from the newest stops at the first that is too old.
    older = made_here.where(submission.c.created_at <= tx.now - 24 * HOUR).order_by(submission.c.id.desc()).limit(1)
    recent = (
        made_here.with_only_columns(submission.c.created_at)
        .select_from(submission.join(assignment).join(item))
        .where(submission.c.id > (tx.execute(older).scalar() or 0))
        .where(submission.c.revision == 1, item.c.kind == ItemKind.REGULAR)
    )
    hours_ago = Counter(int((tx.now - at) / HOUR) for at in tx.execute(recent).scalars())
    active = tx.execute(select(func.count()).where(annotator.c.seen_at > tx.now - HOUR)).scalar_one()
    return Pace([hours_ago[hours] for hours in reversed(range(24))], active)


def is_simulated(tx: Transaction) -> bool:
    return tx.execute(select(annotator.c.id).where(annotator.c.source == "simulation").limit(1)).first() is not None
