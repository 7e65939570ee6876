"""Finds the folders that ship beside the code."""

from pathlib import Path
from typing import Literal


def shipped(name: Literal["templates", "static", "migrations", "configs"]) -> Path:
    """A wheel holds these inside the package and a checkout beside it, where `importlib.resources` misses them."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
