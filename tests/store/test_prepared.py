import pytest
from sqlalchemy import bindparam, exc, select

from dissensus.store.prepared import Prepared
from dissensus.store.tables.core import annotator

pytestmark = pytest.mark.both_databases

NAMED = annotator.c.name == bindparam("who")


def test_it_reads_and_writes_each_type_as_sqlalchemy_does(site):
    lab = site()
    lab.annotator("ann")
    values = {"attributes": {"é": [1, None, "%s ?"]}, "is_admin": True, "seen_at": 0.1, "outcome": None, "shown": 7}
    update = annotator.update().where(NAMED).returning(annotator)
    with lab.study.writing() as tx:
        changed = tx.first(Prepared(update), who="ann", **values)
        expected = tx.execute(update, {"who": "ann", "shown": 7}).one()
    assert {name: getattr(expected, name) for name in values} == values
    assert [(cell, type(cell)) for cell in changed] == [(cell, type(cell)) for cell in expected]


def test_a_constant_is_part_of_the_text_and_a_parameter_never_is(site):
    lab = site()
    lab.annotator("o'n 100%")
    query = Prepared(select(annotator.c.id).where(annotator.c.name == "o'n 100%", NAMED).limit(1))
    with lab.study.reading() as tx:
        assert tx.first(query, who="o'n 100%").id == 1
        assert tx.run(query, who="' OR ''='") == []


def test_a_drivers_error_comes_as_sqlalchemys_without_the_values(site):
    lab = site()
    lab.annotator("ann")
    with pytest.raises(exc.IntegrityError) as refusal, lab.study.writing() as tx:
        tx.run(Prepared(annotator.update().where(NAMED)), who="ann", name=None)
    assert refusal.value.params is None
