"""The queue: which items have room for another annotator, and in what order they are offered.

An item's slot is derived from its assignments, by a write that has locked it, so its quota cannot be overshot. Each
annotator has a cursor into the queue, before which they already have every item. That makes a claim one index look-up
at any size. A slot that appears or moves forward pulls back the cursors that had passed it, which only a write that
holds the study's lock alone may do. Shared writes only move slots back or close them, so every cursor stays true.
"""

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Double, Text, bindparam, case, cast, func, literal, select, type_coerce

from ...batches import batched
from ...config import StudyConfig
from ...config.assignment import OverlapSample
from ...store.prepared import Prepared
from ...store.tables.core import ItemKind, State, annotator, assignment, item, slot
from ...store.writers import NeedsExclusiveLock
from ..context import Record, Transaction
from ..digests import sha256_of

_PASS = 2**32
"""How far `least_annotated` moves an item back for each annotator, which is behind every id."""
_EVERYONE = 2**31 - 1
"""An infinite quota, in SQL."""
_TAKEN = (
    select(func.count())
    .select_from(assignment.join(annotator))
    .where(assignment.c.item_id == item.c.id, assignment.c.round == item.c.round)
    .where((assignment.c.state == State.HELD) | (assignment.c.state == State.SUBMITTED))
    .where(annotator.c.excluded_at.is_(None), ~annotator.c.is_model)
    .scalar_subquery()
)
_OPEN = (item.c.kind == ItemKind.REGULAR) & ~item.c.retired & (item.c.round == bindparam("current_round"))
_STOCK = select(item.c.id, item.c.sampled, item.c.boosted, _TAKEN.label("taken"))
_STOCK_OF_SOME = (
    _STOCK.add_columns(_OPEN.label("open"), slot.c.position)
    .outerjoin_from(item, slot)
    .where(item.c.id.in_(bindparam("ids", expanding=True)))
)
_reader = annotator.alias("reader")
_CURSOR = select(_reader.c.cursor).where(_reader.c.id == bindparam("annotator_id")).scalar_subquery()
_LACKING = (slot.c.position >= _CURSOR) & ~select(assignment.c.id).where(
    assignment.c.item_id == slot.c.item_id, assignment.c.annotator_id == bindparam("annotator_id")
).where(assignment.c.round == bindparam("current_round"), assignment.c.state != State.EXPIRED).exists()
_STOCK_OF_SLOT = _STOCK.add_columns(slot.c.position).join_from(slot, item)
_NEXT = Prepared(_STOCK_OF_SLOT.where(_LACKING).order_by(slot.c.position).limit(1))
_LOCK_NEXT = Prepared(
    select(slot.c.item_id).where(_LACKING).order_by(slot.c.position).limit(1).with_for_update(skip_locked=True)
)
_STOCK_OF_ONE = Prepared(_STOCK_OF_SLOT.where(slot.c.item_id == bindparam("id")))
_ADD = Prepared(slot.insert().inline())
_MOVE = Prepared(slot.update().where(slot.c.item_id == bindparam("id")).values(position=bindparam("to")))
_CLOSE = Prepared(slot.delete().where(slot.c.item_id == bindparam("id")))
_PULL_BACK = Prepared(annotator.update().where(annotator.c.cursor > bindparam("to")).values(cursor=bindparam("to")))
_ADVANCE = Prepared(
    annotator.update().where(annotator.c.id == bindparam("annotator_id")).values(cursor=bindparam("to"))
)


def quota(config: StudyConfig, sampled: bool, boosted: bool) -> float:
    """How many annotators such an item is to get; infinite if everyone gets every item."""
    wanted = config.num_annotators_per_item
    base = wanted.overlap_sample.count if sampled and wanted.overlap_sample else wanted.default or math.inf
    return max(base, config.adaptive.boost_to) if boosted and config.adaptive else base


