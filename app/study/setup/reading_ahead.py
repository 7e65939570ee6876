"""Reads the item files before a study is locked, so that its annotators wait only for the comparing and the storing."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from sqlalchemy import select

from ...store.database import Database
from ...store.tables.core import study
from ..context import Progress
from .items import Listing


@contextmanager
def read_ahead(listing: Listing, database: Database, progress: Progress) -> Iterator[Listing]:
    """The same listing, from a file with no name. What it holds depends on the config and its files alone.

    A study that has no items yet has no annotators, and one that has these items will not ask for them.
    """
    with database.reading() as connection:
        loaded = connection.scalar(select(study.c.data_digest))
    if loaded in (None, listing.digest):
        yield listing
        return
    with TemporaryFile() as spool:
        n_batches = n_items = 0
        for batch in listing.batches:
            pickle.dump(batch, spool)
            n_batches, n_items = n_batches + 1, n_items + len(batch.keys)
            progress(f"Reading items: {n_items:,}", None)
        spool.seek(0)
        yield Listing(listing.digest, (pickle.load(spool) for _ in range(n_batches)))
