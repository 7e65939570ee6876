"""The kinds of transaction, and the lock by which writers take turns."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sqlalchemy import URL, Connection

from ..problems import UserError
from .connecting import Busy, connected, pool, supported
from .prepared import Parameters, Prepared, Record, on_driver

PATIENCE = 10
"""Seconds that a writer waits for its turn."""
MOMENT = 0.1
"""The same, for one who is in a hurry."""
MAX_READERS = 12
"""PostgreSQL connections that one process opens for reading. It keeps one more for glances, and one for writing."""

_BEGIN_POSTGRES_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED"  # a stricter one would read from before the lock
_RESTRUCTURING_LOCK = 0xD155E << 32  # above any table's oid
_in_a_hurry = ContextVar("in_a_hurry", default=False)


@contextmanager
def in_a_hurry() -> Iterator[None]:
    """Within it, a write waits only a `MOMENT` for the lock before it raises `Busy`."""
    usual = _in_a_hurry.set(True)
    try:
        yield
    finally:
        _in_a_hurry.reset(usual)


def _patience() -> float:
    return MOMENT if _in_a_hurry.get() else PATIENCE


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = supported(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # Writes and glances have connections of their own, whose prepared statements stay warm.
        self._writer = pool(self.url, PATIENCE, kept=1, more=0, by_index=True)
        self._glancer = pool(self.url, PATIENCE, kept=1, more=0, by_index=True)
        self.engine = pool(self.url, PATIENCE, kept=4, more=-1 if self.is_sqlite else MAX_READERS - 4)
        # Threads queue here in order, which beats SQLite's sleep-and-retry and spares PostgreSQL idle connections.
        self._turn = threading.Lock()
        self._refused_at = -math.inf

    @property
    def file(self) -> Path | None:
        return Path(self.url.database) if self.is_sqlite and self.url.database else None

    def __str__(self) -> str:
        """Its name in messages. A URL's password and query may both hold secrets."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot. It blocks no writer."""
        with connected(self.engine) as connection:
            _begin(connection, "BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    def glance(self, query: Prepared, parameters: Parameters) -> list[Record]:
        """One quick query. It needs no transaction, and waits for nothing but another glance."""
        with connected(self._glancer) as connection:
            return query.run(connection, parameters)

    @contextmanager
    def writing(self, *, casual: bool = False) -> Iterator[Connection]:
        """Holds the study's lock, and commits on leaving.

        A `casual` write is one that can be made again. It does not wait for the disk, so a crash of the database's
        machine may undo it, and on PostgreSQL it locks only its own rows.
        """
        begin = _begin_sqlite_write if self.is_sqlite else _begin_postgres_write
        with self._writers_turn() as connection:
            _begin(connection, begin(casual))
            yield connection
            connection.commit()

    @contextmanager
    def restructuring(self) -> Iterator[Connection]:
        """A write that changes the tables themselves, which may not be there yet."""
        with self._writers_turn() as connection:
            if not self.is_sqlite:
                _begin(connection, f"{_BEGIN_POSTGRES_WRITE}; SELECT pg_advisory_xact_lock({_RESTRUCTURING_LOCK})")
                yield connection
                connection.commit()
                return
            # SQLite alters a table by copying and dropping it, and that drop would cascade to every answer.
            try:
                _begin(connection, f"PRAGMA foreign_keys = OFF; {_begin_sqlite_write(casual=False)}")
                yield connection
                if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise UserError(f"Nothing was changed: a row of '{orphan.table}' would have lost its owner.")
                connection.commit()
            finally:
                connection.invalidate()  # the next writer gets a fresh connection, which checks keys again

    def empty_log(self) -> None:
        """SQLite's write-ahead log holds pages as they were, deleted rows and all."""
        if self.is_sqlite:
            with connected(self.engine) as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        for engine in (self.engine, self._glancer, self._writer):
            engine.dispose()

    @contextmanager
    def _writers_turn(self) -> Iterator[Connection]:
        was_just_refused = _in_a_hurry.get() and time.monotonic() < self._refused_at + MOMENT
        if was_just_refused:  # or a queue of them would each wait a moment, and add up to a long wait
            raise Busy("another write is taking too long")
        try:
            if not self._turn.acquire(timeout=_patience()):
                raise Busy("another write is taking too long")
            try:
                with connected(self._writer) as connection:
                    yield connection
            finally:
                self._turn.release()
        except Busy:
            self._refused_at = time.monotonic()
            raise


def _begin(connection: Connection, script: str) -> None:
    """A transaction's settings, its start and its lock take one call."""
    connection.begin()
    with on_driver(connection, script) as cursor:
        (cursor.executescript if connection.dialect.name == "sqlite" else cursor.execute)(script)


def _begin_sqlite_write(casual: bool) -> str:
    synchronous = "NORMAL" if casual else "FULL"
    return f"PRAGMA synchronous = {synchronous}; PRAGMA busy_timeout = {_patience() * 1000:.0f}; BEGIN IMMEDIATE"


def _begin_postgres_write(casual: bool) -> str:
    begin = f"{_BEGIN_POSTGRES_WRITE}; SET LOCAL lock_timeout = '{_patience()}s'"
    if casual:
        return f"{begin}; SET LOCAL synchronous_commit = off"
    # The lock is named after a table, because each schema may hold a study.
    return f"{begin}; SELECT pg_advisory_xact_lock('study'::regclass::oid::bigint)"
