"""A table as JSONL, and a Parquet copy that is made from the same cells while they stream past."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import IO, Any

from ..batches import batched
from .columns import Column, Row, by_column
from .lines import json_lines
from .parquet_writing import record_batch

Feature = Mapping[str, Any]
"""A column's `name`, and its `dtype` or what its `list` holds, in the words of a Hugging Face dataset card."""

_BYTES_IN_GROUP = 4_000_000  # a row group is built in memory


def jsonl_with_copies(
    columns: Sequence[Column],
    rows: Iterable[Row],
    features: Sequence[Feature],
    copy: Callable[[str | None], IO[bytes]],
    by: str | None = None,
) -> Generator[bytes, None, None]:
    """Pieces of whole lines. The copies are whole once the last has been read.

    `copy` opens the file for each value of the column `by`, or for None without one. A table with no rows has no copy.
    """
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    schema, lines = pa.schema(_arrow_type(features)), json_lines(columns)
    writers: dict[str | None, Any] = {}
    group: list[Any] = []
    with ExitStack() as opened:

        def write_group() -> None:
            table = pa.Table.from_batches(group, schema)
            for value in pc.unique(table[by]).to_pylist() if by else [None]:
                if value not in writers:
                    writers[value] = opened.enter_context(pq.ParquetWriter(copy(value), schema))
                writers[value].write_table(table.filter(pc.equal(table[by], value)) if by else table)
            group.clear()

        size = 0
        for batch in batched(rows, 500):
            cells = list(by_column(batch))
            piece = lines.of_columns(cells)
            group.append(record_batch(schema, cells))
            size += len(piece)
            if size >= _BYTES_IN_GROUP:
                write_group()
                size = 0
            yield piece
        if group:
            write_group()


def _arrow_type(held: str | Sequence[Feature]) -> Any:
    import pyarrow as pa

    if isinstance(held, str):
        return pa.type_for_alias(held)
    return pa.struct(
        (each["name"], pa.list_(_arrow_type(each["list"])) if "list" in each else _arrow_type(each["dtype"]))
        for each in held
    )
