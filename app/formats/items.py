"""Item files: the things to be labelled."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..problems import Problem, UserError, did_you_mean
from .cells import as_text
from .grids import fold
from .limits import MAX_ID_CHARACTERS
from .tables import DATA_SUFFIXES, Record, list_names, read_records
from .text import Warn

__all__ = ["DATA_SUFFIXES", "ItemRecord", "read_items"]


class ItemRecord(NamedTuple):
    key: str
    fields: dict[str, Any]
    line: int


def read_items(
    path: Path, *, id_key: str, text_key: str, encoding: str | None = None, warn: Warn
) -> Iterator[ItemRecord]:
    """Stream a file's items. An error can come after some were yielded, so load them in one transaction.

    Repeated ids are the caller's to find, because they can lie in different files.
    """
    keys = (id_key, text_key)
    names: tuple[str, ...] = ()
    spellings: dict[str, str] = {}
    total = textless = 0
    first_textless: ItemRecord | None = None
    for line, fields in _unwrapped(read_records(path, keys, encoding, warn), id_key):
        if id_key not in fields or text_key not in fields:
            if tuple(fields) != names:
                names = tuple(fields)
                spellings = _spellings(names, keys, path, line)
            fields = {spellings.get(name, name): value for name, value in fields.items()}
        key = _key(fields, id_key, path, line)
        if id_key != text_key:
            fields[id_key] = key
        item = ItemRecord(key, fields, line)
        text = fields.get(text_key)
        if text is None or text == "":
            textless += 1
            first_textless = first_textless or item
        elif isinstance(text, int | float):
            fields[text_key] = as_text(text)
        total += 1
        yield item
    if not total:
        warn(Problem("This file holds no items.", path, severity="warning"))
    if first_textless:
        message = f"{textless:,} of {total:,} items have no '{text_key}' to show, the first on this line."
        if text_key not in first_textless.fields:
            message += _choices("text_key", text_key, first_textless.fields)
        warn(Problem(message, path, first_textless.line, "warning"))


def _unwrapped(records: Iterator[Record], id_key: str) -> Iterator[Record]:
    """A file that is one object with no id, such as `{"training_instances": [...]}`, holds its items in a list."""
    start = list(islice(records, 2))
    if len(start) == 1 and fold(id_key) not in map(fold, start[0][1]):
        line, wrapper = start[0]
        lists = [value for value in wrapper.values() if value and isinstance(value, list)]
        of_objects = [entries for entries in lists if all(isinstance(entry, dict) for entry in entries)]
        if len(of_objects) == 1:
            start = [(line, entry) for entry in of_objects[0]]
    return chain(start, records)


def _spellings(names: tuple[str, ...], keys: tuple[str, str], path: Path, line: int) -> dict[str, str]:
    """The config's spelling for each field that differs from it only in case and spacing."""
    spellings = {}
    for key in keys:
        matches = [] if key in names else [name for name in names if name not in keys and fold(name) == fold(key)]
        if len(matches) > 1:
            message = f"'{key}' could be any of {list_names(matches)}. Spell it in item_properties as the file does."
            raise UserError(Problem(message, path, line))
        if matches:
            spellings[matches[0]] = key
    return spellings


def _key(fields: dict[str, Any], id_key: str, path: Path, line: int) -> str:
    value = fields.get(id_key)
    key = as_text(value).strip()
    if id_key not in fields:
        message = f"This item has no '{id_key}'.{_choices('id_key', id_key, fields)}"
    elif not key:
        message = f"This item's '{id_key}' is empty. Give every item an id of its own."
    elif isinstance(value, list | dict):
        message = f"This item's '{id_key}' is a list or an object. An id must be text or a number."
    elif len(key) > MAX_ID_CHARACTERS:
        message = f"This item's '{id_key}' is over the limit of {MAX_ID_CHARACTERS} characters. Use a shorter id."
    else:
        return key
    raise UserError(Problem(message, path, line))


def _choices(setting: str, key: str, fields: dict[str, Any]) -> str:
    if not fields:
        return ""
    return f" item_properties.{setting} must name one of its fields: {list_names(fields)}.{did_you_mean(key, fields)}"