def take(tx: Transaction, annotator_id: int) -> tuple[int, bool] | None:
    """The first item in the queue that the annotator lacks, and whether it is asked for because of a split.

    The caller must assign it to them in this transaction.
    """
    theirs = {"annotator_id": annotator_id, "current_round": tx.state.round}
    locked = tx.start(_LOCK_NEXT, **theirs) if tx.is_shared else None
    found = tx.first(_NEXT, **theirs)  # a statement after the lock, so that it sees the last holder's claim
    if found is None:
        return None
    tx.run(_ADVANCE, annotator_id=annotator_id, to=found.position)
    if locked and not _never_moves(tx.config, found):
        found = _stock_of_locked(tx, locked(), found)
    _place(tx, found, _position(tx.config, found, found.taken + 1))
    return found.id, found.boosted and has_usual_answers(tx, found)


def has_usual_answers(tx: Transaction, stock: Record) -> bool:
    """Extra ones do not count, or a split item that lost an annotator would drop out of agreement for good."""
    usual = select(_TAKEN.where(~assignment.c.extra)).select_from(item).where(item.c.id == stock.id)
    return bool(tx.execute(usual).scalar_one() >= quota(tx.config, stock.sampled, boosted=False))


def _never_moves(config: StudyConfig, stock: Record) -> bool:
    """Where everyone gets every item in the file's order, no lock is needed, and the order is exact."""
    return config.assignment_strategy == "fixed_order" and quota(config, stock.sampled, stock.boosted) == math.inf


def _stock_of_locked(tx: Transaction, locked: list[Record], first: Record) -> Record:
    """The lock passes over slots that others are taking. The cursor stays before those, as they may keep room."""
    if not locked:
        raise NeedsExclusiveLock  # only waiting for the others can tell whether any work is left
    return first if locked[0].item_id == first.id else tx.run(_STOCK_OF_ONE, id=locked[0].item_id)[0]


def has_room(tx: Transaction, item_id: int) -> bool:
    return tx.execute(select(slot.c.item_id).where(slot.c.item_id == item_id)).first() is not None


def room(tx: Transaction) -> list[float]:
    """How many more annotators each item in the queue can take."""
    return [quota(tx.config, stock.sampled, stock.boosted) - stock.taken for stock in tx.stream(_STOCK_OF_SLOT)]


def surplus(tx: Transaction, item_ids: Iterable[int]) -> dict[int, float]:
    """How many more annotators each item has than its quota. It is negative where there is room."""
    stocks = (stock for ids in batched(set(item_ids)) for stock in tx.execute(_STOCK.where(item.c.id.in_(ids))))
    return {stock.id: stock.taken - quota(tx.config, stock.sampled, stock.boosted) for stock in stocks}


def restock(tx: Transaction, item_ids: Iterable[int]) -> None:
    """Call after changing these items' assignments, or whose assignments count."""
    for ids in batched(set(item_ids)):
        tx.require_exclusive()
        ahead = []
        for stock in tx.execute(_STOCK_OF_SOME, {"ids": ids, "current_round": tx.state.round}).all():
            position = _position(tx.config, stock, stock.taken) if stock.open else None
            _place(tx, stock, position)
            if position is not None and (stock.position is None or position < stock.position):
                ahead.append(position)
        if ahead:
            tx.run(_PULL_BACK, to=min(ahead))


def lay_out(tx: Transaction) -> None:
    """Rebuild the whole queue. Call after changing the items, the round or the settings of `queue_digest`."""
    this_round = {"current_round": tx.state.round}
    earlier = set(tx.execute(select(item.c.id).where(item.c.sampled)).scalars())
    drawn = _draw_sample(tx, tx.config.num_annotators_per_item.overlap_sample)
    for ids in batched(sorted(earlier ^ drawn)):
        tx.execute(item.update().where(item.c.id.in_(ids)).values(sampled=~item.c.sampled))
    tx.changed(earlier ^ drawn, by=0)  # their quotas have changed
    tx.execute(slot.delete())
    tx.execute(annotator.update().values(cursor=0))
    _fill(tx)

    is_real = item.c.kind.in_([ItemKind.REGULAR, ItemKind.REPEAT])
    closed = select(item.c.id).where(is_real, item.c.retired, item.c.id == assignment.c.item_id)
    obsolete = (assignment.c.round < tx.state.round) | closed.exists()
    tx.execute(assignment.update().where(assignment.c.state == State.HELD, obsolete).values(state=State.EXPIRED))
    item_count = tx.execute(select(func.count()).where(_OPEN), this_round).scalar_one()
    tx.set_state(item_count=item_count, queue_digest=queue_digest(tx.config))


