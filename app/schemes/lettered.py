"""Options that an item lists. They are named by their place, because two of them may read the same."""

from collections.abc import Iterable
from typing import Any

from .cells import spelled, unpacked
from .labels import Label
from .wording import Verbatim, Wording


def letters(index: int) -> str:
    """A to Z, then AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def lettered(field: Any) -> tuple[Label, ...]:
    """A list's entries under letters, or an object's under their keys. Anything else lists nothing."""
    listed = unpacked(field)
    if isinstance(listed, list):
        listed = {letters(index): entry for index, entry in enumerate(listed)}
    if not isinstance(listed, dict):
        return ()
    return tuple(Label.model_construct(name=name, displayed_label=_words(entry)) for name, entry in listed.items())


def named_texts(options: Iterable[Label]) -> list[tuple[Wording, str]]:
    return [(Verbatim(option.name), option.displayed_label or "") for option in options]


def _words(entry: Any) -> Verbatim:
    """Of an object with a `text`, only that: its other keys may name the system that wrote it."""
    return Verbatim(spelled(entry.get("text", entry) if isinstance(entry, dict) else entry))
