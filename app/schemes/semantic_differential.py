"""A point between two opposite words, for each of several pairs."""

from collections.abc import Iterator
from typing import ClassVar

from pydantic import Field

from ..section import Whole
from .grids import Grid, Row, numbered_columns
from .wording import Question


class SemanticDifferential(Grid):
    pairs: tuple[tuple[Question, Question], ...] = Field(min_length=1)
    """The rows, each as `[left, right]`. A row's key in the answer is `left__right`."""
    scale_points: Whole = Field(7, ge=2, le=21)
    """The number of points, from 1 at the left word."""

    numbered: ClassVar[bool] = True
    rows_key: ClassVar[str] = "pairs"

    def list_rows(self) -> Iterator[Row]:
        columns = numbered_columns(self.scale_points)
        for left, right in self.pairs:
            yield Row(f"{left}__{right}", left, columns, opposite=right)
