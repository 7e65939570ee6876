"""The datasets of the Learning With Disagreements tasks: one JSON object, keyed by item."""

from dataclasses import replace
from typing import Any

from ..cells import as_text, decode_cell
from ..labels.answers import LabelTable
from ..labels.request import Request
from ..labels.shapes import parts_of
from ..labels.table import FILE, Column, Table, listed, repeats
from ..tables import KEY
from . import nested, tool_rows
from .tool_cells import spread

NAME = "lewidi"
DESCRIPTION = "a LeWiDi dataset"


def recognises(table: Table, request: Request) -> bool:
    has_marks = table.has("soft_label") or table.has("annotation task")
    return table.has(KEY, "annotators", "annotations") and has_marks


def read(table: Table, request: Request) -> LabelTable:
    if not table.has(KEY, "annotations"):
        raise tool_rows.not_from(DESCRIPTION, table, "one JSON object keyed by item, with 'annotations' in each entry")
    if (task := table.get("annotation task")) and table.has(FILE) and not task.is_constant:
        raise table.error(f"These files differ in {listed([task])}. Give the files of one dataset at a time.")
    # The attribute file lies in the same folder.
    table = table.without([not cell for cell in table.chosen(["annotations"])[0].cells], "entries with no labels")
    if not len(table):
        raise table.error("No entry here has 'annotations', so this table holds no labels.")
    table = tool_rows.with_columns(table, [*_texts(table), *_other_questions(table), _with_sets(table)])
    table = replace(table, columns=[column for column in table if any(cell is not None for cell in column.cells)])
    return nested.read_items(table, replace(request, layout=NAME), _item(table))


def _item(table: Table) -> list[str]:
    """The training, development and test files may each count their keys from 1."""
    keys = table.chosen([KEY])[0].texts
    if not repeats(keys):
        return [KEY]
    split = table.get("split")
    return ["split" if split and all(split.texts) and not split.is_constant else FILE, KEY]


def _texts(table: Table) -> list[Column]:
    """A text in several parts becomes a field for each, and one text that names them."""
    if (text := table.get("text")) is None:
        return []
    cells = list(map(decode_cell, text.cells))
    whole = [
        "\n".join(f"{name}: {as_text(part)}" for name, part in cell.items()) if isinstance(cell, dict) else own
        for cell, own in zip(cells, text.cells, strict=True)
    ]
    return [Column("text", whole), *(part for part in spread(Column("text", cells)) if not table.has(part.name))]


def _other_questions(table: Table) -> list[Column]:
    """Some datasets of 2023 asked more, and --label-column can name those questions."""
    others = [column for column in spread(table.get("other_info")) if column.is_named(["other_annotations"])]
    return [column for other in others for column in spread(other) if not table.has(column.name)]


def _with_sets(table: Table) -> Column:
    """Where one annotator's answer has a comma, every answer is a set."""
    column = table.chosen(["annotations"])[0]
    maps = [cell for cell in column.cells if isinstance(cell, dict)]
    if not any(isinstance(label, str) and "," in label for cell in maps for label in cell.values()):
        return column
    return Column(column.name, [_as_sets(cell) if isinstance(cell, dict) else cell for cell in column.cells])


def _as_sets(answers: dict[str, Any]) -> dict[str, Any]:
    return {who: parts_of(label, ",") or None if isinstance(label, str) else label for who, label in answers.items()}
