"""Whether an item that is sent again has changed."""

from typing import Any

from ...schemes.base import Fields


def differences(old: Fields, new: Fields) -> list[str]:
    return [name for name in {**old, **new} if not is_same_cell(old.get(name), new.get(name))]


def is_same_cell(one: Any, other: Any) -> bool:
    """A CSV file holds text, and a script that reads the same file sends numbers, truth values and nulls."""
    if one == other or (one in (None, "") and other in (None, "")):
        return True
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(is_same_cell, one, other))
    text, value = (one, other) if isinstance(one, str) else (other, one)
    if not isinstance(text, str) or not isinstance(value, int | float):
        return False
    if isinstance(value, bool):
        return text.strip().casefold() == str(value).casefold()
    try:
        return type(value)(text) == value
    except ValueError:
        return False
