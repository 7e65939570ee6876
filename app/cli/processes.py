"""Child processes that are started again if they die, and cannot outlive their parent."""

import multiprocessing
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker

from ..problems import Unavailable, UserError

_REST_SECONDS = 2
_PATIENCE = 25
"""Seconds for a child to finish its requests or its job."""


@contextmanager
def beside(task: Callable[[], None], until: Callable[[], bool] = lambda: False) -> Iterator[None]:
    """Run a picklable task in a process of its own.

    It gets SIGTERM when `until` comes true, on leaving, or however else this process ends.
    """
    leaving = threading.Event()

    def keep_running() -> None:
        _shield_children()
        while not (leaving.is_set() or until()):
            child = multiprocessing.get_context("spawn").Process(target=_as_child, args=(task,))
            child.start()
            while child.is_alive() and not (leaving.wait(0.2) or until()):
                pass
            child.terminate()
            child.join()
            leaving.wait(_REST_SECONDS)

    keeper = threading.Thread(target=keep_running, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        leaving.set()
        keeper.join(_PATIENCE)


def call_by_name(function: str, *arguments: object) -> None:
    """For a task whose modules only the child needs to load. `function` is written as `package.module:name`."""
    pkgutil.resolve_name(function)(*arguments)


def _shield_children() -> None:
    """The terminal's signals are for the parent. A session of their own would do, but Linux then ignores `nice`."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # whose start would lift the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})


def _as_child(task: Callable[[], None]) -> None:
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        task()
    except (UserError, Unavailable) as error:
        sys.exit(f"A process could not start, and will be tried again: {error}")


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
