"""What an adjudicator is shown. The `show_` settings are applied here, so the page and the API hide the same.

A blind pair, and all that is said about it, is put in the screen's order here too.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...analysis.report import Prior, joint_prior
from ...config.adjudication import Adjudication
from ...schemes.base import Value
from ...store.current import is_on_item, open_flags
from ...store.tables.columns import to_json
from ...store.tables.core import assignment
from ..answers import disagreement, tallies
from ..context import Record, Transaction
from ..results import item_lists
from . import adjudication, answered_items, disputes, screen_order
from .answered_items import Answer, AnsweredItem, Question
from .decisions import Decision
from .disputes import Status
from .screen_order import ScreenOrder


@dataclass(frozen=True)
class Author:
    annotator: str | None
    seconds: float | None
    fast: bool
    swapped: bool | None
    """They saw a blind pair the other way round from this view. Their choices are turned to fit, but what they typed
    is not. None if their sides are not known."""


@dataclass(frozen=True)
class AnswerGroup:
    """One answer, with everyone who gave it."""

    value: Value
    by: list[Author]


@dataclass(frozen=True)
class QuestionView:
    """One scheme of one item."""

    status: Status | None
    state: str
    """To send back with a ruling, as `seen`."""
    agreement: float | None
    answers: list[AnswerGroup]
    """The most common first."""
    vote: Value
    tie: bool
    mace: Value
    """From the latest analysis."""
    class_prior: Prior | None
    """The one behind `mace`. Each row of a grid has its own fit, so it can be `mixed`."""
    decision: Decision | None


@dataclass(frozen=True)
class ItemView:
    item_id: str
    fields: Mapping[str, Any]
    schemes: dict[str, QuestionView]
    guideline_gaps: list[str]
    """The comment, perhaps empty, of each open flag that says that the guidelines do not cover the item."""


@dataclass(frozen=True)
class Entry:
    item_id: str
    text: str
    status: Status
    schemes: list[str]
    annotators: int
    agreement: float | None


@dataclass(frozen=True)
class Queue:
    items: list[Entry]
    total: int
    counts: dict[str, int]


def queue(tx: Transaction, statuses: Sequence[Status], text: str, offset: int, limit: int) -> Queue:
    """A page of the queue, worst first."""
    rows, total = disputes.page(tx, statuses, text, offset, limit)
    return Queue([_entry(tx, row) for row in rows], total, disputes.counts(tx))


def _entry(tx: Transaction, row: Record) -> Entry:
    order = screen_order.of(tx, row.key, row.fields)
    return Entry(
        item_id=row.key,
        text=item_lists.excerpt(tx.config, order.fields(row.fields)),
        status=Status(row.status),
        schemes=order.names(row.schemes),
        annotators=row.annotators,
        agreement=row.agreement if tx.config.adjudication.show_agreement_scores else None,
    )


def item_view(tx: Transaction, key: str) -> ItemView:
    """Any regular item, queued or not."""
    answered = answered_items.find(tx, key)
    order = screen_order.of(tx, answered.key, answered.fields)
    questions = {name: _question_view(tx, answered, order, name) for name in answered.questions}
    flags = open_flags().with_only_columns(assignment.c.guideline_gap).where(is_on_item(answered.id))
    return ItemView(answered.key, order.fields(answered.fields), questions, sorted(tx.execute(flags).scalars()))


def _question_view(tx: Transaction, answered: AnsweredItem, order: ScreenOrder, name: str) -> QuestionView:
    stored, question = answered.questions[order.name(name)], order.question(answered, name)
    rules, scheme = tx.config.adjudication, question.scheme
    vote = tallies.majority(scheme, question.values) if question.answers else None
    mace, prior = _mace(tx, answered, stored)
    return QuestionView(
        status=disputes.status(tx.config, answered, stored),
        state=adjudication.state(order, stored),
        agreement=disagreement.agreement(scheme, question.values) if rules.show_agreement_scores else None,
        answers=_grouped(rules, question.answers),
        vote=vote.value if vote else None,
        tie=vote is not None and not vote.settled,
        mace=order.value(scheme, mace),
        class_prior=prior,
        decision=question.decision,
    )


def _grouped(rules: Adjudication, answers: Sequence[Answer]) -> list[AnswerGroup]:
    """No order here follows the annotators' ids, since a hidden name could be told from its place."""
    alike = defaultdict(list)
    for answer in sorted(answers, key=lambda answer: to_json(answer.value)):
        alike[to_json(answer.value)].append(answer)
    groups = []
    for same in sorted(alike.values(), key=len, reverse=True):
        authors = [_author(rules, answer) for answer in same]
        authors.sort(key=lambda one: (one.annotator or "", one.seconds or 0, str(one.swapped)))
        groups.append(AnswerGroup(same[0].value, authors))
    return groups


def _author(rules: Adjudication, answer: Answer) -> Author:
    name = answer.annotator if rules.show_annotator_names else None
    seconds = answer.seconds if rules.show_timing_data else None
    fast = seconds is not None and seconds * 1000 < rules.fast_decision_warning_ms
    return Author(name, seconds, fast, answer.swapped)


def _mace(tx: Transaction, answered: AnsweredItem, question: Question) -> tuple[Value, Prior | None]:
    stored = item_lists.results(tx, answered.key)
    variables = tallies.observed(question.scheme, question.values)
    results = {variable: stored.get(variable.name, item_lists.ItemResult()) for variable in variables}
    predicted = {variable: result.mace_label for variable, result in results.items()}
    if not any(predicted.values()):
        return None, None
    prior = joint_prior(result.class_prior for result in results.values())
    return tallies.assemble(question.scheme, predicted).value, prior
