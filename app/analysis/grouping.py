"""Turns an attribute's values, as people typed them in a survey, into groups that can be compared."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..formats.cells import NUMBER, as_text
from ..stats.labels import Ints

MOST_GROUPS = 20
LONGEST_SCALE = 7
"""Up to this many numbers are the points of a scale, or codes, and each is a group."""


@dataclass(frozen=True)
class Grouping:
    names: list[str]
    group: Ints
    """Each annotator's place in `names`, or -1."""
    notes: list[str]


def form_groups(values: Sequence[object]) -> Grouping:
    """From each annotator's value, which is None or empty where they have none."""
    own, notes = _same_spelling([" ".join(as_text(value).split()) for value in values]), []
    numbers = {text: number for text in own if math.isfinite(number := _number(text))}
    if bands := _bands([numbers[text] for text in own if text in numbers]):
        own = [bands[numbers[text]] if text in numbers else text for text in own]
        numbers = {name: number for number, name in bands.items()}
        notes.append(f"The numbers are cut into {len(numbers)} bands of about equally many people.")
    sizes = Counter(filter(None, own))
    names = sorted((name for name in sizes if sizes[name] > 1), key=lambda name: (-sizes[name], name))
    # A group of one is a person: it has no agreement of its own, and its figures would give that person away.
    if alone := len(sizes) - len(names):
        notes.append(f"Left out, as the only one with their value: {_people(alone)}.")
    if smaller := names[MOST_GROUPS:]:
        notes.append(
            f"Left out, as not in the {MOST_GROUPS} largest groups: {_people(sum(map(sizes.__getitem__, smaller)))}."
        )
    if without := own.count(""):
        notes.append(f"Left out, as having no value: {_people(without)}.")
    names = sorted(names[:MOST_GROUPS], key=lambda name: (numbers.get(name, math.inf), name))
    return Grouping(names, np.array([names.index(name) if name in names else -1 for name in own], dtype=int), notes)


def _same_spelling(texts: list[str]) -> list[str]:
    """Values that differ only in case take the commonest spelling."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text in sorted(texts):
        spellings[text.casefold()][text] += 1
    return [spellings[text.casefold()].most_common(1)[0][0] for text in texts]


def _number(text: str) -> float:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.nan


def _bands(numbers: list[float]) -> dict[float, str]:
    """Each number's band, or nothing if the numbers serve as groups already. The answers play no part in the cuts."""
    points, counts = np.unique(numbers, return_counts=True)
    if len(numbers) < 4 or (len(points) <= LONGEST_SCALE and 2 * (counts == 1).sum() <= len(points)):
        return {}
    n_bands = 3 if len(numbers) >= 9 else 2
    below = np.cumsum(counts)[:-1]
    cuts = {int(np.abs(below - len(numbers) * band / n_bands).argmin()) + 1 for band in range(1, n_bands)}
    bands = {}
    for band in np.split(points, sorted(cuts)):
        name = f"{band[0]:.10g}" if len(band) == 1 else f"{band[0]:.10g} to {band[-1]:.10g}"
        bands.update(dict.fromkeys(band.tolist(), name))
    return bands


def _people(count: int) -> str:
    return "1 annotator" if count == 1 else f"{count:,} annotators"
