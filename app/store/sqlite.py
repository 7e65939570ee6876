"""The transactions of `Database` on SQLite.

Up to SQLite 3.51.2, a checkpoint that starts while another connection commits can lose that commit ("The WAL-Reset
Bug" at sqlite.org/wal.html). SQLite's automatic checkpoints run with no lock on writers, and so do its blocking ones
once they tire of waiting. So neither is used: a connection checkpoints only while another holds the writers' lock.
"""

import math
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection

from ..problems import Unavailable, UserError
from .connecting import Busy, Unwritable, begin, connected, faults, pool
from .prepared import on_driver
from .sqlite_file import SqliteFile, fault, size
from .writers import GroupWriter, SharedLock

LOG_BYTES = 4 * 2**20
"""The log is checkpointed when it outgrows this, and is cut back to it when it starts anew."""

CHECKPOINT_SECONDS = 2.0
"""And this long after a write, so that a copy of the file alone lacks as little as can be."""

RETRY_MILLISECONDS = 8
"""A writer asks for the lock anew after this long. Left to itself, SQLite would try ever more rarely."""

QUIET_SECONDS = 0.02
"""Every writer that waits for the lock tries for it several times within this."""

FAILURE_SECONDS = 10
"""How long a write that failed counts against the disk, unless another succeeds."""


