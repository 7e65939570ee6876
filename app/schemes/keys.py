"""Gives a form's options their keyboard keys."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from ..section import Mistake
from .base import Scheme

ROWS = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")

_FROM_THE_RIGHT = "0plm" + "".join(ROWS[1:])[::-1]  # away from the labels' keys, which fill each row from the left
_DIGITS = {str(number): str(number % 10) for number in range(11)}

FOCUS = ""
"""The option of a widget whose one key takes the cursor to it."""

NONE_OF_THESE = " "
"""The option that stands for the empty answer. No label can have this name."""

Keys = dict[str, dict[str, str]]
"""Scheme -> option -> key. A capital letter is typed with Shift."""


def assign_keys(schemes: Sequence[Scheme]) -> Keys:
    """Keys fixed in the config stand, and one that two schemes ask for goes to the first. The rest are shared out."""
    keys: Keys = {scheme.name: {} for scheme in schemes}
    taken: set[str] = set()
    for index, _, option, key in _fixed(schemes):
        if key not in taken:
            keys[schemes[index].name][option] = key
            taken.add(key)
    for scheme in sorted(schemes, key=_place_in_line):
        if waiting := _waiting(scheme, keys[scheme.name]):
            given = _free_keys(scheme, waiting, taken)
            keys[scheme.name].update(given)
            taken.update(given.values())
    for scheme in schemes:
        spare = [key for key in _FROM_THE_RIGHT if key not in taken]
        if scheme.offers_none and not _declines(scheme) and spare:
            keys[scheme.name][NONE_OF_THESE] = spare[0]
            taken.add(spare[0])
    return keys


def key_mistakes(schemes: Sequence[Scheme]) -> Iterator[Mistake]:
    owners: dict[str, str] = {}
    rivals: dict[tuple[int, str], str] = {}
    for index, position, option, key in _fixed(schemes):
        name, at = schemes[index].name, (index, "labels", position, "key_value")
        if len(key) != 1 or key.isspace():
            yield Mistake(f"The key '{key}' of '{option}' cannot be used. Choose one letter or digit.", at)
        elif (index, key) in rivals:
            yield Mistake(f"The key '{key}' already chooses '{rivals[index, key]}'. Give '{option}' another.", at)
        elif key in owners:
            message = f"The key '{key}' already chooses {owners[key]}, so '{option}' in '{name}' gets a free one."
            yield Mistake(f"{message} To say which, give it another.", at, "warning")
        rivals.setdefault((index, key), option)
        owners.setdefault(key, f"'{option}' in '{name}'")


def _fixed(schemes: Sequence[Scheme]) -> list[tuple[int, int, str, str]]:
    """The scheme's index, the option's, the option and its key. A capital means Shift only beside its small letter."""
    written = [
        (index, position, option, key)
        for index, scheme in enumerate(schemes)
        for position, (option, key) in enumerate(scheme.shortcuts().items())
        if key is not None
    ]
    used = {key for *_, key in written}
    return [(i, position, option, key if key.lower() in used else key.lower()) for i, position, option, key in written]


def _place_in_line(scheme: Scheme) -> tuple[bool, bool, bool]:
    return FOCUS in scheme.shortcuts(), not scheme.usual_keys(), not _asks(scheme)


def _asks(scheme: Scheme) -> bool:
    return bool(scheme.sequential_key_binding) or scheme.keybinding_strategy == "mnemonic"


def _declines(scheme: Scheme) -> bool:
    return scheme.sequential_key_binding is False or scheme.keybinding_strategy == "none"


def _waiting(scheme: Scheme, given: dict[str, str]) -> list[str]:
    """The options that should get a free key. Where the config fixes some, it left the others out on purpose."""
    options = scheme.shortcuts()
    if _declines(scheme):
        return []
    if any(options.values()) and not _asks(scheme):
        return [option for option, key in options.items() if key and option not in given]
    return [option for option in options if option not in given]


def _free_keys(scheme: Scheme, waiting: list[str], taken: set[str]) -> dict[str, str]:
    if scheme.keybinding_strategy == "mnemonic":
        return _initials(waiting, taken)
    own_digits = {} if _asks(scheme) else {option: _DIGITS[option] for option in waiting if option in _DIGITS}
    for natural in (scheme.usual_keys(), own_digits):
        is_usable = list(natural) == waiting and len(set(natural.values()) - taken) == len(waiting)
        if is_usable and not scheme.typed_digits:
            return natural
    # The key 4 for the point 2 would mislead, so numbered options get their own digits or letters.
    rows = [row for row in ROWS if not (row.isdigit() and (scheme.typed_digits or own_digits))]
    rows.sort(key=lambda row: 0 if row[0] not in taken else 1 + row.isdigit())  # unused rows first
    free = [[key for key in row if key not in taken] for row in rows]
    fitting = [row for row in free if len(row) >= len(waiting)]
    if not fitting and _asks(scheme):
        fitting = [[key for row in free for key in row]]
    return dict(zip(waiting, fitting[0], strict=False)) if fitting else {}


def _initials(options: list[str], taken: set[str]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for option in options:
        candidates = (key for key in option.lower() + ascii_lowercase if key.isascii() and key.isalnum())
        if key := next((key for key in candidates if key not in taken and key not in keys.values()), None):
            keys[option] = key
    return keys
