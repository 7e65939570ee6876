"""The whole queue is laid out in SQL, and single slots are moved by Python. The two must agree."""

import random

import pytest
from sqlalchemy import select

from dissensus.store.tables.core import item, slot
from dissensus.study.work import slots

QUOTAS = {"default": 2, "overlap_sample": {"fraction": 0.3, "count": 3}, "adaptive": {"enabled": True, "boost_to": 4}}


@pytest.mark.both_databases
@pytest.mark.parametrize("strategy", ["fixed_order", "least_annotated", "random"])
@pytest.mark.parametrize("quotas", [None, QUOTAS])
def test_a_fresh_queue_has_the_slots_that_restocking_each_item_gives(site, strategy, quotas):
    lab, chance = site(12, assignment_strategy=strategy, num_annotators_per_item=quotas), random.Random(0)
    for name, count in zip("abcd", (9, 6, 4, 2), strict=True):
        person = lab.annotator(name)
        for _ in range(count):
            person.answer(ok=chance.choice(["yes", "no"]))
    with lab.study.writing() as tx:
        tx.execute(item.update().where(item.c.key == "i12").values(retired=True))
        slots.lay_out(tx)
        laid_out = tx.execute(select(slot).order_by(slot.c.item_id)).all()
        tx.execute(slot.delete())
        slots.restock(tx, tx.execute(select(item.c.id)).scalars().all())
        assert laid_out == tx.execute(select(slot).order_by(slot.c.item_id)).all()
    assert laid_out
