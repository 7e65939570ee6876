import threading

from dissensus.store import sqlite
from dissensus.store.database import Database


def test_a_write_that_follows_a_checkpoint_at_once_gets_a_checkpoint_too(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_SECONDS", 0)
    database = Database(f"sqlite:///{tmp_path}/study.db")
    lock, timers, second_ran = threading.Lock(), set(), threading.Event()

    def write():
        with database.writing() as connection:
            connection.exec_driver_sql("PRAGMA user_version = 1")

    class Turn:
        """Lets a write in as soon as the first timer has given it up."""

        acquire = lock.acquire

        def release(self):
            lock.release()
            thread = threading.current_thread()
            if isinstance(thread, threading.Timer) and thread not in timers:
                timers.add(thread)
                write() if len(timers) == 1 else second_ran.set()

    database._backend._turn = Turn()
    with database.creating():
        write()
    assert second_ran.wait(20)
    database.close()
