"""What an annotator does with a page: consent, read, answer a survey or a training question."""

from dataclasses import replace
from typing import Any

from ...schemes.form import InvalidAnswers, parse_answers
from ...store.tables.core import Outcome, page_answer
from ..context import Record, Study, Transaction
from ..refusals import Conflict, Refusal
from . import assignments, flow, training
from .steps import PageStep, Step


def submit_page(
    study: Study, annotator_id: int, page: str, sent: dict[str, Any], *, decline: bool, request_id: str | None
) -> Step:
    """Only the page that is due can be submitted."""
    with study.writing() as tx:
        person = assignments.attend(tx, annotator_id)
        step = flow.advance(tx, person)
        if training.was_recorded(tx, person.id, request_id):
            return step
        if not isinstance(step, PageStep) or step.name != page:
            raise Conflict("page_not_due")
        if decline and step.page.type != "consent":
            raise Refusal("Only a consent page can be declined.")
        if step.standing and step.standing.question:
            feedback = training.attempt(tx, person.id, step.standing.question, sent, request_id)
            return replace(flow.advance(tx, person), notices=feedback)
        if decline or not _store(tx, person, step, sent):
            person = assignments.end(tx, person.id, Outcome.DECLINED)
        return flow.advance(tx, person)


def _store(tx: Transaction, person: Record, step: PageStep, sent: dict[str, Any]) -> bool:
    """Keep the page's answers and let them past it, unless the answers refuse consent."""
    try:
        answers = parse_answers(step.schemes, sent, {})
    except InvalidAnswers as invalid:
        refused = (name for name, error in invalid.errors.items() if error.key == "answer_required_label")
        if step.page.type == "consent" and any(sent.get(name) for name in refused):
            return False
        raise
    page = {"annotator_id": person.id, "page": step.page.name}
    tx.execute_many(page_answer.insert(), ({**page, "scheme": name, "value": value} for name, value in answers.items()))
    flow.mark_passed(tx, person, step.page.name)
    if answers and step.page.is_survey:
        tx.changed()
    return True
