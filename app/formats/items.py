"""Item files: the things to be labelled."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..config.data import DataFile, ItemProperties
from ..problems import MAX_PROBLEMS, Problem, UserError, Warn, did_you_mean, gathering, refuse_any
from .cells import as_text
from .headers import fold
from .limits import MAX_ID_CHARACTERS
from .tables import Record, list_names, read_records
from .total_rows import SHEET_SUFFIXES, without_totals
from .unread_cells import UnreadCell

_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d\d")
_NUMBERS, _NESTED = (int, float), (list, dict)


class ItemRecord(NamedTuple):
    key: str
    fields: dict[str, Any]
    line: int


def read_data_file(
    source: DataFile, names: ItemProperties, warn: Warn, *, shared_ids: bool = False
) -> Iterator[ItemRecord]:
    """One of a config's `data_files`."""
    path, encoding, sheet = source.path, source.encoding, source.sheet
    return read_items(path, encoding=encoding, sheet=sheet, warn=warn, shared_ids=shared_ids, **dict(names))


def read_items(
    path: Path,
    *,
    id_key: str,
    text_key: str,
    encoding: str | None = None,
    warn: Warn,
    known_names: Sequence[str] = (),
    id_from: Sequence[str] = (),
    sheet: str | None = None,
    shared_ids: bool = False,
) -> Iterator[ItemRecord]:
    """Stream a file's items. Errors come after the sound items were yielded, so load them in one transaction.

    The two keys and the `known_names` are found whatever their case and spacing. If `id` is among the latter, it stands
    in for an absent `id_key`. Repeated ids are the caller's to find, because they can lie in different files.
    An item with no id gets one from its `id_from` fields, if there are any. With `shared_ids`, several rows may get
    the same one, as the responses to a prompt do.
    """
    keys = tuple(dict.fromkeys((id_key, text_key, *known_names, *id_from)))
    made: dict[str, tuple[int, str]] = {}
    names: tuple[str, ...] = ()
    spellings: dict[str, str] = {}
    problems: list[Problem] = []
    is_empty, has_rounded_id = True, False
    with gathering(problems):
        records = unwrapped(read_records(path, keys, encoding, warn, sheet), (id_key, *id_from))
        if path.suffix.lower() in SHEET_SUFFIXES:
            records = without_totals(records, id_key, text_key, path, warn, makes_ids=bool(id_from))
        for line, fields in records:
            if known_names or id_from or id_key not in fields or text_key not in fields:
                if tuple(fields) != names:
                    names = tuple(fields)
                    spellings = _spellings(names, keys, path, line)
                fields = {spellings.get(name, name): value for name, value in fields.items()}
                if "id" in known_names and "id" in fields:
                    fields.setdefault(id_key, fields["id"])
            key = as_text(fields.get(id_key)).strip()
            if id_from and not key:
                if not (key := _new_id(fields, id_from, {} if shared_ids else made, path, line, warn) or ""):
                    continue
                fields[id_key] = key
            text = fields.get(text_key)
            if fault := _cell_fault(fields.get(id_key), text) or _id_fault(key, fields, id_key):
                problems.append(Problem(fault, path, line))
                # With no id in the first item, it is the config that is wrong.
                if len(problems) > MAX_PROBLEMS or (is_empty and id_key not in fields):
                    break
                continue
            if "+" in key and not has_rounded_id and _ROUNDED.fullmatch(key):
                has_rounded_id = True
                message = f"The id '{key}' looks like a long number that a program has rounded. Save the ids as text."
                warn(Problem(message, path, line, "warning"))
            if id_key != text_key:
                fields[id_key] = key
            if isinstance(text, _NUMBERS):
                fields[text_key] = as_text(text)
            is_empty = False
            yield ItemRecord(key, fields, line)
    refuse_any(sorted(problems, key=lambda problem: problem.line or 0))
    if is_empty:
        warn(Problem("This file holds no items.", path, severity="warning"))


def made_id(values: Sequence[Any]) -> str:
    """It depends on what a row says, and not on where it stands or how the file was saved."""
    texts = [
        json.dumps(value, sort_keys=True) if isinstance(value, list | dict) else as_text(value) for value in values
    ]
    plain = [unicodedata.normalize("NFC", text.strip().replace("\r\n", "\n")) for text in texts]
    # The letter keeps a spreadsheet from reading it as a number.
    return "i" + hashlib.blake2b(json.dumps(plain).encode(), digest_size=8).hexdigest()


def _new_id(
    fields: dict[str, Any], id_from: Sequence[str], made: dict[str, tuple[int, str]], path: Path, line: int, warn: Warn
) -> str | None:
    """None for a row that is no further item. Numbering equal rows would let a sort move answers between them."""
    if not any(name in fields for name in id_from):
        message = f"This item has no {list_names(id_from)} to make its id from. Restore the name, or correct id_from."
        raise UserError(Problem(message, path, line))
    values = [fields.get(name) for name in id_from]
    key, whole = made_id(values), made_id([fields[name] for name in sorted(fields)])
    if key == made_id([""] * len(values)):
        warn(Problem(f"This row has no {list_names(id_from)}, so it is no item.", path, line, "warning"))
    elif key not in made:
        made[key] = line, whole
        return key
    elif made[key][1] == whole:
        warn(Problem(f"This row repeats line {made[key][0]}, so the two are one item.", path, line, "warning"))
    else:
        message = f"This row has the same {list_names(id_from)} as line {made[key][0]}, and so would get the same id."
        raise UserError(Problem(f"{message} Delete the newer row, or give it an id in the id_key column.", path, line))
    return None


def unwrapped(records: Iterator[Record], id_keys: Sequence[str]) -> Iterator[Record]:
    """A file that is one object with no id, such as `{"training_instances": [...]}`, holds its items in a list."""
    start = list(islice(records, 2))
    if len(start) == 1 and set(map(fold, id_keys)).isdisjoint(map(fold, start[0][1])):
        line, wrapper = start[0]
        lists = [value for value in wrapper.values() if value and isinstance(value, list)]
        of_objects = [entries for entries in lists if all(isinstance(entry, dict) for entry in entries)]
        if len(of_objects) == 1:
            start = [(line, entry) for entry in of_objects[0]]
    return chain(start, records)


def _spellings(names: tuple[str, ...], keys: Sequence[str], path: Path, line: int) -> dict[str, str]:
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


def _cell_fault(*cells: Any) -> str | None:
    for cell in cells:
        if isinstance(cell, UnreadCell):
            return cell.problem.message
    return None


def _id_fault(key: str, fields: dict[str, Any], id_key: str) -> str | None:
    if id_key not in fields:
        choices = f" item_properties.id_key must name one of its fields: {list_names(fields)}." if fields else ""
        return f"This item has no '{id_key}'.{choices}{did_you_mean(id_key, fields)}"
    if not key:
        return f"This item's '{id_key}' is empty. Give every item an id of its own."
    if isinstance(fields[id_key], _NESTED):
        return f"This item's '{id_key}' is a list or an object. An id must be text or a number."
    if len(key) > MAX_ID_CHARACTERS:
        return f"This item's '{id_key}' is over the limit of {MAX_ID_CHARACTERS} characters. Use a shorter id."
    return None
