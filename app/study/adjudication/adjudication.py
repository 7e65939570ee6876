"""Making, importing and reading decisions. No answer is ever changed by one."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import bindparam, select

from ...batches import batched
from ...config.adjudication import Adjudication
from ...schemes.base import InvalidAnswer, Scheme, Value
from ...schemes.each_turn import EachTurn
from ...schemes.form import InvalidAnswers, unknown_schemes
from ...store.tables.core import answer, assignment, submission
from ...store.tables.decisions import decision
from ...units import split_turn
from ..answers import tallies
from ..context import Study, Transaction
from ..pacing import paced
from ..people import accounts
from ..refusals import Conflict, Refusal
from . import answered_items, decisions, screen_order
from .answered_items import AnsweredItem, Question
from .decisions import Decision, Outcome
from .screen_order import ScreenOrder

CONFIDENCES = ("low", "medium", "high")


@dataclass(frozen=True)
class Ruling:
    """What an adjudicator sends for one scheme, with a pair's sides as they stand on their screen."""

    outcome: Outcome
    seen: str
    """The `state` of the question as they were shown it."""
    value: Any = None
    reason: str = ""
    causes: Sequence[str] = ()
    confidence: str | None = None


@dataclass(frozen=True)
class ImportedDecision:
    item_id: int
    scheme: str
    value: Value
    """Already parsed. None is a guideline gap."""
    adjudicator: str | None = None
    reason: str = ""
    causes: Sequence[str] = ()
    confidence: str | None = None
    seconds: float | None = None
    created_at: float | None = None


def state(order: ScreenOrder, question: Question) -> str:
    """Changes with the question's answers and with its decision, so a ruling can prove what its maker saw."""
    return _state(order, question, question.decision.id if question.decision else 0, question.basis)


def _state(order: ScreenOrder, question: Question, decision_id: int, basis: Sequence[str]) -> str:
    digest = hashlib.blake2b(" ".join([str(decision_id), *basis]).encode(), digest_size=12).hexdigest()
    return order.sealed(question.scheme.name, digest)


def decide(
    study: Study, adjudicator_id: int | None, key: str, rulings: Mapping[str, Ruling], seconds: float | None = None
) -> None:
    """Store all of an item's rulings, or none. Sending a ruling again changes nothing.

    `adjudicator_id` is None for the holder of the admin key. Rulings and errors go by the names on the screen.
    """
    if not rulings:
        raise Refusal("Choose an outcome for at least one question.")
    maker = {"annotator_id": adjudicator_id, "source": "account" if adjudicator_id else "admin", "seconds": seconds}
    with study.writing() as tx:
        answered = answered_items.find(tx, key)
        order = screen_order.of(tx, answered.key, answered.fields)
        rows, errors = [], unknown_schemes(rulings, answered.questions)
        for name, ruling in rulings.items():
            if (question := answered.questions.get(order.name(name))) is None:
                continue
            try:
                if ruling.seen != state(order, question):
                    _check_repeated(tx, answered, order, question, ruling, maker)
                    continue
                row = _checked(tx.config.adjudication, order, question, ruling)
                rows.append(
                    {"item_id": answered.id, "created_at": tx.now, "made_under": tx.version.guidelines, **maker, **row}
                )
            except InvalidAnswer as error:
                errors[name] = error
        ruled = {row["scheme"]: row["value"] for row in rows}
        if errors := errors or {order.name(name): error for name, error in _clashes(answered, ruled).items()}:
            raise InvalidAnswers(errors)
        _append(tx, rows)


def _append(tx: Transaction, rows: list[dict[str, Any]]) -> None:
    tx.execute_many(decision.insert(), rows)
    tx.changed((row["item_id"] for row in rows), by=0)  # no analysis rests on a decision


def history(tx: Transaction, key: str) -> list[Decision]:
    """Every decision on an item, newest first. The first for each scheme is the one in force."""
    answered = answered_items.find(tx, key)
    rows = tx.execute(decisions.DECISIONS.where(decision.c.item_id == answered.id)).all()
    latest = {row.scheme: row.id for row in rows}
    found = []
    for row in reversed(rows):
        question = answered.questions.get(row.scheme)
        made = question.in_force(row, tx.version.guidelines) if question else None
        found.append(replace(made or decisions.from_row(row, stale=True), replaced=row.id != latest[row.scheme]))
    return found


