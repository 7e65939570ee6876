"""What an annotator does with an item: draft, submit, revise, skip, withdraw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...language import Phrase
from ...schemes.form import Answers, InvalidAnswers, answerable, has_no_turn, parse_answers, unknown_schemes
from ...store.tables.columns import to_json
from ...store.tables.core import ItemKind, State
from .. import clock
from ..context import Record, Transaction
from ..refusals import Conflict, Forbidden, Refusal
from . import (
    adaptive,
    assignments,
    checks,
    flow,
    marking,
    model_suggestions,
    pauses,
    revisions,
    screens,
    sides,
    slots,
    steps,
)
from .screens import Screen
from .steps import Step

MAX_DRAFT_LENGTH = 1_000_000


@dataclass(frozen=True)
class Sent:
    item_id: str
    answers: dict[str, Any] = field(default_factory=dict)
    request_id: str | None = None
    """Makes a retry safe: the same id is stored once."""
    revision: int | None = None
    """The revision that the sender last saw, 0 for none."""
    seconds: float | None = None
    """Time that the page was in view."""
    guideline_gap: str | None = None
    version: str | None = None
    """Of the step that was on screen."""
    stamp: int | None = None
    """Of the step that was on screen. Unlike the revision, it also tells of a skip or a changed flag."""
    reason: str | None = None
    """For skipping or withdrawing."""


@dataclass(frozen=True)
class Receipt:
    revision: int
    next: Step


def submit(tx: Transaction, person: Record, sent: Sent) -> Receipt:
    task = assignments.shown(tx, person.id, sent.item_id)
    history = revisions.history(tx, task.id) if task.revision or task.stamp else []
    if retried := _retried(tx, task, sent, history):
        return Receipt(retried, flow.advance(tx, person))
    pauses.require_open(tx)
    if not steps.is_closed(tx, task):
        screens.require_current_item(tx, task, sent.version, sent.answers)
    _require_unchanged(tx, task, sent, history)
    screen = screens.screen_of(tx, sent.version, sent.answers)
    answers = screen.answers(sent.answers, screens.item_schemes, task.fields)
    if not answers and not has_no_turn(tx.config.annotation_schemes, task.fields):
        way_out = "answer_or_skip" if tx.config.allow_skip and task.state != State.SKIPPED else "answer_something"
        raise Refusal("answer_or_withdraw" if task.revision else way_out)
    is_scored = task.kind in marking.EXPECTED_FIELD and not history  # once, even if withdrawn and given again
    if is_scored and not task.retired:
        screen.require_asked(task.fields[marking.EXPECTED_FIELD[task.kind]], answers, screens.item_schemes)
    answers = sides.turned(tx.config, answers, task.swapped)
    flow.require_labelling(tx, person)
    revision = _store(tx, person, task, sent, answers, history, screen)

    first = task.state != State.SUBMITTED
    notices: Sequence[Phrase] = ()
    if task.kind == ItemKind.REGULAR:
        adaptive.boost_if_split(tx, task)
        person = assignments.set_counts(tx, person, answered=person.answered + first)
    elif is_scored:
        notices = checks.score(tx, person, task, answers)
        person = assignments.update_annotator(tx, person.id, seen_at=tx.now)  # the score may have ended their part
    return Receipt(revision, replace(flow.advance(tx, person), notices=notices))


def save_draft(tx: Transaction, person: Record, sent: Sent) -> None:
    """Keep unfinished input as it is. Its values are never validated, counted or exported."""
    task = _drafted(tx, person, sent)
    seen = screens.config_of(tx, sent.version)
    if seen and (errors := unknown_schemes(sent.answers, answerable(seen.annotation_schemes))):
        raise InvalidAnswers(errors)
    if len(to_json(sent.answers)) > MAX_DRAFT_LENGTH:
        raise Refusal("draft_too_long", most=f"{MAX_DRAFT_LENGTH:,}")
    assignments.update(
        tx,
        task.id,
        draft=screens.on_current_item(tx, task, sent.version, sent.answers),
        draft_guideline_gap=sent.guideline_gap,
        draft_version_id=screens.number_of(tx, sent.version),
    )


def discard_draft(tx: Transaction, person: Record, sent: Sent) -> None:
    assignments.update(tx, _drafted(tx, person, sent).id, draft=None)


def skip(tx: Transaction, person: Record, sent: Sent) -> Step:
    """Hand the item to someone else. Skipping it again changes its flag."""
    task = assignments.shown(tx, person.id, sent.item_id)
    if _is_repeated(task, sent):
        return flow.advance(tx, person)
    pauses.require_open(tx)
    if not tx.config.allow_skip:
        raise Forbidden("skip_not_allowed")
    _require_unchanged(tx, task, sent, revisions.history(tx, task.id))
    if task.state == State.SUBMITTED:
        raise Conflict("already_answered")
    _give_up(tx, task, sent)
    return flow.advance(tx, person)


def withdraw(tx: Transaction, person: Record, sent: Sent) -> Step:
    """Take an answer back. The item is then skipped, or is theirs to answer anew where skipping is not allowed."""
    task = assignments.shown(tx, person.id, sent.item_id)
    if _is_repeated(task, sent):
        return flow.advance(tx, person)
    pauses.require_open(tx)
    history = revisions.history(tx, task.id)
    _require_unchanged(tx, task, sent, history)
    flow.require_labelling(tx, person)
    if person.outcome or task.participation_id != person.participation_id:  # it may have been paid for
        raise Forbidden("part_ended")
    if task.state != State.SUBMITTED:
        raise Conflict("not_answered")
    if tx.config.allow_skip:
        _give_up(tx, task, sent)
    else:
        assignments.update(tx, task.id, state=State.HELD, **_stamped(task, sent))
    screen = screens.screen_of(tx, sent.version, {})
    revisions.append(tx, [(_submission(tx, task, sent, history, screen), {})], [task.item_id])
    assignments.update(tx, task.id, revision=0, over_quota=task.over_quota and not tx.config.allow_skip)
    if task.kind == ItemKind.REGULAR:
        person = assignments.update_annotator(tx, person.id, answered=person.answered - 1)
    return flow.advance(tx, person)


def _drafted(tx: Transaction, person: Record, sent: Sent) -> Record:
    task = assignments.shown(tx, person.id, sent.item_id)
    _require_unchanged(tx, task, sent, revisions.history(tx, task.id) if sent.revision != task.revision else ())
    return task


def _give_up(tx: Transaction, task: Record, sent: Sent) -> None:
    reason = sent.reason or (task.skip_reason if task.state == State.SKIPPED or task.set_aside else None)
    if tx.config.skip_reason_required and not (reason or "").strip():
        raise Refusal("skip_needs_reason")
    assignments.skip(tx, task, skip_reason=reason, **_stamped(task, sent))


def _stamped(task: Record, sent: Sent) -> dict[str, Any]:
    """The columns that every submit, skip and withdrawal sets."""
    return {"stamp": task.stamp + 1, "request_id": sent.request_id, "guideline_gap": sent.guideline_gap, "draft": None}


def _is_repeated(task: Record, sent: Sent) -> bool:
    return sent.request_id is not None and sent.request_id == task.request_id


def _store(
    tx: Transaction,
    person: Record,
    task: Record,
    sent: Sent,
    answers: Answers,
    history: Sequence[Record],
    screen: Screen,
) -> int:
    """Append a revision unless nothing has changed, and return the current one's number."""
    revision = int(task.revision)
    if not revision or answers != revisions.answers_at(tx, task.id, revision):
        row = _submission(tx, task, sent, history, screen)
        fields = model_suggestions.as_shown(tx, task, screen.configs[0])
        row["suggestions"] = screen.suggestions(sent.answers, answers, fields) or None
        revisions.append(tx, [(row, answers)], [task.item_id])
        revision = row["revision"]
    late = task.state in (State.EXPIRED, State.SKIPPED) and task.kind == ItemKind.REGULAR
    assignments.update(
        tx,
        task.id,
        state=State.SUBMITTED,
        revision=revision,
        skip_reason=None,
        over_quota=task.over_quota or (late and not _has_place(tx, person, task)),
        **_stamped(task, sent),
    )
    if late:
        slots.restock(tx, [task.item_id])
    return revision


