"""Everything that anyone has said about one item. It is read afresh, so it never lags behind the answers."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from sqlalchemy import select

from ... import kinds
from ...analysis.grouping import Grouping, form_groups
from ...schemes.base import Fields, Value
from ...schemes.variables import Kind, Variable
from ...store.current import is_on_item
from ...store.tables.core import State, annotator, answer, assignment, submission
from ..adjudication import adjudication, answered_items, screen_order
from ..adjudication.decisions import Decision
from ..context import Transaction
from ..results import camps, evidence, item_lists
from ..results.item_lists import ItemResult


@dataclass(frozen=True)
class Mix:
    """Some answers to one variable, taken together."""

    n_labels: int
    distribution: dict[str, float]
    mean: float | None


@dataclass(frozen=True)
class Given:
    annotator: str
    value: Value
    """For one row of a grid, that row's."""
    distribution: dict[str, float]
    standing: str
    """One of counted, excluded, model and superseded."""
    round: int
    guideline_version: int | None
    seconds: float | None
    swapped: bool | None
    """In a comparison, whether their screen had the pair the other way round, if that is known."""


@dataclass(frozen=True)
class Question:
    """A variable, or a scheme that has none, such as free text."""

    name: str
    kind: Kind | None
    labels: list[str]
    answers: list[Given]
    overall: Mix | None = None
    groups: dict[str, dict[str, Mix]] | None = None
    """Attribute -> group -> its answers."""
    analysed: ItemResult | None = None

    @property
    def behaviour(self) -> kinds.Behaviour | None:
        return kinds.of(self.kind) if self.kind else None


@dataclass(frozen=True)
class Remark:
    annotator: str
    round: int
    skipped: bool
    skip_reason: str | None
    guideline_gap: str | None
    swapped: bool | None


@dataclass(frozen=True)
class Revision:
    annotator: str
    round: int
    revision: int
    source: str
    guideline_version: int | None
    created_at: float
    answers: dict[str, Value]


@dataclass(frozen=True)
class ItemAnswers:
    id: str
    fields: Fields
    retired: bool
    questions: list[Question]
    remarks: list[Remark]
    history: list[Revision]
    """Newest first."""
    decisions: list[Decision]
    adjudicators_swapped: bool
    """Whether adjudicators see this pair the other way round, so that "A" in their reasons is the stored `B`."""


def of_item(tx: Transaction, key: str) -> ItemAnswers:
    found = answered_items.find(tx, key)
    key = found.key
    groupings, analysed = form_groups(evidence.attributes(tx)), item_lists.results(tx, key)
    in_camps = camps.groupings(tx, {given.annotator for asked in found.questions.values() for given in asked.answers})
    questions = [
        each for asked in found.questions.values() for each in _questions(asked, groupings, in_camps, analysed)
    ]
    remarks, history = _remarks(tx, found.id), _history(tx, found.id)
    decisions, swapped = adjudication.history(tx, key), screen_order.of(tx, key, found.fields).swapped
    return ItemAnswers(key, found.fields, found.retired, questions, remarks, history, decisions, swapped)


def _questions(
    asked: answered_items.Question,
    groupings: dict[str, Grouping],
    in_camps: dict[str, dict[str, Grouping]],
    analysed: dict[str, ItemResult],
) -> list[Question]:
    by_variable: dict[Variable, list[Given]] = defaultdict(list)
    scheme, unmeasured = asked.scheme, []
    for row in sorted(asked.answers + asked.uncounted, key=lambda row: row.annotator):
        observations = list(scheme.observe(row.value))
        if not observations:
            unmeasured.append(_given(row, row.value, {}))
        for variable, seen in observations:
            behaviour = kinds.of(variable.kind)
            by_variable[variable].append(_given(row, behaviour.as_json(seen), behaviour.shares(seen)))
    questions = []
    for variable, answers in by_variable.items():
        counted = [given for given in answers if given.standing == "counted"]
        used = sorted({label for given in answers for label in given.distribution} - set(variable.labels))
        overall = _mix(variable.kind, counted) if counted else None
        groups = _by_group(variable.kind, counted, in_camps.get(variable.name, {}) | groupings)
        labels = [*variable.labels, *used]
        questions.append(
            Question(variable.name, variable.kind, labels, answers, overall, groups, analysed.get(variable.name))
        )
    return [*questions, Question(scheme.name, None, [], unmeasured)] if unmeasured else questions


def _given(row: answered_items.Answer, value: Value, distribution: dict[str, float]) -> Given:
    circumstances = row.standing, row.round, row.guideline_version, row.seconds, row.swapped
    return Given(row.annotator, value, distribution, *circumstances)


def _mix(kind: Kind, answers: list[Given]) -> Mix:
    totals: Counter[str] = Counter()
    for given in answers:
        totals.update(given.distribution)
    mean = fmean(given.value for given in answers) if kinds.of(kind).is_number else None
    return Mix(len(answers), {label: total / len(answers) for label, total in totals.items() if total}, mean)


def _by_group(kind: Kind, answers: list[Given], groupings: dict[str, Grouping]) -> dict[str, dict[str, Mix]]:
    found = {}
    for attribute, grouping in groupings.items():
        members = defaultdict(list)
        for given in answers:
            members[grouping.group_of.get(given.annotator)].append(given)
        mixes = {group: _mix(kind, members[group]) for group in grouping.names if group in members}
        if len(mixes) > 1:
            found[attribute] = mixes
    return found


def _remarks(tx: Transaction, item_id: int) -> list[Remark]:
    skipped = assignment.c.state == State.SKIPPED
    query = (
        select(annotator.c.name, assignment.c.round, skipped, assignment.c.skip_reason, assignment.c.guideline_gap)
        .add_columns(assignment.c.swapped)
        .join_from(assignment, annotator)
        .where(is_on_item(item_id), skipped | assignment.c.guideline_gap.is_not(None))
        .order_by(assignment.c.id)
    )
    return [Remark(*row) for row in tx.execute(query)]


def _history(tx: Transaction, item_id: int) -> list[Revision]:
    query = (
        select(annotator.c.name, assignment.c.round, submission, answer.c.scheme, answer.c.value)
        .select_from(assignment.join(annotator).join(submission).outerjoin(answer))
        .where(assignment.c.item_id == item_id)
        .order_by(submission.c.created_at.desc(), submission.c.id.desc(), answer.c.scheme)
    )
    revisions: dict[int, Revision] = {}
    for row in tx.execute(query):
        blank = Revision(row.name, row.round, row.revision, row.source, row.guideline_version, row.created_at, {})
        revision = revisions.setdefault(row.id, blank)
        if row.scheme is not None:
            revision.answers[row.scheme] = row.value
    return list(revisions.values())
