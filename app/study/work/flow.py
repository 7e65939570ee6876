"""Decides what an annotator gets next. It is worked out afresh each time, so no request can skip a step."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import bindparam, select

from ...config.phases import Phase
from ...store.prepared import Prepared
from ...store.tables.core import ItemKind, Outcome, State, assignment, item, page_visit
from ..context import Record, Transaction
from ..definitions import Version
from ..refusals import Forbidden
from . import assignments, checks, chosen, participations, pauses, repeats, shares, sides, steps, training
from .steps import Done, ItemStep, Step

_PASSED = Prepared(select(page_visit.c.page).where(page_visit.c.annotator_id == bindparam("who")))
_ENDED_EARLY = (Outcome.DECLINED, Outcome.SCREENED_OUT, Outcome.FAILED)


def arrive(tx: Transaction, person: Record, parameters: Mapping[str, str]) -> None:
    """Someone follows the platform's link. If they have timed out, that goes to the session in which it happened."""
    is_under_way = person.participation_id and not person.outcome and person.excluded_at is None
    if person.lapsed and is_under_way and pauses.is_open(tx):
        person, _ = shares.fill(tx, assignments.update_annotator(tx, person.id, **assignments.lease(tx)))
    participations.arrive(tx, person, parameters)


def revisit(tx: Transaction, person: Record, item_id: str) -> ItemStep:
    """An item that they have already been shown, with their own answers."""
    task = assignments.shown(tx, person.id, item_id)
    pauses.require_open(tx)
    require_labelling(tx, person)
    if tx.config.is_paid and person.outcome:
        raise Forbidden("part_ended")
    return steps.item_step(tx, person, task, task.sequence or person.shown + 1)


def require_labelling(tx: Transaction, person: Record) -> None:
    """Refuse someone whose part has ended, or who has yet to pass a consent page that was added since.

    Someone who timed out may still send the answer that was on their screen.
    """
    if person.outcome in _ENDED_EARLY or (tx.config.is_paid and person.outcome not in (None, Outcome.TIMED_OUT)):
        raise Forbidden("part_ended")
    if _consent_due(tx, person):
        raise Forbidden("consent_first")


def _consent_due(tx: Transaction, person: Record) -> Phase | None:
    consent = [page for page in tx.config.pages_before if page.type == "consent"]
    return _first_unpassed(consent, _passed(tx, person)) if consent else None


def stop(tx: Transaction, person: Record) -> Step:
    """A paid worker will not wait for the pause to end. For anyone else, or once it has ended, nothing changes."""
    step = advance(tx, person)
    return advance(tx, participations.cut_short(tx, person)) if isinstance(step, Done) and step.may_stop else step


def advance(tx: Transaction, person: Record) -> Step:
    if participations.is_from_before_the_platform(tx, person):
        return _after_pilot(tx, person)
    if not pauses.is_open(tx):
        return _halted(tx, person)
    if tx.config.is_paid and person.participation_id is None:  # they came by the login form, and not by a link
        earlier, person = person.outcome, participations.begin(tx, person, person.link_parameters)
        if earlier in _ENDED_EARLY:
            person = participations.end(tx, person, earlier)
    if person.outcome in _ENDED_EARLY:
        return steps.done(tx, person, person.outcome)
    return _advance_paid(tx, person) if tx.config.is_paid else _advance_unpaid(tx, person)


def _after_pilot(tx: Transaction, person: Record) -> Step:
    """They get no more items, but their answers will be published, so they are asked for consent like the workers."""
    assignments.release(tx, person.id)
    if person.outcome in _ENDED_EARLY:
        return steps.done(tx, person, person.outcome)
    if person.excluded_at is None and (page := _consent_due(tx, person)):
        return steps.page_step(tx, person, page)
    return steps.done(tx, person, "finished")


def _halted(tx: Transaction, person: Record) -> Done:
    """Nothing is handed out or ended. Someone whose part is over still gets their ending, with its code."""
    if person.excluded_at is not None or person.outcome not in (None, Outcome.NO_WORK):
        return _ending(tx, person)
    may_stop = tx.config.is_paid and participations.has_begun(tx, person)
    return replace(steps.done(tx, person, tx.state.availability), may_stop=may_stop)


def _ending(tx: Transaction, person: Record) -> Done:
    if participations.was_cut_short(tx, person):
        return steps.done(tx, person, "cut_short")
    return steps.done(tx, person, person.outcome or "stopped")


def _advance_paid(tx: Transaction, person: Record) -> Step:
    """One share for one code, whatever rounds and items come and go meanwhile."""
    if person.outcome == Outcome.NO_WORK and participations.is_welcome(tx, person) and shares.reserve(tx, person, 1):
        person = participations.begin(tx, person, person.link_parameters)
    if person.outcome or person.excluded_at is not None:
        return _ending(tx, person)
    person, task = shares.fill(tx, person)  # first, so that nobody consents or trains only to find no work
    if person.outcome:
        return steps.done(tx, person, person.outcome)
    if chosen.hold(tx, person):
        task = assignments.held(tx, person.id)
    passed = _passed(tx, person)
    if step := _page_before(tx, person, passed) or _show(tx, person, task):
        return step
    if skipped := shares.first_unanswered(tx, person):
        return replace(steps.done(tx, person, "mostly_skipped"), previous=skipped)
    if page := _first_unpassed(tx.config.pages_after, passed):
        return steps.page_step(tx, person, page)
    return steps.done(tx, participations.end(tx, person, Outcome.FINISHED), "finished")


