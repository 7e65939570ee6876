"""Hands items to annotators, and takes back the ones that they abandon."""

from collections.abc import Callable, Sequence
from typing import cast

from sqlalchemy import bindparam, func, select, text

from ...batches import batched
from ...store.prepared import Prepared
from ...store.tables.core import ItemKind, State, annotator, assignment, item
from ..context import Record, Transaction
from ..refusals import NotFound, NotLoggedIn
from . import pauses, slots

EXPIRY_BATCH = 20
CLOCK_LEEWAY = 60
"""Seconds by which another write's clock may be ahead of this one's."""

_THEIRS = assignment.c.annotator_id == bindparam("who")
_WITH_ITEM = select(
    assignment,
    item.c.kind,
    item.c.retired,
    item.c.key,
    item.c.fields,
    func.coalesce(item.c.alias, item.c.key).label("shown_id"),
).join_from(assignment, item)
_HELD = Prepared(
    _WITH_ITEM.where(_THEIRS, assignment.c.state == State.HELD, ~assignment.c.set_aside)
    .order_by(
        assignment.c.sequence.is_(None), item.c.alias.is_(None), assignment.c.chosen.nulls_last(), assignment.c.id
    )
    .limit(1)
)
_NAMED = select(item.c.id).where(
    (item.c.alias == bindparam("shown_id")) | ((item.c.key == bindparam("shown_id")) & item.c.alias.is_(None))
)
_LATEST_PARTICIPATION = select(annotator.c.participation_id).where(annotator.c.id == bindparam("who")).scalar_subquery()
_SHOWN = Prepared(
    _WITH_ITEM.where(_THEIRS, assignment.c.item_id == _NAMED.scalar_subquery(), assignment.c.shown_at.is_not(None))
    .where(assignment.c.participation_id.is_(None) | (assignment.c.participation_id == _LATEST_PARTICIPATION))
    .order_by(assignment.c.round.desc())
    .limit(1)
)
_SET_ASIDE = Prepared(
    select(func.count())
    .select_from(assignment.join(item))
    .where(_THEIRS, assignment.c.state == State.HELD, assignment.c.set_aside, item.c.kind == ItemKind.REGULAR)
)
_HOLD = Prepared(  # both databases take this text, but SQLAlchemy has a different construct for each
    text(
        "INSERT INTO assignment (item_id, annotator_id, round, state, extra, participation_id) "
        "VALUES (:item, :who, :round, :held, :extra, (SELECT participation_id FROM annotator WHERE id = :who)) "
        "ON CONFLICT (item_id, annotator_id, round) DO UPDATE SET state = :held, extra = :extra, sequence = NULL, "
        "set_aside = FALSE, participation_id = excluded.participation_id"
    ).columns()
)
_LEASES = select(annotator.c.id, annotator.c.lease_until)
_UNTIMELY = Prepared(  # with OR, a database may walk the whole index
    _LEASES.where(annotator.c.lease_until < bindparam("now"))
    .union_all(_LEASES.where(annotator.c.lease_until > bindparam("latest")))
    .order_by("lease_until")
    .limit(EXPIRY_BATCH)
)
_PERSON = annotator.update().where(annotator.c.id == bindparam("who"))
_UPDATE_PERSON = Prepared(_PERSON.returning(annotator))
_COUNT = Prepared(_PERSON)
_UPDATE = Prepared(assignment.update().where(assignment.c.id == bindparam("which")))


def lease(tx: Transaction) -> dict[str, float]:
    """The columns that renew an annotator's hold on their items."""
    return {"seen_at": tx.now, "lease_until": tx.now + tx.config.instance_reclaim.timeout_hours * 3600}


def update_annotator(tx: Transaction, annotator_id: int, **values: object) -> Record:
    person = tx.first(_UPDATE_PERSON, who=annotator_id, **values)
    if person is None:
        raise NotLoggedIn("login_needed")
    return person


def set_counts(tx: Transaction, person: Record, **counts: int) -> Record:
    """Like `update_annotator` for someone whose row is locked, without the cost of reading it back."""
    tx.run(_COUNT, who=person.id, **counts)
    return cast(Record, person._replace(**counts))


def update(tx: Transaction, assignment_id: int, **values: object) -> None:
    tx.run(_UPDATE, which=assignment_id, **values)


def held(tx: Transaction, annotator_id: int) -> Record | None:
    """The assignment that they are working on, or else a check that is due, or else the first chosen or reserved."""
    return tx.first(_HELD, who=annotator_id)


def shown(tx: Transaction, annotator_id: int, shown_id: str) -> Record:
    """Their latest assignment of an item, unless it was never put before them or is of an earlier participation."""
    found = tx.first(_SHOWN, who=annotator_id, shown_id=shown_id)
    if found is None:
        raise NotFound("item_not_yours")
    return found


