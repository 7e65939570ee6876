"""A large file is read by column, and must give what the reader of rows gives: cells, lines, warnings and errors."""

import random

import pytest

from dissensus.coded import Coded, joint_codes
from dissensus.formats import delimited, delimited_columns
from dissensus.formats.tables import read_columns
from dissensus.problems import UserError

CELLS = [
    *"ab12",
    "",
    " ",
    " a",
    "é",
    "NA",
    "'=1",
    "=1",
    "\ufeffa",
    '"a"',
    '""',
    '"a{0}b"',
    '"a""b"',
    '"a\nb"',
    '"\r\n\r"',
]
FAULTS = ['"a"b', '"open', 'a"b', ' "a"', "\0", "a{0}b", "a\nb"]


def random_table(seed):
    draw = random.Random(seed)
    separator, end = draw.choice(",;\t|"), draw.choice(["\n", "\r\n", "\r"])
    header = ["item", "annotator", "label"][: draw.randint(1, 3)]
    cells = CELLS + draw.sample(FAULTS, draw.choice([0, 0, 1]))
    rows = [draw.choice([[], header, *[draw.choices(cells, k=len(header))] * 8]) for _ in range(draw.randint(1, 25))]
    lines = [*draw.choice([[], [["A title"], []]]), header, *rows]
    return end.join(map(separator.join, lines)).format(separator) + draw.choice(["", end, end * 2])


def outcome(path, header):
    warnings = []
    try:
        table = read_columns(path, ["item", "annotator", "label"], None, warnings.append, header=header)
    except UserError as error:
        return str(error), warnings
    coding = [(column.names, column.codes.tolist()) for column in map(Coded.of, table.cells.values())]
    return table.cells, coding, list(table.lines), table.header_line, warnings


def test_columns_and_rows_read_random_files_alike(tmp_path, monkeypatch):
    path, read_body, regular = tmp_path / "labels.csv", delimited_columns.read_body, []
    monkeypatch.setattr(delimited_columns, "read_body", lambda *given: regular.append(read_body(*given)) or regular[-1])
    for seed in range(250):
        path.write_bytes(random_table(seed).encode(["utf-8", "utf-8-sig", "utf-16"][seed % 3]))
        header = [True, None, None, False][seed % 4]
        monkeypatch.setattr(delimited, "LARGE_BYTES", 10**9)
        by_row = outcome(path, header)
        monkeypatch.setattr(delimited, "LARGE_BYTES", 0)
        monkeypatch.setattr(delimited_columns, "PIECE", [1, 7, 1000][seed // 3 % 3])
        assert outcome(path, header) == by_row, seed
    assert 0.5 < sum(map(bool, regular)) / len(regular) < 1


def test_values_that_become_equal_share_a_code():
    column = Coded(["b", "a ", "b", "a"]).map(str.strip)
    assert (column, column.names, column.codes.tolist()) == (["b", "a", "b", "a"], ["b", "a"], [0, 1, 0, 1])
    assert column.counts() == {"b": 2, "a": 2}


def test_a_coded_column_cannot_drift_from_its_codes():
    with pytest.raises(TypeError):
        Coded(["a"]).append("b")


def test_joint_codes_do_not_overflow():
    # Without renumbering, the first column would be multiplied by 2 ** 64 and so be lost.
    assert len(set(joint_codes("abb", *["xxy"] * 64).tolist())) == 3
