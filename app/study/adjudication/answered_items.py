"""An item with its current answers and the decisions in force, as its page, adjudication and `final` all read it."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import BindParameter, Select, bindparam, case, literal, select

from ...batches import batched
from ...schemes.base import Fields, InvalidAnswer, Scheme, Value
from ...store.current import besides, current_answers, guidelines_of, superseded
from ...store.tables.core import ItemKind, annotator, answer, assignment, item, submission
from ...store.tables.decisions import decision
from ...units import split_turn, turn_key
from ..answers import round_records, stored
from ..context import Record, Transaction
from ..refusals import NotFound
from ..work import slots
from . import decisions
from .decisions import Decision, Outcome


class Answer(NamedTuple):
    annotator_id: int
    annotator: str
    value: Value
    """Equal answers may be one object, so it must not be changed."""
    seconds: float | None
    round: int
    guideline_version: int | None
    standing: Literal["counted", "excluded", "model", "superseded"]
    swapped: bool | None
    """Whether their screen had the pair the other way round."""


@dataclass(slots=True)
class Question:
    scheme: Scheme
    """As it is asked about this item."""
    answers: list[Answer] = field(default_factory=list)
    uncounted: list[Answer] = field(default_factory=list)
    """Those of models and of excluded annotators, and those that answers under newer guidelines have superseded."""
    decision: Decision | None = None
    oldest_guidelines: int | None = None
    """The earliest version behind any of `answers`."""

    @property
    def values(self) -> list[Value]:
        return [given.value for given in self.answers]

    @property
    def basis(self) -> list[str]:
        return decisions.basis((given.annotator_id, given.value) for given in self.answers)

    @property
    def counted_decision(self) -> Decision | None:
        return None if self.decision is None or self.decision.stale else self.decision

    def is_still_valid(self, decided: Record) -> bool:
        """Whether a stored decision still rests on these answers, and its value is still one that can be given."""
        if decided.value is not None:
            try:
                self.scheme.parse(decided.value)
            except InvalidAnswer:
                return False
        return bool(decided.basis == self.basis)

    def in_force(self, decided: Record, guidelines: int) -> Decision | None:
        """A stored decision as it stands while these guidelines are served, or None if newer answers have ended it."""
        made_under, is_gap = decided.guideline_version, decided.outcome == Outcome.GUIDELINE_GAP
        stale = not self.is_still_valid(decided) or (is_gap and made_under < guidelines)
        if stale and made_under < (self.oldest_guidelines or 0):
            return None
        return decisions.from_row(decided, stale=stale)


@dataclass(slots=True)
class AnsweredItem:
    id: int
    key: str
    fields: Fields
    retired: bool
    quota: float
    questions: dict[str, Question]

    @property
    def annotators(self) -> set[int]:
        return {given.annotator_id for question in self.questions.values() for given in question.answers}


_IDS: BindParameter[int] = bindparam("ids", expanding=True)
_REGULAR = select(item.c.id).where(item.c.kind == ItemKind.REGULAR).order_by(item.c.id)
_ITEMS = _REGULAR.add_columns(item.c.key, item.c.fields, item.c.retired, item.c.sampled, item.c.boosted).where(
    item.c.id.in_(_IDS)
)
_DECISIONS = decisions.DECISIONS.where(decision.c.item_id.in_(_IDS))


@lru_cache(maxsize=8)
def _answers(round: int | None, without: int | None) -> Select[Any]:
    others = besides(without)
    standing = case(
        (annotator.c.is_model, "model"),
        (annotator.c.excluded_at.is_not(None) | ~others(assignment), "excluded"),
        (superseded(others) if round is None else literal(False), "superseded"),
        else_="counted",
    )
    return (
        current_answers(round=round, with_excluded=True, with_models=True, with_superseded=True)
        .with_only_columns(assignment.c.item_id, answer.c.scheme, guidelines_of())
        .add_columns(assignment.c.annotator_id, annotator.c.name, stored.VALUE, submission.c.seconds)
        .add_columns(assignment.c.round, submission.c.guideline_version, standing, assignment.c.swapped)
        .where(assignment.c.item_id.in_(_IDS))
        .order_by(assignment.c.item_id, assignment.c.annotator_id)
    )


def every(tx: Transaction, round: int | None = None) -> Iterator[AnsweredItem]:
    """In item order, a batch in memory at a time."""
    wanted = _REGULAR if round is None else _REGULAR.where(round_records.has_item(tx, round))
    for ids in batched(tx.execute(wanted).scalars().all(), 500):
        yield from load(tx, ids, round)


def find(tx: Transaction, key: str) -> AnsweredItem:
    ids = tx.execute(_REGULAR.where(item.c.key == key)).scalars().all()
    if not ids and tx.config.asks_by_turn:  # a report names turns, and links to them
        ids = tx.execute(_REGULAR.where(item.c.key == split_turn(key)[0])).scalars().all()
    if not ids:
        raise NotFound("There is no item '{key}'.", key=key)
    return load(tx, ids)[0]


def load(
    tx: Transaction, item_ids: Sequence[int], round: int | None = None, *, without: int | None = None
) -> list[AnsweredItem]:
    """The regular items among these, in item order. With `round`, its answers and the decisions made on just those.

    `without` is an annotator to be taken as excluded.
    """
    wanted = {"ids": item_ids}
    schemes = tx.config.schemes
    found = {}
    for id, key, fields, retired, sampled, boosted in tx.execute(_ITEMS, wanted):
        questions = {
            one.name: Question(one) for scheme in schemes.values() for one in scheme.for_item(fields).questions()
        }
        found[id] = AnsweredItem(id, key, fields, retired, slots.quota(tx.config, sampled, boosted), questions)

    def parts(given: tuple[str, str]) -> list[tuple[str, Value]]:
        name, text = given
        units = schemes[name].units(json.loads(text)) if name in schemes else ()
        return [(turn_key(name, unit.turn), unit.value) for unit in units]

    by_question = stored.Memo(parts, lambda given, _: stored.weight(given[1]))
    answers = tx.execute(_answers(round, without), wanted).all()
    for item_id, scheme, guidelines, person_id, person, text, seconds, number, version, standing, swapped in answers:
        for name, value in by_question[scheme, text]:
            if (question := found[item_id].questions.get(name)) is None:
                continue
            given = Answer(person_id, person, value, seconds, number, version, standing, swapped)
            if standing == "counted":
                question.answers.append(given)
                question.oldest_guidelines = min(guidelines, question.oldest_guidelines or guidelines)
            else:
                question.uncounted.append(given)
    made = defaultdict(list)
    for row in tx.execute(_DECISIONS, wanted):
        made[row.item_id, row.scheme].append(row)
    for (item_id, name), rows in made.items():
        if item_id in found and name in found[item_id].questions:
            question = found[item_id].questions[name]
            if round is None:
                question.decision = question.in_force(rows[-1], tx.version.guidelines)
            elif on_its_answers := [row for row in rows if row.basis == question.basis]:
                # Guidelines that came after a round do not mend a gap in its own.
                question.decision = question.in_force(on_its_answers[-1], question.oldest_guidelines or 0)
    return list(found.values())
