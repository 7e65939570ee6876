"""Gives a form's options their keyboard keys."""

from collections.abc import Iterator, Sequence

from ..section import Mistake
from .base import Scheme

ROWS = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")

Keys = dict[str, dict[str, str]]
"""Scheme -> option -> key."""


def assign_keys(schemes: Sequence[Scheme]) -> Keys:
    """Keys fixed in the config stand. The other options of a scheme share one keyboard row, if they fit on it."""
    keys = {s.name: {option: key.lower() for option, key in s.shortcuts().items() if key} for s in schemes}
    taken = {key for fixed in keys.values() for key in fixed.values()}
    rows = [[key for key in row if key not in taken] for row in ROWS]
    for scheme in sorted(schemes, key=lambda scheme: not scheme.sequential_key_binding):
        asked = scheme.sequential_key_binding
        waiting = [option for option in scheme.shortcuts() if option not in keys[scheme.name]]
        if not waiting or asked is False or (keys[scheme.name] and not asked):
            continue
        for row in rows:
            if row and (asked or len(row) >= len(waiting)) and not (scheme.typed_digits and row[0].isdigit()):
                keys[scheme.name].update(zip(waiting, row, strict=False))
                rows.remove(row)
                break
    return keys


def key_mistakes(schemes: Sequence[Scheme]) -> Iterator[Mistake]:
    owners: dict[str, str] = {}
    for index, scheme in enumerate(schemes):
        for position, (option, key) in enumerate(scheme.shortcuts().items()):
            if key is None:
                continue
            at = (index, "labels", position, "key_value")
            if len(key) != 1 or key.isspace():
                yield Mistake(f"The key '{key}' of '{option}' cannot be used. Choose one letter or digit.", at)
            elif key.lower() in owners:
                yield Mistake(f"The key '{key}' already chooses {owners[key.lower()]}. Give '{option}' another.", at)
            owners.setdefault(key.lower(), f"'{option}' in '{scheme.name}'")
