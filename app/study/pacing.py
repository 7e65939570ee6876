"""Spaces out a long run of writes, so that people can go on annotating meanwhile."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from .context import Study

T = TypeVar("T")

FEWEST, MOST = 1_000, 10_000
"""Rows in a turn. The ids of the largest still fit in one statement."""

TURN_SECONDS = 0.2
"""How long a turn should keep annotators waiting."""


def paced(study: Study, batches: Iterable[T]) -> Iterator[T]:
    """Batches to write in a transaction each, with a rest after each that lets in whoever waited for it."""
    for batch in batches:
        started = time.monotonic()
        yield batch
        _rest(study, time.monotonic() - started)


def in_turns(study: Study, rows: Sequence[T]) -> Iterator[Sequence[T]]:
    """As `paced`, in batches that are as large as can be written in a turn, going by the one before."""
    start, size = 0, FEWEST
    while batch := rows[start : start + size]:
        started = time.monotonic()
        yield batch
        start, took = start + size, time.monotonic() - started
        size = max(FEWEST, min(MOST, int(size * TURN_SECONDS / max(took, TURN_SECONDS / 2))))
        _rest(study, took)


def _rest(study: Study, after: float) -> None:
    """The longer the turn was, the more writes may have piled up."""
    study.database.give_way(min(0.01 + 0.4 * after, 0.11))
