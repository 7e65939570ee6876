"""Rewrites the spellings of Potato 2.x, Potato 1.x and its showcase into the one that the models know.

Values are moved, never copied into new strings, so a mistake in one is still reported on its own line.
"""

from ...section import Block, Reading
from . import access, adjudication, assignment, display, output, phases, schemes


def modernise(document: Block, reading: Reading) -> None:
    for topic in (display, output, access, phases, assignment, adjudication, schemes):
        topic.modernise(document, reading)
