"""On PostgreSQL, an annotator's writes wait for the next read or the commit."""

import pytest
from sqlalchemy import bindparam, exc, func, select

from dissensus.problems import Unavailable
from dissensus.store.postgres_pipeline import MAX_WAITING, Pipeline
from dissensus.store.prepared import Prepared
from dissensus.store.tables.core import annotator

pytestmark = pytest.mark.parametrize("backend", ["postgresql"])

UPDATE = Prepared(annotator.update())
SHOWN = Prepared(select(annotator.c.shown))


@pytest.fixture
def lab(site):
    started = site()
    started.annotator("ann")
    return started


def shown(lab):
    return lab.study.submit(lambda tx: tx.first(SHOWN).shown).result()


def test_a_draft_and_a_submit_take_at_most_twelve_round_trips(site, backend, monkeypatch):
    ann = site(num_annotators_per_item=3).annotator("ann")
    item_id, trips, exchange = ann.next()["item_id"], [], Pipeline._exchange
    monkeypatch.setattr(Pipeline, "_exchange", lambda *given: trips.append(given) or exchange(*given))
    ann.http.post("/api/draft", json={"item_id": item_id, "answers": {"ok": "no"}}).raise_for_status()
    assert ann.submit(item_id, {"ok": "no"}).json()["next"]["item_id"] != item_id
    assert 0 < len(trips) <= 12


def test_a_write_that_waits_comes_before_any_later_statement(lab, backend):
    with lab.study.writing_rows() as tx:
        tx.run(UPDATE, shown=1)
        assert tx.execute(select(annotator.c.shown)).scalar() == 1
        tx.run(UPDATE, shown=2)
        assert list(tx.stream(select(annotator.c.shown))) == [(2,)]
        tx.run_many(UPDATE, ({"shown": number} for number in range(MAX_WAITING + 3)))
        assert tx.first(SHOWN).shown == MAX_WAITING + 2


def test_a_query_that_was_started_sees_what_came_before_it_and_nothing_after(lab, backend):
    with lab.study.writing_rows() as tx:
        tx.run(UPDATE, shown=1)
        earlier = tx.start(SHOWN)
        tx.run(UPDATE, shown=2)
        later = tx.start(SHOWN)
        assert (later(), earlier()) == ([(2,)], [(1,)])


def test_a_write_that_fails_on_its_way_with_the_commit_undoes_all_and_is_reported(lab, backend):
    def write(tx):
        tx.run(UPDATE, shown=5)
        tx.run(UPDATE, name=None)
        tx.run(UPDATE, shown=6, answered=6)

    for _ in range(2):  # the last statement was passed over, and so is not yet prepared the second time
        with pytest.raises(exc.IntegrityError):
            lab.study.submit(write).result()
        assert shown(lab) == 0
    lab.study.submit(lambda tx: tx.run(UPDATE, shown=6, answered=6)).result()
    assert shown(lab) == 6


def test_a_write_is_not_acknowledged_if_its_error_was_caught_around_a_later_read(lab, backend):
    with pytest.raises(Unavailable, match="undid"), lab.study.writing_rows() as tx:
        tx.run(UPDATE, name=None)
        with pytest.raises(exc.IntegrityError):
            tx.first(SHOWN)


def test_a_refusal_leaves_no_write_for_the_next_transaction_and_keeps_the_prepared_statements(lab, backend):
    with pytest.raises(KeyError), lab.study.writing_rows() as tx:
        tx.run(UPDATE, shown=5)
        tx.first(SHOWN)
        tx.run(UPDATE, shown=6)
        raise KeyError
    with lab.study.writing_rows() as tx:
        assert tx.first(SHOWN).shown == 0
        assert tx.connection.exec_driver_sql("SELECT count(*) FROM pg_prepared_statements").scalar() > 5


def test_a_connection_that_lost_its_prepared_statements_is_replaced(lab, backend):
    with pytest.raises(Unavailable), lab.study.writing_rows() as tx:
        tx.run(UPDATE, shown=5)
        tx.connection.exec_driver_sql("DEALLOCATE ALL")
        tx.run(UPDATE, shown=6)
    assert shown(lab) == 0


def test_a_connection_that_is_ended_amid_statements_commits_nothing(lab, backend):
    with pytest.raises(Unavailable), lab.study.writing_rows() as tx:
        tx.run(UPDATE, shown=5)
        tx.run(Prepared(select(func.pg_terminate_backend(func.pg_backend_pid()), func.pg_sleep(5))))
    assert shown(lab) == 0


def test_values_come_back_as_they_were_sent(lab, backend):
    values = {"attributes": {"é": [1, None, "%s $1 \\ '"]}, "is_admin": True, "seen_at": 0.1 + 0.2, "outcome": None}
    update = annotator.update().where(annotator.c.name != "100%", annotator.c.name == bindparam("who"))
    with lab.study.writing_rows() as tx:
        changed = tx.first(Prepared(update.returning(annotator)), who="ann", **values)
        expected = tx.execute(select(annotator)).one()
    assert {name: getattr(expected, name) for name in values} == values
    assert [(cell, type(cell)) for cell in changed] == [(cell, type(cell)) for cell in expected]


@pytest.mark.parametrize("n_writes", [MAX_WAITING - 1, MAX_WAITING, MAX_WAITING + 1])
def test_a_lost_connection_is_reported_as_such_however_many_writes_wait(lab, backend, n_writes):
    with pytest.raises(Unavailable), lab.study.writing_rows() as tx:
        pid = tx.execute(select(func.pg_backend_pid())).scalar()
        with lab.study.reading() as other:
            other.execute(select(func.pg_terminate_backend(pid, 5_000)))
        for number in range(n_writes):
            tx.run(UPDATE, shown=number)
    assert shown(lab) == 0
