"""One table from a file, from several, or from a folder of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...config.data import DATA_SUFFIXES
from ...problems import Problem, UserError, Warn
from ..headers import count_expected, fold
from ..places import Places
from ..tables import KEY, Columns, TableSource, path_of, read_columns, sheets_of
from . import names
from .request import Request
from .table import FILE, Column, Table


def read_table(
    paths: Sequence[TableSource], request: Request, warn: Warn, expected: Sequence[str] = names.EXPECTED
) -> Table:
    """Columns of the same name are joined. Sheets of a workbook that have the same header count as files."""
    expected = (*expected, *request.item_columns, *request.annotator_columns, *request.label_columns)
    files = _files(paths)
    stems_differ = len({path_of(file).stem for file in files}) == len(files)
    parts: list[tuple[str, Columns]] = []
    for file in files:
        name = path_of(file).stem if stems_differ else path_of(file).as_posix()
        sheets = _sheets(file, request, expected, warn)
        if len(sheets) == 1:
            parts += [(name, part) for part in sheets.values()]
        else:
            parts += [(f"{name}/{sheet}" if files[1:] else str(sheet), part) for sheet, part in sheets.items()]
    first = parts[0][1]
    if len(parts) == 1 and not request.annotator_from_file:
        columns = [Column(name, cells) for name, cells in first.cells.items()]
        places = Places((first.path,), row_names=first.row_names)
        return Table(columns, first.lines, places, first.header_line, first.has_header)
    return _joined(parts)


def _files(paths: Sequence[TableSource]) -> list[TableSource]:
    files = []
    for path in paths:
        if isinstance(path, Columns):
            continue
        inside = sorted(filter(_is_table, path.iterdir())) if path.is_dir() else [path]
        if not inside:
            raise UserError(Problem(f"This folder holds no config and no table ({', '.join(DATA_SUFFIXES)}).", path))
        files += inside
    return [*{file.resolve(): file for file in files}.values(), *(one for one in paths if isinstance(one, Columns))]


def _is_table(path: Path) -> bool:
    # Excel keeps a file named ~$NAME beside a workbook that is open.
    return path.is_file() and path.suffix.lower() in DATA_SUFFIXES and not path.name.startswith((".", "~$"))


def _sheets(file: TableSource, request: Request, expected: Sequence[str], warn: Warn) -> dict[str | None, Columns]:
    """The sheets that were asked for, or else the likeliest one with those that have much the same columns."""
    if request.sheets and path_of(file).suffix.lower() != ".xlsx":
        raise UserError(Problem("--sheet is for a workbook, and this is none.", path_of(file)))
    if isinstance(file, Columns):
        return {None: file}

    def read(sheet: str | None) -> Columns:
        return _by_row(read_columns(file, expected, request.encoding, warn, header=request.header, sheet=sheet))

    if request.sheets:
        return {sheet: read(sheet) for sheet in request.sheets}
    if len(alike := sheets_of(file, expected)) > 1:
        sheets = {sheet: read(sheet) for sheet in alike}
        headers = {sheet: set(map(fold, part.cells)) for sheet, part in sheets.items()}
        first = headers[alike[0]]
        same = [sheet for sheet, own in headers.items() if 2 * len(own & first) > len(own | first)]
        if len(same) > 1:
            return {sheet: sheets[sheet] for sheet in same}
    return {None: read(None)}


def _by_row(part: Columns) -> Columns:
    """JSON may hold a table by column: a list for each, or as pandas saves it, a map from the row's number."""
    lists = [cells[0] for cells in part.cells.values() if len(cells) == 1 and isinstance(cells[0], list)]
    if len(lists) == len(part.cells) > 1 and len({*map(len, lists)}) == 1 and len(lists[0]) > 1:
        return replace(part, cells=dict(zip(part.cells, lists, strict=True)), lines=[*part.lines] * len(lists[0]))
    keys, rows = part.cells.get(KEY, []), [cells for name, cells in part.cells.items() if name != KEY]
    if count_expected(keys, names.EXPECTED) and all(name.isdecimal() for name in part.cells.keys() - {KEY}):
        cells = {key: [row[place] for row in rows] for place, key in enumerate(keys)}
        return replace(part, cells=cells, lines=[*part.lines[:1]] * len(rows))
    return part


def _joined(parts: Sequence[tuple[str, Columns]]) -> Table:
    cells: dict[str, list[Any]] = {}
    files: list[str] = []
    lines: list[int] = []
    lines_before = [0]
    for file, part in parts:
        spellings = {fold(name): name for name in cells}
        for name, own in part.cells.items():
            column = cells.setdefault(name if name in cells else spellings.get(fold(name), name), [])
            column += [None] * (len(lines) - len(column)) + own
        files += [file] * len(part.lines)
        lines += [lines_before[-1] + line for line in part.lines]
        lines_before.append(lines_before[-1] + max(part.lines, default=0) + 1)
    columns = [Column(name, column + [None] * (len(lines) - len(column))) for name, column in cells.items()]
    first, places = parts[0][1], Places(tuple(part.path for _, part in parts), tuple(lines_before[:-1]))
    return Table([*columns, Column(FILE, files)], lines, places, first.header_line, first.has_header)
