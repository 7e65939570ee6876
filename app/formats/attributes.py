"""Tables of annotators' attributes: a row per annotator, a column per attribute."""

from pathlib import Path

from ..problems import Problem, UserError, Warn
from . import column_names
from .tables import read_columns

_ANNOTATOR = (*column_names.ANNOTATOR, "id", "name")


def read_attributes(path: Path, *, encoding: str | None = None, warn: Warn | None = None) -> dict[str, dict[str, str]]:
    """Annotator -> attribute -> group. An empty cell gives no attribute.

    With no `warn`, a doubt about the file, such as a guessed encoding, is an error.
    """
    columns = read_columns(path, _ANNOTATOR, encoding, warn or _refuse)
    if len(columns.cells) < 2:
        raise columns.error("This table needs an annotator column and a column per attribute, such as annotator,group.")
    annotator = columns.find(_ANNOTATOR) or next(iter(columns.cells))
    groups = {name.strip(): columns.texts(name) for name in columns.cells if name and name != annotator}
    attributes: dict[str, dict[str, str]] = {}
    first_lines: dict[str, int] = {}
    for row, (name, line) in enumerate(zip(columns.texts(annotator), columns.lines, strict=True)):
        if not name:
            raise UserError(Problem("This row names no annotator. Fill it in, or delete the row.", path, line))
        if name in first_lines:
            message = f"Annotator {name!r} is listed twice, on lines {first_lines[name]} and {line}. Keep one of them."
            raise UserError(Problem(message, path, line))
        first_lines[name] = line
        attributes[name] = {attribute: column[row] for attribute, column in groups.items() if column[row]}
    return attributes


def _refuse(doubt: Problem) -> None:
    raise UserError(Problem(doubt.message, doubt.file, doubt.line))
