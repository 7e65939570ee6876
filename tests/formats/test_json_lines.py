"""Whole lines are decoded a window at a time. That must give what taking one object at a time gives."""

from random import Random

from dissensus.formats import json_files, text
from dissensus.problems import UserError

PLAIN = ['{"id": 1.10}\n', '{"text": "é\u2028}", "n": NaN}\r\n', '{"a": {"b": [1, 2]}}\n', "{}\n"]
ODD = [
    *("\n", " ", "\r", "\ufeff", ",", "7\n", '"a"\n', "[{}, {}]\n", "{} {}\n", "{},{}\n", '{"a": [{}\n{}]}\n', "{}"),
    *('{"a":\n1}\n', '{"a": "\\ud83d"}\n', '{"a": "\\u0000"}\n', '{"a": \n', '{"a": ' + "9" * 5_000 + "}\n"),
    *('{"a":' + "[" * depth + "]" * depth + "}\n" for depth in (99, 100, 5_000)),
    '{"a": "' + "x" * 30_000 + '"}\n',
]


def read(path):
    found = []
    try:
        for record in json_files.read_objects(text.TextFile(path, "utf-8"), found.append):
            found.append(repr(record))
    except UserError as error:
        found.extend(error.problems)
    return found


def test_records_lines_warnings_and_errors_are_those_of_the_reader_of_single_objects(tmp_path, monkeypatch):
    chance, path = Random(0), tmp_path / "items.jsonl"
    monkeypatch.setattr(json_files, "MAX_RECORD_CHARACTERS", 20_000)
    for odd in ODD:
        for block in (7, 60, 100_000):
            lines = chance.choices(PLAIN, k=20)
            lines.insert(chance.randint(0, 20), odd)
            path.write_text("".join(lines), "utf-8", newline="")
            monkeypatch.setattr(text, "_BLOCK", block)
            with monkeypatch.context() as patch:
                patch.setattr(json_files._Scanner, "take_lines", lambda _: [])
                expected = read(path)
            assert read(path) == expected
