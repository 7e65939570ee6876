from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import func, select

from dissensus.problems import Unavailable
from dissensus.store import database
from dissensus.store.postgres_pipeline import Pipeline
from dissensus.store.prepared import Prepared
from dissensus.web import health, sessions
from support.relay import Relay
from support.servers import eventually

pytestmark = pytest.mark.parametrize("backend", ["postgresql"])


@pytest.fixture
def relay(postgres):
    started = Relay(postgres.port)
    yield started
    started.close()


@pytest.fixture
def lab(site, postgres, relay, monkeypatch, request):
    monkeypatch.setattr(database, "PATIENCE", 2)
    monkeypatch.setattr(sessions, "PATIENCE", 3)
    monkeypatch.setattr(health, "PATIENCE", 1)
    started = site(5, database_url=postgres.new_database().replace(f":{postgres.port}/", f":{relay.port}/"))
    request.addfinalizer(relay.close)  # first, so that no stalled thread is waited for
    return started


def test_one_stalled_write_holds_up_nobody_else_and_its_retry_is_stored_once(lab, relay, backend):
    ann, bo = lab.annotator("ann"), lab.annotator("bo")
    sent = ann.next()["item_id"], {"ok": "no"}
    relay.stall_one(at=b"INSERT INTO answer")
    with ThreadPoolExecutor(1) as pool:
        stalled = pool.submit(ann.submit, *sent, request_id="once")
        assert relay.has_stalled.wait(60)
        assert len(bo.finish()) == 5
        assert stalled.result().status_code == 503
    assert ann.submit(*sent, request_id="once").json()["revision"] == 1
    assert lab.labels()["i1", "ann", "ok"] == "no"


def test_a_silent_database_gives_errors_that_say_retry_and_the_server_recovers_unaided(lab, relay, backend):
    ann, visitor = lab.annotator("ann"), lab.client()
    item_id = ann.next()["item_id"]
    relay.freeze()
    with ThreadPoolExecutor(12) as pool:
        submits = [pool.submit(ann.submit, item_id, {"ok": "no"}, request_id="once") for _ in range(12)]
        assert visitor.get("/healthz").status_code == 503
        assert visitor.get("/openapi.json").is_success
    assert {submit.result().status_code for submit in submits} == {503}
    relay.thaw()  # the connections that stalled never recover
    eventually(lambda: visitor.get("/healthz").is_success)
    eventually(lambda: ann.submit(item_id, {"ok": "no"}, request_id="once").is_success)
    assert lab.labels() == {(item_id, "ann", "ok"): "no"}


@pytest.mark.parametrize("route", ["/api/skip", "/api/login"])
def test_a_write_that_stalls_alone_is_cut_so_that_it_keeps_no_connection(lab, relay, backend, route, monkeypatch):
    monkeypatch.setattr(Pipeline, "may_prepare", False)  # so that the relay sees the statement's text each time
    lab.restart(allow_skip=True)
    ann = lab.annotator("ann")
    body = {"item_id": ann.next()["item_id"]} if route == "/api/skip" else {"username": "ann"}
    with ThreadPoolExecutor(1) as pool, closing(relay):
        for _ in range(2):  # as many as there are connections for other exclusive writes
            relay.stall_one(at=b"pg_advisory_xact_lock(")
            assert pool.submit(ann.http.post, route, json=body).result(30).status_code == 503
        eventually(lambda: ann.http.post(route, json=body).is_success, 30)


def test_a_slow_write_that_makes_progress_is_not_cut(lab, backend):
    pause = Prepared(select(func.pg_sleep(database.PATIENCE / 2)))
    with lab.study.writing(brief=True) as tx:
        for _ in range(6):  # the limit is twice the patience
            tx.run(pause)
        tx.set_state(item_count=99)
    assert lab.study.refresh().item_count == 99


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("dissensus.store.postgres.LONGEST_STATEMENT", 0.5)


def test_an_admins_request_or_a_job_on_a_stalled_connection_gives_up(impatient, lab, relay, backend):
    admin = lab.admin
    with ThreadPoolExecutor(1) as pool, closing(relay):
        relay.stall_one(at=b"INSERT INTO job")
        assert pool.submit(admin.post, "/admin/api/jobs", json={"kind": "analysis"}).result(30).status_code == 503
        relay.stall_one(at=b"FETCH FORWARD")
        with pytest.raises(Unavailable), lab.study.reading() as tx:
            pool.submit(list, tx.stream(select(func.generate_series(1, 3)))).result(30)
        assert admin.get("/admin/api/annotators").is_success


def test_a_pause_between_reads_and_a_long_writes_slow_statement_are_not_cut(impatient, lab, backend):
    with lab.study.reading() as tx, lab.study.database.writing(long=True) as connection:
        connection.execute(select(func.pg_sleep(0.8)))
        assert tx.execute(select(1)).scalar() == 1


def test_a_write_that_stalls_between_its_last_statements_loses_its_locks(lab, relay, backend):
    """PostgreSQL's own limit on silence does not run in the middle of a pipeline."""
    ann, bo = lab.annotator("ann"), lab.annotator("bo")
    item_id = ann.next()["item_id"]
    assert bo.next()["item_id"] == item_id
    relay.stall_one(at=b"INSERT INTO change", midway=True)
    assert ann.submit(item_id, {"ok": "no"}).status_code == 503
    eventually(lambda: bo.submit(item_id, {"ok": "yes"}, request_id="once").is_success, seconds=20)
    assert lab.labels() == {(item_id, "bo", "ok"): "yes"}
