"""Every table. Times are seconds since the epoch."""

from . import core, review
from .columns import metadata

__all__ = ["core", "metadata", "review"]
