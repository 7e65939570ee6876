"""Asks for more annotators on an item whose first ones split."""

from collections import defaultdict

from sqlalchemy import select

from ...store.current import current_answers
from ...store.tables.core import item
from ...units import turn_key
from ..answers import disagreement
from ..context import Record, Transaction
from . import slots


def boost_if_split(tx: Transaction, task: Record) -> None:
    settings = tx.config.adaptive
    if settings is None:
        return
    # With the item locked, the later of two answers that arrive together sees the earlier.
    marked = select(item.c.sampled, item.c.boosted).where(item.c.id == task.item_id)
    marks = tx.execute(marked.with_for_update(key_share=True)).one()
    rows = tx.execute(current_answers(round=tx.state.round).where(item.c.id == task.item_id)).all()
    if marks.boosted or len({row.annotator for row in rows}) < slots.quota(tx.config, marks.sampled, boosted=False):
        return
    measured = {name: scheme.for_item(task.fields) for name, scheme in tx.config.schemes.items() if scheme.variables()}
    values = defaultdict(list)
    for row in rows:
        for unit in measured[row.scheme].units(row.value) if row.scheme in measured else ():
            values[turn_key(row.scheme, unit.turn)].append(unit.value)
    questions = (question for scheme in measured.values() for question in scheme.questions())
    agreements = (disagreement.agreement(question, values[question.name]) for question in questions)
    if any(1 - agreement > settings.disagreement_threshold for agreement in agreements if agreement is not None):
        tx.execute(item.update().where(item.c.id == task.item_id).values(boosted=True))
        slots.restock(tx, [task.item_id])
        tx.changed([task.item_id], by=0)
