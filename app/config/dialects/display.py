"""Older spellings of the keys for data, item display and output."""

from ...section import Reading
from .editing import Keys


def modernise(document: Keys, reading: Reading) -> None:
    if isinstance(document.get("data_files"), str):
        document["data_files"] = [document["data_files"]]
