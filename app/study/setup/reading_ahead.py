"""Reads the item files before a study is locked, so that its annotators wait only for the comparing and the storing."""

import pickle
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from tempfile import TemporaryFile
from typing import IO

from sqlalchemy import select

from ...store.database import Database
from ...store.tables.core import study
from ..context import Progress
from .items import Batch, Listing


@contextmanager
def read_ahead(listing: Listing, database: Database, progress: Progress) -> Iterator[Listing]:
    """The same listing, from a file with no name. What it holds depends on the config and its files alone.

    A study that has no items yet has no annotators, and one that has these items will not ask for them.
    """
    with database.reading() as connection:
        loaded = connection.scalar(select(study.c.data_digest))
    with ExitStack() as stack:
        spool = None
        if loaded not in (None, listing.digest):
            with suppress(OSError):  # there is no temporary folder to write to
                spool = stack.enter_context(TemporaryFile(buffering=0))
        yield Listing(listing.digest, _spooled(listing.batches, spool, progress)) if spool else listing


def _spooled(batches: Iterator[Batch], spool: IO[bytes], progress: Progress) -> Iterator[Batch]:
    """If the disk fills up, the rest is read when it is asked for."""
    n_batches = n_items = 0
    for batch in batches:
        if not _store(pickle.dumps(batch), spool):
            batches = chain([batch], batches)
            break
        n_batches, n_items = n_batches + 1, n_items + len(batch.keys)
        progress(f"Reading items: {n_items:,}", None)
    spool.seek(0)
    return chain((pickle.load(spool) for _ in range(n_batches)), batches)


def _store(content: bytes, spool: IO[bytes]) -> bool:
    try:
        return spool.write(content) == len(content)
    except OSError:
        return False
