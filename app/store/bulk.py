"""Inserts many rows at once, by column."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, TableClause, func, select

from .prepared import on_driver

_VALUES_A_STATEMENT = 32_766
"""The most that SQLite takes. It copies each page that a statement changes, so fewer statements are quicker."""
_CACHE_KIB = 32_000
"""In the usual 2 MB, the pages of indexes that a batch keeps changing are written out again and again."""


def insert(connection: Connection, table: TableClause, **columns: Sequence[Any]) -> None:
    """Each column has a value for every row. The others get the database's defaults, and none of Python's."""
    if not (count := max(map(len, columns.values()))):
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
        for size in _powers_of_two(count, _VALUES_A_STATEMENT // len(stored)):
            cursor.execute(sql + ", ".join([places] * size), list(chain.from_iterable(islice(rows, size))))


def _powers_of_two(total: int, most: int) -> Iterator[int]:
    """That add up to the total. The driver keeps a large statement for each number of rows, so there must be few."""
    while total:
        size = 1 << (min(total, most).bit_length() - 1)
        yield size
        total -= size


def insert_for_ids(connection: Connection, table: Table, **columns: Sequence[Any]) -> Sequence[int]:
    """The new rows' ids, in order. No other write may add to the table meanwhile, so hold the study's lock alone."""
    last = connection.execute(select(func.max(table.c.id))).scalar() or 0
    insert(connection, table, **columns)
    new = select(table.c.id).where(table.c.id > last)
    first, final = (connection.scalar(new.order_by(order).limit(1)) for order in (table.c.id, table.c.id.desc()))
    if first is not None and final - first + 1 == max(map(len, columns.values())):
        return range(first, final + 1)
    return connection.execute(new.order_by(table.c.id)).scalars().all()


def _stored(connection: Connection, column: ColumnElement[Any], values: Sequence[Any]) -> Sequence[Any]:
    """As the driver takes them. Rows mostly share a few objects, and each of those is converted once."""
    convert = column.type.dialect_impl(connection.dialect).bind_processor(connection.dialect)
    if convert is None:
        return values
    identities = list(map(id, values))
    converted = {identity: convert(value) for identity, value in dict(zip(identities, values, strict=True)).items()}
    return list(map(converted.__getitem__, identities))
