"""Every annotator's current answer: a row for each item, annotator and scheme."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from ...formats.writers import Column
from ...schemes.base import Scheme
from ...store.current import current_answers
from ...store.tables.core import annotator, answer, assignment, item, submission
from ..context import Study

COLUMNS = (
    Column("item_id"),
    Column("annotator"),
    Column("scheme"),
    Column("value", object),
    Column("kind"),
    Column("submitted_at", datetime),
    Column("seconds", float),
    Column("round", int),
    Column("guideline_version", int),
    Column("excluded", bool),
    Column("model", bool),
    Column("extra", bool),
    Column("over_quota", bool),
)


def rows(study: Study) -> Iterator[tuple[Any, ...]]:
    kinds = {name: _kind(scheme) for name, scheme in study.config.schemes.items()}
    query = (
        current_answers(with_excluded=True, with_models=True)
        .add_columns(submission.c.created_at, submission.c.seconds, assignment.c.round, submission.c.guideline_version)
        .add_columns(annotator.c.excluded_at.is_not(None), annotator.c.is_model)
        .add_columns(assignment.c.extra, assignment.c.over_quota)
        .order_by(item.c.id, annotator.c.name, answer.c.scheme)
    )
    with study.reading() as tx:
        for key, name, scheme, value, created_at, *rest in tx.stream(query):
            yield key, name, scheme, value, kinds.get(scheme), datetime.fromtimestamp(created_at, UTC), *rest


def _kind(scheme: Scheme) -> str:
    """How `analyze` should read the value with no config at hand."""
    variables = scheme.variables()
    return variables[0].kind if len(variables) == 1 and variables[0].part is None else "none"