def _retried(tx: Transaction, task: Record, sent: Sent, history: Sequence[Record]) -> int | None:
    """The revision that this same request already made, if its reply was lost."""
    for earlier in history:
        if sent.request_id is not None and earlier.request_id == sent.request_id:
            # Across a change of the questions, the same request may parse otherwise or not at all.
            is_corrected = any(row.source == "correction" for row in history if row.revision > earlier.revision)
            if earlier.config_version_id == tx.version.id and not is_corrected:
                answers = parse_answers(tx.config.annotation_schemes, sent.answers, task.fields)
                if sides.turned(tx.config, answers, task.swapped) != revisions.answers_at(
                    tx, task.id, earlier.revision
                ):
                    raise Conflict("request_id_reused")
            return _after_renames(earlier.revision, history)
    return task.revision if _is_repeated(task, sent) else None  # it repeated the answer, so it made no revision


def _after_renames(revision: int, history: Sequence[Record]) -> int:
    """A rename appends a revision, which is still the same answer."""
    renamed = {row.revision for row in history if row.source == "rename"}
    while revision + 1 in renamed:
        revision += 1
    return revision


def _require_unchanged(tx: Transaction, task: Record, sent: Sent, history: Sequence[Record]) -> None:
    """Refuse what was entered in a round that has closed, or without seeing what they have since saved elsewhere."""
    if steps.is_closed(tx, task) or screens.round_of(sent.version) not in (None, task.round):
        raise Conflict("round_closed")
    revised = sent.revision is not None and _after_renames(sent.revision, history) != task.revision
    if revised or sent.stamp not in (None, task.stamp):
        raise Conflict("stale_revision", revision=task.revision)


def _has_place(tx: Transaction, person: Record, task: Record) -> bool:
    """Whether an answer to an item that they had given up still fits both quotas. It is kept either way."""
    return assignments.allowance(tx, person) != 0 and slots.has_room(tx, task.item_id)


def _submission(tx: Transaction, task: Record, sent: Sent, history: Sequence[Record], screen: Screen) -> dict[str, Any]:
    elapsed = clock.elapsed(task.shown_at, tx.now)
    seconds: float | None
    if history:
        seconds = (history[-1].seconds or 0) + min(sent.seconds or 0, math.inf if elapsed is None else elapsed)
    else:
        seconds = elapsed if sent.seconds is None else sent.seconds
    return {
        "assignment_id": task.id,
        "revision": history[-1].revision + 1 if history else 1,
        "source": "annotator",
        "request_id": sent.request_id,
        "config_version_id": screen.version.id,
        "guideline_version": screen.version.guidelines,
        "seconds": None if seconds is None else round(seconds, 3),
        "created_at": tx.now,
    }
