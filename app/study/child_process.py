"""Runs a generator in a child process, and hands over what it yields, warns of and raises."""

import gc
import multiprocessing
import os
import pickle
import signal
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from ..problems import Unavailable, Warn

T = TypeVar("T")


class ChildLost(Unavailable):
    """The process could not start, or it ended without saying why."""

    def __init__(self, fate: str) -> None:
        super().__init__(f"the process that reads it {fate}")
        self.fate = fate


def in_child(job: Callable[[Warn], Iterable[T]], warn: Warn, *, low_priority: bool = False) -> Generator[T, None, None]:
    """What `job(warn)` yields. The job and its results must be picklable. Closing the generator ends the child.

    Only the child's own word ends the results, so a part of them is never taken for the whole.
    """
    own, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("spawn").Process(target=_work, args=(theirs, gc.get_threshold()), daemon=True)
    with own:
        try:
            with theirs:
                child.start()
        except OSError as error:
            raise ChildLost(f"could not be started: {error}") from None
        try:
            if low_priority and hasattr(os, "setpriority") and child.pid:
                with suppress(OSError):  # it may have died already, which the pipe will show
                    os.setpriority(os.PRIO_PROCESS, child.pid, max(10, os.getpriority(os.PRIO_PROCESS, 0)))
            with _noticing_death(child):
                own.send(job)  # as an argument, a large job would block for good if the child died before reading it
            yield from _receive(own, child, warn)
        finally:
            child.kill()
            child.join()


def _receive(pipe: Connection, child: BaseProcess, warn: Warn) -> Iterator[Any]:
    while True:
        with _noticing_death(child):
            kind, content = pipe.recv()
        match kind:
            case "result":
                yield content
            case "warning":
                warn(content)
            case "error" if isinstance(content, MemoryError):
                raise ChildLost("ran out of memory")
            case "error":
                raise content
            case _:
                return


@contextmanager
def _noticing_death(child: BaseProcess) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        child.join(5)
        raise ChildLost(_fate(child.exitcode)) from None


def _fate(exit_code: int | None) -> str:
    if exit_code is None or exit_code >= 0:
        return f"stopped with the exit code {exit_code}"
    if -exit_code == signal.SIGKILL:  # which is how the system takes memory back
        return "was ended, perhaps for lack of memory"
    return f"was ended by signal {-exit_code} ({signal.strsignal(-exit_code)})"


def _work(parent: Connection, thresholds: tuple[int, int, int]) -> None:
    gc.set_threshold(*thresholds)
    with suppress(ConnectionError, EOFError, KeyboardInterrupt):  # the parent has gone, or is going
        job = parent.recv()
        try:
            for result in job(lambda problem: parent.send(("warning", problem))):
                parent.send(("result", result))
        except Exception as error:
            parent.send(("error", _portable(error)))
        else:
            parent.send(("end", None))


def _portable(error: Exception) -> Exception:
    """A copy that the parent can raise. Pickling drops the traceback, so that goes in a note."""
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note("In the child process:\n" + "".join(traceback.format_exception(error)))
    return copy
