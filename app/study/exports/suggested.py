"""The column of `labels` that says which answers were given after seeing a suggestion."""

import json

from sqlalchemy import ColumnElement, Text, case, func, select, type_coerce

from ...formats.layouts.export import AFTER_SUGGESTION
from ...formats.writers import Column
from ...store.tables.core import assignment, submission

COLUMN = Column(AFTER_SUGGESTION, bool)


def shown() -> ColumnElement[str]:
    """All that an assignment's annotator was suggested on its item, in any revision up to its round."""
    task, saved = assignment.alias(), submission.alias()
    own = (
        select(func.aggregate_strings(type_coerce(saved.c.suggestions, Text), ","))
        .join_from(task, saved, saved.c.assignment_id == task.c.id)
        .where(task.c.item_id == assignment.c.item_id, task.c.annotator_id == assignment.c.annotator_id)
        .where(task.c.round <= assignment.c.round)
        .correlate(assignment)
        .scalar_subquery()
    )
    # It is asked once, and spares every row the look-up in a study that suggests nothing.
    other = submission.alias()
    any_shown = select(other.c.assignment_id).where(other.c.suggestions.is_not(None)).correlate(None).exists()
    return case((any_shown, own))


def schemes_in(cell: str) -> set[str]:
    """For a cell of `shown`."""
    return {scheme for each in json.loads(f"[{cell}]") for scheme in each}
