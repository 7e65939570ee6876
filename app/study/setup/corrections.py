"""Corrects an item that people may have answered. No answer is deleted, and none is left pointing at other words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from sqlalchemy import func, select

from ...schemes import anchoring
from ...schemes.base import Fields, InvalidAnswer, Value
from ...schemes.each_turn import EachTurn
from ...schemes.form import Answers
from ...store.current import is_on_item
from ...store.tables.core import ItemKind, State, annotator, answer, assignment, item, submission
from ...store.tables.decisions import decision
from ...store.tables.items import item_correction
from ...units import split_turn
from ..adjudication import decisions
from ..context import Record, Transaction
from ..item_fields import seen_fields
from ..work import assignments, revisions, screens, sides, slots

SOURCE = "correction"
"""Of the revisions that a correction appends."""
_NO_BASIS = ["corrected"]
"""No set of answers has this digest, so the decision stays stale even if people answer as they did before."""


class Choice(StrEnum):
    KEEP_ANSWERS = "keep_answers"
    ASK_AGAIN = "ask_again"


@dataclass
class Effect:
    """An answer here is all that one annotator submitted for one item in one round."""

    added: int = 0
    unchanged: int = 0
    corrected: int = 0
    answers_kept: int = 0
    answers_moved: int = 0
    """Those of the kept answers whose spans or links were re-anchored."""
    asked_again: int = 0
    decisions_reopened: int = 0
    people_with_it_open: int = 0
    waiting: int = 0
    """With `compare`, the study's responses that wait for a second response to their prompt."""
    warnings: list[str] = field(default_factory=list)

    def sentences(self) -> list[str]:
        counts = {
            "Answers to corrected items that are kept": self.answers_kept,
            "Kept answers whose spans move with their words": self.answers_moved,
            "Answers that stop counting, and are asked for again": self.asked_again,
            "Decisions that must be made again": self.decisions_reopened,
        }
        return [f"{what}: {number:,}." for what, number in counts.items() if number]


def correct(tx: Transaction, stored: Record, fields: Fields, choice: Choice, effect: Effect) -> None:
    """Give the `stored` item these fields, and add what that does to `effect`. The caller then calls `recount`."""
    if sides.have_changed_places(tx.config, stored.fields, fields):
        choice = Choice.ASK_AGAIN  # a kept vote would go to the system that did not write the chosen response
    record = {"item_id": stored.id, "earlier_fields": stored.fields, "choice": choice, "created_at": tx.now}
    tx.execute(item_correction.insert(), record)
    tx.execute(item.update().where((item.c.id == stored.id) | (item.c.original_id == stored.id)).values(fields=fields))
    effect.corrected += 1
    tx.changed([stored.id])
    if choice is Choice.KEEP_ANSWERS and all(stored.fields.get(n) == fields.get(n) for n in seen_fields(tx.config)):
        answered = select(func.count()).where(assignment.c.item_id == stored.id, assignment.c.revision > 0)
        effect.answers_kept += tx.execute(answered).scalar_one()
        return
    carrier = _Carrier(tx, stored.fields, fields, choice)
    query = select(assignment, item.c.kind).join_from(assignment, item).where(is_on_item(stored.id))
    tasks = tx.execute(query).all()
    effect.people_with_it_open += len({t.annotator_id for t in tasks if t.state == State.HELD and t.shown_at})
    effect.decisions_reopened += _carry_decisions(tx, stored.id, carrier)
    _carry_drafts(tx, tasks, carrier)
    _carry_answers(tx, stored.id, tasks, carrier, effect)


def recount(tx: Transaction) -> None:
    """Count the open round's items afresh."""
    is_open = item.c.kind == ItemKind.REGULAR, ~item.c.retired, item.c.round == tx.state.round
    tx.set_state(item_count=tx.execute(select(func.count()).where(*is_open)).scalar_one())


@dataclass(frozen=True)
class _Carrier:
    tx: Transaction
    old: Fields
    new: Fields
    choice: Choice

    def value(self, name: str, value: Value) -> Value | None:
        """The same answer to the corrected item, or None if there is none."""
        if self.choice is Choice.ASK_AGAIN:
            return None
        if (scheme := self.tx.config.schemes.get(name)) is None:
            return value
        placed = anchoring.moved(scheme, value, self.old, self.new)
        try:
            return None if placed is None else scheme.for_item(self.new).parse(placed)
        except InvalidAnswer:  # as when an option that the item supplies has changed
            return None

    def answers(self, given: Answers) -> Answers | None:
        """An item that was submitted with no answer had no turn to ask about, and may have one now."""
        carried = {name: self.value(name, value) for name, value in given.items()}
        return None if not carried or None in carried.values() else carried


def _carry_drafts(tx: Transaction, tasks: Sequence[Record], carrier: _Carrier) -> None:
    for task in tasks:
        draft = screens.draft_of(tx, task)
        if draft and carrier.choice is Choice.ASK_AGAIN and task.revision:
            draft = None
        elif draft:
            if sides.have_changed_places(tx.config, carrier.old, carrier.new):
                draft = sides.without_sides(tx.config, draft)
            draft = anchoring.entry_moved(tx.config.schemes, draft, carrier.old, carrier.new) or None
        assignments.update(tx, task.id, draft=draft, draft_version_id=tx.version.id, outdated=task.shown_at is not None)


