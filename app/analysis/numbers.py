"""Numbers among labels and attributes, which are all text."""

import math

from ..formats.cells import NUMBER


def number_in(text: str) -> float | None:
    """The finite number that the whole text spells, with a decimal point or a decimal comma."""
    number = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.nan
    return number if math.isfinite(number) else None
