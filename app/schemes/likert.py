"""A point on an ordered scale."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from ..section import Whole
from .base import InvalidAnswer, Scheme
from .labels import json_cell, whole
from .variables import Kind, Observation, Variable


class Likert(Scheme):
    size: Whole = Field(ge=2, le=101)
    """The number of points, counted from 1."""
    min_label: str = ""
    """The caption of the low end."""
    max_label: str = ""
    """The caption of the high end."""

    @property
    def points(self) -> range:
        return range(1, self.size + 1)

    def parse(self, raw: Any) -> int:
        point = whole(raw)
        if point is None or point not in self.points:
            raise InvalidAnswer("answer_off_scale", low=self.points[0], high=self.points[-1])
        return point

    def from_cell(self, cell: str) -> Any:
        return json_cell(cell)

    def shortcuts(self) -> dict[str, str | None]:
        return dict.fromkeys(map(str, self.points))

    def variables(self) -> tuple[Variable, ...]:
        return (Variable(self.name, Kind.ORDINAL, tuple(map(str, self.points))),)

    def observe(self, value: int) -> Iterator[tuple[Variable, Observation]]:
        yield self.variables()[0], str(value)
