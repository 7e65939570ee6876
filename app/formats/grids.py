"""Rows of cells under a header, which may have a title above it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from statistics import median_low
from typing import Any

from ..problems import MAX_PROBLEMS, Problem, UserError, Warn, gathering, refuse_any

Row = tuple[int, list[Any]]
"""The line on which a row starts, and its cells."""

HEAD_ROWS = 50


@dataclass(frozen=True)
class Grid:
    header: list[str]
    """An unnamed column has an empty name."""
    line: int
    rows: Iterator[Row]
    """Each is as wide as the header, and none is blank."""


def fold(name: str) -> str:
    """A column's name without its case and separators: `Item ID`, `item_id` and `itemId` are one name."""
    return re.sub(r"[\s_\-\ufeff\u200b]", "", unicodedata.normalize("NFKC", name)).casefold()


def count_expected(cells: Iterable[str], expected: Collection[str]) -> int:
    return len({fold(cell) for cell in cells if len(cell) < 200} & {fold(name) for name in expected})


def width(cells: Sequence[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def head_of(rows: Iterator[Row]) -> list[Row]:
    """Take the first rows that are not blank."""
    return list(islice((row for row in rows if "".join(row[1]).strip()), HEAD_ROWS))


def find_header(head: Sequence[Row], expected: Collection[str]) -> int:
    """The header's place among the first rows. A title has fewer of the expected names, or fewer cells."""
    matches = [count_expected(cells, expected) for _, cells in head]
    for place, count in enumerate(matches):
        if count >= 2:
            return place
    widths = [width(cells) for _, cells in head]
    usual = max(median_low(widths), min(2, max(widths)))
    first_full = next(place for place, cells in enumerate(widths) if cells >= usual)
    # Nothing below the first full row can be the header: the rows above it would be lost as titles.
    if matches[first_full]:
        return first_full
    return next((place for place in range(first_full) if matches[place] and widths[place] > 1), first_full)


def under_header(rows: Iterator[Row], expected: Collection[str], path: Path, warn: Warn) -> Grid:
    """Find the header in rows of text, and fit the rows below to it."""
    head = head_of(rows)
    if not head:
        return Grid([], 1, iter(()))
    place = find_header(head, expected)
    line, cells = head[place]
    header = [cell.strip().strip("\ufeff\u200b") for cell in cells[: width(cells)]]
    refuse_repeated_names(header, path, line)
    if place and not count_expected(header, expected):
        warn(Problem("This line was taken as the header, and what is above it as a title.", path, line, "warning"))
    return Grid(header, line, _fitted(chain(head[place + 1 :], rows), cells, path))


def refuse_repeated_names(header: Sequence[str], path: Path, line: int | None) -> None:
    for name, count in Counter(header).items():
        if name and count > 1:
            raise UserError(Problem(f"{count} columns are named '{name}'. Give each its own name.", path, line))


def _fitted(rows: Iterable[Row], header: list[str], path: Path) -> Iterator[Row]:
    columns = width(header)
    misfits: list[Problem] = []
    with gathering(misfits):
        for row in rows:
            line, cells = row
            # The header comes again where files were joined.
            if not "".join(cells).strip() or (columns > 1 and cells == header):
                continue
            if len(cells) == columns:
                yield row
            elif len(cells) > 1 and width(cells) <= columns:
                yield line, cells[:columns] + [""] * (columns - len(cells))
            else:
                misfits.append(Problem(_misfit(cells, columns), path, line))
                if len(misfits) > MAX_PROBLEMS:
                    break
    refuse_any(misfits)


def _misfit(cells: list[str], columns: int) -> str:
    if len(cells) == 1:
        return (
            f"This line has no separator, but the header names {columns} columns. "
            "Delete it if it is a note, or put double quotes around a text that runs over several lines."
        )
    return (
        f"This row has {width(cells)} cells, but the header names {columns} columns. "
        "Name every column, and put double quotes around a cell that holds the separator."
    )
