"""Mixes attention checks and gold items into a person's work, scores each once, and acts on the thresholds."""

import random
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import bindparam, select

from ...config import StudyConfig
from ...language import Phrase
from ...schemes.form import Answers
from ...store.prepared import Prepared
from ...store.tables.core import ItemKind, Outcome, State, assignment, item
from ..context import Record, Transaction
from . import assignments, excluding, marking, participations, sides

_CHECKS = Prepared(
    select(item.c.id, item.c.kind, item.c.retired, assignment.c.state, assignment.c.passed, assignment.c.sequence)
    .add_columns(assignment.c.participation_id)
    .outerjoin_from(
        item, assignment, (assignment.c.item_id == item.c.id) & (assignment.c.annotator_id == bindparam("who"))
    )
    .where(item.c.original_id.is_(None), item.c.alias > "")  # only checks and twins have an alias, and it is indexed
    .where(item.c.kind != ItemKind.TRAINING)
)


def due(tx: Transaction, person: Record) -> int | None:
    """The check that they are to get now, if any."""
    if not (checks := _checks(tx, person)):
        return None
    given = Counter(check.kind for check in _own(checks, person) if check.state in (State.SUBMITTED, State.HELD))
    # Skipped items count, or a check would be the only new item among those that a paid worker goes back to.
    skipped = assignments.count_set_aside(tx, person.id) if tx.config.is_paid else 0
    owed = _owed(tx.config, person.answered + skipped, len(checks))
    attention = tx.config.attention_checks
    draw = random.Random(f"{tx.state.seed} {person.id} {person.shown}")  # the same on every reload
    follows_item = person.shown and all(check.sequence != person.shown for check in checks)
    if attention.probability and follows_item and draw.random() < attention.probability:
        owed[ItemKind.ATTENTION] = min(given[ItemKind.ATTENTION] + 1, attention.per_annotator or len(checks))
    met = {check.id for check in checks if check.state not in (None, State.EXPIRED)}
    unmet = [check for check in checks if check.id not in met and not check.retired]
    # One that a round or a pause took back comes again, or skipping it and waiting would avoid it.
    lost = {c.id for c in unmet if c.state == State.EXPIRED and c.participation_id == person.participation_id}
    fresh = lost or {check.id for check in unmet if given[check.kind] < owed[check.kind]}
    return draw.choice(sorted(fresh)) if fresh else None


def counts(tx: Transaction, person: Record, items: int) -> tuple[int, int]:
    """The checks that they have answered, and those that so many items bring. A bar that skipped them would tell."""
    if not (checks := _checks(tx, person)):
        return 0, 0
    own = _own(checks, person)
    answered = sum(check.state == State.SUBMITTED for check in own)
    pool = Counter(check.kind for check in own if not check.retired and check.state != State.SKIPPED)
    return answered, max(answered, (_owed(tx.config, items, len(checks)) & pool).total())


def score(tx: Transaction, person: Record, task: Record, answers: Answers) -> Sequence[Phrase]:
    """Mark a check's first submission, end the person's part if that is due, and return what to tell them."""
    if task.retired:  # taken out while it was on their screen, so its right answer is not kept up
        return []
    passed = marking.is_right(tx.config.schemes, task.kind, task.fields, answers)
    on_prolific = tx.config.crowdsourcing.is_prolific  # it allows no rejection for speed on a page, or for accuracy
    hasty = 0 <= tx.now - task.shown_at < tx.config.attention_checks.min_response_time
    if task.kind == ItemKind.ATTENTION and hasty and not on_prolific:
        passed = False
    assignments.update(tx, task.id, passed=passed)
    scored = (check for check in _own(_checks(tx, person), person) if check.passed is not None)
    marks = list({check.id: check.passed for check in scored if check.kind == task.kind}.values())

    if task.kind == ItemKind.ATTENTION:
        limits = tx.config.attention_checks.failure_handling
        failed = marks.count(False) >= limits.block_threshold
        warned = passed is False and marks.count(False) >= limits.warn_threshold
        notices = [Phrase(limits.warn_message or "attention_warning")] if warned else []
    else:
        needed = tx.config.gold_standards.accuracy
        judged = len(marks) >= needed.evaluation_count and not on_prolific
        failed = judged and sum(marks) / len(marks) < needed.min_threshold
        notices = _gold_feedback(tx.config, task)
    if not failed:
        return notices
    participations.end(tx, person, Outcome.FAILED)
    if task.kind == ItemKind.ATTENTION and person.excluded_at is None:  # a missed gold item may be an honest answer
        reason = f"Failed {marks.count(False)} of {len(marks)} attention checks"
        excluding.exclude(tx, person.id, "attention checks", reason)
    return []


def _own(checks: Sequence[Record], person: Record) -> list[Record]:
    """Without those that they met in an earlier participation."""
    return [
        check
        for check in checks
        if check.state in (None, State.EXPIRED) or check.participation_id == person.participation_id
    ]


def _checks(tx: Transaction, person: Record) -> Sequence[Record]:
    if not (tx.config.attention_checks.enabled or tx.config.gold_standards.enabled):
        return ()
    return tx.run(_CHECKS, who=person.id)


def _owed(config: StudyConfig, items: int, every: int) -> Counter[ItemKind]:
    attention, gold = config.attention_checks, config.gold_standards
    owed = Counter[ItemKind]()
    if attention.frequency:
        owed[ItemKind.ATTENTION] = min(items // attention.frequency, attention.per_annotator or every)
    if gold.mode == "separate":
        owed[ItemKind.GOLD] = every
    elif gold.mode == "mixed" and gold.frequency:
        owed[ItemKind.GOLD] = items // gold.frequency
    return owed


def _gold_feedback(config: StudyConfig, task: Record) -> list[Phrase]:
    shown, notices = config.gold_standards.feedback, []
    if shown.show_correct_answer:
        field = marking.EXPECTED_FIELD[task.kind]
        as_seen = {field: sides.turned(config, task.fields[field], task.swapped)}
        notices.append(Phrase("expected_answer", answer=marking.describe(config.schemes, task.kind, as_seen)))
    if shown.show_explanation and task.fields.get("explanation"):
        notices.append(Phrase("explanation", text=task.fields["explanation"]))
    return notices
