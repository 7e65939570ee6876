"""A SQLite database that has no name on the disk, so that it is gone however its process ends."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, StaticPool, create_engine

from ..problems import Problem, Unavailable, UserError
from . import migrating
from .connecting import Unwritable, connected
from .copying import copy_tables, tables_of
from .database import Database
from .sqlite_file import fault
from .tables.core import login, study

Progress = Callable[[str, float | None], None]


class Scratch(Database):
    """It has one connection, and so one transaction at a time."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        connection.isolation_level = None
        self.engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool, hide_parameters=True)
        self.url, self.is_sqlite, self.driver = self.engine.url, True, connection
        self._in_use: Connection | None = None
        self._refusal: str | None = None

    @property
    def file(self) -> None:
        return None

    def __str__(self) -> str:
        return "a temporary copy"

    def exists(self) -> bool:
        return True

    @contextmanager
    def reading(self, *, brief: bool = False) -> Iterator[Connection]:
        if self._in_use:
            yield self._in_use
            return
        with connected(self.engine, partial(fault, self)) as self._in_use:
            try:
                yield self._in_use
            finally:
                self._in_use = None

    @contextmanager
    def writing(self, *, brief: bool = False, long: bool = False) -> Iterator[Connection]:
        with self._transaction(foreign_keys=True) as connection:
            yield connection

    @contextmanager
    def writing_rows(self) -> Iterator[tuple[Connection, None]]:
        with self.writing() as connection:
            yield connection, None

    @contextmanager
    def restructuring(self) -> Iterator[Connection]:
        with self._transaction(foreign_keys=False) as connection:
            yield connection
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise UserError(f"Nothing was changed: a row of '{orphan.table}' would have lost its owner.")

    def give_way(self, seconds: float) -> None:
        """Nobody else can be waiting."""

    def refuse_writes(self, reason: str) -> None:
        """For a copy that stands in for the study, where a write would be lost."""
        self._refusal = reason

    def close(self) -> None:
        self.engine.dispose()
        self.driver.close()

    @contextmanager
    def _transaction(self, *, foreign_keys: bool) -> Iterator[Connection]:
        if self._refusal:
            raise Unwritable(self._refusal)
        with self.reading() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {foreign_keys:d}")
            connection.exec_driver_sql("BEGIN")
            yield connection
            connection.commit()


def temporary() -> Scratch:
    """SQLite keeps what outgrows its cache in the temporary folder, in a file that it unlinks as it opens it."""
    return Scratch(sqlite3.connect("", check_same_thread=False))


def migrated_copy(database: Database, progress: Progress) -> Scratch:
    """To read or to try a change on, while the study is neither written to nor locked."""
    with ExitStack() as unless_whole:
        copy = unless_whole.enter_context(closing(temporary()))
        if database.is_sqlite:
            with database.reading() as source:
                copy_pages(cast(sqlite3.Connection, source.connection.dbapi_connection), copy, database)
        else:
            copy_rows(database, copy, progress)
        with copy.restructuring() as connection:
            migrating.upgrade(connection)
        unless_whole.pop_all()
        return copy


def copy_pages(original: sqlite3.Connection, copy: Scratch, name: object) -> None:
    try:
        original.backup(copy.driver)
        if copy.driver.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return
    except sqlite3.OperationalError as error:
        raise Unavailable(f"{name} could not be copied to the temporary folder: {error}") from None
    except sqlite3.DatabaseError:
        pass
    raise UserError(f"{name} is damaged. Restore a backup with `dissensus restore CONFIG FILE --replace`.")


def copy_rows(database: Database, copy: Scratch, progress: Progress, **hidden: str | None) -> None:
    """All but keys and logins. `hidden` takes the place of values in the study's row."""
    with database.reading() as source, copy.restructuring() as target:
        migrating.upgrade(target, str(migrating.checked_revision(source, database)))
        tables = [table for table in tables_of(target) if table.name != login.name]
        copy_tables(source, target, tables, {study.name: {"admin_key": "", **hidden}}, progress)


@contextmanager
def drafted(file: Path) -> Iterator[tuple[Scratch, Iterator[bytes]]]:
    """A new database on the disk of `file`, and its bytes, which are for reading once it is filled."""
    with ExitStack() as stack:
        try:
            descriptor, name = tempfile.mkstemp(dir=file.resolve().parent, prefix=".", suffix=".part")
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(file)) from error
        stack.callback(Path(name).unlink, missing_ok=True)
        content = stack.enter_context(os.fdopen(descriptor, "rb"))
        draft = stack.enter_context(closing(Scratch(sqlite3.connect(name))))
        with suppress(PermissionError):  # Windows deletes no open file
            Path(name).unlink()
        # A journal on the disk would have a name. Whoever saves the bytes flushes them.
        draft.driver.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        try:
            yield draft, iter(partial(content.read, 2**20), b"")
        except Unwritable as error:
            message = "Its disk takes no more. Make room for twice the size of the study's database."
            raise UserError(Problem(message, file)) from error
