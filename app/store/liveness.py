"""Keeps dead and stalled PostgreSQL connections from holding a process up."""

import math
import os
import selectors
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Engine, event, exc, text

TRUSTED_IDLE_SECONDS = 1.0

_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)  # the default takes four system calls

_END_STALLED = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE locktype = 'advisory' AND granted AND objid = to_regclass('study') AND datname = current_database()
    AND usename = current_user AND state = 'active' AND wait_event = 'ClientRead'
    AND state_change < now() - :seconds * interval '1 second'
""")


def replace_dead_connections(engine: Engine) -> None:
    """Check one that lay in the pool. Checking a busy one would add a round trip to every request."""

    @event.listens_for(engine, "checkin")
    def note_time(_: Any, record: Any) -> None:
        record.info["idle_since"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def check(connection: Any, record: Any, _: Any) -> None:
        idle = time.monotonic() - record.info.get("idle_since", math.inf)
        if idle > TRUSTED_IDLE_SECONDS or connection.closed or _has_unread_input(connection):
            try:
                connection.execute("")
            except engine.dialect.loaded_dbapi.Error as error:
                raise exc.DisconnectionError from error


def _has_unread_input(connection: Any) -> bool:
    """A server that ends an idle session says so or hangs up, and either shows without a round trip."""
    with _Selector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))


def end_stalled_writes(connection: Connection, seconds: float) -> None:
    """End this study's writes that fell silent amid statements sent together, where PostgreSQL sets no time limit."""
    connection.execute(_END_STALLED, {"seconds": seconds})


def wait_without_limit(connection: Connection) -> None:
    """Until the connection goes back to its pool."""
    connection.info["longest_wait"] = math.inf


class Watchdog:
    """Shuts the socket of a connection that has waited too long for a reply, which makes the waiting call fail.

    The driver has no time limit for a reply, and TCP notices nothing while the other end's system still answers.
    Each reply is timed on its own, so long work that makes progress, or pauses between statements, is not cut.
    """

    def __init__(self, engine: Engine, longest_wait: float) -> None:
        self._longest_wait = longest_wait
        self._in_use: dict[Any, tuple[Any, dict[str, Any]]] = {}
        self._lock = threading.Lock()
        self._is_watching = False
        event.listen(engine, "connect", _time_waits)
        event.listen(engine, "checkout", self._watch)
        for release in ("checkin", "close"):
            event.listen(engine, release, self._forget)

    def _watch(self, connection: Any, record: Any, _: Any) -> None:
        with self._lock:
            record.info["longest_wait"] = self._longest_wait
            self._in_use[record] = connection, record.info
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._patrol, name="watchdog", daemon=True).start()

    def _forget(self, _: Any, record: Any) -> None:
        with self._lock:
            self._in_use.pop(record, None)

    def _patrol(self) -> None:
        while True:
            time.sleep(min(self._longest_wait / 5, 1))
            with self._lock:
                for connection, info in self._in_use.values():
                    waited = time.monotonic() - info.get("waiting_since", math.inf)
                    if waited > info.get("longest_wait", math.inf) and not connection.closed:
                        with suppress(OSError), socket.socket(fileno=os.dup(connection.fileno())) as same:
                            same.shutdown(socket.SHUT_RDWR)
                if not self._in_use:
                    self._is_watching = False
                    return


def _time_waits(connection: Any, record: Any) -> None:
    """The driver sends every statement, fetch and commit through `wait`."""
    wait, info = connection.wait, record.info

    def timed(*arguments: Any, **options: Any) -> Any:
        info["waiting_since"] = time.monotonic()
        try:
            return wait(*arguments, **options)
        finally:
            info["waiting_since"] = math.inf

    connection.wait = timed
