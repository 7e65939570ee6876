"""A running study, and a transaction on it."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, CursorResult, Executable, bindparam, select

from ..batches import batched
from ..config import StudyConfig
from ..store.database import Database
from ..store.prepared import Prepared
from ..store.prepared import Record as Record
from ..store.tables.core import audit_event, study

Progress = Callable[[str, float | None], None]
"""Hears a step's name and the share of it that is done, or None if that is unknown."""

_STATE = Prepared(select(study))
_CHANGE = Prepared(study.update().values(data_version=study.c.data_version + bindparam("by")).returning(study))


@dataclass(frozen=True)
class Version:
    """The stored config that this process serves."""

    id: int
    guidelines: int


@dataclass(frozen=True)
class Study:
    config: StudyConfig
    database: Database
    version: Version
    clock: Callable[[], float] = time.time

    @contextmanager
    def reading(self) -> Iterator["Transaction"]:
        with self.database.reading() as connection:
            yield Transaction(self, connection)

    @contextmanager
    def writing(self, *, casual: bool = False) -> Iterator["Transaction"]:
        """Holds the study's lock, so keep it short."""
        with self.database.writing(casual=casual) as connection:
            yield Transaction(self, connection)


class Transaction:
    def __init__(self, owner: Study, connection: Connection) -> None:
        self.config, self.version, self.now = owner.config, owner.version, owner.clock()
        self.connection = connection
        self._state: Record | None = None

    @property
    def state(self) -> Record:
        """The study's own row."""
        if self._state is None:
            self._state = self.run(_STATE)[0]
        return self._state

    def set_state(self, **values: Any) -> None:
        self.execute(study.update().values(values))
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

    def run_many(self, statement: Prepared, rows: Iterable[Mapping[str, Any]]) -> None:
        for batch in batched(rows):
            statement.run(self.connection, *batch)

    def first(self, statement: Prepared, /, **parameters: Any) -> Record | None:
        return next(iter(statement.run(self.connection, parameters)), None)

    def stream(self, statement: Executable) -> Iterator[Record]:
        """Rows without holding them all in memory."""
        with self.connection.execute(statement, execution_options={"yield_per": 2_000}) as rows:
            yield from rows

    def changed(self, by: int = 1) -> None:
        """Say that results computed before now are out of date."""
        self._state = self.first(_CHANGE, by=by)

    def audit(self, actor: str, action: str, *, about: int | None = None, **details: Any) -> None:
        """Log who did what. An event `about` an annotator is erased with them."""
        event = {"actor": actor, "action": action, "annotator_id": about, "details": details, "created_at": self.now}
        self.execute(audit_event.insert(), event)
