"""The one reader behind item files, label tables and every other table: by record, or by column."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..batches import batched
from ..config.data import DATA_SUFFIXES, JSON_SUFFIXES
from ..decoding import encoding_of
from ..problems import Problem, UserError, Warn, did_you_mean
from .cells import unescape
from .delimited import read_delimited
from .grids import Grid, refuse_repeated_names
from .json_files import read_keyed, read_objects
from .parquet import read_parquet
from .stacked_headers import numbered_apart
from .text import TextFile
from .workbooks import alike_sheets, read_workbook

_SIGNATURES = {b"PK\x03\x04": "an xlsx or zip", b"\xd0\xcf\x11\xe0": "an old Excel", b"\x1f\x8b": "a gzip"}

KEY = "(key)"
_ROWS_THAT_TELL = 50_000

Record = tuple[int, dict[str, Any]]


@dataclass(frozen=True)
class Columns:
    """A whole table, with the escaping for spreadsheets undone."""

    path: Path
    header_line: int | None
    cells: dict[str, list[Any]]
    """By name, in the file's order. A first column with no name is under the empty name."""
    lines: Sequence[int]
    has_header: bool = True
    row_names: Sequence[str] = ()
    """A table in memory has no lines. This is what its owner calls each row, such as a frame's index."""


TableSource = Path | Columns
"""A file or a folder, or a table that a program holds in memory."""


def path_of(source: TableSource) -> Path:
    """What a message calls it."""
    return source if isinstance(source, Path) else source.path


def read_records(
    path: Path, expected: Collection[str], encoding: str | None, warn: Warn, sheet: str | None = None
) -> Iterator[Record]:
    """Stream each record with its line. The `expected` column names help to find the header and the separator."""
    with _explaining_os_errors(path):
        source = _open(path, expected, encoding, warn, sheet=sheet)
        if not isinstance(source, Grid):
            yield from read_objects(source, warn)
            return
        refuse_repeated_names(source.header, path, source.line)
        for line, cells in source.rows:
            record = dict(zip(source.header, cells, strict=True))
            record.pop("", None)
            yield line, record


def read_columns(
    path: Path,
    expected: Collection[str],
    encoding: str | None,
    warn: Warn,
    *,
    header: bool | None = True,
    sheet: str | None = None,
) -> Columns:
    """A JSON object that is keyed by id gives a row for each entry, with its key in the column `KEY`."""
    with _explaining_os_errors(path):
        source = _open(path, expected, encoding, warn, header, sheet)
        if isinstance(source, Grid):
            return _grid_columns(source, path, warn)
        if (entries := read_keyed(source, warn)) is None:
            return _record_columns(read_objects(source, warn), path)
        return _record_columns(((line, {KEY: key, **entry}) for line, key, entry in entries), path)


def sheets_of(path: Path, expected: Collection[str]) -> list[str]:
    """The sheets of a workbook that hold the same kind of table. Any other file has none."""
    with _explaining_os_errors(path):
        return alike_sheets(path, expected) if path.suffix.lower() == ".xlsx" else []


def list_names(names: Iterable[str], most: int = 10) -> str:
    """Quoted names for a message, cut short where there are many."""
    quoted = [repr(name[:60]) for name in names]
    rest = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def _open(
    path: Path,
    expected: Collection[str],
    encoding: str | None,
    warn: Warn,
    header: bool | None = True,
    sheet: str | None = None,
) -> Grid | TextFile:
    """The grid, or for JSON the file."""
    suffix = path.suffix.lower()
    with path.open("rb") as stream:
        start = stream.read(4)
    if suffix not in DATA_SUFFIXES:
        raise UserError(Problem(f"This kind of file cannot be read. Save it as {', '.join(DATA_SUFFIXES)}.", path))
    if suffix == ".xlsx":
        return read_workbook(path, expected, warn, sheet, header)
    if suffix == ".parquet":
        return read_parquet(path, warn)
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            message = f"This is {kind} file, whatever its name says. Unpack it, or save it as CSV or xlsx."
            raise UserError(Problem(message, path))
    file = TextFile(path, encoding_of(path, encoding, warn))
    return file if suffix in JSON_SUFFIXES else read_delimited(file, expected, warn, header)


@contextmanager
def _explaining_os_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob("*") if other.suffix.lower() in DATA_SUFFIXES]
        hint = did_you_mean(path.name, beside) or (f" Beside it: {list_names(sorted(beside))}." if beside else "")
        raise UserError(Problem(f"There is no such file.{hint}", path)) from None
    except OSError as error:
        raise UserError(Problem(f"This cannot be read as a file: {error.strerror or error}.", path)) from None


def _grid_columns(grid: Grid, path: Path, warn: Warn) -> Columns:
    is_spreadsheet = path.suffix.lower() != ".parquet"
    if whole := grid.by_column():
        lines, columns = whole[0], list(map(_unescaped, whole[1]))
    else:
        lines, columns = _transposed(grid, is_spreadsheet=is_spreadsheet, is_workbook=path.suffix.lower() == ".xlsx")
    header = numbered_apart(grid.header)
    if renamed := [new for new, old in zip(header, grid.header, strict=True) if new != old]:
        warn(Problem(f"Columns that share a name were numbered: {list_names(renamed)}.", path, grid.line, "warning"))
    named = {}
    for place, (name, column) in enumerate(zip(header, columns, strict=True)):
        if name or (place == 0 and any(column)):
            named[unescape(name) if is_spreadsheet else name] = column
        elif any(column):
            warn(Problem(f"Column {place + 1} has no name, so it was left out.", path, grid.line, "warning"))
    return Columns(path, grid.line, named, lines, grid.has_header)


def _unescaped(cells: list[str]) -> list[str]:
    from ..coded import Coded  # which loads NumPy, as reading by record need not

    column = Coded.of(cells)
    return column.map(unescape) if "'" in "".join(column.names) else column


def _transposed(grid: Grid, *, is_spreadsheet: bool, is_workbook: bool) -> tuple[list[int], list[list[Any]]]:
    lines: list[int] = []
    columns: list[list[Any]] = [[] for _ in grid.header]
    # Equal cells share one string, which in a table of millions saves most of the memory. An `UnreadCell` must not.
    spellings: list[dict[str, str] | None] = [None if is_workbook else {} for _ in columns]
    # Small batches are turned on their side before the garbage collector starts to track their rows.
    for batch in batched(grid.rows, 250):
        numbers, rows = zip(*batch, strict=True)
        lines.extend(numbers)
        for column, seen, cells in zip(columns, spellings, zip(*rows, strict=True), strict=True):
            texts = list(map(unescape, cells)) if is_spreadsheet and "'" in "".join(cells) else cells
            column.extend(map(seen.setdefault, texts, texts) if is_spreadsheet and seen is not None else texts)
        if len(lines) == _ROWS_THAT_TELL:  # a column that has not repeated itself by now numbers the rows
            spellings = [seen if seen and len(seen) < len(lines) else None for seen in spellings]
    return lines, columns


def _record_columns(records: Iterable[Record], path: Path) -> Columns:
    lines: list[int] = []
    columns: dict[str, list[Any]] = {}
    for line, record in records:
        if record.keys() != columns.keys():
            for name in record:
                if name not in columns:
                    columns[name] = [None] * len(lines)
        for name, column in columns.items():
            column.append(record.get(name))
        lines.append(line)
    return Columns(path, lines[0] if lines else None, columns, lines)
