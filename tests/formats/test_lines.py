"""The writers spell each distinct cell once. Here they are held to `csv` and `json`, which go cell by cell."""

import csv
import io
import json
import math
import random
from datetime import UTC, datetime, timedelta, timezone

import pyarrow.parquet as pq
import pytest

from dissensus.formats.cells import escape
from dissensus.formats.columns import Column, SparseRow, extended
from dissensus.formats.writers import Format, write_table

TEXTS = ["", " ", "a", "1", "-3", "=1", "'=1", 'a"b', "a,b", "a\tb", "a\rb", "a\nb", "\\", "é😀", "\x85\u2028\u2029"]
NOON = datetime(2024, 1, 2, 12, tzinfo=UTC)
CELLS = {
    str: TEXTS,
    int: [0, 1, -1, 2**53 + 1],
    float: [0.0, -0.0, 1, 1.0, 0.1 + 0.2, 1e22, 1e-7, math.nan, math.inf],
    bool: [True, False],
    datetime: [NOON, NOON.replace(tzinfo=None, microsecond=5), NOON.astimezone(timezone(timedelta(hours=2)))],
    object: [*TEXTS, 1, 1.0, True, 0, -0.0, False, [], [1], [1.0], [True], {"=a": "b,\u2028"}],
}


def random_table(seed):
    chance = random.Random(seed)
    columns = [Column(f"{chance.choice(TEXTS)}{n}", chance.choice(list(CELLS))) for n in range(chance.randint(1, 5))]
    pools = [chance.sample([None, *CELLS[each.type]], chance.randint(1, 3)) for each in columns]
    return columns, [[chance.choice(pool) for pool in pools] for _ in range(chance.choice([0, 1, 12, 12, 12, 501]))]


def plain(column, cell):
    if cell is not None and column.type is datetime:
        return cell.replace(tzinfo=cell.tzinfo or UTC).astimezone(UTC).isoformat()
    if cell is not None and column.type is float:
        return float(cell) if math.isfinite(cell) else None
    return cell


def reference(columns, rows, format):
    names, rows = [each.name for each in columns], [list(map(plain, columns, row)) for row in rows]
    if format is Format.JSONL:
        text = "".join(json.dumps(dict(zip(names, row, strict=True)), ensure_ascii=False) + "\n" for row in rows)
        return text.translate({0x85: r"\u0085", 0x2028: r"\u2028", 0x2029: r"\u2029"}).encode()

    def spelled(cell):
        return escape(cell) if isinstance(cell, str) else None if cell is None else json.dumps(cell, ensure_ascii=False)

    writer = csv.writer(file := io.StringIO(), delimiter="," if format is Format.CSV else "\t")
    writer.writerows(map(spelled, row) for row in [names, *rows])
    return file.getvalue().encode()


def sparse(rows):
    """The last cell is added as an item's field is."""
    filled = ({place: cell for place, cell in enumerate(row[:-1]) if cell is not None} for row in rows)
    return [extended(SparseRow(len(row) - 1, own), row[-1:]) for row, own in zip(rows, filled, strict=True)]


@pytest.mark.parametrize("format", [Format.CSV, Format.TSV, Format.JSONL])
def test_full_and_sparse_rows_are_written_as_csv_and_json_write_them(format):
    for seed in range(150):
        columns, rows = random_table(seed)
        expected = reference(columns, rows, format)
        assert b"".join(write_table(columns, rows, format)) == expected, seed
        assert b"".join(write_table(columns, sparse(rows), format)) == expected, seed


def test_sparse_rows_give_the_same_parquet_table():
    for seed in range(20):
        columns, rows = random_table(seed)
        files = (b"".join(write_table(columns, each, Format.PARQUET)) for each in (rows, sparse(rows)))
        full, thin = (pq.read_table(io.BytesIO(file)) for file in files)
        assert full.equals(thin), seed


def test_equal_values_of_different_types_stay_apart_in_parquet():
    file = b"".join(write_table([Column("value", object)], [[1], [1.0], [True], [None]], Format.PARQUET))
    assert pq.read_table(io.BytesIO(file))["value"].to_pylist() == ["1", "1.0", "true", None]
