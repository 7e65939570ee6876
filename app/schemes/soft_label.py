"""A fixed number of points shared among the labels: one person's own distribution."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pydantic import Field

from ..section import Mistake, Whole
from .base import InvalidAnswer, one_of
from .cells import whole
from .labels import LabelledScheme
from .variables import Kind, Observation, Variable


class SoftLabel(LabelledScheme):
    total: Whole = Field(100, ge=1, le=1_000_000)
    """The number of points to divide among the labels."""
    min_per_label: Whole = Field(0, ge=0)
    """The minimum number of points for each label."""
    show_distribution_chart: bool = True
    """Draw the distribution as it is entered."""

    typed_digits: ClassVar[bool] = True

    def parse(self, raw: Any) -> dict[str, int]:
        """Every label with its points, in the config's order. A label that was left out has none."""
        if not isinstance(raw, dict):
            raise InvalidAnswer("answer_not_points")
        offered = dict.fromkeys(self.names)
        for label in raw:
            one_of(label, offered)
        points = {}
        for label in offered:
            given = whole(raw.get(label, 0))
            if given is None or given < self.min_per_label:
                raise InvalidAnswer("answer_bad_points", label=label, least=self.min_per_label)
            points[label] = given
        if sum(points.values()) != self.total:
            raise InvalidAnswer("answer_wrong_sum", sum=sum(points.values()), total=self.total)
        return points

    def variables(self) -> tuple[Variable, ...]:
        return (Variable(self.name, Kind.DISTRIBUTION, self.classes),)

    def observe(self, value: dict[str, int]) -> Iterator[tuple[Variable, Observation]]:
        total = sum(value.values())
        yield self.variables()[0], {label: points / total for label, points in value.items()}

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.min_per_label * len(self.labels) > self.total:
            yield Mistake(
                f"{len(self.labels)} labels of at least {self.min_per_label} points need more than the total of "
                f"{self.total}. Lower min_per_label to {self.total // len(self.labels)} or less.",
                ("min_per_label",),
            )
