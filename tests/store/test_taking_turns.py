"""SQLite has no queue for writers, so a long run of writes gives way, and whoever waits keeps asking."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from dissensus.store import sqlite
from dissensus.store.database import Database


@pytest.fixture
def databases(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_SECONDS", 600)  # a checkpoint changes the files too
    url = f"sqlite:///{tmp_path}/study.db"
    with closing(Database(url)) as ours, closing(Database(url)) as theirs:
        with ours.creating(), ours.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE note (text)")
        yield ours, theirs


def write(database):
    with database.writing() as connection:
        connection.exec_driver_sql("INSERT INTO note VALUES ('a')")


@pytest.mark.parametrize(("writes", "rests"), [(0, 1), (2, 3), (99, 5)])
def test_giving_way_lasts_while_others_write_and_no_longer_than_allowed(databases, monkeypatch, writes, rests):
    ours, theirs = databases
    slept = []

    def sleep(seconds):
        time.sleep(seconds)
        slept.append(seconds)
        if len(slept) <= writes:
            write(theirs)

    monkeypatch.setattr(sqlite, "time", SimpleNamespace(sleep=sleep, monotonic=time.monotonic))
    ours.give_way(4.5 * sqlite.QUIET_SECONDS)
    assert len(slept) == rests


@pytest.mark.parametrize("action", [write, Database.rebuild, Database.empty_log])
def test_a_writer_outwaits_a_lock_that_is_held_for_many_of_its_tries(databases, action):
    ours, theirs = databases
    with ThreadPoolExecutor(1) as pool:
        with ours.writing():
            waiting = pool.submit(action, theirs)
            time.sleep(0.1)
            assert not waiting.done()
        waiting.result()
