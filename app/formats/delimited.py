"""CSV and TSV, with whichever usual separator the file has."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ..problems import Problem, UserError, Warn
from .cells import UNSTORABLE_FOUND, storable
from .grids import HEAD_ROWS, Body, Grid, head_of, under_header
from .headers import Row, count_expected, find_header, width
from .limits import MAX_RECORD_CHARACTERS, TOO_LONG
from .text import TextFile

LARGE_BYTES = 2_000_000
"""A smaller file is read in less time than pyarrow takes to load."""
_BAD_QUOTE = (
    "A cell in this row opens a double quote and does not end where the quote closes. "
    'Put double quotes around the whole cell, and write each one inside it twice: "She said ""no""".'
)


def read_delimited(file: TextFile, expected: Collection[str], warn: Warn, header: bool | None) -> Grid:
    # The csv module keeps this limit for the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    separators = "\t,;|" if file.path.suffix.lower() == ".tsv" else ",;\t|"
    separator = max(separators, key=lambda candidate: _fit(_head(file, candidate), expected))
    dialect: dict[str, Any] = {"delimiter": separator, "strict": True}
    if _has_spaces_after_separators(_head(file, separator), expected):
        dialect["skipinitialspace"] = True
    if separator == "\t" and (line := _first_bad_quote(file, dialect)):
        message = "The quotes here are not those of a spreadsheet, so every quote in the file was kept as text."
        warn(Problem(message, file.path, line, "warning"))
        dialect["quoting"] = csv.QUOTE_NONE
    lines = _without_nul(file, warn) if any("\0" in block for block in file.blocks()) else file.lines()
    grid = under_header(_rows(lines, file, dialect), expected, file.path, warn, header)
    if grid.body and dialect.keys() == {"delimiter", "strict"} and file.path.stat().st_size >= LARGE_BYTES:
        return replace(grid, by_column=partial(_by_column, file, separator, grid.body))
    return grid


def _by_column(file: TextFile, separator: str, body: Body) -> tuple[Sequence[int], Sequence[list[str]]] | None:
    from .delimited_columns import read_body

    return read_body(file, separator, body)


def _head(file: TextFile, separator: str) -> list[Row]:
    rows: list[Row] = []
    # The wrong separator can make nonsense of quotes. The rows before that still tell how it fits.
    with suppress(csv.Error):
        for cells in islice(csv.reader(file.lines(), delimiter=separator), 4 * HEAD_ROWS):
            rows.append((0, cells))
    return head_of(iter(rows))


def _fit(head: list[Row], expected: Collection[str]) -> tuple[int, int]:
    """How well a separator fits: the expected names that it finds, then the cells that it lines up under them."""
    if not head:
        return 0, 0
    place = find_header(head, expected)
    header = head[place][1]
    aligned = sum(len(cells) == len(header) for _, cells in head[place:])
    return count_expected(header, expected), aligned * (width(header) - 1)


def _has_spaces_after_separators(head: list[Row], expected: Collection[str]) -> bool:
    """Only a header typed as `id, text` shows that a space before a text is no part of it."""
    names = head[find_header(head, expected)][1] if head else []
    return len(names) > 1 and all(name.startswith(" ") and not name.endswith(" ") for name in names[1:])


def _first_bad_quote(file: TextFile, dialect: dict[str, Any]) -> int | None:
    """Scripts often write TSV with no quoting at all, and then a text may start with a quote of its own."""
    if not any('"' in block for block in file.blocks()):
        return None
    reader = csv.reader(file.lines(), **dialect)
    line = 1
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error as error:
        return None if "field limit" in str(error) else line
    return None


def _without_nul(file: TextFile, warn: Warn) -> Iterator[str]:
    first = next(number for number, line in enumerate(file.lines(), 1) if "\0" in line)
    warn(Problem(UNSTORABLE_FOUND, file.path, first, "warning"))
    return map(storable, file.lines())


def _rows(lines: Iterable[str], file: TextFile, dialect: dict[str, Any]) -> Iterator[Row]:
    reader = csv.reader(lines, **dialect)
    line = 1
    try:
        for cells in reader:
            following = reader.line_num + 1
            if following > line + 1 and sum(map(len, cells)) > MAX_RECORD_CHARACTERS:
                raise UserError(Problem(TOO_LONG, file.path, line))
            yield line, cells
            line = following
    except csv.Error as error:
        raise UserError(Problem(TOO_LONG if "field limit" in str(error) else _BAD_QUOTE, file.path, line)) from None
