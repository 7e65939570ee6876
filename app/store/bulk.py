"""Inserts many rows at once, by column."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, TableClause, func, select

from ..batches import batched
from .prepared import on_driver

_ROWS_A_STATEMENT = 1_000
"""SQLite copies each page that a statement changes, so fewer are quicker. It takes 32,766 values in one."""
_CACHE_KIB = 32_000
"""In the usual 2 MB, the pages of indexes that a batch keeps changing are written out again and again."""


def insert(connection: Connection, table: TableClause, **columns: Sequence[Any]) -> None:
    """Each column has a value for every row. The others get the database's defaults, and none of Python's."""
    if not any(columns.values()):
        return
    stored = {name: _stored(connection, table.c[name], values) for name, values in columns.items()}
    quote = connection.dialect.identifier_preparer.quote
    target, rows = f"{quote(table.name)} ({', '.join(map(quote, stored))})", zip(*stored.values(), strict=True)
    if connection.dialect.name == "postgresql":
        sql = f"COPY {target} FROM STDIN"
        with on_driver(connection, sql) as cursor, cursor.copy(sql) as copy:
            for row in rows:
                copy.write_row(row)
        return
    sql, places = f"INSERT INTO {target} VALUES ", f"({', '.join('?' * len(stored))})"
    with on_driver(connection, sql) as cursor:
        cursor.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        for batch in batched(rows, _ROWS_A_STATEMENT):
            if len(batch) == _ROWS_A_STATEMENT:
                cursor.execute(sql + ", ".join([places] * len(batch)), list(chain.from_iterable(batch)))
            else:  # the driver would keep a large statement for each length
                cursor.executemany(sql + places, batch)


def insert_for_ids(connection: Connection, table: Table, **columns: Sequence[Any]) -> Sequence[int]:
    """The new rows' ids, in order. No other write may add to the table meanwhile, so hold the study's lock alone."""
    last = connection.execute(select(func.max(table.c.id))).scalar() or 0
    insert(connection, table, **columns)
    return connection.execute(select(table.c.id).where(table.c.id > last).order_by(table.c.id)).scalars().all()


def _stored(connection: Connection, column: ColumnElement[Any], values: Sequence[Any]) -> Sequence[Any]:
    """As the driver takes them. Rows mostly share a few objects, and each of those is converted once."""
    convert = column.type.dialect_impl(connection.dialect).bind_processor(connection.dialect)
    if convert is None:
        return values
    identities = list(map(id, values))
    converted = {identity: convert(value) for identity, value in dict(zip(identities, values, strict=True)).items()}
    return list(map(converted.__getitem__, identities))
