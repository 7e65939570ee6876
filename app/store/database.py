"""The connection to SQLite or PostgreSQL, and the two kinds of transaction."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, exc, make_url

from ..problems import Unavailable, UserError

PATIENCE = 10
"""Seconds that a writer waits for its turn."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _supported(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        arguments: dict[str, Any] = (
            {"timeout": PATIENCE, "check_same_thread": False}
            if self.is_sqlite
            else {"connect_timeout": PATIENCE, "options": f"-c lock_timeout={PATIENCE}s"}
        )
        try:
            self.engine = create_engine(
                self.url,
                connect_args=arguments,
                pool_size=8,
                max_overflow=16,
                pool_timeout=PATIENCE,
                pool_pre_ping=not self.is_sqlite,
                pool_use_lifo=True,
                hide_parameters=True,
            )
        except ModuleNotFoundError:
            raise UserError("PostgreSQL needs its driver. Install Dissensus with the [postgres] extra.") from None
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
        # Threads queue here in order, which beats SQLite's sleep-and-retry and spares PostgreSQL idle connections.
        self._turn = threading.Lock()

    @property
    def file(self) -> Path | None:
        return Path(self.url.database) if self.is_sqlite and self.url.database else None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot. It blocks no writer."""
        with self._connection() as connection:
            begin = "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Commits on leaving. On PostgreSQL the caller's first statement must lock the study row."""
        if not self._turn.acquire(timeout=PATIENCE):
            raise Unavailable("another write is taking too long")
        try:
            with self._connection() as connection:
                if self.is_sqlite:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                connection.commit()
        finally:
            self._turn.release()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.OperationalError, exc.InterfaceError) as error:
            raise Unavailable(str(error.orig).strip().partition("\n")[0]) from error
        except exc.TimeoutError as error:
            raise Unavailable("every connection is in use") from error

    def close(self) -> None:
        self.engine.dispose()


def _supported(text: str | URL) -> URL:
    forms = "Write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise UserError(f"The database URL cannot be read. {forms}") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError(f"The database '{url}' is not supported. {forms}")
    return url


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # transactions begin where this module says, not where the driver guesses
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
