"""The options of commands that work on one scheme's answers, and the loading of those answers."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.evidence import Observations
from ..formats.label_tables import as_text, read_label_table
from ..formats.tables import list_names
from ..problems import Problem, UserError, did_you_mean
from ..schemes.variables import Kind, Variable
from . import console


class LevelName(StrEnum):
    NOMINAL = "nominal"
    ORDINAL = "ordinal"


Scheme = Annotated[str | None, typer.Option(help="The scheme to use, where there are several.")]
Level = Annotated[LevelName | None, typer.Option(help="What a table's labels measure.")]
Order = Annotated[str | None, typer.Option(help="Ordered labels from low to high, such as low,mid,high.")]
Missing = Annotated[list[str] | None, typer.Option(help="A cell that means no answer. May be repeated.")]
Encoding = Annotated[str | None, typer.Option(help="The encoding of a file that is not UTF-8.")]


def load(
    path: Path, scheme: str | None, level: Level, order: str | None, missing: list[str] | None, encoding: str | None
) -> Observations:
    table = read_label_table(path, missing=missing or (), encoding=encoding, warn=lambda doubt: console.report([doubt]))
    name = _choose(sorted(set(table.schemes)), scheme, path)
    rows = [row for row, each in enumerate(table.schemes) if each == name]
    items = [table.items[row] for row in rows]
    annotators = [table.annotators[row] for row in rows]
    values = [as_text(table.values[row]) for row in rows]
    if any(value.startswith(("[", "{")) for value in values) or len(set(zip(items, annotators, strict=True))) < len(
        rows
    ):
        raise UserError(Problem(f"'{name}' must have a single label per item and annotator, from one round.", path))
    labels = [label.strip() for label in order.split(",")] if order else sorted(set(values))
    if unlisted := sorted(set(values) - set(labels)):
        raise UserError(Problem(f"--order lacks {list_names(unlisted)}. List every label.", path))
    if level is LevelName.ORDINAL and not order:
        try:
            labels.sort(key=float)
        except ValueError:
            raise UserError(Problem("These labels are not numbers. Give their order with --order.", path)) from None
    kind = Kind(level or ("ordinal" if order else "nominal"))
    return Observations(Variable(name, kind, tuple(dict.fromkeys(labels))), items, annotators, [*values])


def _choose(names: list[str], scheme: str | None, path: Path) -> str:
    if not names:
        raise UserError(Problem("There are no answers here.", path))
    if scheme is None and len(names) == 1:
        return names[0]
    if scheme is None or scheme not in names:
        raise UserError(Problem(f"Give --scheme one of {list_names(names)}.{did_you_mean(scheme or '', names)}", path))
    return scheme