class Sqlite:
    def __init__(self, url: URL, patience: int) -> None:
        self._patience = patience
        self._file = SqliteFile(Path(str(url.database)), patience)
        self._fault = partial(fault, self._file.path)
        self.exists, self.creating = self._file.exists, self._file.creating
        self.engine = pool(url, patience, kept=4, more=-1, creator=self._connect)
        self._writer = pool(url, patience, kept=1, creator=self._connect_writer)
        self._kept: Connection | None = None
        self._turn = threading.Lock()  # threads queue here, which beats SQLite's sleeping and retrying
        self.writers = GroupWriter(partial(self.writing, False, False))
        self._timer: threading.Timer | None = None
        self._failure, self._failed_at = "", -math.inf

    @contextmanager
    def reading(self, brief: bool) -> Iterator[Connection]:
        self._file.check()
        with connected(self.engine, self._fault) as connection:
            begin(connection, "BEGIN")
            yield connection
            self._file.check()

    @contextmanager
    def writing(self, brief: bool, long: bool) -> Iterator[Connection]:
        with self._write() as connection:
            self._lock(connection)
            yield connection
            connection.commit()

    @contextmanager
    def writing_rows(self) -> Iterator[tuple[Connection, SharedLock | None]]:
        with self.writing(False, False) as connection:
            yield connection, None

    @contextmanager
    def restructuring(self) -> Iterator[Connection]:
        """SQLite alters a table by copying and dropping it, and with keys on that drop would reach every answer."""
        with self._write() as connection:
            try:
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                self._when_free(connection, "BEGIN IMMEDIATE")
                yield connection
                if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise UserError(f"Nothing was changed: a row of '{orphan.table}' would have lost its owner.")
                connection.commit()
            finally:
                connection.invalidate()  # the next writer gets a fresh connection, which checks keys again

    def require_writable(self) -> None:
        self._file.require_writable()
        if time.monotonic() - self._failed_at < FAILURE_SECONDS:
            raise Unwritable(self._failure)

    def empty_log(self) -> bool:
        """The first write after a whole checkpoint starts the log anew, and cuts it to the size limit."""
        deadline = time.monotonic() + self._patience
        while True:
            with self._writers_connection() as connection:
                if self._checkpoint(connection) and self._restart_log(connection):
                    return True
            if time.monotonic() > deadline:
                return False
            time.sleep(0.1)

    def rebuild(self) -> None:
        with self._write() as connection:
            self._when_free(connection, "VACUUM")

    def give_way(self, seconds: float) -> None:
        """If the files stay as they are for `QUIET_SECONDS`, nobody is waiting."""
        seen = None
        while seconds > 0 and (changed_at := self._changed_at()) != seen:
            time.sleep(min(seconds, QUIET_SECONDS))
            seconds, seen = seconds - QUIET_SECONDS, changed_at

    def close(self) -> None:
        self.writers.close()
        if timer := self._timer:
            timer.cancel()
            timer.join()
        if self._timer:  # it had not run, and another process may keep the log from going
            self._catch_up()
        with suppress(Busy):
            self._take_turn()  # a timer that has begun may still have it
            try:
                self._return_connection()
            finally:
                self._turn.release()
        self._timer = None
        self.engine.dispose()
        self._writer.dispose()
        self._file.close()

    def _connect(self) -> sqlite3.Connection:
        connection = self._file.connect()
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "wal_autocheckpoint = 0"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
        return connection

    def _connect_writer(self) -> sqlite3.Connection:
        connection = self._connect()
        connection.execute(f"PRAGMA busy_timeout = {RETRY_MILLISECONDS}")
        return connection

    def _lock(self, connection: Connection) -> None:
        connection.begin()
        self._when_free(connection, "BEGIN IMMEDIATE")

    def _when_free(self, connection: Connection, sql: str) -> None:
        """Run a statement that takes the lock for writing."""
        deadline = time.monotonic() + self._patience
        with on_driver(connection, sql) as cursor:
            while True:
                try:
                    cursor.execute(sql)
                    return
                except sqlite3.OperationalError as error:
                    if not isinstance(self._fault(error), Busy) or time.monotonic() > deadline:
                        raise
                time.sleep(0.001)  # SQLite may refuse without having waited

    def _changed_at(self) -> list[int]:
        """Once this process's own checkpoint is over, as that keeps others out too."""
        with self._turn:
            return self._file.changed_at()

    def _take_turn(self) -> None:
        if not self._turn.acquire(timeout=self._patience):
            raise Busy("another write is taking too long")

    def _return_connection(self) -> None:
        """The pool rolls back whatever is unfinished."""
        connection, self._kept = self._kept, None
        if connection:
            connection.close()

    @contextmanager
    def _writers_connection(self) -> Iterator[Connection]:
        """After a commit it is kept for the next write, since the pool takes longer than a small transaction."""
        self._take_turn()
        try:
            self._file.check()
            with faults(self._fault):
                connection = self._kept = self._kept or self._writer.connect()
                is_clean = False
                try:
                    yield connection
                    is_clean = not (connection.in_transaction() or connection.invalidated)
                finally:
                    if not is_clean:
                        self._return_connection()
        except Unwritable as error:
            self._failure, self._failed_at = str(error), time.monotonic()
            raise
        finally:
            self._turn.release()

    @contextmanager
    def _write(self) -> Iterator[Connection]:
        """It raises unless the file was the study's from before the write until after its commit."""
        with self._writers_connection() as connection:
            if size(self._file.log) > LOG_BYTES:
                with suppress(Unwritable):  # the log may have room though the file has none
                    self._checkpoint(connection)
            yield connection
            self._file.check()
            self._failed_at = -math.inf
            if self._timer is None:
                self._timer = threading.Timer(CHECKPOINT_SECONDS, self._catch_up)
                self._timer.daemon = True
                self._timer.start()

    def _catch_up(self) -> None:
        try:
            with self._writers_connection() as connection:
                self._timer = None  # before the turn passes on, so that the very next write sets a new one
                self._checkpoint(connection)
        except Unavailable:
            if self._timer is threading.current_thread():
                self._timer = None

    def _checkpoint(self, connection: Connection) -> bool:
        self._lock(connection)
        try:
            return self._file.checkpoint()
        finally:
            connection.rollback()

    def _restart_log(self, connection: Connection) -> bool:
        """Whether the log is now just the one page that this writes, which holds no rows."""
        connection.exec_driver_sql("PRAGMA journal_size_limit = 0")
        try:
            self._when_free(connection, "PRAGMA user_version = 0")
        finally:
            connection.exec_driver_sql(f"PRAGMA journal_size_limit = {LOG_BYTES}")
        return size(self._file.log) < 2 * int(connection.exec_driver_sql("PRAGMA page_size").scalar_one())
