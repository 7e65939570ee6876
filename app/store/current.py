"""The one definition of "the current answers". Every statistic and export starts here."""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Join, Select, and_, exists, func, select, true

from .tables.core import ItemKind, annotator, answer, assignment, config_version, item, submission
from .tables.rounds import study_round

Filter = Callable[[FromClause], ColumnElement[bool]]
"""A condition on the `assignment` table, or on an alias of it."""

latest_revision = and_(submission.c.assignment_id == assignment.c.id, submission.c.revision == assignment.c.revision)


def guidelines_of(task: FromClause = assignment, given: FromClause = submission) -> ColumnElement[int]:
    """The version of the guidelines behind an answer. One from another tool is taken to have its round's."""
    of_round = select(study_round.c.guideline_version).where(study_round.c.number == task.c.round)
    return func.coalesce(given.c.guideline_version, of_round.correlate_except(study_round).scalar_subquery())


def guidelines_at(moment: ColumnElement[float]) -> ColumnElement[int]:
    """The version of the guidelines that was being served then, if any."""
    served = select(func.max(config_version.c.guideline_version)).where(config_version.c.created_at <= moment)
    return served.correlate_except(config_version).scalar_subquery()


def besides(annotator_id: int | None) -> Filter:
    """Leaves out one person, if any, as their exclusion would."""
    return lambda task: true() if annotator_id is None else task.c.annotator_id != annotator_id


def answered_under_newer_guidelines(
    than: ColumnElement[int], among: Filter = lambda _: true(), item_id: ColumnElement[int] = assignment.c.item_id
) -> ColumnElement[bool]:
    """Of an assignment and its item: whether someone who counts has answered the item so, in a later round."""
    later, given, values = assignment.alias(), submission.alias(), answer.alias()
    again = (
        exists()
        .where(later.c.item_id == item_id, later.c.round > assignment.c.round, _counts(later))
        .where(given.c.assignment_id == later.c.id, given.c.revision == later.c.revision)
        .where(values.c.submission_id == given.c.id, guidelines_of(later, given) > than, among(later))
        .correlate_except(later, given, values)
    )
    return (item.c.round > assignment.c.round) & again  # the first part spares most rows the look-up


def _counts(task: FromClause) -> ColumnElement[bool]:
    who = annotator.alias()
    counted = who.c.excluded_at.is_(None), ~who.c.is_model
    return exists().where(who.c.id == task.c.annotator_id, *counted).correlate_except(who)


def superseded(among: Filter = lambda _: true()) -> ColumnElement[bool]:
    """Of a row of `current_answers`."""
    return answered_under_newer_guidelines(guidelines_of(), among)


is_superseded = superseded()


def current_answers(
    *,
    round: int | None = None,
    kinds: Collection[ItemKind] = (ItemKind.REGULAR,),
    with_excluded: bool = False,
    with_models: bool = False,
    with_superseded: bool = False,
    without: int | None = None,
    by_scheme: bool = True,
) -> Select[Any]:
    """A row for each item, annotator and scheme, from the latest revision.

    Without `round`, someone who answered an item in several rounds counts once, with their latest, and an item's
    answers are superseded once a later round has answered it under newer guidelines. The columns are `item`,
    `annotator`, `scheme` and `value`; add any others of the five joined tables. `without` is an annotator to be
    taken as excluded, so that what their answers had superseded is back.

    Unless `by_scheme`, there is a row for each submission, even an empty one, and the table `answer` is not joined.
    """
    query = _answers(kinds, by_scheme).where(besides(without)(assignment))
    if round is not None:
        query = query.where(assignment.c.round == round)
    elif with_superseded:
        query = query.where(~answered_again())
    else:
        query = query.where(~answered_again(), ~superseded(besides(without)))
    if not with_excluded:
        query = query.where(annotator.c.excluded_at.is_(None))
    if not with_models:
        query = query.where(~annotator.c.is_model)
    return query


