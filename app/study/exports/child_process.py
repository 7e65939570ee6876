"""Writes a large export in a process of its own.

Python runs one thread at a time, so inside a web process an export would slow every annotator's request.
"""

import threading
from contextlib import closing
from functools import partial

from sqlalchemy import URL

from ...config.definition import Settings
from ...store.database import Database
from ..context import Study
from ..refusals import Throttled
from . import processes
from .table import Pieces
from .views import Export

SMALL_STUDY = 5_000
"""Items and submissions together. Exporting fewer is quicker than starting a process."""
MAX_PROCESSES = 4
PATIENCE = 60

_vacancies = threading.BoundedSemaphore(MAX_PROCESSES)


def in_child_if_large(study: Study, export: Export) -> Pieces:
    """The pieces of `export`, which must be picklable."""
    state = study.refresh()
    return export(study) if state.item_count + state.data_version < SMALL_STUDY else _from_child(study, export)


def _from_child(study: Study, export: Export) -> Pieces:
    if not _vacancies.acquire(timeout=PATIENCE):
        raise Throttled(
            "The server is busy preparing {count} other large results. Try again soon.", count=MAX_PROCESSES
        )
    try:
        job = partial(_pieces, study.settings, study.database.url, export)
        with processes.started(job) as pieces:
            yield from pieces
    finally:
        _vacancies.release()


def _pieces(settings: Settings, url: URL, export: Export) -> Pieces:
    with closing(Database(url)) as database:
        yield from export(Study(settings, database))
