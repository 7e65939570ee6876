"""Tables out, streamed: CSV, TSV, JSONL, Parquet and xlsx."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from ..batches import batched
from .columns import Column as Column
from .columns import finite
from .lines import delimited, json_lines, timestamp
from .parquet_writing import write_parquet
from .xlsx import write_xlsx

Rows = Iterable[Sequence[Any]]


class Format(StrEnum):
    CSV = "csv"
    TSV = "tsv"
    JSONL = "jsonl"
    PARQUET = "parquet"
    XLSX = "xlsx"

    @property
    def media_type(self) -> str:
        return {
            Format.CSV: "text/csv; charset=utf-8",
            Format.TSV: "text/tab-separated-values; charset=utf-8",
            Format.JSONL: "application/x-ndjson",
            Format.PARQUET: "application/vnd.apache.parquet",
            Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        }[self]


def write_table(columns: Sequence[Column], rows: Rows, format: Format) -> Iterator[bytes]:
    """The file in pieces. What would stop it is raised here, before the first piece is sent.

    A time with no zone is taken as UTC. In a float column, NaN and infinity are written as missing.
    """
    names = [column.name for column in columns]
    if len(set(names)) < len(columns):
        raise ValueError("Each column needs a name of its own.")
    match Format(format):
        case Format.CSV:
            return _delimited(columns, rows, ",")
        case Format.TSV:
            return _delimited(columns, rows, "\t")
        case Format.JSONL:
            return map(json_lines(columns).of, batched(rows, 500))
        case Format.PARQUET:
            return write_parquet(columns, rows)
        case Format.XLSX:
            return write_xlsx(names, _converted(columns, rows, {float: finite, datetime: timestamp}))


def _delimited(columns: Sequence[Column], rows: Rows, separator: str) -> Iterator[bytes]:
    yield delimited([Column(column.name) for column in columns], separator).of([[column.name for column in columns]])
    yield from map(delimited(columns, separator).of, batched(rows, 500))


def _converted(columns: Sequence[Column], rows: Rows, conversions: dict[type, Callable[[Any], Any]]) -> Rows:
    steps = [(place, conversions[column.type]) for place, column in enumerate(columns) if column.type in conversions]
    for row in rows:
        cells = list(row)
        for place, convert in steps:
            if cells[place] is not None:
                cells[place] = convert(cells[place])
        yield cells
