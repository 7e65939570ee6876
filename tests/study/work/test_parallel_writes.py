"""On PostgreSQL, annotators' writes overlap. Each test holds one open at the worst moment for another."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from dissensus.store.tables.core import annotator, slot
from dissensus.study.work import assignments, flow, slots, submissions
from support.adjudication import ON, queued
from support.servers import eventually
from support.studies import RADIO

pytestmark = pytest.mark.parametrize("backend", ["postgresql"])


@contextmanager
def uncommitted(lab, name, use_case, *arguments):
    """The person's write has done its work, and commits on leaving."""
    done, leaving = threading.Event(), threading.Event()

    def write(tx):
        who = tx.execute(select(annotator.c.id).where(annotator.c.name == name)).scalar_one()
        use_case(tx, assignments.update_annotator(tx, who, **assignments.lease(tx)), *arguments)
        done.set()
        leaving.wait(60)

    future = lab.study.submit(write)
    try:
        assert done.wait(60), future.exception()
        yield
    finally:
        leaving.set()
        future.result()


def someone_waits(lab):
    with lab.study.reading() as tx:
        return tx.connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE NOT granted").scalar()


def answer(item_id, value):
    return submissions.submit, submissions.Sent(item_id, {"ok": value})


def test_a_slot_that_was_passed_over_while_locked_is_offered_later(site, backend):
    lab = site(3, num_annotators_per_item=2)
    _, bo = lab.annotator("ann"), lab.annotator("bo")
    with uncommitted(lab, "ann", flow.advance):
        assert bo.next()["item_id"] == "i2"
    assert bo.finish() == ["i2", "i1", "i3"]


def test_without_a_quota_the_files_order_is_exact(site, backend):
    lab = site(3, num_annotators_per_item=None)
    _, bo = lab.annotator("ann"), lab.annotator("bo")
    with uncommitted(lab, "ann", flow.advance):
        assert bo.finish() == ["i1", "i2", "i3"]


@pytest.mark.parametrize(("quota", "status"), [(1, "done"), (2, "item")])
def test_someone_who_finds_the_last_slot_locked_waits_to_see_if_it_keeps_room(site, backend, quota, status):
    lab = site(1, num_annotators_per_item=quota)
    _, bo = lab.annotator("ann"), lab.annotator("bo")
    with ThreadPoolExecutor(1) as pool, uncommitted(lab, "ann", flow.advance):
        asking = pool.submit(bo.next)
        eventually(lambda: someone_waits(lab))
    assert asking.result()["status"] == status


def test_two_last_answers_that_split_at_once_still_ask_for_more(site, backend):
    lab = site(1, num_annotators_per_item={"default": 2, "adaptive": {"enabled": True, "boost_to": 3}})
    ann, bo = lab.annotator("ann"), lab.annotator("bo")
    assert ann.next()["item_id"] == bo.next()["item_id"]
    with ThreadPoolExecutor(1) as pool, uncommitted(lab, "ann", *answer("i1", "yes")):
        pool.submit(bo.answer, ok="no")
        eventually(lambda: someone_waits(lab))
    assert lab.annotator("cy").finish() == ["i1"]


def test_the_adjudication_queue_misses_no_answer_that_commits_late(site, backend):
    lab = site(2, adjudication=ON, num_annotators_per_item=None)
    ann, bo, cy = map(lab.annotator, ("ann", "bo", "cy"))
    assert (cy.finish(ok="yes"), ann.next()["item_id"], bo.answer(ok="yes")) == (["i1", "i2"], "i1", "i1")
    with ThreadPoolExecutor(1) as pool, uncommitted(lab, "ann", *answer("i1", "no")):
        bo.answer(ok="no")  # a higher id than ann's, committed sooner
        reading = pool.submit(queued, lab)
        eventually(lambda: someone_waits(lab))  # it has read its snapshot, and waits to store what it found
    assert reading.result() == ["i2"]
    assert sorted(queued(lab)) == ["i1", "i2"]


def test_a_rename_waits_for_an_answer_under_way_and_renames_it_too(site, backend):
    lab = site(1)
    lab.annotator("ann").next()
    renamed = RADIO | {"labels": [{"name": "fine", "renamed_from": "yes"}, "no"]}
    with ThreadPoolExecutor(1) as pool, uncommitted(lab, "ann", *answer("i1", "yes")):
        applying = pool.submit(lab.restart, annotation_schemes=[renamed])
        eventually(lambda: someone_waits(lab))
    applying.result()
    assert lab.labels() == {("i1", "ann", "ok"): "fine"}


@pytest.mark.parametrize("order", ["fixed_order", "random", "least_annotated"])
def test_a_crowd_that_skips_and_leaves_fills_each_quota_exactly(site, backend, order):
    lab = site(25, num_annotators_per_item=3, assignment_strategy=order, allow_skip=True)

    def work(number):
        chance, person = random.Random(number), lab.annotator(f"p{number}")
        while (step := person.next())["status"] == "item":
            draw = chance.random()
            if draw < 0.1:
                person.http.post("/api/logout").raise_for_status()
                person = lab.annotator(f"p{number}")
            elif draw < 0.2:
                person.skip(step["item_id"]).raise_for_status()
            else:
                person.submit(step["item_id"], {"ok": "yes"}).raise_for_status()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
    with lab.study.writing() as tx:
        queue = set(tx.execute(select(slot)))
        slots.lay_out(tx)
        assert set(tx.execute(select(slot))) == queue
    for number in range(3):
        lab.annotator(f"late{number}").finish()
    assert Counter(item_id for item_id, _, _ in lab.labels()) == {f"i{number + 1}": 3 for number in range(25)}


def test_an_analysis_is_claimed_and_stored_beside_an_answer_under_way(site, backend):
    lab = site(2, num_annotators_per_item=None)
    for name in ("ann", "bo"):
        lab.annotator(name).finish()
    lab.annotator("cy").next()
    job = lab.admin.post("/admin/api/jobs", json={"kind": "analysis"}).json()["id"]
    with uncommitted(lab, "cy", *answer("i1", "no")):
        lab.work()
    assert lab.admin.get(f"/admin/api/jobs/{job}").json()["state"] == "done"
