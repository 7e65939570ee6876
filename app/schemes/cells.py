"""Reads loosely typed input: what a client sent, a table's cell, an item's field."""

import ast
import json
from collections.abc import Collection
from typing import Any


def quoted(raw: Any) -> str:
    """Whatever was sent, short enough for a message."""
    return json.dumps(raw, ensure_ascii=False)[:80]


def json_cell(cell: str) -> Any:
    """A cell's JSON value, or its text if it holds none."""
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell


def list_cell(cell: str, names: Collection[str]) -> list[Any]:
    """A JSON list, or names joined by commas, as Potato saves them.

    A name may hold commas itself, so the longest known name wins. What is unknown is kept, for `parse` to report.
    """
    if isinstance(decoded := json_cell(cell), list):
        return decoded
    parts = cell.split(",") if cell.strip() else []
    reach = 1 + max((name.count(",") for name in names), default=0)
    found = []
    start = 0
    while start < len(parts):
        ends = range(min(start + reach, len(parts)), start, -1)
        end = next((end for end in ends if ",".join(parts[start:end]).strip() in names), start + 1)
        found.append(",".join(parts[start:end]).strip())
        start = end
    return found


def whole(raw: Any) -> int | None:
    """`raw` as an integer, if it is a whole number. True and "3" are not."""
    if isinstance(raw, float) and raw.is_integer():
        return int(raw)
    return raw if type(raw) is int else None


def spelled(value: Any) -> str:
    """A field's value as text."""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def unpacked(value: Any) -> Any:
    """A field's list or map, also where a table's cell spells it as JSON or as a Python literal."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    if not isinstance(decoded := json_cell(value), str):
        return decoded
    try:
        return json.loads(json.dumps(ast.literal_eval(value.strip())))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return value


def entries(value: Any) -> list[Any]:
    """The entries of a field that holds a list; none if it holds anything else."""
    listed = unpacked(value)
    return listed if isinstance(listed, list) else []
