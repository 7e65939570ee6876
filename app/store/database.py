"""The connection to SQLite or PostgreSQL, and the two kinds of transaction."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, func, make_url, select

from ..problems import Unavailable, UserError

PATIENCE = 10
"""Seconds that a writer waits for its turn."""
MAX_READERS = 12
"""PostgreSQL connections that one process opens for reading. It opens one more for writing."""

_REST_PER_WRITE = 5
_LOCK_ID = 0xD155E
_LOCK_TIMEOUTS = ("SQLITE_BUSY", "55P03")
_may_wait = ContextVar("may_wait", default=True)


class Busy(Unavailable):
    """Another writer kept the lock for too long."""


@contextmanager
def without_waiting() -> Iterator[None]:
    """Within it, a SQLite write that cannot begin at once raises `Busy`."""
    usual = _may_wait.set(False)
    try:
        yield
    finally:
        _may_wait.reset(usual)


def _patience() -> int:
    return PATIENCE if _may_wait.get() else 0


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _supported(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # Writers have a connection of their own, whose cached pages and prepared statements stay warm.
        self._writer = self._engine(pool_size=1, max_overflow=0)
        # The readers' pool. A SQLite reader never waits, neither for a lock nor here for a connection.
        self.engine = self._engine(pool_size=4, max_overflow=-1 if self.is_sqlite else MAX_READERS - 4)
        # Threads queue here in order, which beats SQLite's sleep-and-retry and spares PostgreSQL idle connections.
        self._turn = threading.Lock()
        self.gives_way = False
        """Rest after each write. A process that writes batch upon batch would otherwise keep the lock from others."""

    @property
    def file(self) -> Path | None:
        return Path(self.url.database) if self.is_sqlite and self.url.database else None

    def __str__(self) -> str:
        """Its name in messages. A URL's password and query may both hold secrets."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot. It blocks no writer."""
        with _connection(self.engine) as connection:
            if self.is_sqlite:
                _begin_sqlite(connection, "DEFERRED")
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    @contextmanager
    def writing(self, *, flush: bool = True) -> Iterator[Connection]:
        """Commits on leaving. On PostgreSQL the caller's first statement must lock the study row.

        Without `flush` the commit does not wait for the disk, so a crash of the database's machine may undo it.
        """
        with self._writers_turn() as connection:
            if self.is_sqlite:
                _begin_sqlite(connection, "IMMEDIATE", *_writer_pragmas(flush))
            elif not flush:
                connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
            began = time.monotonic()
            yield connection
            connection.commit()
        if self.gives_way:
            time.sleep(min(_REST_PER_WRITE * (time.monotonic() - began), 1))

    @contextmanager
    def restructuring(self) -> Iterator[Connection]:
        """A write that changes the tables themselves, and so cannot count on the study row for its lock."""
        with self._writers_turn() as connection:
            if not self.is_sqlite:
                connection.execute(select(func.pg_advisory_xact_lock(_LOCK_ID)))
                yield connection
                connection.commit()
                return
            # SQLite alters a table by copying and dropping it, and that drop would cascade to every answer.
            try:
                _begin_sqlite(connection, "IMMEDIATE", *_writer_pragmas(flush=True), "foreign_keys = OFF")
                yield connection
                if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise UserError(f"Nothing was changed: a row of '{orphan.table}' would have lost its owner.")
                connection.commit()
            finally:
                connection.invalidate()  # the next writer gets a fresh connection, which checks keys again

    def close(self) -> None:
        self.engine.dispose()
        self._writer.dispose()

    @contextmanager
    def _writers_turn(self) -> Iterator[Connection]:
        if not self._turn.acquire(timeout=_patience()):
            raise Busy("another write is taking too long")
        try:
            with _connection(self._writer) as connection:
                yield connection
        finally:
            self._turn.release()

    def _engine(self, **pool: int) -> Engine:
        sqlite_arguments = {"timeout": PATIENCE, "check_same_thread": False}
        try:
            engine = create_engine(
                self.url,
                connect_args=sqlite_arguments if self.is_sqlite else _postgres_arguments(self.url),
                pool_timeout=PATIENCE,
                pool_pre_ping=not self.is_sqlite,
                pool_use_lifo=True,
                hide_parameters=True,
                **pool,
            )
        except ModuleNotFoundError:
            raise UserError("PostgreSQL needs its driver. Install Dissensus with the [postgres] extra.") from None
        if self.is_sqlite:
            event.listen(engine, "connect", _configure_sqlite)
        return engine


@contextmanager
def _connection(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.connect() as connection:
            yield connection
    except (exc.OperationalError, exc.InterfaceError, sqlite3.OperationalError) as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
        raise (Busy if code in _LOCK_TIMEOUTS else Unavailable)(str(cause).strip().partition("\n")[0]) from error
    except exc.DatabaseError as error:
        if getattr(error.orig, "sqlite_errorname", None) not in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            raise
        raise UserError(f"{engine.url.database} is damaged, or is not a database. Restore it from a backup.") from error
    except exc.TimeoutError as error:
        raise Unavailable("every connection is in use") from error


def _writer_pragmas(flush: bool) -> tuple[str, str]:
    return f"synchronous = {'FULL' if flush else 'NORMAL'}", f"busy_timeout = {_patience() * 1000}"


def _begin_sqlite(connection: Connection, mode: str, *pragmas: str) -> None:
    """Every request comes here, and the driver takes a fraction of SQLAlchemy's time."""
    connection.begin()
    sqlite = cast(sqlite3.Connection, connection.connection.driver_connection)
    sqlite.executescript("".join(f"PRAGMA {pragma}; " for pragma in pragmas) + f"BEGIN {mode}")


def _postgres_arguments(url: URL) -> dict[str, Any]:
    """Defaults that the URL's query may override or add to."""
    # A server that vanishes while it holds the study's lock is noticed in half a minute, not in TCP's two hours.
    keepalives = "-c tcp_keepalives_idle=15 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=3"
    options = [f"-c lock_timeout={PATIENCE}s", keepalives]
    return {
        "connect_timeout": url.query.get("connect_timeout", PATIENCE),
        "client_encoding": "utf8",
        "options": " ".join([*options, *url.normalized_query.get("options", ())]),
    }


def _supported(text: str | URL) -> URL:
    forms = "Write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise UserError(f"The database URL cannot be read. {forms}") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError(f"The database '{url.set(query={})}' is not supported. {forms}")
    return url


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # transactions begin where this module says, not where the driver guesses
    for pragma in ("foreign_keys = ON", "secure_delete = ON", f"journal_size_limit = {64 * 2**20}"):
        connection.execute(f"PRAGMA {pragma}")
