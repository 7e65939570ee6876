"""The threads that run annotators' writes: one on SQLite, which commits several together, and many on PostgreSQL."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, exc

from .prepared import on_driver

T = TypeVar("T")

MAX_GROUP = 64


@dataclass
class SharedLock:
    """Given to a write that holds the study's lock together with others."""

    at_commit: list[Callable[[], object]] = field(default_factory=list)
    """Prepared statements to send in one round trip with the commit, so that they hold their locks for no other."""


class NeedsExclusiveLock(Exception):
    """Raised by a write that finds it must change other people's rows. It is undone, and run again alone."""


Write = Callable[[Connection, SharedLock | None], T]
Begin = Callable[[], AbstractContextManager[Connection]]
BeginShared = Callable[[], AbstractContextManager[tuple[Connection, SharedLock | None]]]
_Waiting = tuple[Write[Any], Future[Any]]


class GroupWriter:
    """Runs the writes that are waiting in one transaction, so that they share one flush to the disk."""

    def __init__(self, exclusive: Begin) -> None:
        self._exclusive = exclusive
        self._waiting: deque[_Waiting] = deque()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._lock, self._is_busy = threading.Lock(), False

    def submit(self, write: Write[T]) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            if not self._is_busy:
                self._thread.submit(self._commit_waiting)
                self._is_busy = True
            self._waiting.append((write, future))
        return future

    def close(self) -> None:
        self._thread.shutdown()

    def _commit_waiting(self) -> None:
        while group := self._next_group():
            self._commit(group)

    def _next_group(self) -> list[_Waiting]:
        with self._lock:
            self._is_busy = bool(self._waiting)
            return [self._waiting.popleft() for _ in range(min(len(self._waiting), MAX_GROUP))]

    def _commit(self, group: list[_Waiting]) -> None:
        attempt = _attempt if len(group) > 1 else _attempt_alone
        try:
            with self._exclusive() as connection:
                replies = [attempt(connection, *each) for each in group if each[1].set_running_or_notify_cancel()]
        except BaseException as error:  # nothing may end the loop while it counts as busy
            replies = [partial(future.set_exception, error) for _, future in group]
        for reply in replies:  # a refusal waits too, since it may rest on an earlier write of the group
            with suppress(InvalidStateError):  # cancelled
                reply()


def _attempt_alone(connection: Connection, write: Write[T], future: Future[T]) -> Callable[[], None]:
    """It needs no savepoint, as the whole transaction is undone if it fails."""
    return partial(future.set_result, write(connection, None))


def _attempt(connection: Connection, write: Write[T], future: Future[T]) -> Callable[[], None]:
    """A write that fails is undone alone, unless the database itself failed."""
    _execute(connection, "SAVEPOINT write")
    try:
        reply = partial(future.set_result, write(connection, None))
    except exc.OperationalError:
        raise
    except Exception as error:
        _execute(connection, "ROLLBACK TO write")
        reply = partial(future.set_exception, error)
    _execute(connection, "RELEASE write")
    return reply


def _execute(connection: Connection, sql: str) -> None:
    with on_driver(connection, sql) as cursor:
        cursor.execute(sql)


class ParallelWriters:
    """Runs each write in a transaction of its own, beside the others."""

    def __init__(self, shared: BeginShared, exclusive: Begin, threads: int) -> None:
        self._shared, self._exclusive = shared, exclusive
        self._threads = ThreadPoolExecutor(threads, "writer")

    def submit(self, write: Write[T]) -> Future[T]:
        return self._threads.submit(self._run, write)

    def close(self) -> None:
        self._threads.shutdown()

    def _run(self, write: Write[T]) -> T:
        with suppress(NeedsExclusiveLock), self._shared() as (connection, lock):
            return write(connection, lock)
        with self._exclusive() as connection:
            return write(connection, None)
