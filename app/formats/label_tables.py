"""Label tables: long, with a row per answer, or wide, with a column per annotator."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path
from typing import Any

from ..problems import MAX_PROBLEMS, Problem, UserError, Warn, refuse_any
from . import column_names
from .cells import NUMBER, as_text
from .grids import fold
from .missing import find_answers
from .tables import Columns, list_names, read_columns

DEFAULT_SCHEME = "label"
_EXPORT_COLUMNS = {"item_id", "annotator", "scheme", "value", "submitted_at"}
_SHAPES = "A label table has the columns item, annotator and label, or an item column and then a column per annotator."


@dataclass(frozen=True)
class LabelTable:
    """Parallel columns with a row per answer. A missing answer has no row."""

    items: list[str]
    annotators: list[str]
    schemes: list[str]
    values: list[Any]
    """The cell's text, or the typed value from JSON and Parquet. See `as_text` and `decode_cell`."""
    lines: list[int]
    has_scheme_column: bool
    extras: dict[str, list[Any]] = field(default_factory=dict)
    """A long table's other columns, under their names in lower case with underscores for spaces."""

    def __len__(self) -> int:
        return len(self.items)


def read_label_table(
    path: Path, *, missing: Collection[str] = (), encoding: str | None = None, warn: Warn
) -> LabelTable:
    """Read a whole table. `missing` lists the spellings, besides an empty cell, that mean no answer.

    An annotator has one answer per item and scheme; in a `labels` export, one in each round.
    """
    expected = (*column_names.ITEM, *column_names.ANNOTATOR, *column_names.VALUE, *column_names.SCHEME)
    columns = read_columns(path, expected, encoding, warn)
    if not columns.cells:
        return LabelTable([], [], [], [], [], has_scheme_column=False)
    annotator = columns.find(column_names.ANNOTATOR)
    table = _wide(columns, warn) if annotator is None else _long(columns, annotator)
    # An export holds only real answers, so its `NA` is a label and the spaces around its free text are meant.
    is_export = columns.cells.keys() >= _EXPORT_COLUMNS
    if not is_export:
        table.values[:] = [value.strip() if isinstance(value, str) else value for value in table.values]
    answered = find_answers(table.schemes, table.values, table.lines, missing, path, None if is_export else warn)
    if not all(answered):
        table = _only(table, answered)
    _refuse_unnamed(table, path)
    hint = f" The table was read as having a column per annotator. {_SHAPES}" if annotator is None else ""
    _refuse_repeats(table, table.extras.get("round") if is_export else None, path, hint)
    return table


def _long(columns: Columns, annotator: str) -> LabelTable:
    item = columns.find(column_names.ITEM)
    value = columns.find(column_names.VALUE)
    scheme = columns.find(column_names.SCHEME, besides=[item])
    others = [name for name in columns.cells if name and name not in (item, annotator, value, scheme)]
    # A column under an unusual name is beyond doubt when it is the only one left.
    if len(others) == 1 and item is None and value is not None:
        item = others.pop()
    elif len(others) == 1 and value is None and item is not None:
        value = others.pop()
    if item is None or value is None:
        role = "item" if item is None else "label"
        raise columns.error(f"None of {list_names(columns.cells)} is known as the {role} column. Name it '{role}'.")
    return LabelTable(
        items=columns.texts(item),
        annotators=columns.texts(annotator),
        schemes=_schemes(columns, scheme),
        values=columns.cells[value],
        lines=columns.lines,
        has_scheme_column=scheme is not None,
        extras={"_".join(name.lower().split()): columns.cells[name] for name in others},
    )


