"""A running study, and a transaction on it."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, CursorResult, Executable, select

from ..batches import batched
from ..config import StudyConfig
from ..config.definition import Settings
from ..problems import Unavailable
from ..store.database import Database
from ..store.prepared import Prepared
from ..store.prepared import Record as Record
from ..store.tables.core import audit_event, study
from ..store.writers import NeedsExclusiveLock, SharedLock
from . import feed
from .definitions import Version, read_served

T = TypeVar("T")

Progress = Callable[[str, float | None], None]
"""Hears a step's name and the share of it that is done, or None if that is unknown."""

_STATE = Prepared(select(study))
_SET_STATE = Prepared(study.update())
_RAISE_STAMP = Prepared(study.update().values(definition_stamp=study.c.definition_stamp + 1))


class Study:
    """It serves the stored definition. Each transaction checks that it has the latest, and reads it anew if not."""

    def __init__(self, settings: Settings, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.settings, self.database, self.clock = settings, database, clock
        self._furthest = (0, 0)
        with database.reading() as connection:
            state = _STATE.run(connection, {})[0]
            self._served = read_served(connection, settings, state.definition_stamp)
        self.availability: str = state.availability
        """As of the last transaction, for display only."""
        self.features: frozenset[str] = frozenset()
        """The optional features in use, as of the last admin page, for display only."""

    @property
    def config(self) -> StudyConfig:
        """As of the last transaction. Inside one, use its own."""
        return self._served.config

    @property
    def version(self) -> Version:
        return self._served.version

    def refresh(self) -> Record:
        """The study's own row, with the definition brought up to date."""
        with self.reading(brief=True) as tx:
            return tx.state

    @contextmanager
    def reading(self, *, brief: bool = False) -> Iterator["Transaction"]:
        with self.database.reading(brief=brief) as connection:
            tx = self._begin(connection)
            self._reached(tx)
            yield tx

    @contextmanager
    def writing(self, *, brief: bool = False) -> Iterator["Transaction"]:
        """Holds the study's lock alone, so keep it short. See `Database.writing`."""
        with self.database.writing(brief=brief) as connection:
            yield self._begin(connection)

    @contextmanager
    def writing_rows(self) -> Iterator["Transaction"]:
        """For a write that no annotator's relies on. On PostgreSQL it holds up none of them."""
        with self.database.writing_rows() as (connection, shared):
            yield self._begin(connection, shared)

    def submit(self, write: Callable[["Transaction"], T]) -> Future[T]:
        """Run a write that may share the study's lock with others. See `Database.submit`."""
        attempts: list[Transaction] = []

        def attempt(connection: Connection, shared: SharedLock | None) -> T:
            attempts.append(self._begin(connection, shared))
            return write(attempts[-1])

        def ended(future: Future[T]) -> None:
            if not future.cancelled() and future.exception() is None:
                self._reached(attempts[-1])

        future = self.database.submit(attempt)
        future.add_done_callback(ended)
        return future

    def _reached(self, tx: "Transaction") -> None:
        """For a writer, only after its commit, as until then it may see what is later undone."""
        if state := tx._state:
            self._furthest = max(self._furthest, _progress(state))

    def _begin(self, connection: Connection, shared: SharedLock | None = None) -> "Transaction":
        furthest, served = self._furthest, self._served  # first, since the snapshot starts with the next statement
        state = _STATE.run(connection, {})[0]
        if _progress(state) < furthest:
            raise Unavailable(
                f"{self.database} has lost changes that it held before, so an older copy has taken its place. "
                "Stop this process. Put the newer one back if you can, and start again"
            )
        self.availability = state.availability
        if state.definition_stamp != served.stamp:
            served = read_served(connection, self.settings, state.definition_stamp)
            if served.stamp > self._served.stamp:  # a slow reader's snapshot may be the older
                self._served = served
        return Transaction(connection, served.config, served.version, self.clock(), state, shared)


def _progress(state: Record) -> tuple[int, int]:
    """It never falls. A restore may lower the version, but raises the stamp."""
    return state.definition_stamp, state.data_version


@contextmanager
def defining(database: Database, config: StudyConfig, now: float, *, writing: bool = True) -> Iterator["Transaction"]:
    """A transaction under a config that is not stored yet, and so has no version."""
    with database.writing(long=True) if writing else database.reading() as connection:
        yield Transaction(connection, config, Version(0, 0), now)


class Transaction:
    def __init__(
        self,
        connection: Connection,
        config: StudyConfig,
        version: Version,
        now: float,
        state: Record | None = None,
        shared: SharedLock | None = None,
    ) -> None:
        self.connection, self.config, self.version, self.now = connection, config, version, now
        self._state, self._shared = state, shared

    @property
    def is_shared(self) -> bool:
        """Whether other writes may be running beside this one."""
        return self._shared is not None

    def require_exclusive(self) -> None:
        """Call before changing what other annotators' writes rely on. A shared write starts again, alone."""
        if self.is_shared:
            raise NeedsExclusiveLock

    @property
    def state(self) -> Record:
        """The study's own row."""
        if self._state is None:
            self._state = self.run(_STATE)[0]
        return self._state

    def set_state(self, **values: Any) -> None:
        self.run(_SET_STATE, **values)
        self._state = None

    def execute(
        self, statement: Executable, parameters: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    def execute_many(self, statement: Executable, rows: Iterable[Mapping[str, Any]]) -> None:
        for batch in batched(rows):
            self.execute(statement, batch)

    def run(self, statement: Prepared, /, **parameters: Any) -> list[Record]:
        return statement.run(self.connection, parameters)

    def start(self, statement: Prepared, /, **parameters: Any) -> Callable[[], list[Record]]:
        return statement.start(self.connection, parameters)

    def run_many(self, statement: Prepared, rows: Iterable[Mapping[str, Any]]) -> None:
        for batch in batched(rows):
            statement.run(self.connection, *batch)

    def first(self, statement: Prepared, /, **parameters: Any) -> Record | None:
        return next(iter(statement.run(self.connection, parameters)), None)

    def stream(self, statement: Executable) -> Iterator[Record]:
        """Rows without holding them all in memory."""
        with self.connection.execute(statement, execution_options={"yield_per": 2_000}) as rows:
            for part in rows.partitions():
                yield from part

    def changed(self, item_ids: Iterable[int] = (), *, by: int = 1) -> None:
        """Put these items in the feed of changes, and say that results are out of date `by` so many answers."""
        record = partial(feed.record, self.connection, by, sorted(set(item_ids)))
        if self._shared:
            self._shared.at_commit.append(record)  # it locks the study's row, which every write wants
            return
        record()
        if self._state is not None:
            self._state = self._state._replace(data_version=self._state.data_version + by)

    def redefined(self) -> None:
        """Say that every process must read the definition and the roster again."""
        self.run(_RAISE_STAMP)
        self._state = None

    def audit(self, actor: str, action: str, *, about: int | None = None, **details: Any) -> None:
        """Log who did what. An event `about` an annotator is erased with them."""
        event = {"actor": actor, "action": action, "annotator_id": about, "details": details, "created_at": self.now}
        self.execute(audit_event.insert(), event)
