"""What the further columns of a `labels` export say about its rows.

Another tool's table may use the same names for something else, so a column counts only if its cells fit.
"""

from collections.abc import Callable, Sequence

from ..formats.cells import as_text
from ..formats.label_tables import LabelTable
from ..schemes.variables import Kind

UNUSABLE_TEXT = "bad_text"
"""Stands in a span scheme for an item that could not be marked. It observes nothing."""


def flagged(table: LabelTable, column: str) -> set[int]:
    """The rows where a true-or-false column is true."""
    cells = [as_text(cell).casefold() for cell in table.extras.get(column, ())]
    if not table.has_scheme_column or not set(cells) <= {"true", "false", ""}:
        return set()
    return {row for row, cell in enumerate(cells) if cell == "true"}


def stated_kinds(table: LabelTable) -> dict[str, str]:
    """Scheme -> a `Kind`, or "none"."""
    stated = set(zip(table.schemes, map(as_text, table.extras.get("kind", ())), strict=False))
    if not table.has_scheme_column or len(dict(stated)) < len(stated):
        return {}
    return {scheme: kind for scheme, kind in stated if kind in (*Kind, "none")}


def counted_rows(table: LabelTable, caution: Callable[[str], None]) -> Sequence[int]:
    """The rows that a study would count: each person's latest round of an item, unless they are excluded."""
    rows: Sequence[int] = range(len(table))
    if "round" in table.extras and "submitted_at" in table.extras:
        rows = _latest_rounds(table)
    for column, whose in (("excluded", "excluded annotators"), ("model", "models")):
        if left_out := flagged(table, column).intersection(rows):
            caution(f"Left out, as answers of {whose}: {len(left_out):,} of {len(table):,} rows.")
            rows = [row for row in rows if row not in left_out]
    if spans := {scheme for scheme, kind in stated_kinds(table).items() if kind == Kind.SPANS}:
        rows = [row for row in rows if not (table.schemes[row] in spans and table.values[row] == UNUSABLE_TEXT)]
    return rows


def _latest_rounds(table: LabelTable) -> Sequence[int]:
    rounds = [as_text(cell).zfill(10) for cell in table.extras["round"]]
    if len(set(rounds)) == 1:
        return range(len(table))
    keys = list(zip(table.items, table.annotators, strict=True))
    latest: dict[tuple[str, str], str] = {}
    for key, number in zip(keys, rounds, strict=True):
        latest[key] = max(number, latest.get(key, number))
    return [row for row, key in enumerate(keys) if rounds[row] == latest[key]]
