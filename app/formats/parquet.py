"""Parquet in, through pyarrow, which is slow to import and so loaded only when needed."""

import math
from collections.abc import Iterator
from datetime import date, time
from itertools import count
from pathlib import Path
from typing import Any

from ..problems import Problem, UserError, Warn
from .cells import JSON_DECODER, UNSTORABLE_FOUND, spaced_json, storable
from .grids import Grid, refuse_repeated_names
from .headers import Row
from .limits import MAX_RECORD_CHARACTERS, TOO_LONG

# A Parquet column has one type, so a column of mixed values holds JSON text, and is marked to be read back as such.
HOLDS_JSON = {b"dissensus.content": b"json"}


def read_parquet(path: Path, warn: Warn) -> Grid:
    """Rows are numbered from 1, in place of lines."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from .parquet_size import refuse_oversized

    try:
        schema = pq.read_schema(path)
        refuse_oversized(path)
    except (pa.ArrowException, OSError) as error:
        raise _unreadable(path, error) from None
    header = [storable(name.strip()) for name in schema.names]
    refuse_repeated_names(header, path, None)
    return Grid(header, 1, _rows(path, warn))


def _unreadable(path: Path, error: Exception) -> UserError:
    return UserError(Problem(f"This is not a readable Parquet file. Write it again, or use JSONL. ({error})", path))


def _rows(path: Path, warn: Warn) -> Iterator[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    losses: set[str] = set()
    lines = count(1)
    try:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(batch_size=1000):
                columns = [_values(batch.field(place), column, losses) for place, column in enumerate(batch.columns)]
                for cells in zip(*columns, strict=True):
                    line = next(lines)
                    if batch.nbytes > MAX_RECORD_CHARACTERS and len(spaced_json(cells)) > MAX_RECORD_CHARACTERS:
                        raise UserError(Problem(TOO_LONG, path, line))
                    if any(cell is not None for cell in cells):
                        yield line, list(cells)
    except (pa.ArrowException, OSError, ValueError, OverflowError, RecursionError) as error:
        raise _unreadable(path, error) from None
    for message in sorted(losses):
        warn(Problem(message, path, severity="warning"))


def _values(field: Any, column: Any, losses: set[str]) -> list[Any]:
    from .nanoseconds import to_python

    values = to_python(column)
    if field.metadata == HOLDS_JSON:
        return [storable(JSON_DECODER.decode(value or "null")) for value in values]
    return [plain(value, losses) for value in values]


def plain(value: Any, losses: set[str]) -> Any:
    """The value as JSON can hold it."""
    match value:
        case str() if "\0" in value:
            losses.add(UNSTORABLE_FOUND)
            return storable(value)
        case str() | int() | None:
            return value
        case float() if not math.isfinite(value):
            return None if math.isnan(value) else str(value)
        case float():
            return value
        case list() | tuple():
            return [plain(child, losses) for child in value]
        case dict():
            return {storable(key): plain(child, losses) for key, child in value.items()}
        case date() | time():
            return value.isoformat()
        case bytes():
            try:
                return plain(value.decode(), losses)
            except UnicodeDecodeError:
                losses.add("Binary values were left out. Save media as files, and put their paths in the table.")
                return None
    return str(value)
