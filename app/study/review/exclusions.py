"""Leaving an annotator's answers out of every result, and taking them back in. Nothing is deleted."""

from dataclasses import dataclass

from ...analysis.exclusion_report import Effect
from ...formats.cells import storable
from ..adjudication import adjudication
from ..context import Record, Study, Transaction
from ..refusals import Conflict, Refusal
from ..results.evidence import for_totals
from ..work import assignments, excluding
from . import annotator_lists

MAX_REASON = 2_000


@dataclass(frozen=True)
class Preview(Effect):
    engaged_on: list[str]
    """The variables on which the last analysis found their answers related to others'."""
    stale_decisions: dict[str, list[str]]
    """Item -> the schemes whose decision would go stale."""
    restored_decisions: dict[str, list[str]]
    """The same, for those that would count again because they were made before this person answered."""


def preview(tx: Transaction, name: str) -> Preview:
    """Computed from the answers as they are now, so it takes as long as reading them all does."""
    from ...analysis.exclusion import without  # SciPy loads only when it is needed

    person = _excludable(tx, name)
    # In the first round nobody's answers have replaced any, which saves reading them all a second time.
    remaining = for_totals(tx, without=person.id) if tx.state.round > 1 else None
    results, effect = annotator_lists.profile(tx, name).results, without(for_totals(tx), name, remaining)
    engaged_on = [variable for variable, result in results.items() if result.verdict == "engaged"]
    return Preview(effect.schemes, effect.groups, engaged_on, *adjudication.changed_without(tx, person.id))


def exclude(study: Study, actor: str, name: str, reason: str) -> None:
    """Their items get room for another annotator, and they are given no more."""
    reason = storable(reason).strip()
    if not 0 < len(reason) <= MAX_REASON:
        raise Refusal(f"Give a reason of at most {MAX_REASON:,} characters. It is reported with the data.")
    with study.writing() as tx:
        excluding.exclude(tx, _excludable(tx, name).id, actor, reason)


def include(study: Study, actor: str, name: str) -> None:
    """Undo an exclusion. Answers that others gave in their place stay, so an item may end over its quota."""
    with study.writing() as tx:
        person = annotator_lists.find(tx, name)
        if person.excluded_at is None:
            raise Conflict("'{name}' is not excluded.", name=name)
        excluding.include(tx, person.id, actor)


def set_kept(study: Study, actor: str, name: str, *, kept: bool) -> None:
    """The other end of a review: the diagnosis no longer asks for one. Saying so twice changes nothing."""
    with study.writing() as tx:
        person = _excludable(tx, name)
        if kept != (person.kept_at is not None):
            assignments.update_annotator(tx, person.id, kept_at=tx.now if kept else None)
            tx.changed()
            tx.audit(actor, "keep" if kept else "review_again", about=person.id)


def _excludable(tx: Transaction, name: str) -> Record:
    person = annotator_lists.find(tx, name)
    if person.is_model:
        raise Refusal("'{name}' is a model, so its answers are in no result anyway.", name=name)
    if person.excluded_at is not None:
        raise Conflict("'{name}' is already excluded.", name=name)
    return person
