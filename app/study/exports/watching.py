"""Tells how far an export has got."""

import time
from contextlib import closing

from sqlalchemy import func, select

from ...batches import batched
from ...store.tables.core import item
from ..context import Progress, Transaction
from .table import Rows, Table

_SECONDS_BETWEEN = 0.2


def unwatched(step: str, share: float | None) -> None:
    """The `Progress` of an export that nobody watches."""


def watched(tx: Transaction, table: Table, name: str, progress: Progress) -> Table:
    """A table of items comes in their order, so a row tells the share that is done, and no rows need be counted."""

    def rows() -> Rows:
        step, due = f"Writing {name}", 0.0
        is_of_items = table.columns[0].name == "item_id" and name != "scores"
        last = tx.execute(select(func.max(item.c.id))).scalar() if is_of_items else None
        progress(step, 0 if last else None)
        with closing(table.rows):
            for batch in batched(table.rows, 500):
                yield from batch
                if last and time.monotonic() >= due:
                    place = tx.execute(select(item.c.id).where(item.c.key == batch[-1][0])).scalar_one()
                    progress(step, place / last)
                    due = time.monotonic() + _SECONDS_BETWEEN

    return table if progress is unwatched else Table(table.columns, rows())
