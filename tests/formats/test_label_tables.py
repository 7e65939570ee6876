import pytest

from dissensus.formats.attributes import read_attributes
from dissensus.formats.cells import as_text, decode_cell
from dissensus.formats.label_tables import read_label_table
from dissensus.problems import UserError


def read(path, content, **options):
    path.write_text(content, encoding="utf-8")
    warnings = []
    table = read_label_table(path, warn=warnings.append, **options)
    return list(zip(table.items, table.annotators, map(as_text, table.values), strict=True)), warnings


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "item,annotator,label\n007,A,1.10\n007,B,2\n8,A,\n8,B,-3\n"),
        ("a.csv", "Pilot\n\nWorker ID;Task;Sentiment\nA;007; 1.10\nB ;007;2\nA;8;NA\nB;8;-3\n"),
        ("a.csv", "item,A,B\n007,1.10,2\n8,NA,-3\n"),
        ("a.csv", ",A,B\n007,1.10,2\n8,,-3\n"),
        ("a.jsonl", '{"id":"007","A":1.10,"B":2}\n{"id":8,"B":-3}'),
    ],
)
def test_long_and_wide_tables_give_the_same_rows(tmp_path, name, content):
    assert read(tmp_path / name, content) == ([("007", "A", "1.10"), ("007", "B", "2"), ("8", "B", "-3")], [])


def test_none_among_words_is_a_label_until_declared_missing(tmp_path):
    content = "item,A,B\n1,mild,None\n"
    rows, [warning] = read(tmp_path / "a.csv", content)
    assert len(rows) == 2 and "--missing" in warning.message
    assert read(tmp_path / "a.csv", content, missing=["None"]) == ([("1", "A", "mild")], [])


def test_columns_that_are_no_annotators_are_pointed_out(tmp_path):
    rows, [left_out, doubted] = read(tmp_path / "a.csv", "item,Text,A,B,Bemerkung\n1,Hi,yes,yes,checked\n")
    assert [annotator for _, annotator, _ in rows] == ["A", "B", "Bemerkung"]
    assert "'Text'" in left_out.message and "'Bemerkung'" in doubted.message


def test_two_spellings_of_a_number_are_pointed_out(tmp_path):
    _, [warning] = read(tmp_path / "a.csv", "item,A,B\n1,1,1.0\n")
    assert "two labels" in warning.message


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item,annotator,label\n1,A,x\n1,B,x\n1,A,y\n", "lines 2 and 4"),
        ("item,annotator,label\n1,,x\n", ":2.*no annotator"),
        ("item,label\n1,x\n", "annotator column"),
        ("item,annotator,a,b\n1,A,x,y\n", "label column"),
    ],
)
def test_a_doubtful_table_is_refused(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path / "a.csv", content)


def test_an_export_keeps_its_rounds_and_exact_values(tmp_path):
    content = "item_id,annotator,scheme,value,round,submitted_at\n1,A,s,NA,1,\n1,A,s,2,2,\n1,A,t, x ,2,\n"
    assert read(tmp_path / "a.csv", content) == ([("1", "A", "NA"), ("1", "A", "2"), ("1", "A", " x ")], [])


def test_only_a_json_list_or_map_is_decoded():
    cells = ['["a"]', '{"a": 1}', "[sic]", "1", ["a"]]
    assert list(map(decode_cell, cells)) == [["a"], {"a": 1}, "[sic]", "1", ["a"]]


def test_attributes_omit_empty_cells_and_refuse_repeats(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("group;Worker;age\nx;007;\ny;B;30\n")
    assert read_attributes(path) == {"007": {"group": "x"}, "B": {"group": "y", "age": "30"}}
    path.write_text("annotator,group\nA,x\nA,y\n")
    with pytest.raises(UserError, match="lines 2 and 3"):
        read_attributes(path)
