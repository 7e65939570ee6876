"""Rows and columns that sum up the others, and so are neither items nor annotators."""

import math
from collections import Counter
from collections.abc import Sequence

from ..cells import number_in
from . import names
from .spellings import label_key
from .table import Column, Table

_WORDS = names.STATISTIC | names.VERDICT
_FILLERS = {"grand", "vote", "label", "rating", "score", "ground", "standard", "dev", "of", "row", "column"}
_MOST = 8
"""How many rows or columns at a table's end may be summaries."""


def is_summary(name: str) -> bool:
    """By a column's name. `Max` is left to `computed`, as it is also a person's."""
    return names.has_word(name, _WORDS)


def summary_annotators(annotators: Column) -> list[bool]:
    """For each row, whether its annotator is called only `majority`, `gold`, `mean` or the like."""
    words = {name: set(names.words_of(name)) for name in annotators.counts}
    summaries = {name for name, own in words.items() if own & _WORDS and own <= _WORDS | _FILLERS}
    is_crowd = len(words) - len(summaries) >= 2
    return list(map(summaries.__contains__, annotators.texts)) if summaries and is_crowd else []


def summary_rows(table: Table, heads: Column | None, columns: Sequence[Column]) -> list[bool]:
    """For each row, whether it is a total, a mean or the like at either end of the table."""
    size = len(table)
    rows = {row for row in (*range(_MOST), *range(size - _MOST, size)) if 0 <= row < size}
    keys = {row: label_key(heads.texts[row]) for row in rows} if heads else {}
    named = {row for row, key in keys.items() if _is_summary_head(key, has_min="min" in keys.values())}
    # An item can be the word "mean", so the name counts only outside the other rows, and if the row is unlike them.
    body = [row for row in range(size) if row not in named] if named else range(size)
    if not body:
        return []
    found = {row for row in named if heads and not body[0] < row < body[-1] and _is_odd(row, body, heads, columns)}
    end = body[-1] + 1
    found.update(range(_footer_start(heads, columns, end), end))
    return [row in found for row in range(size)] if found else []


def _footer_start(heads: Column | None, columns: Sequence[Column], end: int) -> int:
    """Under any name: a row of sums or means with all below it, or rows that are unlike the rest in name and values."""
    for row in range(max(end - 3, 0), end):
        if _sums_rows_above(row, columns) or (heads and _is_foreign(row, heads, columns)):
            return row
    return end


def _is_foreign(row: int, heads: Column, columns: Sequence[Column]) -> bool:
    def is_numbered(head: str) -> bool:
        return any(map(str.isdigit, head))

    if row < 5 or any(map(is_numbered, heads.texts[row:])) or not all(map(is_numbered, heads.texts[: min(row, 100)])):
        return False
    labels = {text for column in columns for text in column.texts[:row]}
    own = [text for column in columns for text in column.texts[row:] if text]
    return len(own) > 1 and 3 * len(labels) < row * len(columns) and labels.isdisjoint(own)


def _is_summary_head(head: str, *, has_min: bool) -> bool:
    is_short = head in ("n", "all", "overall") or (head in ("min", "max") and has_min)
    return is_short or (names.has_word(head, names.STATISTIC) and not any(map(str.isdigit, head)))


def _is_odd(row: int, body: Sequence[int], heads: Column, columns: Sequence[Column]) -> bool:
    if all(any(map(str.isdigit, heads.texts[other])) for other in body[:100]):
        return True
    labels = {column.texts[other] for column in columns for other in body}
    return any(column.texts[row] not in labels for column in columns)


def _sums_rows_above(row: int, columns: Sequence[Column]) -> bool:
    if row < 3 or len(columns) < 2 or not all(column.numbers for column in columns):
        return False
    # A sum or a mean is seldom one of the labels, and asking that first spares a pass over a long table.
    if row > 1_000 and all(column.counts[column.texts[row]] > 1 for column in columns):
        return False
    filled = (column.texts for column in columns if column.texts[row])
    return _is_computed([(_numbers(texts[:row]), number_in(texts[row])) for texts in filled], 2)


def computed(columns: Sequence[Column]) -> list[Column]:
    """The columns from the first one that holds each row's sum, mean or extreme of those before it."""
    if not all(column.numbers for column in columns):
        return []
    has_both = {"min", "max"} <= {label_key(column.name) for column in columns}  # Max alone is a person
    extremes = {"min": min, "max": max} if has_both else {}
    for place in range(max(2, len(columns) - _MOST), len(columns)):
        rows = zip(*(column.texts[:200] for column in columns[: place + 1]), strict=True)
        cases = [(_numbers(row[:-1]), number_in(row[-1])) for row in rows]
        extreme = extremes.get(label_key(columns[place].name))
        is_extreme = extreme and place > 2 and all(extreme(own) == result for own, result in cases if own)
        if is_extreme or _is_computed(cases, 3):
            return list(columns[place:])
    return []


def _numbers(texts: Sequence[str]) -> list[float]:
    return [number for number in map(number_in, filter(None, texts)) if number is not None]


def _is_computed(cases: Sequence[tuple[list[float], float | None]], enough: int) -> bool:
    """Whether each result is the sum of its numbers, or each their mean, and often enough could be no rating."""
    known = [(numbers, result) for numbers, result in cases if numbers and result is not None]
    if all(math.isclose(sum(numbers), result) for numbers, result in known):
        return sum(result > max(numbers) for numbers, result in known) >= enough
    if all(abs(sum(numbers) / len(numbers) - result) <= 0.051 for numbers, result in known):
        whole = all(number.is_integer() for numbers, _ in known for number in numbers)
        between = [result for numbers, result in known if result not in numbers]
        return len(between) >= 3 * enough or (whole and not all(result.is_integer() for result in between))
    return False


def times_with_majority(column: Column, others: Sequence[Column]) -> int:
    """On how many split items it sides with the majority, or 0 if it is ever against it."""
    sided = 0
    for own, *cells in zip(column.texts[:2000], *(other.texts[:2000] for other in others), strict=True):
        votes = Counter(filter(None, cells))
        for top, count in votes.most_common(1):
            if own and 2 * count > votes.total():
                if own != top:
                    return 0
                sided += len(votes) > 1
    return sided
