"""What every view is: columns, and rows that are read as they are written."""

from collections.abc import Generator, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta
from operator import itemgetter
from typing import Any, NamedTuple

from ...formats.writers import Column

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

Rows = Generator[Sequence[Any], None, None]
Pieces = Generator[bytes, None, None]
"""A file. It holds a database connection until it is read to the end or closed."""


TURN = Column("turn", int)


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Rows


def moment(seconds: float | None) -> datetime | None:
    """A stored time as a cell. One that an import put outside the years 1 to 9999 cannot be written, and is empty."""
    try:
        return None if seconds is None else _EPOCH + timedelta(seconds=seconds)
    except OverflowError:
        return None


def with_turns(columns: Sequence[Column], rows: Rows, *, wanted: bool) -> Table:
    """Each row ends with its turn. That column is left out for a study that asks about none."""

    def without() -> Rows:
        with closing(rows):
            yield from map(itemgetter(slice(-1)), rows)

    return Table((*columns, TURN), rows) if wanted else Table(columns, without())