def count_set_aside(tx: Transaction, annotator_id: int) -> int:
    """The items that a paid worker has skipped, and has yet to answer."""
    return int(tx.run(_SET_ASIDE, who=annotator_id)[0][0])


def limit(tx: Transaction, person: Record) -> int | None:
    """How many items they may answer in this round, or in this participation; None for any number."""
    limits = tx.config.limit_for(person.name), person.share if tx.config.is_paid else None
    return min((each for each in limits if each is not None), default=None)


def allowance(tx: Transaction, person: Record) -> int | None:
    """How many more items they may answer; None for any number."""
    most = limit(tx, person)
    return None if most is None else max(0, most - person.answered)


def claim(tx: Transaction, annotator_id: int) -> bool:
    """Hold the next item in the queue for them, if there is one."""
    if tx.is_shared:  # it cannot release leases, and is undone if any is due, so it need not wait to hear of them
        untimely, taken = _untimely(tx), slots.take(tx, annotator_id)
        if untimely():
            tx.require_exclusive()
    else:
        taken, more_lapsed = None, True
        while taken is None and more_lapsed:
            more_lapsed = _expire(tx)
            taken = slots.take(tx, annotator_id)
    if taken:
        hold(tx, annotator_id, *taken)
    return taken is not None


def hold(tx: Transaction, annotator_id: int, item_id: int, extra: bool = False) -> None:
    """Give them an item, or give back one that they had lost."""
    tx.run(_HOLD, item=item_id, who=annotator_id, round=tx.state.round, held=State.HELD, extra=extra)


def release(tx: Transaction, annotator_id: int) -> None:
    """Return all that they hold to the pool. Drafts stay, and they may be given the same items again."""
    update_annotator(tx, annotator_id, lease_until=None)
    expire = assignment.update().where(assignment.c.annotator_id == annotator_id, assignment.c.state == State.HELD)
    item_ids = tx.execute(expire.values(state=State.EXPIRED).returning(assignment.c.item_id)).scalars().all()
    if item_ids:
        update_annotator(tx, annotator_id, cursor=0, lapsed=True)
    slots.restock(tx, item_ids)


def give_back(tx: Transaction, tasks: Sequence[Record]) -> None:
    """Return these held assignments to the pool, through no fault of their holders."""
    for batch in batched(tasks):
        ids, holders = [task.id for task in batch], {task.annotator_id for task in batch}
        tx.execute(assignment.update().where(assignment.c.id.in_(ids)).values(state=State.EXPIRED))
        tx.execute(annotator.update().where(annotator.c.id.in_(holders)).values(cursor=0))
    slots.restock(tx, [task.item_id for task in tasks])


def skip(tx: Transaction, task: Record, **values: object) -> None:
    """Pass an item on to someone else. A paid worker's stays theirs, as a check must, so that the two look alike."""
    if not tx.config.is_paid or task.state == State.SKIPPED:
        update(tx, task.id, state=State.SKIPPED, **values)
    elif task.state == State.EXPIRED or task.over_quota:
        update(tx, task.id, state=State.EXPIRED, **values)
    else:
        return update(tx, task.id, state=State.HELD, set_aside=True, **values)
    return slots.restock(tx, [task.item_id])


def recount(tx: Transaction) -> None:
    """Set everyone's count of answered items afresh, after an import or at a new round."""
    counted = assignment.c.round == tx.state.round
    if tx.config.is_paid:
        of_participation = assignment.c.participation_id == annotator.c.participation_id
        counted = of_participation | (annotator.c.participation_id.is_(None) & counted)
    submitted = (
        select(func.count())
        .select_from(assignment.join(item))
        .where(assignment.c.annotator_id == annotator.c.id, assignment.c.state == State.SUBMITTED)
        .where(counted, item.c.kind == ItemKind.REGULAR)
    )
    tx.execute(annotator.update().values(answered=submitted.scalar_subquery()))


def _untimely(tx: Transaction) -> Callable[[], list[Record]]:
    if not tx.config.instance_reclaim.enabled or not pauses.is_open(tx):
        return list
    return tx.start(_UNTIMELY, now=tx.now, latest=lease(tx)["lease_until"] + CLOCK_LEEWAY)


def _expire(tx: Transaction) -> bool:
    """Release a bounded batch of lapsed leases, and say whether more may be waiting.

    One that has more than a whole term to run was taken before the clock went back. Its holder may well be at work,
    so it starts afresh.
    """
    untimely = _untimely(tx)()
    for person in untimely:
        if person.lease_until < tx.now:
            release(tx, person.id)
        else:
            update_annotator(tx, person.id, lease_until=lease(tx)["lease_until"])
    return len(untimely) == EXPIRY_BATCH