def _wide(columns: Columns, warn: Warn) -> LabelTable:
    item = columns.find(column_names.ITEM) or next(iter(columns.cells))
    scheme = columns.find(column_names.SCHEME, besides=[item])
    others = [name for name in columns.cells if name and name not in (item, scheme)]
    reserved = set(map(fold, (*column_names.NOT_AN_ANNOTATOR, *column_names.ITEM)))
    annotators = [name for name in others if fold(name) not in reserved]
    if not annotators or {"label", "value"} & set(map(fold, annotators)):
        raise columns.error(f"None of {list_names(columns.cells)} is known as the annotator column. {_SHAPES}")
    if ignored := [name for name in others if name not in annotators]:
        message = f"Left out, as not an annotator's column: {list_names(ignored)}. Rename any that is one."
        warn(Problem(message, columns.path, columns.header_line, "warning"))
    if strangers := _strangers(columns, annotators):
        message = (
            f"Read as an annotator, though no other column uses any of its labels: {list_names(strangers)}. "
            "Delete a column that is not an annotator's."
        )
        warn(Problem(message, columns.path, columns.header_line, "warning"))

    table = LabelTable([], [], [], [], [], has_scheme_column=scheme is not None)
    names = [name.strip() for name in annotators]
    rows = zip(*(columns.cells[name] for name in annotators), strict=True)
    for key, scheme_name, line, cells in zip(
        columns.texts(item), _schemes(columns, scheme), columns.lines, rows, strict=True
    ):
        filled = [cell is not None and cell != "" for cell in cells]
        count = sum(filled)
        table.items.extend([key] * count)
        table.annotators.extend(compress(names, filled))
        table.schemes.extend([scheme_name] * count)
        table.values.extend(compress(cells, filled))
        table.lines.extend([line] * count)
    return table


def _strangers(columns: Columns, annotators: list[str]) -> list[str]:
    """Columns of words that no other column has, while most columns share theirs: likely notes, under any name."""
    used = {name: {as_text(cell).strip() for cell in columns.cells[name] if cell} - {""} for name in annotators}
    users = Counter(label for labels in used.values() for label in labels)
    strangers = [
        name
        for name, labels in used.items()
        if labels and all(users[label] == 1 and not NUMBER.fullmatch(label) for label in labels)
    ]
    return strangers if 2 * len(strangers) < len(annotators) else []


def _schemes(columns: Columns, scheme: str | None) -> list[str]:
    return [DEFAULT_SCHEME] * len(columns.lines) if scheme is None else columns.texts(scheme)


def _only(table: LabelTable, keep: Sequence[bool]) -> LabelTable:
    return LabelTable(
        items=list(compress(table.items, keep)),
        annotators=list(compress(table.annotators, keep)),
        schemes=list(compress(table.schemes, keep)),
        values=list(compress(table.values, keep)),
        lines=list(compress(table.lines, keep)),
        has_scheme_column=table.has_scheme_column,
        extras={name: list(compress(column, keep)) for name, column in table.extras.items()},
    )


def _refuse_unnamed(table: LabelTable, path: Path) -> None:
    for role, column in (("item", table.items), ("annotator", table.annotators), ("scheme", table.schemes)):
        if "" in column:
            message = f"This row has a label but no {role}. Fill it in on every row, also under merged cells."
            raise UserError(Problem(message, path, table.lines[column.index("")]))


def _refuse_repeats(table: LabelTable, rounds: Sequence[Any] | None, path: Path, hint: str) -> None:
    parts = [table.items, table.annotators, table.schemes]
    if rounds is not None:
        parts.append(list(map(as_text, rounds)))
    # Distinct hashes prove that no key repeats, at a third of the memory of the keys themselves.
    if len(set(map(hash, zip(*parts, strict=True)))) == len(table):
        return
    first_rows: dict[tuple[str, ...], int] = {}
    problems: list[Problem] = []
    for row, key in enumerate(zip(*parts, strict=True)):
        first = first_rows.setdefault(key, row)
        if first == row:
            continue
        if len(problems) > MAX_PROBLEMS:
            break
        scheme = f" under {key[2]!r}" if table.has_scheme_column else ""
        message = (
            f"Annotator {key[1]!r} labels item {key[0]!r}{scheme} twice, on lines {table.lines[first]} and "
            f"{table.lines[row]}. Keep one of them.{'' if problems else hint}"
        )
        problems.append(Problem(message, path, table.lines[row]))
    refuse_any(problems)
