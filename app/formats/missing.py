"""Which cells of a label table are answers, and which spellings look like a slip."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..problems import Problem, Warn
from .cells import NUMBER, as_text

_NO_NUMBER = {"na", "n/a", "#n/a", "<na>", "nan", "none", "null", "-", "."}


def find_answers(
    schemes: Sequence[str],
    values: Sequence[Any],
    lines: Sequence[int],
    missing: Collection[str],
    path: Path,
    warn: Warn | None,
) -> list[bool]:
    """For each row, whether it holds an answer.

    Empty cells and those in `missing` do not. Nor does `NA` in a scheme of numbers; among words it is a label.
    With no `warn`, the values are taken as they stand, `NA` included.
    """
    # A list or map is always an answer, and it shows that its scheme is not one of numbers.
    texts = [
        value if type(value) is str else "[]" if isinstance(value, list | dict) else as_text(value) for value in values
    ]
    first_lines = dict(zip(zip(reversed(schemes), reversed(texts), strict=True), reversed(lines), strict=True))
    absent = {"", *missing, *(spelling.strip() for spelling in missing)}
    labels: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (scheme, text), line in sorted(first_lines.items(), key=lambda entry: entry[1]):
        if text not in absent:
            labels[scheme][text] = line
    if warn:
        for scheme_labels in labels.values():
            for message, line in _settle(scheme_labels):
                warn(Problem(message, path, line, "warning"))
    if sum(map(len, labels.values())) == len(first_lines):
        return [True] * len(texts)
    return [text in labels[scheme] for scheme, text in zip(schemes, texts, strict=True)]


def _settle(labels: dict[str, int]) -> Iterator[tuple[str, int]]:
    """Remove from one scheme's labels what stands for a missing number, and yield a warning for each doubt."""
    doubtful = [label for label in labels if label.casefold() in _NO_NUMBER]
    others = labels.keys() - doubtful
    among_numbers = bool(others) and all(NUMBER.fullmatch(label) for label in others)
    for label in doubtful:
        if among_numbers:
            del labels[label]
        else:
            yield f"'{label}' was read as a label. If it means no answer, pass --missing '{label}'.", labels[label]
    if twins := _first_twins(labels):
        first, second = twins
        message = (
            f"{first!r} (line {labels[first]}) and {second!r} count as two labels. If they are one, spell them alike."
        )
        yield message, labels[second]


def _first_twins(labels: Iterable[str]) -> tuple[str, str] | None:
    """Two labels that differ only in case, or as `1` and `1.0` do, which pandas writes in a column with gaps."""
    seen: dict[str, str] = {}
    for label in labels:
        plain = re.sub(r"\.0+$", "", label) if NUMBER.fullmatch(label) else label.casefold()
        if seen.setdefault(plain, label) != label:
            return seen[plain], label
    return None
