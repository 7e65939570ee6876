"""Independent parts of a large computation, on several cores. NumPy and SciPy let other threads run while they work."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

T = TypeVar("T")
U = TypeVar("U")

FEWEST_ANSWERS = 50_000
"""With fewer, the arrays are so short that threads would mostly wait for each other."""
MOST_THREADS = 4
"""Each holds the arrays of one part, so this bounds the memory."""


def map_on_cores(function: Callable[[T], U], parts: Sequence[T], n_answers: int) -> list[U]:
    """The results are in the order of the parts, so a sum of them is the same on any number of cores."""
    if n_answers < FEWEST_ANSWERS:
        return list(map(function, parts))
    _keep_freed_memory()
    if (threads := min(len(parts), _cores(), MOST_THREADS)) < 2:
        return list(map(function, parts))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, parts))


def _keep_freed_memory() -> None:
    """Else each thread returns its arrays to the system after every part, and spends a third of its time on new pages.

    glibc keeps up to twice the largest block that was freed, if that is at most 32 MB. See mallopt(3).
    """
    np.empty(30_000_000, np.uint8)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
