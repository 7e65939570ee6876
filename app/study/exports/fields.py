"""Items' fields, as the `items` view and joined to the rows of other views."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, TypeVar

from sqlalchemy import select

from ...batches import batched
from ...formats.columns import extended
from ...formats.item_columns import FIELD_PREFIX, Fields, field_cells, field_types, named_apart
from ...formats.writers import Column
from ...store.tables.core import ItemKind, item
from ..context import Transaction
from .answers import IS_ANSWERED
from .table import Rows, Table

Row = TypeVar("Row", bound=Sequence[Any])

IS_EXPORTED = (item.c.kind == ItemKind.REGULAR) & (~item.c.retired | IS_ANSWERED)


def types(tx: Transaction) -> dict[str, type]:
    """Of every field but the id, which each row has already. The text comes first."""
    stored = tx.stream(select(item.c.fields).where(IS_EXPORTED).order_by(item.c.id))
    found, properties = field_types(fields for (fields,) in stored), tx.config.item_properties
    names = sorted(found, key=lambda name: name != properties.text_key)
    return {name: found[name] for name in names if name != properties.id_key or name == properties.text_key}


def looked_up(tx: Transaction, rows: Iterable[Row]) -> Iterator[tuple[Row, Fields]]:
    """Each row, which starts with an item's id, and that item's fields. A check has none."""
    for batch in batched(rows, 500):
        query = select(item.c.key, item.c.fields, item.c.kind).where(item.c.key.in_({row[0] for row in batch}))
        found = {key: fields for key, fields, kind in tx.execute(query) if kind == ItemKind.REGULAR}
        yield from ((row, found.get(row[0], {})) for row in batch)


def items(tx: Transaction) -> Table:
    """Every item that is not retired, whether or not anyone has answered it."""
    held, first = types(tx), [Column("item_id")]
    query = select(item.c.key, item.c.fields).where(item.c.kind == ItemKind.REGULAR, ~item.c.retired)

    def rows() -> Rows:
        yield from ((key, *field_cells(held, fields)) for key, fields in tx.stream(query.order_by(item.c.id)))

    return Table([*first, *named_apart([Column(name, each) for name, each in held.items()], first)], rows())


def added(tx: Transaction, table: Table) -> Table:
    """The table with a column `item.NAME` for each field, after its own."""
    held = types(tx)

    def rows() -> Rows:
        with closing(table.rows):
            yield from (extended(row, field_cells(held, fields)) for row, fields in looked_up(tx, table.rows))

    columns = named_apart([Column(FIELD_PREFIX + name, each) for name, each in held.items()], table.columns)
    return Table([*table.columns, *columns], rows())
