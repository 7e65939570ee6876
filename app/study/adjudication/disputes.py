"""The adjudication queue: which items need a decision, worst first.

The queue is a table derived from the answers and decisions. A mark records how far it has followed the feed of changes,
and a reader first redoes the items that have changed since.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum
from math import inf
from typing import Any

from sqlalchemy import ColumnElement, exists, func, or_, select, tuple_

from ...batches import batched
from ...config import StudyConfig
from ...store.tables.columns import to_json
from ...store.tables.core import item
from ...store.tables.decisions import decision, dispute, dispute_mark
from .. import clock, feed
from ..answers import disagreement
from ..context import Record, Study, Transaction
from ..results import item_lists
from . import aggregation, answered_items, screen_order
from .answered_items import AnsweredItem, Question

COURTESY_SECONDS = 600
"""How long `take_next` keeps others away from an item that it has handed out."""

_FEW_CHANGES = 500


class Status(StrEnum):
    STALE = "stale"
    OPEN = "open"
    DECIDED = "decided"


WAITING = (Status.STALE, Status.OPEN)


@dataclass(frozen=True)
class _Mark:
    settings: str
    position: int


_WORST_FIRST = (dispute.c.agreement, dispute.c.item_id)


def status(config: StudyConfig, answered: AnsweredItem, question: Question) -> Status | None:
    """None for a question that needs no decision, or none yet."""
    rules, scheme = config.adjudication, question.scheme
    if question.decision:
        return Status.STALE if question.decision.stale else Status.DECIDED
    if len(question.answers) < rules.min_annotations:
        return None
    if rules.require_fully_annotated and len(answered.annotators) < answered.quota < inf:
        return None
    if scheme.policy in ("majority", "adjudicate") and aggregation.counted(config, question)[2]:
        return Status.OPEN
    if not rules.enabled or not scheme.is_adjudicable:
        return None
    return Status.OPEN if rules.show_all_items or _agreement(question) < rules.agreement_threshold else None


@contextmanager
def reading(study: Study) -> Iterator[Transaction]:
    """One snapshot, taken once the queue has caught up. Read all of a page inside it."""
    catch_up(study)
    with study.reading() as tx:
        yield tx


def counts(tx: Transaction) -> dict[str, int]:
    """Items by status."""
    found = {row[0]: row[1] for row in tx.execute(select(dispute.c.status, func.count()).group_by("status"))}
    return {each.value: found.get(each, 0) for each in Status}


def page(tx: Transaction, statuses: Sequence[Status], text: str, offset: int, limit: int) -> tuple[list[Record], int]:
    """Rows of the queue whose item mentions `text`, each with its `key` and `fields`, and how many there are in all."""
    matching = select(dispute).where(dispute.c.status.in_(statuses))
    if text:
        matching = matching.join(item).where(item_lists.mentions(tx.config, text))
    if text and tx.config.compare:
        found = tx.stream(matching.add_columns(item.c.key, item.c.fields).order_by(*_WORST_FIRST))
        rows = [row for row in found if _shows(tx, row, text)]
        return rows[offset : offset + limit], len(rows)
    total = tx.execute(select(func.count()).select_from(matching.subquery())).scalar_one()
    chosen = matching.order_by(*_WORST_FIRST).offset(offset).limit(limit).subquery()
    query = select(chosen, item.c.key, item.c.fields).join_from(chosen, item, item.c.id == chosen.c.item_id)
    return list(tx.execute(query.order_by(chosen.c.agreement, chosen.c.item_id))), total


def _shows(tx: Transaction, row: Record, text: str) -> bool:
    """A search that went by every field would say which pairs a system is in."""
    shown = to_json([row.key, *screen_order.of(tx, row.key, row.fields).fields(row.fields).values()])
    return to_json(text)[1:-1].casefold() in shown.casefold()


def take_next(study: Study, adjudicator_id: int | None, after: str | None = None) -> str | None:
    """The worst waiting item, or the next behind `after`. What a colleague has open comes only if nothing else does."""
    with study.reading() as tx:  # first, because a decision on `after` may be about to move it
        passed = tx.execute(select(*_WORST_FIRST).join_from(dispute, item).where(item.c.key == after)).first()
    catch_up(study)
    me = adjudicator_id or 0
    with study.writing() as tx:
        lapsed = ~clock.recent(dispute.c.opened_at, tx.now, COURTESY_SECONDS)
        free = or_(dispute.c.opened_by.is_(None), dispute.c.opened_by == me, lapsed)
        behind = [item.c.key != after, tuple_(*_WORST_FIRST) > tuple(passed)] if passed else []
        found = _first(tx, free, *behind) or _first(tx, *behind)
        tx.execute(dispute.update().where(dispute.c.opened_by == me).values(opened_by=None))
        if found is None:
            return None
        tx.execute(dispute.update().where(dispute.c.item_id == found.item_id).values(opened_by=me, opened_at=tx.now))
        return str(found.key)


def catch_up(study: Study) -> None:
    """Read a snapshot, compute outside the lock, and write unless someone else has done so meanwhile."""
    while True:
        with study.reading() as tx:
            old, new = _stored_mark(tx), _current_mark(tx)
            if old == new:
                return
            changed = _changed_items(tx, old, new)
            rows = list(_rows(tx, changed))
        with study.writing() as tx:
            if _stored_mark(tx) == old:
                for ids in batched(changed):
                    tx.execute(dispute.delete().where(dispute.c.item_id.in_(ids)))
                tx.execute_many(dispute.insert(), rows)
                tx.execute(dispute_mark.delete())
                tx.execute(dispute_mark.insert(), asdict(new))
                return


def keep_warm(study: Study) -> None:
    """For the worker: catch up whenever leaving that to the next adjudicator would keep them waiting."""
    if not _queues(study.config):
        return
    with study.reading() as tx:
        old, new = _stored_mark(tx), _current_mark(tx)
    if old is None or old.settings != new.settings or new.position - old.position >= _FEW_CHANGES:
        catch_up(study)


def _first(tx: Transaction, *conditions: ColumnElement[bool]) -> Record | None:
    """One look-up in the index for each status, which spares a sort of the whole queue."""
    query = select(*_WORST_FIRST, item.c.key).join_from(dispute, item).where(*conditions).order_by(*_WORST_FIRST)
    heads = [row for each in WAITING for row in tx.execute(query.where(dispute.c.status == each).limit(1))]
    return min(heads, default=None)


def _queues(config: StudyConfig) -> bool:
    policies = {scheme.policy for scheme in config.schemes.values()}
    return config.adjudication.enabled or not policies.isdisjoint({"majority", "adjudicate"})


def _stored_mark(tx: Transaction) -> _Mark | None:
    row = tx.execute(select(dispute_mark.c.settings, dispute_mark.c.position)).first()
    return _Mark(*row) if row else None


def _current_mark(tx: Transaction) -> _Mark:
    return _Mark(f"{tx.version.id} {tx.state.data_digest}", feed.position(tx.connection))


def _changed_items(tx: Transaction, old: _Mark | None, new: _Mark) -> list[int]:
    if old is None or old.settings != new.settings:
        everything = select(item.c.id)
        if not _queues(tx.config):
            listed = (exists().where(table.c.item_id == item.c.id) for table in (decision, dispute))
            everything = everything.where(or_(*listed))
        return sorted(tx.execute(everything).scalars())
    return feed.items_since(tx.connection, old.position)


def _rows(tx: Transaction, item_ids: list[int]) -> Iterator[dict[str, Any]]:
    for ids in batched(item_ids, 500):
        for answered in answered_items.load(tx, ids):
            statuses = {name: status(tx.config, answered, question) for name, question in answered.questions.items()}
            worst = next((each for each in Status if each in statuses.values()), None)
            if worst is None:
                continue
            shown = WAITING if worst in WAITING else (worst,)
            names = [name for name in statuses if statuses[name] in shown]
            yield {
                "item_id": answered.id,
                "status": worst,
                "agreement": min(_agreement(answered.questions[name]) for name in names),
                "schemes": names,
                "annotators": len(answered.annotators),
            }


def _agreement(question: Question) -> float:
    found = disagreement.agreement(question.scheme, question.values)
    return 1.0 if found is None else found
