"""A lead gives chosen items to a person, or takes them back. `work/chosen.py` hands them out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from ...batches import batched
from ...store.current import current_answers
from ...store.tables.core import ItemKind, Outcome, State, annotator, assignment, item
from ..context import Record, Study, Transaction
from ..refusals import Conflict, NotFound, Refusal
from ..work import assignments, chosen, slots
from . import management

MAX_ITEMS = 1_000
"""In one request, which bounds the time under the study's lock."""


@dataclass(frozen=True)
class Assigned:
    """Each item id is in one of the first four lists."""

    assigned: list[str]
    already_assigned: list[str]
    answered: list[str]
    skipped: list[str]
    extra: list[str]
    """Those of `assigned` whose answers agreement will leave out."""


def assign(study: Study, actor: str, name: str, keys: Sequence[str]) -> Assigned:
    """They come after the item on the person's screen and any that were chosen earlier. A refusal assigns none."""
    if not 0 < len(keys) <= MAX_ITEMS:
        raise Refusal(f"List from 1 to {MAX_ITEMS:,} item ids at a time. Nothing was assigned.")
    with study.writing() as tx:
        person, items = management.named(tx, name), _items(tx, keys)
        theirs = chosen.of_round(tx).where(assignment.c.annotator_id == person.id)
        tasks = {task.key: task for some in batched(items) for task in tx.execute(theirs.where(item.c.key.in_(some)))}
        result = Assigned([], [], [], [], [])
        for key in items:
            _list_for(result, tasks.get(key)).append(key)
        if not result.assigned:
            return result
        _require_at_work(tx, person)
        waiting = chosen.waiting(tx, person.id)
        _require_room(tx, person, {*result.assigned, *(task.key for task in waiting)})
        answered_twice = _answered_twice(tx, (items[key].id for key in result.assigned))
        for rank, key in enumerate(result.assigned, waiting[-1].chosen + 1 if waiting else 1):
            task = tasks.get(key)
            if task and task.state == State.HELD:
                extra = task.extra
            else:
                extra = items[key].id in answered_twice and _is_extra(tx, person, items[key])
            if task:
                assignments.update(tx, task.id, chosen=rank, extra=extra, set_aside=False)
            else:
                row = {"item_id": items[key].id, "annotator_id": person.id, "round": tx.state.round}
                tx.execute(assignment.insert(), row | {"state": State.EXPIRED, "chosen": rank, "extra": extra})
            if extra:
                result.extra.append(key)
        person = assignments.update_annotator(tx, person.id, has_chosen=True)
        is_share_lost = (
            tx.config.is_paid and person.lapsed and person.participation_id
        )  # it is refilled on their return
        if not is_share_lost and chosen.hold(tx, person):
            assignments.update_annotator(tx, person.id, lease_until=assignments.lease(tx)["lease_until"])
        tx.audit(actor, "assign", about=person.id, items=len(result.assigned))
        return result


def waiting(tx: Transaction, name: str) -> list[str]:
    return [task.key for task in chosen.waiting(tx, management.named(tx, name).id)]


def take_back(study: Study, actor: str, name: str, keys: Sequence[str] | None = None) -> list[str]:
    """These, or all that are waiting. One that is on their screen stays there, since they may be typing."""
    with study.writing() as tx:
        person = management.named(tx, name)
        tasks = [task for task in chosen.waiting(tx, person.id) if keys is None or task.key in keys]
        for ids in batched(task.id for task in tasks):
            tx.execute(assignment.update().where(assignment.c.id.in_(ids)).values(chosen=None))
        assignments.give_back(tx, [task for task in tasks if task.state == State.HELD and task.sequence is None])
        if tasks:
            tx.audit(actor, "unassign", about=person.id, items=len(tasks))
        return [task.key for task in tasks]


def _items(tx: Transaction, keys: Sequence[str]) -> dict[str, Record]:
    regular = select(item.c.id, item.c.key, item.c.round, item.c.retired, item.c.sampled)
    regular = regular.where(item.c.kind == ItemKind.REGULAR)
    found = {row.key: row for some in batched(keys) for row in tx.execute(regular.where(item.c.key.in_(some)))}
    for key in keys:
        if key not in found:
            raise NotFound("There is no item '{key}'. Nothing was assigned.", key=key)
        if found[key].retired:
            raise Conflict("Item '{key}' is retired. Nothing was assigned.", key=key)
        if found[key].round != tx.state.round:
            raise Conflict("Item '{key}' is not in this round. Open a round with it. Nothing was assigned.", key=key)
    return {key: found[key] for key in keys}


def _list_for(result: Assigned, task: Record | None) -> list[str]:
    if task is None:
        return result.assigned
    if task.state == State.SUBMITTED:
        return result.answered
    if task.state == State.SKIPPED or (task.set_aside and task.state == State.HELD):
        return result.skipped
    return result.assigned if task.chosen is None or task.set_aside else result.already_assigned


def _require_at_work(tx: Transaction, person: Record) -> None:
    obstacles = {
        "is a model": person.is_model,
        "is deactivated. Activate the account first": person.deactivated,
        "is excluded. Undo the exclusion first": person.excluded_at is not None,
        "has ended their part in the study": person.outcome
        and (tx.config.is_paid or person.outcome in (Outcome.DECLINED, Outcome.SCREENED_OUT, Outcome.FAILED)),
    }
    for obstacle, applies in obstacles.items():
        if applies:
            raise Conflict("'{name}' {obstacle}. Nothing was assigned.", name=person.name, obstacle=obstacle)


def _require_room(tx: Transaction, person: Record, keys: set[str]) -> None:
    """A personal limit may be what someone agreed to, or is paid for, so nothing here raises it."""
    allowance = assignments.allowance(tx, person)
    if allowance is None:
        return
    begun = {task.key for task in chosen.held(tx, person.id) if not chosen.is_replaceable(task)}
    if (over := len(keys | begun) - allowance) > 0:
        raise Conflict(
            "That is {over} more than '{name}' has room for under their limit of {limit}, with what they have "
            "answered, opened and been given. List fewer, or take some back. Nothing was assigned.",
            over=over,
            name=person.name,
            limit=assignments.limit(tx, person),
        )


def _answered_twice(tx: Transaction, item_ids: Iterable[int]) -> set[int]:
    """As with a round, it takes two people's answers for an item to be picked for disagreement."""
    twice = current_answers().with_only_columns(item.c.id).group_by(item.c.id)
    twice = twice.having(func.count(annotator.c.id.distinct()) >= 2)
    return {id for some in batched(item_ids) for id in tx.execute(twice.where(item.c.id.in_(some))).scalars()}


def _is_extra(tx: Transaction, person: Record, row: Record) -> bool:
    """Whether the item may be getting one more answer because of how it was answered, which would bias agreement.

    One that the item was due anyway is no extra.
    """
    if slots.quota(tx.config, row.sampled, boosted=False) == math.inf:
        return assignments.limit(tx, person) is not None
    return slots.has_usual_answers(tx, row)
