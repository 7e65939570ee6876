"""Tables out as Parquet, through pyarrow, which is slow to import and so loaded only when needed."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from .cells import spaced_json
from .columns import Column, Row, SparseRow, by_column, converted, finite
from .parquet import HOLDS_JSON
from .pieces import drain

_CELLS_IN_GROUP = 250_000  # a row group is built in memory, and a matrix can have thousands of columns
_EMPTY_CELLS_FOR_ONE = 32  # those of a sparse row take room only in Arrow's arrays


def write_parquet(columns: Sequence[Column], rows: Iterable[Row]) -> Iterator[bytes]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {
        str: pa.string(),
        int: pa.int64(),
        float: pa.float64(),
        bool: pa.bool_(),
        datetime: pa.timestamp("us", tz="UTC"),
        object: pa.string(),
    }
    schema = pa.schema(
        pa.field(each.name, types[each.type], metadata=HOLDS_JSON if each.type is object else None) for each in columns
    )
    sink = io.BytesIO()
    with pq.ParquetWriter(sink, schema) as writer:
        for group in _groups(rows):
            each = zip(columns, by_column(group), strict=True)
            writer.write_batch(record_batch(schema, (_stored(column, cells) for column, cells in each)))
            yield drain(sink)
    yield drain(sink)


def record_batch(schema: Any, columns: Iterable[Sequence[Any]]) -> Any:
    import pyarrow as pa

    arrays = [
        pa.array(list(map(finite, cells)) if pa.types.is_floating(held) else cells, held)
        for held, cells in zip(schema.types, columns, strict=True)
    ]
    return pa.record_batch(arrays, schema=schema)


def _stored(column: Column, cells: Sequence[Any]) -> Sequence[Any]:
    if column.type is not object:
        return cells
    return converted(object, cells, lambda value: None if value is None else spaced_json(value))


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    group, size = [], 0
    for row in rows:
        group.append(row)
        size += len(row.filled) + row.width // _EMPTY_CELLS_FOR_ONE if type(row) is SparseRow else len(row)
        if size >= _CELLS_IN_GROUP:
            yield group
            group, size = [], 0
    if group:
        yield group
