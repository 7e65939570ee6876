import io
from datetime import UTC, datetime

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dissensus.formats.cells import decode_cell, escape, unescape
from dissensus.formats.label_tables import read_label_table
from dissensus.formats.labels.request import Request
from dissensus.formats.writers import Column, Format, write_table

EXPORT = [Column("item_id"), Column("annotator"), Column("scheme"), Column("value", object), Column("submitted_at")]
TEXT = st.text("'=+-@\t\r\n \",;3.a😀\u2028", min_size=1, max_size=6)


@settings(max_examples=300)
@given(TEXT)
def test_escaping_is_undone_exactly(text):
    assert unescape(escape(text)) == text


@pytest.mark.parametrize("format", Format)
@settings(max_examples=25)
@given(texts=st.lists(TEXT, min_size=1, max_size=10))
def test_an_export_reads_back_as_it_was(tmp_path_factory, format, texts):
    values = [*texts, ["=a"], {"Joy": 50}, []]
    path = tmp_path_factory.getbasetemp() / f"labels.{format}"
    rows = [(f"-{n}a", "@bo", "s", value, None) for n, value in enumerate(values)]
    path.write_bytes(b"".join(write_table(EXPORT, rows, format)))
    table = read_label_table([path], Request(), pytest.fail)
    assert list(map(decode_cell, table.values)) == values
    assert (table.items[0], table.annotators[0]) == ("-0a", "@bo")


def test_formulas_are_neutralised_and_negative_numbers_are_not():
    rows = [("=1+1", -3), ("-3", "-3+4"), ("'tis", "'=1")]
    written = b"".join(write_table([Column("@a"), Column("b", object)], rows, Format.CSV))
    assert written == b"'@a,b\r\n'=1+1,-3\r\n-3,'-3+4\r\n'tis,''=1\r\n"


@pytest.mark.parametrize("count", [0, 25])
def test_parquet_has_one_schema_whatever_the_rows(count, monkeypatch):
    monkeypatch.setattr("dissensus.formats.parquet_writing._CELLS_IN_GROUP", 30)
    moment = datetime(2024, 1, 2, tzinfo=UTC)
    columns = [Column("n", int), Column("x", float), Column("at", datetime)]
    rows = ((n, float("nan"), moment) for n in range(count))
    table = pq.read_table(io.BytesIO(b"".join(write_table(columns, rows, Format.PARQUET))))
    assert list(map(str, table.schema.types)) == ["int64", "double", "timestamp[us, tz=UTC]"]
    assert table["n"].to_pylist() == list(range(count))
    assert table["x"].null_count == count