def _fill(tx: Transaction) -> None:
    """Give each open item with room the slot that `_position` would. Only a random order needs Python's draws."""
    config, flags = tx.config, (False, True)
    quotas = {(sampled, boosted): quota(config, sampled, boosted) for sampled in flags for boosted in flags}
    wanted = case(
        *(
            ((item.c.sampled == sampled) & (item.c.boosted == boosted), min(count, _EVERYONE))
            for (sampled, boosted), count in quotas.items()
        )
    )
    with_room, this_round = _OPEN & (wanted > _TAKEN), {"current_round": tx.state.round}
    if config.assignment_strategy == "random":
        stocks = tx.stream(_STOCK.where(with_room).params(this_round))
        tx.run_many(_ADD, ({"item_id": each.id, "position": _position(config, each, each.taken)} for each in stocks))
        return
    passes = _TAKEN if config.assignment_strategy == "least_annotated" else literal(0)
    slots = select(item.c.id, cast(passes, Double) * float(_PASS) + item.c.id).where(with_room).order_by(item.c.id)
    tx.execute(slot.insert().from_select(["item_id", "position"], slots), this_round)


def queue_digest(config: StudyConfig) -> str:
    settings = config.model_dump_json(include={"num_annotators_per_item", "assignment_strategy", "random_seed"})
    return sha256_of(settings)


def _place(tx: Transaction, stock: Record, position: float | None) -> None:
    if position == stock.position:
        return
    if position is None:
        tx.run(_CLOSE, id=stock.id)
        return
    if stock.position is None:
        tx.run(_ADD, item_id=stock.id, position=position)
    else:
        tx.run(_MOVE, id=stock.id, to=position)


def _position(config: StudyConfig, stock: Record, taken: int) -> float | None:
    """Where an item with this many annotators stands, or None if it is full. It never falls as `taken` rises."""
    if taken >= quota(config, stock.sampled, stock.boosted):
        return None
    if config.assignment_strategy == "random":
        # Exponential gaps have no memory, so every item with room is equally likely to come next.
        return sum(-math.log(_chance(config.random_seed, stock.id, turn)) for turn in range(taken + 1))
    passes = taken if config.assignment_strategy == "least_annotated" else 0
    return float(passes * _PASS + stock.id)


def _chance(*seed: object) -> float:
    """A repeatable draw from the open interval 0 to 1."""
    return (int.from_bytes(hashlib.blake2b(repr(seed).encode(), digest_size=6).digest()) + 0.5) / 2**48


def _draw_sample(tx: Transaction, sample: OverlapSample | None) -> set[int]:
    """The overlap sample. Items are ranked by a draw on their id, so adding items hardly changes it."""
    if sample is None:
        return set()
    seed = tx.config.random_seed if sample.seed is None else sample.seed
    fields = item.c.fields if sample.stratify_by else type_coerce(None, Text)
    strata = defaultdict(list)
    for id, key, values in tx.stream(
        select(item.c.id, item.c.key, fields).where(_OPEN).params(current_round=tx.state.round)
    ):
        strata[str(values.get(sample.stratify_by)) if values else ""].append((_chance(seed, key), id))
    chosen = (sorted(members)[: max(1, round(sample.fraction * len(members)))] for members in strata.values())
    return {id for members in chosen for _, id in members}
