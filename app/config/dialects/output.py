"""Older spellings of the output keys."""

from ...section import Reading
from .editing import Keys


def modernise(document: Keys, reading: Reading) -> None:
    pass
