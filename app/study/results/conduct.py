"""When each current answer of a study was given, and how long it took."""

from sys import intern
from typing import Any

from sqlalchemy import Select, exists

from ...analysis.conduct import Conduct, conduct_of
from ...store.tables.core import annotator, answer, item, submission
from ..context import Transaction


def study_conduct(tx: Transaction, submissions: Select[Any]) -> dict[str, Conduct]:
    """From `current_answers` with a row for each submission."""
    answered = submissions.where(exists().where(answer.c.submission_id == submission.c.id))
    query = answered.with_only_columns(annotator.c.name, item.c.key, submission.c.created_at, submission.c.seconds)
    return conduct_of((name, intern(key), moment, seconds) for name, key, moment, seconds in tx.stream(query))
