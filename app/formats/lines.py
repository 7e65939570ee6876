"""Tables as lines of text: CSV, TSV and JSONL.

pyarrow's CSV writer would quote every text and spell floats and times its own way, and it writes no JSON.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Any

from .cells import escape, spaced_json
from .columns import Column, Row, SparseRow, are_sparse, by_column, converted, finite

Spell = Callable[[Any], str]
"""A cell, which may be None, as it stands in a line."""


@dataclass(frozen=True)
class Lines:
    columns: Sequence[Column]
    spellers: Sequence[Spell]
    separator: str
    ending: str

    def of(self, rows: Sequence[Row]) -> bytes:
        """There must be a row."""
        if are_sparse(rows):
            return self._joined([self.separator.join(self._of_sparse(row)) for row in rows])
        return self.of_columns(list(by_column(rows)))

    def of_columns(self, cells: Sequence[Sequence[Any]]) -> bytes:
        each = zip(self.columns, cells, self.spellers, strict=True)
        spelled = [converted(column.type, own, spell) for column, own, spell in each]
        return self._joined(list(map(self.separator.join, zip(*spelled, strict=True))))

    def _joined(self, lines: list[str]) -> bytes:
        return self.ending.join([*lines, ""]).encode()

    def _of_sparse(self, row: SparseRow) -> list[str]:
        spelled = self._empty.copy()
        for place, cell in row.filled.items():
            spelled[place] = self.spellers[place](cell)
        return spelled

    @cached_property
    def _empty(self) -> list[str]:
        return [spell(None) for spell in self.spellers]


def delimited(columns: Sequence[Column], separator: str) -> Lines:
    """As Python's `csv` writes them, with nothing that a spreadsheet would run."""
    needs_quotes = re.compile(f'["\r\n{separator}]').search
    empty = '""' if len(columns) == 1 else ""  # readers pass over a blank line

    def spell(as_text: Spell, cell: Any) -> str:
        text = "" if cell is None else as_text(cell)
        return '"' + text.replace('"', '""') + '"' if needs_quotes(text) else text or empty

    texts: dict[type, Spell] = {
        str: escape,
        int: str,
        float: lambda number: _number(number) or "",
        bool: _true_or_false,
        datetime: timestamp,
        object: lambda value: escape(value) if isinstance(value, str) else _json(value),
    }
    return Lines(columns, [partial(spell, texts[column.type]) for column in columns], separator, "\r\n")


def json_lines(columns: Sequence[Column]) -> Lines:
    def spell(start: str, as_json: Spell, cell: Any) -> str:
        text = start + ("null" if cell is None else as_json(cell))
        # JSON allows these three unescaped, but `str.splitlines` and some editors end a line at them.
        return text if text.isascii() else _LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", text)

    texts: dict[type, Spell] = {
        float: lambda number: _number(number) or "null",
        datetime: lambda moment: f'"{timestamp(moment)}"',
    }
    spellers = [
        partial(spell, f"{'' if place else '{'}{spaced_json(column.name)}: ", texts.get(column.type, _json))
        for place, column in enumerate(columns)
    ]
    return Lines(columns, spellers, ", ", "}\n")


_LINE_BREAK = re.compile("[\x85\u2028\u2029]")


def timestamp(moment: datetime) -> str:
    return (moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)).isoformat()


def _json(value: Any) -> str:
    return str(value) if type(value) is int else spaced_json(value)  # the encoder is slow to start, except for text


def _number(number: float) -> str | None:
    return None if finite(number) is None else repr(float(number))


def _true_or_false(flag: bool) -> str:
    return "true" if flag else "false"