def sampled_answers(
    *, before_round: int | None = None, without: int | None = None, by_scheme: bool = True
) -> Select[Any]:
    """What agreement rests on: the current answers, had nobody been asked because of how others had answered.

    An item that was split by chance tends to agree the next time, while one that agreed by chance is not asked again.
    So neither `extra` answers nor a targeted round's repeats are here, and they replace nothing that is.
    """

    others = besides(without)

    def among(task: FromClause) -> ColumnElement[bool]:
        in_time = true() if before_round is None else task.c.round < before_round
        return and_(in_time, others(task), ~task.c.extra, ~is_targeted(task, others))

    counted = annotator.c.excluded_at.is_(None), ~annotator.c.is_model
    query = _answers([ItemKind.REGULAR], by_scheme)
    return query.where(*counted, among(assignment), ~answered_again(among), ~superseded(among))


def with_real_item() -> Join:
    """Each assignment with its item, which for a repeat is the item that was asked again."""
    shown = item.alias()
    return assignment.join(shown).join(item, item.c.id == func.coalesce(shown.c.original_id, shown.c.id))


def is_on_item(item_id: int) -> ColumnElement[bool]:
    """Of an assignment: whether it is of this item, as a repeat or not."""
    shown = item.alias()
    return assignment.c.item_id.in_(
        select(shown.c.id).where((shown.c.id == item_id) | (shown.c.original_id == item_id))
    )


def open_flags() -> Select[Any]:
    """Annotators' flags that nothing has cleared. The first column is the version of the guidelines then served.

    A flag is open until its item is answered in a later round under newer guidelines, or again by whoever raised it.
    One on a repeat stands for the item, unless the same person flagged it the first time too.
    """
    first = assignment.alias()
    flagged_before = exists().where(
        first.c.item_id == item.c.id,
        first.c.annotator_id == assignment.c.annotator_id,
        first.c.round == assignment.c.round,
        first.c.id != assignment.c.id,
        first.c.guideline_gap.is_not(None),
    )
    under = func.coalesce(submission.c.guideline_version, guidelines_at(assignment.c.shown_at), guidelines_of())
    return (
        select(under)
        .select_from(
            with_real_item()
            .join(annotator, annotator.c.id == assignment.c.annotator_id)
            .outerjoin(submission, latest_revision)
        )
        .where(assignment.c.guideline_gap.is_not(None), item.c.kind == ItemKind.REGULAR)
        .where(annotator.c.excluded_at.is_(None), ~flagged_before.correlate_except(first))
        .where(~answered_again(item_id=item.c.id), ~answered_under_newer_guidelines(under, item_id=item.c.id))
    )


def answered_again(
    among: Filter = lambda _: true(), item_id: ColumnElement[int] = assignment.c.item_id
) -> ColumnElement[bool]:
    """Of an assignment: whether the same person has answered its item in a later round."""
    later = assignment.alias()
    same = and_(later.c.item_id == item_id, later.c.annotator_id == assignment.c.annotator_id)
    again = exists().where(same, later.c.round > assignment.c.round, later.c.revision > 0, among(later))
    return again.correlate_except(later)


def is_targeted(task: FromClause = assignment, among: Filter = lambda _: true()) -> ColumnElement[bool]:
    """Of an assignment: whether a round may have asked for it because of how its item had been answered.

    An item with fewer than two earlier answers cannot have been picked for their disagreement.
    """
    earlier = assignment.alias()
    people = select(func.count(earlier.c.annotator_id.distinct())).where(
        earlier.c.item_id == task.c.item_id, earlier.c.round < task.c.round, earlier.c.revision > 0, _counts(earlier)
    )
    people = people.where(among(earlier))
    targeted = select(study_round.c.number).where(study_round.c.targeted).correlate(None)
    is_repeat = func.coalesce(task.c.targeted, people.correlate_except(earlier).scalar_subquery() >= 2)
    return task.c.round.in_(targeted) & is_repeat


def rounds_left_out_of_agreement() -> Select[Any]:
    """The rounds with targeted answers that nothing has replaced."""
    return current_answers().with_only_columns(assignment.c.round).where(is_targeted()).distinct()


def _answers(kinds: Collection[ItemKind], by_scheme: bool) -> Select[Any]:
    submissions = (
        select(item.c.key.label("item"), annotator.c.name.label("annotator"))
        .select_from(assignment)
        .join(item)
        .join(annotator)
        .join(submission, latest_revision)
        .where(item.c.kind.in_(kinds))
    )
    return submissions.join(answer).add_columns(answer.c.scheme, answer.c.value) if by_scheme else submissions