def _carry_answers(tx: Transaction, item_id: int, tasks: Sequence[Record], carrier: _Carrier, effect: Effect) -> None:
    """A repeat is compared with one revision of the first answer, so it stands only if that revision is carried."""
    carried_revisions: dict[tuple[int, int, int], int] = {}
    taken_back = []
    for task in (task for task in tasks if task.kind == ItemKind.REGULAR):
        if task.revision:
            revision = _carry(tx, item_id, task, carrier)
            effect.answers_kept += revision is not None
            effect.answers_moved += revision not in (None, task.revision)
            if revision is None:
                taken_back.append(task)
                continue
            carried_revisions[task.annotator_id, task.round, task.revision] = revision
    for twin in (task for task in tasks if task.first_revision is not None):
        first = carried_revisions.get((twin.annotator_id, twin.round, twin.first_revision))
        first = first or _unmoved_first(tx, tasks, twin, taken_back, carrier)
        if first and (not twin.revision or _carry(tx, item_id, twin, carrier)):
            assignments.update(tx, twin.id, first_revision=first)
        else:
            _take_back(tx, item_id, twin)
            assignments.update(tx, twin.id, first_revision=None)
    for task in taken_back:
        _take_back(tx, item_id, task)
    if taken_back:
        effect.asked_again += len(taken_back)
        tx.execute(item.update().where(item.c.id == item_id).values(round=tx.state.round, boosted=False))
        slots.restock(tx, [item_id])


def _unmoved_first(
    tx: Transaction, tasks: Sequence[Record], twin: Record, taken_back: Sequence[Record], carrier: _Carrier
) -> int | None:
    """The twin's first revision, if that was edited since but holds for the corrected item as it stands."""
    for task in tasks:
        is_first = task.kind == ItemKind.REGULAR and (task.annotator_id, task.round) == (twin.annotator_id, twin.round)
        if is_first and task not in taken_back:
            given = revisions.answers_at(tx, task.id, twin.first_revision)
            return twin.first_revision if carrier.answers(given) == given else None
    return None


def _carry(tx: Transaction, item_id: int, task: Record, carrier: _Carrier) -> int | None:
    """The revision that holds this answer for the corrected item, or None if it must be asked for again."""
    given = revisions.answers_at(tx, task.id, task.revision)
    if (carried := carrier.answers(given)) is None:
        return None
    revision = int(task.revision) if carried == given else _append(tx, item_id, task, carried)
    assignments.update(tx, task.id, revision=revision)
    return revision


def _take_back(tx: Transaction, item_id: int, task: Record) -> None:
    """Its place returns to the queue, where its annotator may get it again."""
    if task.revision:
        _append(tx, item_id, task, {})
    reset = {"revision": 0, "over_quota": False, "extra": False, "request_id": None}
    assignments.update(tx, task.id, state=State.EXPIRED, stamp=task.stamp + 1, **reset)
    person = tx.execute(select(annotator).where(annotator.c.id == task.annotator_id)).one()
    if tx.config.is_paid and person.participation_id:  # a sitting that has ended keeps the count that it is paid for
        is_counted = task.participation_id == person.participation_id and not person.outcome
    else:
        is_counted = task.round == tx.state.round
    lost = is_counted and task.kind == ItemKind.REGULAR
    assignments.update_annotator(tx, person.id, cursor=0, answered=max(0, person.answered - lost))


def _append(tx: Transaction, item_id: int, task: Record, answers: Answers) -> int:
    last = revisions.history(tx, task.id)[-1]
    kept = ("assignment_id", "config_version_id", "guideline_version", "suggestions", "seconds", "created_at")
    columns = {name: getattr(last, name) for name in kept} | {"revision": last.revision + 1, "source": SOURCE}
    revisions.append(tx, [(columns, answers)], [item_id])
    return int(last.revision + 1)


def _carry_decisions(tx: Transaction, item_id: int, carrier: _Carrier) -> int:
    """Returns how many of the latest decisions no longer rest on anything."""
    reopened: dict[str, bool] = {}
    for row in tx.execute(select(decision).where(decision.c.item_id == item_id).order_by(decision.c.id)).all():
        name, turn = split_turn(row.scheme)
        if turn and isinstance(scheme := tx.config.schemes.get(name), EachTurn):
            stands = turn <= scheme.turn_binding.standing(carrier.old, carrier.new)
            is_void = not (stands and carrier.choice is Choice.KEEP_ANSWERS)
            if is_void:
                tx.execute(decision.update().where(decision.c.id == row.id).values(basis=_NO_BASIS))
            reopened[row.scheme] = is_void and row.basis != _NO_BASIS
            continue
        digests = _carried_digests(tx, item_id, row.scheme, carrier)
        basis = [digests.get(digest, digest) for digest in row.basis]
        value = None if row.value is None else carrier.value(row.scheme, row.value)
        holds = carrier.choice is Choice.KEEP_ANSWERS and None not in basis and (value is None) == (row.value is None)
        values = {"value": value, "basis": sorted(filter(None, basis))} if holds else {"basis": _NO_BASIS}
        tx.execute(decision.update().where(decision.c.id == row.id).values(values))
        reopened[row.scheme] = not holds and row.basis != _NO_BASIS
    return sum(reopened.values())


def _carried_digests(tx: Transaction, item_id: int, scheme: str, carrier: _Carrier) -> Mapping[str, str | None]:
    given = select(assignment.c.annotator_id, answer.c.value).select_from(assignment.join(submission).join(answer))
    digests = {}
    for who, value in tx.execute(given.where(assignment.c.item_id == item_id, answer.c.scheme == scheme)):
        carried = carrier.value(scheme, value)
        digests[decisions.digest(who, value)] = None if carried is None else decisions.digest(who, carried)
    return digests
