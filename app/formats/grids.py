"""Rows of cells under a header, which may have a title above it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..problems import MAX_PROBLEMS, Problem, UserError, Warn, gathering, refuse_any
from .headers import Row, count_expected, find_header, holds_values, width
from .stacked_headers import stacked_header

HEAD_ROWS = 50


class Body(NamedTuple):
    """What a reader needs to know to take the rows below the header by itself."""

    line: int
    """Of the first row."""
    width: int
    header: list[str] | None
    """A row with these cells is left out: the header comes again where files were joined."""


@dataclass(frozen=True)
class Grid:
    header: list[str]
    """An unnamed column has an empty name."""
    line: int
    rows: Iterator[Row]
    """Each is as wide as the header, and none is blank."""
    has_header: bool = True
    body: Body | None = None
    by_column: Callable[[], tuple[Sequence[int], Sequence[list[str]]] | None] = lambda: None
    """The lines and the columns of `rows` all at once, if the file allows it."""


def head_of(rows: Iterator[Row]) -> list[Row]:
    """Take the first rows that are not blank."""
    return list(islice((row for row in rows if "".join(row[1]).strip()), HEAD_ROWS))


def under_header(
    rows: Iterator[Row], expected: Collection[str], path: Path, warn: Warn, header: bool | None = True
) -> Grid:
    """Find the header in rows of text, and fit the rows below to it.

    `header` says whether there is one, or is None to let the rows show it, and then it may take several rows.
    With none, columns go by their numbers. Names may recur.
    """
    head = head_of(rows)
    if not head:
        return Grid([], 1, iter(()))
    if header is False or (header is None and holds_values(head, 0, expected)):
        return _numbered(head, rows, path)
    place = find_header(head, expected)
    if header is None and holds_values(head, place, expected):
        return _numbered(head[place:], rows, path)
    if header is None and (stacked := stacked_header(head, place, expected)):
        places, names = stacked
        return _grid(names, head[places[0]][0], head[places.stop :], rows, path)
    line, cells = head[place]
    names = [cell.strip().strip("\ufeff\u200b") for cell in cells[: width(cells)]]
    if place and not count_expected(names, expected):
        warn(Problem("This line was taken as the header, and what is above it as a title.", path, line, "warning"))
    return _grid(names, line, head[place + 1 :], rows, path, cells if names[1:] else None)


def _numbered(head: list[Row], rows: Iterator[Row], path: Path) -> Grid:
    columns = max(len(cells) for _, cells in head)
    names = [str(place + 1) for place in range(columns)]
    return replace(_grid(names, head[0][0], head, rows, path), has_header=False)


def _grid(
    names: list[str], line: int, first: list[Row], rest: Iterator[Row], path: Path, header: list[str] | None = None
) -> Grid:
    body = Body(first[0][0], len(names), header) if first else None
    return Grid(names, line, _fitted(chain(first, rest), len(names), path, header), body=body)


def refuse_repeated_names(header: Sequence[str], path: Path, line: int | None) -> None:
    for name, count in Counter(header).items():
        if name and count > 1:
            raise UserError(Problem(f"{count} columns are named '{name}'. Give each its own name.", path, line))


def _fitted(rows: Iterable[Row], columns: int, path: Path, header: list[str] | None = None) -> Iterator[Row]:
    misfits: list[Problem] = []
    with gathering(misfits):
        for row in rows:
            line, cells = row
            # The header comes again where files were joined.
            if not "".join(cells).strip() or cells == header:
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
