"""A study's database, and the kinds of transaction on it. `sqlite.py` and `postgres.py` carry them out."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection

from .connecting import supported
from .postgres import Postgres
from .sqlite import Sqlite
from .writers import SharedLock

T = TypeVar("T")

PATIENCE = 10
"""Seconds that a writer waits for a lock."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = supported(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._backend = Sqlite(self.url, PATIENCE) if self.is_sqlite else Postgres(self.url, PATIENCE)
        self.engine = self._backend.engine

    @property
    def file(self) -> Path | None:
        return Path(self.url.database) if self.is_sqlite and self.url.database else None

    def __str__(self) -> str:
        """Its name in messages. A URL's password and query may both hold secrets."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    def exists(self) -> bool:
        """False for a SQLite file that is yet to be made. Raises `Damaged` for one that has lost its content."""
        return self._backend.exists()

    def creating(self) -> AbstractContextManager[None]:
        """Makes a SQLite file if there is none. The block gives it its tables."""
        return self._backend.creating()

    def reading(self, *, brief: bool = False) -> AbstractContextManager[Connection]:
        """A snapshot. It blocks no writer. A `brief` one never waits behind exports, and fails if it stalls."""
        return self._backend.reading(brief)

    def writing(self, *, brief: bool = False, long: bool = False) -> AbstractContextManager[Connection]:
        """Holds the study's lock alone, and commits on leaving.

        PostgreSQL takes the lock back from a process that falls silent, unless the write is known to be `long`.
        A `brief` one, whose work does not grow with the study, loses it sooner, and fails if it stalls.
        """
        return self._backend.writing(brief, long)

    def writing_rows(self) -> AbstractContextManager[tuple[Connection, SharedLock | None]]:
        """On PostgreSQL it holds the study's lock together with others, so it must lock the rows that it relies on."""
        return self._backend.writing_rows()

    def submit(self, write: Callable[[Connection, SharedLock | None], T]) -> Future[T]:
        """Run a short write on another thread, as under `writing_rows`. Its result comes once it is durable.

        It may run a second time, alone, so it must have no effect outside the database.
        """
        return self._backend.writers.submit(write)

    def restructuring(self) -> AbstractContextManager[Connection]:
        """A write that changes the tables themselves, which may not be there yet."""
        return self._backend.restructuring()

    def give_way(self, seconds: float) -> None:
        """Wait while others write, for at most so long. SQLite has no queue for writers, as PostgreSQL has."""
        if isinstance(self._backend, Sqlite):
            self._backend.give_way(seconds)

    def require_writable(self) -> None:
        """Raises `Unwritable` if an answer could not be stored. It waits for no lock."""
        self._backend.require_writable()

    def empty_log(self) -> bool:
        """SQLite's write-ahead log holds pages as they were, deleted rows and all. False if a reader still needs it."""
        return self._backend.empty_log()

    def rebuild(self) -> None:
        """SQLite wipes a deleted row, but not the copies that it left in unused parts of pages when it moved them."""
        self._backend.rebuild()

    def close(self) -> None:
        self._backend.close()
