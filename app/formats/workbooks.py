"""Excel workbooks, with each cell as text."""

import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from datetime import date, time
from pathlib import Path
from typing import IO, Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..problems import Problem, UserError, Warn
from .cells import storable
from .grids import Grid, Row, count_expected, find_header, head_of, under_header
from .limits import MAX_RECORD_CHARACTERS, MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, TOO_LONG

# A cell that closes itself has a format and no value, and takes no memory.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")


def read_workbook(path: Path, expected: Collection[str], warn: Warn) -> Grid:
    """The first visible sheet among those whose header has the most of the expected names."""
    try:
        _refuse_oversized(path)
        with CalamineWorkbook.from_path(path) as workbook:
            fits = {
                sheet.name: _fit(workbook.get_sheet_by_name(sheet.name), expected, path)
                for sheet in workbook.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
            }
            filled = {name: fit for name, fit in fits.items() if fit is not None}
            if not filled:
                return Grid([], 1, iter(()))
            name = max(filled, key=filled.__getitem__)
            sheet = workbook.get_sheet_by_name(name)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        message = "This is not a readable xlsx workbook. Save it again as xlsx with no password, or as CSV."
        raise UserError(Problem(message, path)) from None
    if len(filled) > 1:
        others = ", ".join(f"'{other}'" for other in filled if other != name)
        message = f"Only the sheet '{name}' was read, not {others}. To read another, save it as a file of its own."
        warn(Problem(message, path, severity="warning"))
    return under_header(_rows(sheet, path), expected, path, warn)


def _fit(sheet: CalamineSheet, expected: Collection[str], path: Path) -> int | None:
    head = head_of(_rows(sheet, path))
    return count_expected(head[find_header(head, expected)][1], expected) if head else None


def _rows(sheet: CalamineSheet, path: Path) -> Iterator[Row]:
    if sheet.start is None:
        return
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = [_text(value) for value in values]
        if sum(map(len, cells)) > MAX_RECORD_CHARACTERS:
            raise UserError(Problem(TOO_LONG, path, line))
        yield line, cells


def _text(value: Any) -> str:
    if isinstance(value, str):
        return storable(value) if "\0" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Excel keeps every number as a float, and shows 15 digits of it.
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value)


def _refuse_oversized(path: Path) -> None:
    """The parser holds a sheet's whole rectangle in memory, so one stray cell far away can exhaust it."""
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
            message = f"This workbook unpacks to more than the limit of {MAX_WORKBOOK_BYTES:,} bytes. Save it as CSV."
            raise UserError(Problem(message, path))
        for part in parts:
            with archive.open(part) as stream:
                rows, columns = _extent(stream)
            if rows * columns > MAX_SHEET_CELLS:
                message = (
                    f"A sheet spans {rows:,} rows and {columns:,} columns, over the limit of {MAX_SHEET_CELLS:,} "
                    "cells. Delete stray cells far from the table, or save it as CSV."
                )
                raise UserError(Problem(message, path))


def _extent(stream: IO[bytes]) -> tuple[int, int]:
    last_row = 0
    letters: set[bytes] = set()
    overlap = b""
    while block := stream.read(1 << 20):
        for column, row in _FILLED_CELL.findall(overlap + block):
            letters.add(column)
            last_row = max(last_row, int(row))
        overlap = block[-1000:]
    return last_row, max(map(_column_number, letters), default=0)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number
