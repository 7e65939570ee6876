"""What the further columns of a `labels` export say about its rows.

Another tool's table may use the same names for something else, so a column counts only if its cells fit.
"""

from dataclasses import replace

from .. import kinds
from ..formats.exported_votes import UNCOUNTED
from ..formats.labels.answers import LabelTable
from ..formats.layouts.export import agreement_values
from ..schemes.variables import Kind

UNUSABLE_TEXT = "bad_text"
"""Stands in a span scheme for an item that could not be marked. It observes nothing."""


def flagged(table: LabelTable, column: str) -> set[int]:
    """The answers for which a true-or-false column is true."""
    cells = table.extra(column) if table.has_scheme_column else []
    spellings = {cell: cell.casefold() for cell in set(cells)}
    if not set(spellings.values()) <= {"true", "false", ""}:
        return set()
    return {answer for answer, cell in enumerate(cells) if spellings[cell] == "true"}


def stated_kinds(table: LabelTable) -> dict[str, str]:
    """Scheme -> a `Kind`, or "none"."""
    stated = set(zip(table.schemes, table.extra("kind"), strict=False))
    if not table.has_scheme_column or len(dict(stated)) < len(stated):
        return {}
    return {scheme: kind for scheme, kind in stated if kind in (*Kind, "none")}


def comparing_schemes(table: LabelTable) -> set[str]:
    """In a blind comparison's export, the schemes that choose between the two systems."""
    chosen = table.extra("chosen") if table.is_exact and table.source.has("system_a", "system_b") else []
    return {scheme for scheme, cell in zip(table.schemes, chosen, strict=False) if cell}


def counted_answers(table: LabelTable) -> LabelTable:
    """What a study would count: each person's latest round of an item, unless it is marked as not counting."""
    if table.is_exact:
        table = _latest_rounds(table)
    for column, which in UNCOUNTED.items():
        if left_out := flagged(table, column):
            table = table.only([answer not in left_out for answer in range(len(table))], f"answers {which}")
    return _without_unusable_texts(table)


def sampled_answers(table: LabelTable) -> LabelTable | None:
    """What the study's agreement rests on, if the export says so in a column of its own."""
    if not (values := agreement_values(table)):
        return None
    table = _latest_rounds(replace(table, values=values))
    return _without_unusable_texts(table.only([value != "" for value in table.values]))


def _without_unusable_texts(table: LabelTable) -> LabelTable:
    marking = [kind for kind in Kind if kinds.of(kind).lies_in_text]
    if spans := {scheme for scheme, kind in stated_kinds(table).items() if kind in marking}:
        answers = zip(table.schemes, table.values, strict=True)
        table = table.only([value != UNUSABLE_TEXT or scheme not in spans for scheme, value in answers])
    return table


def _latest_rounds(table: LabelTable) -> LabelTable:
    rounds = table.extra("round")
    if len(set(rounds)) <= 1:
        return table
    numbers = [number.zfill(10) for number in rounds]
    keys = list(zip(table.items, table.annotators, strict=True))
    latest: dict[tuple[str, str], str] = {}
    for key, number in zip(keys, numbers, strict=True):
        latest[key] = max(number, latest.get(key, number))
    is_latest = [number == latest[key] for key, number in zip(keys, numbers, strict=True)]
    return table.only(is_latest, "answers of earlier rounds")
