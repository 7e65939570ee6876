"""A report's JSON in pieces, since that of a million labels is over 200 MB."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from .report import Item, Report

ITEMS_AT_ONCE = 500


def json_pieces(report: Report) -> Iterator[bytes]:
    """Together they are `report.model_dump_json()`."""
    return _with_field(report, "schemes", _schemes(report))


def _schemes(report: Report) -> Iterator[bytes]:
    yield b"{"
    for place, (name, scheme) in enumerate(report.schemes.items()):
        yield b"," * bool(place) + to_json(name) + b":"
        yield from _with_field(scheme, "items", _items(scheme.items))
    yield b"}"


def _items(items: list[Item]) -> Iterator[bytes]:
    adapter = TypeAdapter(list[Item])
    yield b"["
    for start in range(0, len(items), ITEMS_AT_ONCE):
        yield b"," * bool(start) + adapter.dump_json(items[start : start + ITEMS_AT_ONCE])[1:-1]
    yield b"]"


def _with_field(model: BaseModel, field: str, value: Iterable[bytes]) -> Iterator[bytes]:
    """The model, with one field's value taken from the pieces given."""
    earlier = set(takewhile(field.__ne__, type(model).model_fields))
    before = model.model_dump_json(include=earlier).encode()[1:-1]
    after = model.model_dump_json(exclude={*earlier, field}).encode()[1:-1]
    yield b"{" + before + b"," * bool(before) + to_json(field) + b":"
    yield from value
    yield b"," * bool(after) + after + b"}"
