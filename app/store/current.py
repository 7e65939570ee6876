"""The one definition of "the current answers". Every statistic and export starts here."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Select, and_, exists, select

from .tables.core import ItemKind, annotator, answer, assignment, item, submission

latest_revision = and_(submission.c.assignment_id == assignment.c.id, submission.c.revision == assignment.c.revision)


def current_answers(
    *,
    round: int | None = None,
    kinds: Collection[ItemKind] = (ItemKind.REGULAR,),
    with_excluded: bool = False,
    with_models: bool = False,
) -> Select[Any]:
    """A row for each item, annotator and scheme, from the latest revision.

    Without `round`, someone who answered an item in several rounds counts once, with their latest. The columns are
    `item`, `annotator`, `scheme` and `value`; add any others of the five joined tables.
    """
    query = (
        select(item.c.key.label("item"), annotator.c.name.label("annotator"), answer.c.scheme, answer.c.value)
        .select_from(assignment)
        .join(item)
        .join(annotator)
        .join(submission, latest_revision)
        .join(answer)
        .where(item.c.kind.in_(kinds))
    )
    if round is None:
        later = assignment.alias("later")
        same = and_(later.c.item_id == assignment.c.item_id, later.c.annotator_id == assignment.c.annotator_id)
        query = query.where(~exists().where(same, later.c.round > assignment.c.round, later.c.revision > 0))
    else:
        query = query.where(assignment.c.round == round)
    if not with_excluded:
        query = query.where(annotator.c.excluded_at.is_(None))
    if not with_models:
        query = query.where(~annotator.c.is_model)
    return query
