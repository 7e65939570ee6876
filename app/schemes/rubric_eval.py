"""A score on each of several criteria."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from ..section import Mistake, Name, Section, Whole
from .grids import Grid, Row, numbered_columns
from .labels import named
from .wording import Wording, humanized


class Criterion(Section):
    name: Name
    """Its key in the answer."""
    description: Wording | None = None
    """What it asks, shown under its name."""


class Rubric(Grid):
    criteria: tuple[Annotated[Criterion, BeforeValidator(named)], ...] = Field(min_length=1)
    """The rows."""
    scale_points: Whole = Field(5, ge=2, le=21)
    """The number of points, counted from 1."""
    scale_labels: tuple[Wording, ...] = ()
    """A caption for each point."""
    show_overall: bool = False
    """Add a last row, named `overall`."""

    numbered: ClassVar[bool] = True
    rows_key: ClassVar[str] = "criteria"

    def list_rows(self) -> Iterator[Row]:
        columns = numbered_columns(self.scale_points)
        for criterion in self.criteria:
            yield Row(criterion.name, Wording(humanized(criterion.name)), columns, criterion.description)
        if self.show_overall:
            yield Row("overall", Wording("Overall"), columns)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if len(self.scale_labels) not in (0, self.scale_points):
            message = f"There are {len(self.scale_labels)} scale_labels for {self.scale_points} points."
            yield Mistake(f"{message} Give each point one, or change scale_points.", ("scale_labels",))
