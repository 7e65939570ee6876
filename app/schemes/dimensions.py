"""The grid of a pairwise comparison in several respects."""

from collections.abc import Iterator
from typing import ClassVar

from ..section import Mistake, Name, Section
from .grids import Grid, Row
from .labels import Label, renames_of
from .variables import Kind
from .wording import Wording, humanized


class Dimension(Section):
    name: Name
    """Its key in the answer."""
    description: Wording | None = None
    """What it asks, shown under its name."""
    allow_tie: bool | None = None
    """Offer a tie for this dimension. By default, the scheme's `allow_tie` applies."""


class Dimensions(Grid):
    dimensions: tuple[Dimension, ...]
    sides: tuple[Label, ...]
    tie: tuple[Label, ...]
    both_bad: tuple[Label, ...]
    allow_tie: bool

    kind: ClassVar[Kind] = Kind.NOMINAL
    rows_key: ClassVar[str] = "dimensions"

    def list_rows(self) -> Iterator[Row]:
        for dimension in self.dimensions:
            allows_tie = self.allow_tie if dimension.allow_tie is None else dimension.allow_tie
            columns = self.sides + (self.tie if allows_tie else ()) + self.both_bad
            yield Row(dimension.name, Wording(humanized(dimension.name)), columns, dimension.description)

    def renames(self) -> dict[str, str]:
        return renames_of(self.sides)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if not self.dimensions:
            yield Mistake("The mode multi_dimension needs dimensions. List them.", ("mode",))
