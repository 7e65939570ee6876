"""Single values: their spelling, and their way into a spreadsheet and back."""

import json
import math
import re
from typing import Any

from .limits import MAX_NESTING

REPLACEMENT = "\ufffd"
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
UNSTORABLE_FOUND = (
    "A NUL or half of a surrogate pair (often an emoji cut in two) cannot be stored. "
    "Each one here was replaced with U+FFFD."
)
NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")

# Apostrophes in front count as part of a formula, or the text '=1 could not be told from an escaped =1.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


class SpelledNumber(float):
    """A JSON number that prints as it was written, so that `1.10` stays apart from `1.1`."""

    spelling: str

    def __repr__(self) -> str:
        return self.spelling


def _parse_float(spelling: str) -> float | str:
    number = SpelledNumber(spelling)
    number.spelling = spelling
    return number if math.isfinite(number) else spelling


def _parse_constant(name: str) -> str | None:
    # Python and pandas write NaN for a missing value. Databases take neither it nor Infinity as JSON.
    return None if name == "NaN" else name


JSON_DECODER = json.JSONDecoder(parse_float=_parse_float, parse_constant=_parse_constant)
spaced_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
"""For files and cells, with a space after each comma and colon. The database's `to_json` has none."""


def as_text(value: Any) -> str:
    """A value as an id or a label: numbers as they were written, lists and maps as JSON, and null as empty."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool | list | dict):
        return spaced_json(value)
    if type(value) is float:
        return repr(value).removesuffix(".0")
    return str(value)


def number_in(text: str) -> float | None:
    """The finite number that the whole text spells, with a decimal point or a decimal comma."""
    number = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.nan
    return number if math.isfinite(number) else None


def decode_cell(value: Any) -> Any:
    """The list or map that a cell spells in JSON. Any other value comes back as it is.

    Call it only where a list or map is expected: a free-text answer may look like one.
    """
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    try:
        decoded = JSON_DECODER.decode(value)
    except (ValueError, RecursionError):
        return value
    if value.count("[") + value.count("{") > MAX_NESTING and is_too_deep(decoded):
        return value
    return storable(decoded) if "\\u" in value else decoded


def is_too_deep(value: Any, levels: int = MAX_NESTING) -> bool:
    if not isinstance(value, list | dict):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(is_too_deep(child, levels - 1) for child in children)


def storable(value: Any) -> Any:
    """A copy without NUL and lone surrogates. One character takes the place of each, so offsets still hold."""
    if isinstance(value, str):
        return UNSTORABLE.sub(REPLACEMENT, value)
    if isinstance(value, list):
        return [storable(child) for child in value]
    if isinstance(value, dict):
        return {storable(key): storable(child) for key, child in value.items()}
    return value


def escape(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. A signed number is left a number."""
    return f"'{text}" if _FORMULA.match(text) and not NUMBER.fullmatch(text.lstrip("'")) else text


def unescape(text: str) -> str:
    """The exact inverse of `escape`. Other text that starts with an apostrophe keeps it."""
    return text[1:] if text.startswith("'") and escape(text[1:]) == text else text
