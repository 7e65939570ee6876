"""Runs a job in a child process, and hands over what it yields."""

import gc
import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from ...problems import Unavailable, UserError
from ..refusals import Refusal

T = TypeVar("T")


@contextmanager
def started(job: Callable[[], Iterable[T]]) -> Iterator[Iterator[T]]:
    """The job and its results must be picklable. The child runs at low priority, and ends with the block."""
    own, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("spawn").Process(target=_work, args=(theirs, gc.get_threshold()), daemon=True)
    with own:
        try:
            with theirs:
                child.start()
        except OSError as error:
            raise Unavailable(f"no process could be started to read it: {error}") from None
        try:
            if hasattr(os, "setpriority") and child.pid:
                os.setpriority(os.PRIO_PROCESS, child.pid, 10)
            with _noticing_death():
                own.send(job)  # as an argument, a large job would block for good if the child died before reading it
            del job  # which frees what it holds
            yield _receive(own)
        finally:
            child.kill()
            child.join()


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Unavailable("the process that reads it was ended, perhaps for lack of memory") from None


def _receive(child: Connection) -> Iterator[Any]:
    """If the child dies, this raises, so that a file that was cut short is never taken for a whole one."""
    while True:
        with _noticing_death():
            message = child.recv()
        if message is None:
            return
        if isinstance(message, Exception):
            raise message
        yield message


def _work(parent: Connection, thresholds: tuple[int, int, int]) -> None:
    gc.set_threshold(*thresholds)
    with suppress(ConnectionError, EOFError, KeyboardInterrupt):  # the parent has gone
        try:
            for result in parent.recv()():
                parent.send(result)
        except (Refusal, UserError, Unavailable) as refusal:
            parent.send(refusal)
        parent.send(None)
