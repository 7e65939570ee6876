"""What can be put before an annotator."""

from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Select, bindparam, func, select

from ..schemes.base import Fields
from ..schemes.form import Answers
from ..store.tables.core import State, assignment, item
from . import revisions
from .context import Record, Transaction


@dataclass(frozen=True)
class Tally:
    answered: int
    total: int
    """The most that they could answer; others may finish items first."""


@dataclass(frozen=True)
class ItemStep:
    item_id: str
    fields: Fields
    progress: Tally
    revision: int = 0
    answers: Answers = field(default_factory=dict)
    draft: Answers | None = None
    guideline_gap: str | None = None
    is_current: bool = True
    """False for an item that they have gone back to."""
    previous: str | None = None
    following: str | None = None


@dataclass(frozen=True)
class Done:
    reason: Literal["finished", "no_work", "declined", "screened_out", "failed", "stopped"]
    progress: Tally
    previous: str | None = None


Step = ItemStep | Done


def _nearest(*, before: bool) -> Select[str]:
    place = assignment.c.sequence
    return (
        select(func.coalesce(item.c.alias, item.c.key))
        .join_from(assignment, item)
        .where(assignment.c.annotator_id == bindparam("who"), assignment.c.round == bindparam("current_round"))
        .where(assignment.c.state != State.EXPIRED, place < bindparam("at") if before else place > bindparam("at"))
        .order_by(place.desc() if before else place)
        .limit(1)
    )


_NEIGHBOURS = select(_nearest(before=True).scalar_subquery(), _nearest(before=False).scalar_subquery())


def neighbours(tx: Transaction, annotator_id: int, sequence: int) -> tuple[str | None, str | None]:
    """The items before and after a place in their history of this round."""
    before, after = tx.execute(
        _NEIGHBOURS, {"who": annotator_id, "at": sequence, "current_round": tx.state.round}
    ).one()
    return before, after


def tally(tx: Transaction, person: Record) -> Tally:
    total = min(tx.config.limit_for(person.name) or tx.state.item_count, tx.state.item_count)
    return Tally(person.answered, max(total, person.answered))


def item_step(tx: Transaction, person: Record, task: Record, sequence: int) -> ItemStep:
    previous, following = neighbours(tx, person.id, sequence)
    return ItemStep(
        item_id=task.shown_id,
        fields=task.fields,
        progress=tally(tx, person),
        revision=task.revision,
        answers=revisions.answers_at(tx, task.id, task.revision),
        draft=task.draft,
        guideline_gap=task.guideline_gap,
        is_current=task.state in (State.HELD, State.EXPIRED),
        previous=previous,
        following=following,
    )
