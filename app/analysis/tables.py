"""A label table as observations. A table has no config, so each scheme's kind is read off its values."""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..formats.cells import NUMBER
from ..formats.label_tables import LabelTable, as_text, decode_cell
from ..formats.text import Warn
from ..problems import Problem, UserError, did_you_mean
from ..schemes.variables import Kind, Marks, Observation, Span, Variable
from .evidence import Observations

MOST_CLASSES = 20
"""With more distinct values than this, numbers are measurements, and words that seldom recur are free text."""


def observe_table(
    table: LabelTable, path: Path, level: Kind | None, order: Sequence[str], warn: Warn
) -> list[Observations]:
    found = []
    extra = table.extras.get("extra")
    for scheme, rows in sorted(_rows_by_scheme(table).items()):
        cells = [table.values[row] for row in rows]
        kind = _kind(cells, table.extras["kind"][rows[0]] if "kind" in table.extras else None, level, order)
        if kind is None:
            message = f"'{scheme}' looks like free text and is left out. If it holds labels, pass --level nominal."
            warn(Problem(message, path, severity="warning"))
            continue
        observations = Observations(Variable(scheme, kind, tuple(order) if kind is Kind.ORDINAL else ()))
        for row, cell in zip(rows, cells, strict=True):
            try:
                value = _observe(cell, kind, order)
            except ValueError as error:
                raise UserError(Problem(str(error), path, table.lines[row])) from None
            asked = extra is not None and _is_set(extra[row])
            observations.add(table.items[row], table.annotators[row], value, extra=asked)
        found.append(observations)
    return found


def _is_set(cell: Any) -> bool:
    return cell is not None and as_text(cell).casefold() not in ("", "false", "0", "no")


def _rows_by_scheme(table: LabelTable) -> dict[str, list[int]]:
    """People's answers that are not excluded; of an item's rounds, the last."""
    rows: Sequence[int] = range(len(table))
    for flag in ("excluded", "model") if table.has_scheme_column else ():
        if flag in table.extras:
            rows = [row for row in rows if not _is_set(table.extras[flag][row])]
    if "round" in table.extras and "submitted_at" in table.extras:
        rounds = [as_text(cell).zfill(9) for cell in table.extras["round"]]
        last: dict[str, str] = {}
        for row in rows:
            last[table.items[row]] = max(rounds[row], last.get(table.items[row], ""))
        rows = [row for row in rows if rounds[row] == last[table.items[row]]]
    by_scheme = defaultdict(list)
    for row in rows:
        by_scheme[table.schemes[row]].append(row)
    return by_scheme


def _kind(cells: list[Any], stated: Any, level: Kind | None, order: Sequence[str]) -> Kind | None:
    """None for free text."""
    if all(isinstance(decode_cell(cell), dict) for cell in cells):
        return Kind.DISTRIBUTION
    if all(isinstance(decode_cell(cell), list) for cell in cells):
        has_spans = any(isinstance(entry, dict) for cell in cells for entry in decode_cell(cell))
        return Kind.SPANS if has_spans else Kind.SET
    if level or order:
        return level or Kind.ORDINAL
    texts = set(map(as_text, cells))
    numbers = all(NUMBER.fullmatch(text) for text in texts)
    if stated == Kind.NOMINAL or (numbers and stated in (Kind.ORDINAL, Kind.INTERVAL, Kind.RATIO)):
        return Kind(stated)
    if len(texts) > MOST_CLASSES and numbers:
        return Kind.INTERVAL
    is_prose = len(texts) > MOST_CLASSES or 2 * sum(text.count(" ") >= 3 for text in texts) > len(texts)
    return None if is_prose and len(texts) > 0.6 * len(cells) else Kind.NOMINAL


def _observe(cell: Any, kind: Kind, order: Sequence[str]) -> Observation:
    if kind is Kind.NOMINAL:
        return as_text(cell)
    if kind is Kind.ORDINAL:
        label = as_text(cell)
        if order and label not in order:
            raise ValueError(f"{label!r} is not in --order. Add it there.{did_you_mean(label, order)}")
        if not order and not NUMBER.fullmatch(label):
            raise ValueError(f"{label!r} is not a number. Give the labels' order, as in --order low,mid,high.")
        return label
    if kind in (Kind.INTERVAL, Kind.RATIO):
        return _number(cell)
    value = decode_cell(cell)
    if kind is Kind.SET:
        return frozenset(map(as_text, value if isinstance(value, list) else [value]))
    if kind is Kind.DISTRIBUTION and isinstance(value, dict):
        points = {label: _number(number) for label, number in value.items()}
        total = sum(points.values())
        if total > 0 and min(points.values()) >= 0:
            return {label: number / total for label, number in points.items()}
    if kind is Kind.SPANS and isinstance(value, list) and all(map(_is_span, value)):
        # The table lacks the item's text.
        return Marks("", frozenset(Span(int(s["start"]), int(s["end"]), as_text(s["label"])) for s in value))
    shape = '[{"start": 0, "end": 3, "label": "name"}]' if kind is Kind.SPANS else '{"joy": 70, "fear": 30}'
    raise ValueError(f"This value does not fit the level '{kind}'. Write it like {shape}.")


def _is_span(entry: Any) -> bool:
    if not isinstance(entry, dict) or "label" not in entry:
        return False
    start, end = as_text(entry.get("start")), as_text(entry.get("end"))
    return start.isdecimal() and end.isdecimal() and int(start) < int(end)


def _number(cell: Any) -> float:
    text = as_text(cell)
    number = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.inf
    if abs(number) > 1e100:
        raise ValueError(f"{text!r} is not a usable number. Correct it, or pass it to --missing.")
    return number