def changed_without(tx: Transaction, annotator_id: int) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The decisions that would stop counting if this annotator were excluded, and those that would count again.

    Each is a map from items to schemes.
    """
    theirs = select(assignment.c.item_id).where(assignment.c.annotator_id == annotator_id)
    decided = select(decision.c.item_id).where(decision.c.item_id.in_(theirs)).distinct().order_by(decision.c.item_id)
    lost: dict[str, list[str]] = {}
    regained: dict[str, list[str]] = {}
    for ids in batched(tx.execute(decided).scalars().all(), 500):
        before, after = (answered_items.load(tx, ids, without=who) for who in (None, annotator_id))
        for now, then in zip(before, after, strict=True):
            for name, question in now.questions.items():
                if question.counted_decision != then.questions[name].counted_decision:
                    (lost if question.counted_decision else regained).setdefault(now.key, []).append(name)
    return lost, regained


def import_decisions(study: Study, imported: Iterable[ImportedDecision]) -> int:
    """Store decisions made elsewhere, as resting on the answers now stored. Says how many were added.

    Of several for one item and scheme the last counts. One that is already decided is left alone.
    """
    latest = {(each.item_id, each.scheme): each for each in imported}
    added = 0
    for batch in paced(study, batched(latest.values(), 500)):
        with study.writing() as tx:
            found = {answered.id: answered for answered in answered_items.load(tx, [each.item_id for each in batch])}
            ids = {name: _account_of(tx, name) for name in {each.adjudicator for each in batch}}
            rows = []
            for each in batch:
                question = found[each.item_id].questions[each.scheme] if each.item_id in found else None
                if question and question.decision is None:
                    rows.append(_imported_row(tx, each, question) | {"annotator_id": ids[each.adjudicator]})
            _append(tx, rows)
            added += len(rows)
    return added


def carry_over(tx: Transaction, scheme: Scheme, respell: Callable[[Value], Value]) -> None:
    """Keep a scheme's decisions fresh when its answers are about to be spelled anew, as when a label is renamed.

    `respell` takes the answer about one unit.
    """
    of_scheme = decision.c.scheme == scheme.name
    if isinstance(scheme, EachTurn):
        names = tx.execute(select(decision.c.scheme).distinct()).scalars()
        of_scheme = decision.c.scheme.in_([name for name in names if split_turn(name)[0] == scheme.name])
    # Every revision counts, and excluded people too: a stale decision is fresh again once its answers are back.
    ever_given = (
        select(assignment.c.annotator_id, answer.c.value)
        .select_from(assignment.join(submission).join(answer))
        .where(answer.c.scheme == scheme.name, assignment.c.item_id.in_(select(decision.c.item_id).where(of_scheme)))
        .distinct()
    )
    renamed = {
        decisions.digest(who, unit.value): decisions.digest(who, respell(unit.value))
        for who, value in tx.execute(ever_given)
        for unit in scheme.units(value)
    }
    changes = [
        {
            "which": row.id,
            "value": None if row.value is None else respell(row.value),
            "basis": sorted(renamed.get(digest, digest) for digest in row.basis),
        }
        for row in tx.execute(select(decision).where(of_scheme))
    ]
    tx.execute_many(decision.update().where(decision.c.id == bindparam("which")), changes)


def _check_repeated(
    tx: Transaction,
    answered: AnsweredItem,
    order: ScreenOrder,
    question: Question,
    ruling: Ruling,
    maker: Mapping[str, Any],
) -> None:
    """Refuse a ruling on a question that has changed, unless it is stored already and only its reply was lost."""
    name = order.name(question.scheme.name)
    on_question = decision.c.item_id == answered.id, decision.c.scheme == question.scheme.name
    rows = tx.execute(decisions.DECISIONS.where(*on_question)).all()
    made_on_that_view = [
        row
        for earlier_id, row in zip([0, *(row.id for row in rows)], rows, strict=False)
        if (row.annotator_id, row.source) == (maker["annotator_id"], maker["source"])
        # An earlier decision that newer answers had ended was not on the page.
        and ruling.seen in (_state(order, question, earlier_id, row.basis), _state(order, question, 0, row.basis))
    ]
    if made_on_that_view:
        sent = _checked(tx.config.adjudication, order, question, ruling)
        del sent["basis"]
        if any(all(getattr(row, column) == sent[column] for column in sent) for row in made_on_that_view):
            return
        whose = "Your earlier decision" if maker["annotator_id"] else "A decision by you or another admin"
        raise Conflict(
            "{whose} on '{name}' was saved, but your changes since were not. Look at it again.", whose=whose, name=name
        )
    raise Conflict(
        "This save was refused: the answers or the decision on '{name}' have changed since you opened this item. "
        "Look at it again.",
        name=name,
    )


def _checked(rules: Adjudication, order: ScreenOrder, question: Question, ruling: Ruling) -> dict[str, Any]:
    """The ruling as it is stored."""
    value = order.value(question.scheme, _value(question, ruling))
    reason = ruling.reason.strip()
    if unknown := [cause for cause in ruling.causes if cause not in rules.error_taxonomy]:
        raise InvalidAnswer(f"'{unknown[0]}' is not a cause. Choose from: {', '.join(rules.error_taxonomy)}.")
    if not reason and not ruling.causes:
        raise InvalidAnswer("Give a reason: tick a cause, or write one.")
    if not reason and rules.require_notes_on_override and value is not None and _overrides(question, value):
        raise InvalidAnswer("This value overrides the annotators, so write down why.")
    if ruling.confidence not in CONFIDENCES and (rules.require_confidence or ruling.confidence is not None):
        raise InvalidAnswer("Say how sure you are: low, medium or high.")
    return {
        "scheme": question.scheme.name,
        "outcome": ruling.outcome,
        "value": value,
        "reason": reason,
        "causes": [cause for cause in rules.error_taxonomy if cause in ruling.causes],
        "confidence": ruling.confidence,
        "basis": question.basis,
    }


def _clashes(answered: AnsweredItem, ruled: Mapping[str, Value]) -> dict[str, InvalidAnswer]:
    """The values that would not fit the item's others, as when a link ends on a span that is not kept."""
    in_force = {
        name: made.value for name, question in answered.questions.items() if (made := question.counted_decision)
    }
    earlier, later = _misfits(answered, in_force), _misfits(answered, in_force | dict(ruled))
    # An imported decision that never fitted must not hold up the other questions.
    return {name: error for name, error in later.items() if name in ruled or name not in earlier}


