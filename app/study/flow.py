"""Decides what an annotator gets next."""

from . import assignments, steps
from .context import Record, Study, Transaction
from .steps import Done, ItemStep, Step


def next_step(study: Study, annotator_id: int) -> Step:
    with study.writing() as tx:
        return advance(tx, assignments.attend(tx, annotator_id))


def revisit(study: Study, annotator_id: int, item_id: str) -> ItemStep:
    """An item that they have already been shown, with their own answers."""
    with study.writing() as tx:
        person = assignments.attend(tx, annotator_id)
        task = assignments.shown(tx, person.id, item_id)
        return steps.item_step(tx, person, task, task.sequence or person.shown + 1)


def advance(tx: Transaction, person: Record) -> Step:
    if person.excluded_at is not None:
        return Done("stopped", steps.tally(tx, person))
    if step := _next_item(tx, person):
        return step
    previous, _ = steps.neighbours(tx, person.id, person.shown + 1)
    return Done("finished" if person.answered else "no_work", steps.tally(tx, person), previous)


def _next_item(tx: Transaction, person: Record) -> ItemStep | None:
    if assignments.allowance(tx, person) == 0:
        assignments.release(tx, person.id)
        return None
    task = assignments.held(tx, person.id)
    if task is None and assignments.claim(tx, person.id):
        task = assignments.held(tx, person.id)
    if task is None:
        return None
    sequence = task.sequence
    if sequence is None:
        sequence = person.shown + 1
        assignments.update(tx, task.id, sequence=sequence, shown_at=tx.now)
        assignments.update_annotator(tx, person.id, shown=sequence)
    return steps.item_step(tx, person, task, sequence)
