"""An item with its current answers and the decisions in force, scheme by scheme."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import BindParameter, bindparam, select

from ...batches import batched
from ...schemes.base import Fields, InvalidAnswer, Scheme, Value
from ...store.current import current_answers
from ...store.tables.core import ItemKind, answer, assignment, item, submission
from ...store.tables.decisions import decision
from ..context import Record, Transaction
from ..refusals import NotFound
from ..work import slots
from . import decisions
from .decisions import Decision


class Answer(NamedTuple):
    annotator_id: int
    value: Value
    seconds: float | None


@dataclass(slots=True)
class Question:
    scheme: Scheme
    """As it is asked about this item."""
    answers: list[Answer] = field(default_factory=list)
    decision: Decision | None = None

    @property
    def values(self) -> list[Value]:
        return [given.value for given in self.answers]

    @property
    def basis(self) -> list[str]:
        return decisions.basis((given.annotator_id, given.value) for given in self.answers)

    def upholds(self, decided: Record) -> bool:
        """Whether a stored decision still rests on these answers, and its value is still one that can be given."""
        if decided.value is not None:
            try:
                self.scheme.parse(decided.value)
            except InvalidAnswer:
                return False
        return bool(decided.basis == self.basis)


@dataclass(slots=True)
class Dossier:
    id: int
    key: str
    fields: Fields
    quota: float
    questions: dict[str, Question]

    @property
    def annotators(self) -> set[int]:
        return {given.annotator_id for question in self.questions.values() for given in question.answers}


_IDS: BindParameter[int] = bindparam("ids", expanding=True)
_REGULAR = select(item.c.id).where(item.c.kind == ItemKind.REGULAR).order_by(item.c.id)
_ITEMS = _REGULAR.add_columns(item.c.key, item.c.fields, item.c.sampled, item.c.boosted).where(item.c.id.in_(_IDS))
_ANSWERS = (
    current_answers()
    .with_only_columns(
        assignment.c.item_id, answer.c.scheme, assignment.c.annotator_id, answer.c.value, submission.c.seconds
    )
    .where(assignment.c.item_id.in_(_IDS))
    .order_by(assignment.c.item_id, assignment.c.annotator_id)
)
_DECISIONS = decisions.DECISIONS.where(decision.c.item_id.in_(_IDS))


def every(tx: Transaction) -> Iterator[Dossier]:
    """In item order, a batch in memory at a time."""
    for ids in batched(tx.execute(_REGULAR).scalars().all(), 500):
        yield from load(tx, ids)


def find(tx: Transaction, key: str) -> Dossier:
    ids = tx.execute(_REGULAR.where(item.c.key == key)).scalars().all()
    if not ids:
        raise NotFound("There is no item '{key}'.", key=key)
    return load(tx, ids)[0]


def load(tx: Transaction, item_ids: Sequence[int]) -> list[Dossier]:
    """The regular items among these, in item order."""
    wanted = {"ids": item_ids}
    schemes = tx.config.schemes
    found = {}
    for id, key, fields, sampled, boosted in tx.execute(_ITEMS, wanted):
        questions = {name: Question(scheme.for_item(fields)) for name, scheme in schemes.items()}
        found[id] = Dossier(id, key, fields, slots.quota(tx.config, sampled, boosted), questions)
    for item_id, name, annotator_id, value, seconds in tx.execute(_ANSWERS, wanted).all():
        if name in schemes:
            found[item_id].questions[name].answers.append(Answer(annotator_id, value, seconds))
    latest = {(row.item_id, row.scheme): row for row in tx.execute(_DECISIONS, wanted)}
    for (item_id, name), row in latest.items():
        if item_id in found and name in schemes:
            question = found[item_id].questions[name]
            question.decision = decisions.from_row(row, stale=not question.upholds(row))
    return list(found.values())
