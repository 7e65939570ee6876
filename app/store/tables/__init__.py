"""Every table. Times are seconds since the epoch."""

from . import core, decisions, review
from .columns import metadata

__all__ = ["core", "decisions", "metadata", "review"]
