"""Parses YAML, and explains a slip in it by finding the small edit that lets the parser read on.

The parser names what it expected, often a line late. An edit that works names the line and the mend, and the rest of
the file can then be checked in the same run.
"""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from ..problems import MAX_PROBLEMS, Problem, UserError

NO_BREAK_SPACES = "This file holds no-break spaces, as from a web page. Replace them with ordinary ones."

_MAX_MENDED_CHARACTERS = 30_000  # each edit that is tried parses the file again

_LEAD = re.compile(r" *(?:- +)?")
_ENTRY = re.compile(r"(?P<key> *(?:- +)?\w+: +| *- +)(?P<value>\S.*?)\s*")
_NO_COLON = re.compile(r"(?P<key> *(?:- +)?\w+)(?::(?=\S)| *= *)(?P<value>.+?)\s*")
_LEFT_OPEN = re.compile(r"""(?P<quote>["'])(?:(?!(?P=quote)).)*|\[[^\]]*|\{[^}]*""")
_CLOSERS = {"[": "]", "{": "}", '"': '"', "'": "'"}


class _Edit(NamedTuple):
    message: str
    row: int
    lines: list[str]
    """The whole file after it."""


def compose(source: str, file: Path, problems: list[Problem], first_line: int) -> yaml.Node | None:
    """The document's nodes, with an error in `problems` for each slip that was read past. Any other is raised."""
    slips: list[Problem] = []
    is_json = file.suffix.lower() in (".json", ".jsonl")
    while True:
        try:
            root: yaml.Node | None = yaml.compose(source, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            may_mend = not is_json and len(slips) < MAX_PROBLEMS and len(source) <= _MAX_MENDED_CHARACTERS
            edit = _best_edit(source.split("\n"), error) if may_mend else None
            if edit is None:
                raise UserError(*slips, _unexplained(error, is_json, file, first_line)) from None
            slips.append(Problem(edit.message, file, edit.row + first_line))
            source = "\n".join(edit.lines)
        else:
            problems.extend(slips)
            return root


def _unexplained(error: yaml.MarkedYAMLError, is_json: bool, file: Path, first_line: int) -> Problem:
    began = f" ({error.context} from line {error.context_mark.line + first_line})" if error.context_mark else ""
    mend = "Put a comma between entries" if is_json else "Indent the keys of a block alike"
    message = f"This is not valid {'JSON' if is_json else 'YAML'}: {error.problem}{began}."
    return Problem(f"{message} {mend}, and close every bracket and quote.", file, _row(error) + first_line)


def _row(error: yaml.MarkedYAMLError) -> int:
    return error.problem_mark.line if error.problem_mark else 0


def _best_edit(lines: list[str], error: yaml.MarkedYAMLError) -> _Edit | None:
    """The first of the edits after which the parser reads furthest, if that is past the error."""
    best, furthest = None, float(_row(error))
    for edit in _edits(lines, error):
        try:
            yaml.compose("\n".join(edit.lines), yaml.SafeLoader)
        except yaml.MarkedYAMLError as later:
            if _row(later) > furthest:
                best, furthest = edit, _row(later)
        else:
            return edit
    return best


def _edits(lines: list[str], error: yaml.MarkedYAMLError) -> Iterator[_Edit]:
    """The likeliest first."""
    at = min(_row(error), len(lines) - 1)
    if "\t" in lines[at]:
        for width in (2, 4):
            message = "YAML is indented with spaces. Replace the tabs, here and in the lines below."
            yield _Edit(message, at, [line.expandtabs(width) for line in lines])
    above = [row for row in range(at) if lines[row].strip() and not lines[row].lstrip().startswith("#")]
    for row in (row for row in (*above[-1:], at) if "\xa0" in lines[row]):
        yield _Edit(NO_BREAK_SPACES, row, [line.replace("\xa0", " ") for line in lines])

    left_open = [row for row in above if (entry := _ENTRY.fullmatch(lines[row])) and _is_left_open(entry["value"])]
    suspects = list(dict.fromkeys([*left_open[-1:], at, *above[-1:]]))
    for rewrite in (_punctuated, _indented):
        for row in suspects:
            for message, line in rewrite(lines, row):
                yield _Edit(message, row, [*lines[:row], line, *lines[row + 1 :]])


def _is_left_open(value: str) -> bool:
    return bool(_LEFT_OPEN.fullmatch(value))


def _punctuated(lines: list[str], row: int) -> Iterator[tuple[str, str]]:
    if entry := _NO_COLON.fullmatch(lines[row]):
        line = f"{entry['key']}: {entry['value']}"
        yield f"A key ends with a colon and a space. Write: {line.strip()}", line
    elif entry := _ENTRY.fullmatch(lines[row]):
        key, value = entry["key"], entry["value"]
        if _is_left_open(value):
            yield f"The {value[0]} on this line is never closed.", key + value + _CLOSERS[value[0]]
        elif re.search(r":( |$)|^[^\w\s]", value):
            line = key + json.dumps(value, ensure_ascii=False)
            yield f"Text that holds ': ' or starts with a symbol needs quotes. Write: {line.strip()}", line


def _indented(lines: list[str], row: int) -> Iterator[tuple[str, str]]:
    text = lines[row].lstrip(" ")
    now = len(lines[row]) - len(text)
    for width in _widths_above(lines[:row]):
        if text.strip() and width != now:
            yield f"This line's indentation does not fit. It has {now} spaces, and {width} would.", " " * width + text


def _widths_above(lines: list[str]) -> list[int]:
    """Where the next line could start: under an opening key, or in line with a key or dash of a block still open."""
    widths: list[int] = []
    outermost = math.inf
    for line in reversed(lines):
        dash = len(line) - len(line.lstrip(" "))
        lead = _LEAD.match(line)
        if lead and line.strip() and not line.lstrip().startswith("#") and dash < outermost:
            if not widths and re.search(r":\s*([|>][+-]?\s*)?$", line):
                widths.append(lead.end() + 2)
            widths += [lead.end(), dash]
            outermost = dash
    return list(dict.fromkeys(widths))
