"""Reads and appends an assignment's revisions."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from ...schemes.form import Answers
from ...store.tables.core import answer, submission
from ..context import Record, Transaction

_HISTORY = select(submission).where(submission.c.assignment_id == bindparam("which")).order_by(submission.c.revision)
_ANSWERS = (
    select(answer.c.scheme, answer.c.value)
    .join_from(submission, answer)
    .where(submission.c.assignment_id == bindparam("which"), submission.c.revision == bindparam("revision"))
)
_ADD_SUBMISSION = submission.insert().returning(submission.c.id, submission.c.assignment_id)
_ADD_ANSWER = answer.insert()


def history(tx: Transaction, assignment_id: int) -> Sequence[Record]:
    return tx.execute(_HISTORY, {"which": assignment_id}).all()


def answers_at(tx: Transaction, assignment_id: int, revision: int) -> Answers:
    rows = tx.execute(_ANSWERS, {"which": assignment_id, "revision": revision}) if revision else ()
    return {row.scheme: row.value for row in rows}


def append(tx: Transaction, revisions: Sequence[tuple[dict[str, Any], Answers]]) -> None:
    """Store submission rows, at most one for each assignment, with their answers.

    The caller then points each assignment at its new revision.
    """
    if not revisions:
        return
    rows = [{"config_version_id": tx.version.id, **row} for row, _ in revisions]
    ids = {assignment_id: id for id, assignment_id in tx.execute(_ADD_SUBMISSION, rows)}
    values = (
        {"submission_id": ids[row["assignment_id"]], "scheme": scheme, "value": value}
        for row, answers in revisions
        for scheme, value in answers.items()
    )
    tx.execute_many(_ADD_ANSWER, values)
    tx.changed(len(revisions))
