"""Reads in a process of its own, so that one core parses a large file while another stores it."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from ...problems import UserError, Warn

T = TypeVar("T")


def read_in_child(read: Callable[[Warn], Iterator[T]], warn: Warn) -> Iterator[T]:
    """What `read(warn)` yields, warns of and refuses. It must be picklable."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("spawn").Process(target=_send, args=(read, sender), daemon=True)
    with receiver:
        with sender:
            child.start()
        try:
            yield from _receive(receiver, warn)
        finally:
            child.kill()
            child.join()


def _receive(receiver: Connection, warn: Warn) -> Iterator[Any]:
    """Only the child's own word ends the file, or the items that it did not get to would be retired."""
    while True:
        try:
            kind, content = receiver.recv()
        except (EOFError, OSError):
            message = "The process that reads the items was ended, perhaps for lack of memory. Nothing was changed."
            raise UserError(f"{message} Run the command again.") from None
        match kind:
            case "part":
                yield content
            case "warning":
                warn(content)
            case "refusal":
                raise UserError(*content)
            case _:
                return


def _send(read: Callable[[Warn], Iterator[Any]], sender: Connection) -> None:
    with suppress(BrokenPipeError, KeyboardInterrupt):  # the parent has gone, or is going
        try:
            for part in read(lambda problem: sender.send(("warning", problem))):
                sender.send(("part", part))
        except UserError as error:
            sender.send(("refusal", error.problems))
        else:
            sender.send(("end", None))
