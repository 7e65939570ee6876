"""The transactions of `Database` on PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any

from sqlalchemy import URL, Connection, Engine, event, exc

from ..problems import Unavailable, UserError
from . import postgres_settings
from .connecting import Busy, Unwritable, begin, connected, first_line, pool
from .liveness import Watchdog, end_stalled_writes, replace_dead_connections, wait_without_limit
from .prepared import PIPELINE, send_waiting
from .writers import ParallelWriters, SharedLock

# The connections that one process may open. Two more are for an admin's writes, and two for brief reads.
MAX_READERS = 8
PARALLEL_WRITERS = 8

LONGEST_STATEMENT = 300
"""Seconds that an admin's request or a job waits for one reply."""

_BEGIN_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED"  # a stricter one would read from before the lock
_STUDY_LOCK = "'study'::regclass::oid::bigint"  # named after a table, because each schema may hold a study
_RESTRUCTURING_LOCK = 0xD155E << 32  # above any table's oid
_LOCK_TIMEOUT, _SILENT_TOO_LONG, _READ_ONLY, _NOT_PERMITTED = "55P03", "25P03", "25006", "42501"
_FAULTS = {_LOCK_TIMEOUT: Busy, _READ_ONLY: Unwritable, _NOT_PERMITTED: Unavailable}


class Postgres:
    def __init__(self, url: URL, patience: int) -> None:
        self._patience = patience
        self.engine = _pool(url, patience, kept=4, more=MAX_READERS - 4, longest_wait=LONGEST_STATEMENT)
        self._brief = _pool(url, patience, kept=2, by_index=True, longest_wait=patience / 2)
        self._exclusive = _pool(url, patience, kept=2, by_index=True, longest_wait=LONGEST_STATEMENT)
        self._shared = _pool(url, patience, kept=PARALLEL_WRITERS, by_index=True, longest_wait=2 * patience)
        _give_pipelines(self._shared)
        self.writers = ParallelWriters(self.writing_rows, partial(self.writing, True, False), PARALLEL_WRITERS)

    def exists(self) -> bool:
        return True

    def creating(self) -> AbstractContextManager[None]:
        return nullcontext()

    @contextmanager
    def reading(self, brief: bool) -> Iterator[Connection]:
        with connected(self._brief if brief else self.engine, _fault) as connection:
            _begin(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    @contextmanager
    def writing(self, brief: bool, long: bool) -> Iterator[Connection]:
        longest_silence = 0 if long else self._patience / 2 if brief else 3 * self._patience
        locking = _locking("pg_advisory_xact_lock", longest_silence)
        with self._connected(self._shared if brief else self._exclusive) as connection, _write(connection, locking):
            if long:
                wait_without_limit(connection)
            yield connection

    @contextmanager
    def writing_rows(self) -> Iterator[tuple[Connection, SharedLock | None]]:
        locking = _locking("pg_advisory_xact_lock_shared", longest_silence=self._patience / 2)
        with self._connected(self._shared) as connection, _write(connection, locking):
            lock = SharedLock()
            yield connection, lock
            for statement in lock.at_commit:
                statement()

    @contextmanager
    def restructuring(self) -> Iterator[Connection]:
        with self._connected(self._exclusive) as connection:
            _begin(connection, _BEGIN_WRITE, f"SELECT pg_advisory_xact_lock({_RESTRUCTURING_LOCK})")
            wait_without_limit(connection)
            yield connection
            connection.commit()

    def require_writable(self) -> None:
        """The server's disk cannot be seen from here, but a standby or a read-only session can."""
        with self._connected(self._brief) as connection:
            _begin(connection, _BEGIN_WRITE)
            if connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "on":
                connection.invalidate()  # as after a write that is refused
                raise Unwritable("the database is read-only")
            connection.commit()  # after a rollback the driver would prepare its statements again

    def empty_log(self) -> bool:
        return True

    def rebuild(self) -> None:
        """The server's own vacuum reuses the space of deleted rows."""

    def close(self) -> None:
        self.writers.close()
        for engine in (self.engine, self._brief, self._shared, self._exclusive):
            engine.dispose()

    @contextmanager
    def _connected(self, engine: Engine) -> Iterator[Connection]:
        """A writer that waits for a lock in vain clears the way for the next one."""
        try:
            with connected(engine, _fault) as connection, _dropped_if_read_only(connection):
                yield connection
        except Busy:
            with self.reading(brief=True) as connection:
                end_stalled_writes(connection, self._patience / 2)
            raise


def _begin(connection: Connection, start: str, *then: str) -> None:
    """A transaction's start, its settings and its lock take one round trip."""
    begin(connection, "; ".join([start, *postgres_settings.in_each_transaction(connection), *then]))


def _locking(lock_function: str, longest_silence: float) -> str:
    limit = f"set_config('idle_in_transaction_session_timeout', '{longest_silence * 1000:.0f}', true)"
    return f"SELECT {limit}, {lock_function}({_STUDY_LOCK})"


@contextmanager
def _write(connection: Connection, locking: str) -> Iterator[None]:
    """With a pipeline, its start and its lock go with its first read, and its last writes go with its commit."""
    if (pipeline := connection.info.get(PIPELINE)) is None:
        _begin(connection, _BEGIN_WRITE, locking)
        yield
        connection.commit()
        return
    connection.begin()  # so that SQLAlchemy replaces no lost connection half-way
    for statement in (_BEGIN_WRITE, *postgres_settings.in_each_transaction(connection), locking):
        pipeline.add(statement)
    try:
        yield
        commit = pipeline.add("COMMIT")
        send_waiting(connection)
        if commit.result.command_status != b"COMMIT":  # after an error, the server rolls back and reports no other
            raise Unavailable("the database undid a write of which one statement had failed")
    except BaseException:
        if not pipeline.roll_back():
            connection.invalidate()
        raise
    connection.commit()


def _give_pipelines(engine: Engine) -> None:
    from .postgres_pipeline import Pipeline

    @event.listens_for(engine, "connect")
    def give(connection: Any, record: Any) -> None:
        record.info[PIPELINE] = Pipeline(connection)

    @event.listens_for(engine, "before_cursor_execute")
    def keep_order(connection: Connection, *_: Any) -> None:
        send_waiting(connection)


@contextmanager
def _dropped_if_read_only(connection: Connection) -> Iterator[None]:
    """The session may stay so for good, while a new one would get the new setting or reach the new primary."""
    try:
        yield
    except exc.DBAPIError as error:
        if isinstance(_fault(error.orig), Unwritable):
            connection.invalidate()
        raise


def _fault(error: BaseException | None) -> Unavailable | None:
    code = getattr(error, "sqlstate", "")
    if code == _SILENT_TOO_LONG:
        return Unavailable("the database ended a write that had fallen silent")
    return _FAULTS[code](first_line(error)) if code in _FAULTS else None


def _pool(url: URL, patience: int, *, kept: int, more: int = 0, by_index: bool = False, longest_wait: float) -> Engine:
    """PostgreSQL keeps a statement's plan, and one made while a table was small reads all of it however large it grows.

    With `by_index` it looks rows up by index wherever it can, as SQLite does. A connection that waits more than
    `longest_wait` seconds for a reply is cut.
    """
    try:
        engine = pool(url, patience, kept=kept, more=more)
    except ModuleNotFoundError:
        raise UserError("PostgreSQL needs its driver. Install Dissensus with the [postgres] extra.") from None
    Watchdog(engine, longest_wait)  # first, so that it watches the statements of the two below
    postgres_settings.configure(engine, patience, by_index)
    replace_dead_connections(engine)
    return engine
