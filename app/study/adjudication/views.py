"""What an adjudicator is shown. The `show_` settings are applied here, so the page and the API hide the same."""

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
from ..context import Transaction
from ..results import item_lists
from ..work import sides
from . import adjudication, answered_items, disputes
from .answered_items import Answer, AnsweredItem, Question
from .decisions import Decision
from .disputes import Status


@dataclass(frozen=True)
class Author:
    annotator: str | None
    seconds: float | None
    fast: bool
    swapped: bool
    """They saw a blind pair the other way round. Their choices are turned back, but what they typed is not."""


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
    scored = tx.config.adjudication.show_agreement_scores
    entries = [
        Entry(
            item_id=row.key,
            text=item_lists.excerpt(tx.config, sides.blinded(tx.config, row.fields)),
            status=Status(row.status),
            schemes=row.schemes,
            annotators=row.annotators,
            agreement=row.agreement if scored else None,
        )
        for row in rows
    ]
    return Queue(entries, total, disputes.counts(tx))


def item_view(tx: Transaction, key: str) -> ItemView:
    """Any regular item, queued or not."""
    answered = answered_items.find(tx, key)
    key = answered.key
    questions = {name: _question_view(tx, answered, question) for name, question in answered.questions.items()}
    flags = open_flags().with_only_columns(assignment.c.guideline_gap).where(is_on_item(answered.id))
    fields = sides.blinded(tx.config, answered.fields)
    return ItemView(key, fields, questions, sorted(tx.execute(flags).scalars()))


def _question_view(tx: Transaction, answered: AnsweredItem, question: Question) -> QuestionView:
    rules, scheme = tx.config.adjudication, question.scheme
    vote = tallies.majority(scheme, question.values) if question.answers else None
    mace, prior = _mace(tx, answered, question)
    return QuestionView(
        status=disputes.status(tx.config, answered, question),
        state=adjudication.state(question),
        agreement=disagreement.agreement(scheme, question.values) if rules.show_agreement_scores else None,
        answers=_grouped(rules, question.answers),
        vote=vote.value if vote else None,
        tie=vote is not None and not vote.settled,
        mace=mace,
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
        groups.append(
            AnswerGroup(
                same[0].value, sorted(authors, key=lambda one: (one.annotator or "", one.seconds or 0, one.swapped))
            )
        )
    return groups


def _author(rules: Adjudication, answer: Answer) -> Author:
    name = answer.annotator if rules.show_annotator_names else None
    seconds = answer.seconds if rules.show_timing_data else None
    fast = seconds is not None and seconds * 1000 < rules.fast_decision_warning_ms
    return Author(name, seconds, fast, bool(answer.swapped))


def _mace(tx: Transaction, answered: AnsweredItem, question: Question) -> tuple[Value, Prior | None]:
    stored = item_lists.results(tx, answered.key)
    variables = tallies.observed(question.scheme, question.values)
    results = {variable: stored.get(variable.name, item_lists.ItemResult()) for variable in variables}
    predicted = {variable: result.mace_label for variable, result in results.items()}
    if not any(predicted.values()):
        return None, None
    prior = joint_prior(result.class_prior for result in results.values())
    return tallies.assemble(question.scheme, predicted).value, prior