def _advance_unpaid(tx: Transaction, person: Record) -> Step:
    """Finishing is never final, so later items and rounds reach everyone."""
    if person.excluded_at is not None:
        return steps.done(tx, person, "stopped")
    chosen.hold(tx, person)
    passed = _passed(tx, person)
    if _first_unpassed(tx.config.pages_before, passed) and not person.answered and not _reserve(tx, person):
        return steps.done(tx, person, "no_work")
    if step := _page_before(tx, person, passed):
        return step

    labelled, last_page = f"annotation@{tx.state.round}", _first_unpassed(tx.config.pages_after, passed)
    if not (last_page and labelled in passed):  # a new item must not come between them and a survey that is open
        if step := _show(tx, person, _unpaid_task(tx, person)):
            if person.outcome:
                assignments.update_annotator(tx, person.id, outcome=None)
            return step
        if ending := _early_ending(tx, person):
            return ending
        if last_page:
            mark_passed(tx, person, labelled)
    if last_page:
        return steps.page_step(tx, person, last_page)
    person = assignments.update_annotator(tx, person.id, outcome=Outcome.FINISHED)
    return steps.done(tx, person, "finished")


def mark_passed(tx: Transaction, person: Record, page: str, seen: Version | None = None) -> str:
    visit = {"annotator_id": person.id, "page": page, "config_version_id": (seen or tx.version).id}
    tx.execute(page_visit.insert(), visit | {"created_at": tx.now})
    return page


def _passed(tx: Transaction, person: Record) -> set[str]:
    if not tx.config.pages_before and not tx.config.pages_after:
        return set()
    return {visit.page for visit in tx.run(_PASSED, who=person.id)}


def _first_unpassed(pages: Iterable[Phase], passed: set[str]) -> Phase | None:
    return next((page for page in pages if page.name not in passed), None)


def _page_before(tx: Transaction, person: Record, passed: set[str]) -> Step | None:
    while page := _first_unpassed(tx.config.pages_before, passed):
        if page.type != "training":
            return steps.page_step(tx, person, page)
        standing = training.standing(tx, person.id)
        if standing.question:
            return steps.page_step(tx, person, page, standing)
        if not standing.passed:
            return steps.done(tx, participations.end(tx, person, Outcome.SCREENED_OUT), "screened_out")
        passed.add(mark_passed(tx, person, page.name))
    return None


def _reserve(tx: Transaction, person: Record) -> Record | None:
    """The item that they hold. If there is none, claim one, or their whole share where they were promised one."""
    if task := assignments.held(tx, person.id):
        return task
    allowance = assignments.allowance(tx, person)
    wanted = min(allowance, shares.MAX_RESERVED) if allowance is not None and tx.config.reserves_shares else 1
    return assignments.held(tx, person.id) if shares.reserve(tx, person, wanted) else None


def _unpaid_task(tx: Transaction, person: Record) -> Record | None:
    if assignments.allowance(tx, person) != 0:
        return _reserve(tx, person)
    task = assignments.held(tx, person.id)
    if task and task.kind == ItemKind.REGULAR:
        assignments.release(tx, person.id)  # a late answer to another item used up their last place
        return None
    return task


def _show(tx: Transaction, person: Record, task: Record | None) -> ItemStep | None:
    """Put this before them, or first a check or a repeat that is due."""
    between_items = task.sequence is None if task else tx.config.is_paid or person.answered > 0
    if between_items and (check_id := checks.due(tx, person)):
        assignments.hold(tx, person.id, check_id)
        task = assignments.held(tx, person.id)
    elif between_items and repeats.hold_if_due(tx, person, is_last=task is None):
        task = assignments.held(tx, person.id)
    if task is None:
        return None
    sequence = task.sequence
    if sequence is None:
        sequence = person.shown + 1
        task = task._replace(swapped=sides.draw(tx.config, task))
        assignments.update(tx, task.id, sequence=sequence, shown_at=tx.now, swapped=task.swapped)
        assignments.set_counts(tx, person, shown=sequence)
    return steps.item_step(tx, person, task, sequence)


def _early_ending(tx: Transaction, person: Record) -> Done | None:
    """How it ends for an unpaid annotator with no item left who does not go on to the last pages."""
    if not tx.config.has_last_pages:
        return steps.done(tx, person, "finished" if person.answered else "no_work", can_revise=True)
    states = select(assignment.c.state).join(item).where(item.c.kind == ItemKind.REGULAR, ~item.c.retired)
    theirs = states.where(assignment.c.annotator_id == person.id, assignment.c.round == tx.state.round)
    counts = Counter(tx.execute(theirs).scalars())
    if counts[State.SKIPPED] > person.answered and assignments.allowance(tx, person) != 0:
        return steps.done(tx, person, "mostly_skipped", can_revise=True)
    return None if person.answered else steps.done(tx, person, "no_work")
