"""A study's SQLite file: making it, and making sure that it is still the file at its path.

Never open this file or its log except through SQLite. Closing one would drop every lock that this process has on it.
"""

import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..problems import Problem, Unavailable, UserError
from .connecting import Busy, Damaged, Unwritable
from .tables.core import config_version

LEAST_ROOM = 2**20

BACKUP_ID = int.from_bytes(b"Dbak")
"""A backup's `application_id`, until a study is run from it."""

_RESTORE = "Restore a backup with `dissensus restore CONFIG FILE --replace`, which sets this file aside."
_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
_DISK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class SqliteFile:
    def __init__(self, path: Path, patience: float) -> None:
        self.path, self._patience = path.absolute(), patience
        self.log, self._index, self._new = (Path(f"{path.resolve()}-{ending}") for ending in ("wal", "shm", "new"))
        # SQLite removes none of the files while a connection is open, so with this one any change is someone else's.
        self._holder: sqlite3.Connection | None = None
        self._held: dict[Path, tuple[int, int]] = {}
        self._holding = threading.RLock()
        self._frozen: list[int] | None = None
        self._looked_at, self._was_live = 0, False

    def connect(self) -> sqlite3.Connection:
        """It never creates the file, which would leave an empty database where a study has been moved away."""
        if self._frozen is None:
            return self._open("mode=rw", "synchronous = FULL")
        if size(self.log):
            return self._open("mode=ro&vfs=unix-none", "locking_mode = EXCLUSIVE")  # which keeps the index in memory
        return self._open("immutable=1", "query_only = ON")

    def exists(self) -> bool:
        """Raises `Damaged` for what SQLite would take as a new database, and whose log it would throw away."""
        exists, is_new = self.path.exists(), self._new.exists()  # in this order, as another process may be making it
        if not exists and size(self.log) and not self.path.exists():
            raise Damaged(
                f"{self.path} is missing, but {self.log.name} is there and may hold its last answers. Put the two "
                f"together again. {_RESTORE} To start a new study, delete {self.log.name}."
            )
        if exists and not (size(self.path) and self._tables()):
            if is_new:
                return False
            raise Damaged(
                f"{self.path} is empty, so a copy may have been cut short or made without {self.log.name}. "
                f"{_RESTORE} To start a new study, delete the file."
            )
        return exists

    @contextmanager
    def creating(self) -> Iterator[None]:
        """Readable by its owner alone, and in write-ahead mode, so that readers block no writer.

        Until it has tables, a mark beside it tells it from a file that has lost them.
        """
        try:
            if not self.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._new.touch()
                if not self.path.exists():
                    self.path.touch(mode=0o600)
        except OSError as error:
            fix = "Check that you may write to its folder, and that the disk has room."
            raise UserError(Problem(f"Cannot create the database: {error.strerror}. {fix}", self.path)) from None
        self._refuse_foreign()
        if not self._frozen:
            self._enter_wal_mode()
        yield
        with suppress(OSError):  # there is none, or the disk is read-only
            self._new.unlink()

    def check(self) -> None:
        """Raises `Unavailable` unless the files that this process has open are the ones that the next would find."""
        for file, held in self._held.items():
            if _identity(file) != held:
                raise Unavailable(
                    f"{file} was moved, replaced or deleted while it was in use. Put it back, or stop this process "
                    "and start it where the study is now"
                )
        if self._frozen and self._frozen != self.changed_at():
            raise Unavailable(f"{self.path} changed while it was being read")
        if self.log not in self._held:
            self._hold()
        self._refuse_backup_in_place()

    def require_writable(self) -> None:
        self.check()
        if self._frozen or not all(os.access(file, os.W_OK) for file in (*self._held, self.log.parent)):
            raise Unwritable(f"{self.path} or its folder is read-only, or its disk is full")
        if shutil.disk_usage(self.log.parent).free < LEAST_ROOM:
            raise Unwritable(f"the disk of {self.path} is full")

    def changed_at(self) -> list[int]:
        return [file.stat().st_mtime_ns for file in (self.path, self.log) if size(file)]

    def checkpoint(self) -> bool:
        """Copy the log into the file, as far as readers allow. Call it only while holding the lock for writing."""
        with self._holding, self._faults():
            busy, written, copied = self._held_connection().execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()[0]
        return not busy and written == copied

    def close(self) -> None:
        """The last connection to close moves the log into the file, and locks every other out meanwhile."""
        with self._holding:
            if self._holder:
                self._holder.close()
            self._holder, self._held, self._frozen = None, {}, None
            self._looked_at, self._was_live = 0, False

    def _held_connection(self) -> sqlite3.Connection:
        """Reading a log takes an index beside it. If the disk takes none, no other process has the file open either.

        It is then frozen: read without locks, for as long as it stays unchanged.
        """
        if self._holder is None:
            try:
                with self._faults():
                    self._holder = self.connect()
            except Unwritable:
                if not os.access(self.path, os.R_OK):
                    raise
                self._frozen = self.changed_at()
                self._holder = self.connect()
        return self._holder

    def _open(self, options: str, pragma: str) -> sqlite3.Connection:
        uri = f"{self.path.as_uri()}?{options}"
        connection = sqlite3.connect(uri, self._patience, isolation_level=None, check_same_thread=False, uri=True)
        try:
            connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _hold(self) -> None:
        with self._holding:
            self._tables()  # a connection opens the log when it first reads
            found = {file: identity for file in (self.path, self.log, self._index) if (identity := _identity(file))}
            self._held = found | self._held

    def _refuse_backup_in_place(self) -> None:
        """`cp` keeps a file's identity. The log and the caches would then mix the study's pages with the backup's."""
        try:
            if (changed_at := self.path.stat().st_ctime_ns) == self._looked_at:
                return
            with closing(self._open("immutable=1", "query_only = ON")) as alone:  # which sees neither of them
                is_backup = alone.execute("PRAGMA application_id").fetchone()[0] == BACKUP_ID
        except (OSError, sqlite3.Error):  # a checkpoint is half done
            return
        if is_backup and self._was_live:
            raise Unavailable(
                f"A backup was copied over {self.path} while it was in use. Stop this process, and load the backup "
                "with `dissensus restore CONFIG FILE --replace`"
            )
        self._looked_at, self._was_live = changed_at, not is_backup

    def _tables(self) -> set[str]:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        with self._holding, self._faults():
            return {name for (name,) in self._held_connection().execute(query).fetchall()}

    def _refuse_foreign(self) -> None:
        """Before its journal mode is changed. A schema of PostgreSQL may be shared, but a file is the study's alone."""
        if (tables := self._tables()) and config_version.name not in tables:
            raise UserError(
                f"{self.path} holds another application's tables: {', '.join(sorted(tables))}. "
                "Name a file of the study's own."
            )

    def _enter_wal_mode(self) -> None:
        # SQLite does not wait its turn for this one statement, and processes that start together all run it.
        deadline = time.monotonic() + self._patience
        while True:
            try:
                with self._faults(), closing(self.connect()) as connection:
                    if connection.execute("PRAGMA application_id").fetchall() == [(BACKUP_ID,)]:
                        connection.execute("PRAGMA application_id = 0")
                    connection.execute("PRAGMA journal_mode = WAL")
                return
            except Busy:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise fault(self.path, error) or Unavailable(f"{self.path}: {error}") from error


def fault(name: object, error: BaseException | None) -> Unavailable | None:
    """None for an error that is the statement's, and not the database's."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _DAMAGE:
        return Damaged(f"{name} is damaged, or is not a database. {_RESTORE}")
    if code in _DISK:
        return Unwritable(f"{name}: {error}")
    return Busy(str(error)) if code == sqlite3.SQLITE_BUSY else None


def size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino
