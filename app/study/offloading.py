"""Reads a large study in a child process, for a download or for a page's figures.

Python runs one thread at a time, so inside a web process such work would slow every annotator's request.
"""

import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from sqlalchemy import URL

from ..config.definition import Settings
from ..problems import Warn
from ..store.database import Database
from .child_process import in_child
from .context import Study
from .refusals import Throttled

T = TypeVar("T")

LARGE_FOR_EXPORTS = 5_000
"""Items and submissions together. Exporting fewer is quicker than starting a process."""
LARGE_FOR_FIGURES = 100_000
"""The figures of fewer take less time than a process needs to load SciPy."""
MAX_PROCESSES = 4
PATIENCE = 60

_vacancies = threading.BoundedSemaphore(MAX_PROCESSES)


def in_child_if_large(study: Study, export: Callable[[Study], Generator[T, None, None]]) -> Generator[T, None, None]:
    """The pieces of `export`, which must be picklable."""
    return export(study) if _size(study) < LARGE_FOR_EXPORTS else _from_child(study, export)


def computed(study: Study, compute: Callable[[Study], T]) -> T:
    """The function and its result must be picklable."""
    if _size(study) < LARGE_FOR_FIGURES:
        return compute(study)
    [result] = _from_child(study, partial(_once, compute))
    return result


def _size(study: Study) -> int:
    state = study.refresh()
    return int(state.item_count + state.data_version)


def _once(compute: Callable[[Study], T], study: Study) -> Iterator[T]:
    yield compute(study)


def _from_child(study: Study, read: Callable[[Study], Iterator[T]]) -> Generator[T, None, None]:
    if not _vacancies.acquire(timeout=PATIENCE):
        raise Throttled(
            "The server is busy preparing {count} other large results. Try again soon.", count=MAX_PROCESSES
        )
    try:
        job = partial(_open_and_read, study.settings, study.database.url, read)
        yield from in_child(job, lambda problem: None, low_priority=True)
    finally:
        _vacancies.release()


def _open_and_read(settings: Settings, url: URL, read: Callable[[Study], Iterator[T]], _: Warn) -> Iterator[T]:
    with closing(Database(url)) as database:
        yield from read(Study(settings, database))
