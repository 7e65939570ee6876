"""The views about people: `annotators` and `surveys`."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, and_, func, select

from ...formats.writers import Column
from ...store.current import latest_revision
from ...store.tables.core import ItemKind, State, annotator, assignment, item, page_answer, page_visit, submission
from ..context import Transaction
from ..results import evidence
from .table import Rows, Table, moment


def _count(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(assignment.c.id).filter(*conditions)


_REGULAR = item.c.kind == ItemKind.REGULAR
_ANNOTATORS: dict[Column, ColumnElement[Any]] = {
    Column("annotator"): annotator.c.name,
    Column("pseudonym"): annotator.c.pseudonym,
    Column("source"): annotator.c.source,
    Column("model", bool): annotator.c.is_model,
    Column("excluded", bool): annotator.c.excluded_at.is_not(None),
    Column("exclusion_reason"): annotator.c.exclusion_reason,
    Column("deactivated", bool): annotator.c.deactivated,
    Column("outcome"): annotator.c.outcome,
    Column("answered", int): _count(_REGULAR, assignment.c.revision > 0),
    Column("skipped", int): _count(_REGULAR, assignment.c.state == State.SKIPPED),
    Column("seconds", float): func.sum(submission.c.seconds),
    Column("attention_checks", int): _count(item.c.kind == ItemKind.ATTENTION, assignment.c.passed.is_not(None)),
    Column("attention_passed", int): _count(item.c.kind == ItemKind.ATTENTION, assignment.c.passed),
    Column("gold_checks", int): _count(item.c.kind == ItemKind.GOLD, assignment.c.passed.is_not(None)),
    Column("gold_passed", int): _count(item.c.kind == ItemKind.GOLD, assignment.c.passed),
}
_TIMES = (Column("joined_at", datetime), Column("last_answer_at", datetime))
_SURVEYS = (
    Column("annotator"),
    Column("page"),
    Column("scheme"),
    Column("value", object),
    Column("answered_at", datetime),
)


def annotators(tx: Transaction) -> Table:
    """A row for each account, with its work over all rounds, and a column for each link parameter and attribute."""
    query = (
        select(*_ANNOTATORS.values(), annotator.c.created_at, func.max(submission.c.created_at))
        .add_columns(annotator.c.link_parameters)
        .select_from(annotator.outerjoin(assignment).outerjoin(item).outerjoin(submission, latest_revision))
        .group_by(annotator.c.id)
        .order_by(annotator.c.name)
    )
    people, attributes = tx.execute(query).all(), evidence.attributes(tx)
    link_names = sorted({name for person in people for name in person.link_parameters or ()})
    attribute_names = sorted({name for groups in attributes.values() for name in groups})

    def rows() -> Rows:
        for name, *cells, joined_at, answered_at, link in people:
            given = (*map((link or {}).get, link_names), *map(attributes.get(name, {}).get, attribute_names))
            yield name, *cells, moment(joined_at), moment(answered_at), *given

    open_ended = (*(f"link.{name}" for name in link_names), *(f"attribute.{name}" for name in attribute_names))
    return Table((*_ANNOTATORS, *_TIMES, *map(Column, open_ended)), rows())


def surveys(tx: Transaction) -> Table:
    """A row for each answer on a consent or survey page."""
    visit = and_(page_visit.c.annotator_id == annotator.c.id, page_visit.c.page == page_answer.c.page)
    query = (
        select(annotator.c.name, page_answer.c.page, page_answer.c.scheme, page_answer.c.value, page_visit.c.created_at)
        .select_from(page_answer.join(annotator).outerjoin(page_visit, visit))
        .order_by(annotator.c.name, page_answer.c.page, page_answer.c.scheme)
    )
    return Table(_SURVEYS, ((*cells, moment(created_at)) for *cells, created_at in tx.stream(query)))