def _misfits(answered: AnsweredItem, decisions: Mapping[str, Value]) -> dict[str, InvalidAnswer]:
    """Where no value is decided, all that any annotator marked is there to build on."""
    decided = {name: value for name, value in decisions.items() if value is not None}
    marked = {
        name: [mark for value in question.values if isinstance(value, list) for mark in value]
        for name, question in answered.questions.items()
    }
    errors = {}
    for name, value in decided.items():
        try:
            answered.questions[name].scheme.check_among(value, marked | decided)
        except InvalidAnswer as error:
            errors[name] = error
    return errors


def _value(question: Question, ruling: Ruling) -> Value:
    if ruling.outcome is Outcome.VALUE:
        # An answer that is stored already can be chosen, whatever its size.
        read = question.scheme.parse if ruling.value in question.values else question.scheme.take
        value = None if ruling.value is None else read(ruling.value)
        if value is None:
            raise InvalidAnswer("Give the value that you decide on.")
        return value
    if ruling.value is not None:
        raise InvalidAnswer(f"The outcome '{ruling.outcome}' takes no value. Leave it out.")
    if ruling.outcome is Outcome.DISTRIBUTION and not question.answers:
        raise InvalidAnswer("Nobody has answered this, so there is no distribution to keep.")
    return None


def _overrides(question: Question, value: Value) -> bool:
    """Whether nobody gave the value, or it goes against a vote that has a winner."""
    if value not in question.values:
        return True
    vote = tallies.majority(question.scheme, question.values)
    return vote.settled and vote != tallies.majority(question.scheme, [value])


def _account_of(tx: Transaction, name: str | None) -> int | None:
    """An imported adjudicator gets an account, which is where names are kept and erased."""
    return int((accounts.find(tx, name) or accounts.create(tx, name, "import")).id) if name else None


def _imported_row(tx: Transaction, imported: ImportedDecision, question: Question) -> dict[str, Any]:
    return {
        "item_id": imported.item_id,
        "scheme": imported.scheme,
        "outcome": Outcome.GUIDELINE_GAP if imported.value is None else Outcome.VALUE,
        "value": imported.value,
        "reason": imported.reason,
        "causes": list(imported.causes),
        "confidence": imported.confidence,
        "basis": question.basis,
        "source": "import",
        "seconds": imported.seconds,
        "created_at": imported.created_at or tx.now,
    }
