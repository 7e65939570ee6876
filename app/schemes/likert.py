"""A point on an ordered scale."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

from pydantic import Field

from ..section import Mistake, Section, Whole
from .base import BAD_TEXT, InvalidAnswer, Scheme
from .cells import json_cell, whole
from .labels import Label, Labels
from .variables import Kind, Observation, Variable
from .wording import Question, Wording

MAX_POINTS = 101

_LEADING_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?![0-9]|\.[0-9])")


class OptOut(Section):
    label_content: Question
    """The option's text, such as "Cannot be rated"."""


class Likert(Scheme):
    size: Whole | None = Field(None, ge=2, le=MAX_POINTS)
    """The number of points. Without it, `max_value` or `labels` says how many there are."""
    min_value: Whole = 1
    """The first point."""
    max_value: Whole | None = None
    """The last point."""
    labels: Labels = ()
    """A caption for each point, as a list or a map from points. Captions that start with consecutive numbers set the
    points."""
    min_label: Wording = Wording()
    """The caption of the low end."""
    max_label: Wording = Wording()
    """The caption of the high end."""
    displaying_score: bool = True
    """Show each point's number."""
    bad_text_label: OptOut | None = None
    """Adds an option for an item that cannot be rated. It is stored as `bad_text` and left out of statistics."""

    clearable: ClassVar[bool] = True

    @cached_property
    def points(self) -> range:
        """In the order shown."""
        if self.max_value is not None:
            return range(self.min_value, self.max_value + 1)
        # To store 1 for the caption "0 - None" would put a wrong number in somebody's table.
        numbers = [int(match[0]) for label in self.labels if (match := _LEADING_NUMBER.match(label.name))]
        strides = {second - first for first, second in pairwise(numbers)}
        if strides in ({1}, {-1}) and len(numbers) == len(self.labels) == (self.size or len(numbers)):
            return range(numbers[0], numbers[-1] + min(strides), min(strides))
        if self.size is None and len(numbers) > 1 and all(label.displayed_label for label in self.labels):
            return range(min(numbers), max(numbers) + 1)
        return range(self.min_value, self.min_value + (self.size or len(self.labels)))

    @cached_property
    def captions(self) -> dict[int, Label]:
        numbered = {label.name.removeprefix("+"): label for label in self.labels}
        if numbered.keys() <= set(map(str, self.points)):
            return {int(name): label for name, label in numbered.items()}
        return dict(zip(self.points, self.labels, strict=False))

    def caption(self, point: int) -> Wording:
        """What stands beside a point's number."""
        text = self.captions[point].shown if point in self.captions else Wording()
        if (number := _LEADING_NUMBER.match(text)) and int(number[0]) == point and self.displaying_score:
            rest = text[number.end() :]
            if bare := re.fullmatch(r"\s*(?:[-\u2013\u2014:=.)]\s+(.*))?", rest, re.DOTALL):
                return Wording(bare[1] or "")
        return text

    def parse(self, raw: Any) -> int | str:
        if raw == BAD_TEXT and self.bad_text_label:
            return BAD_TEXT
        point = whole(raw)
        if point is None or point not in self.points:
            raise InvalidAnswer("answer_off_scale", low=min(self.points), high=max(self.points))
        return point

    def from_cell(self, cell: str) -> Any:
        by_caption = (point for point, label in self.captions.items() if cell in (label.name, label.shown))
        number = json_cell(cell)
        return number if whole(number) in self.points else next(by_caption, number)

    def shortcuts(self) -> dict[str, str | None]:
        return {str(point): self.captions[point].key_value if point in self.captions else None for point in self.points}

    @cached_property
    def variable(self) -> Variable:
        return Variable(self.name, Kind.ORDINAL, tuple(map(str, sorted(self.points))))

    def variables(self) -> tuple[Variable, ...]:
        return (self.variable,)

    def observe(self, value: int | str) -> Iterator[tuple[Variable, Observation]]:
        if value != BAD_TEXT:
            yield self.variable, str(value)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        count = abs(self.points.stop - self.points.start) if self.points else 0
        if not 2 <= count <= MAX_POINTS:
            # Raised, not yielded: the checks of the whole form would go on to list the points.
            raise ValueError(f"a scale has 2 to {MAX_POINTS} points. Set size, or min_value and max_value, or labels")
        if self.size not in (None, count):
            yield Mistake(f"size says {self.size} points, and min_value to max_value {count}. Remove one.", ("size",))
        numbered = all(label.name.removeprefix("+") in map(str, self.points) for label in self.labels)
        if not numbered and len(self.labels) != count:
            message = f"There are {len(self.labels)} labels for {count} points. Give each point one, or remove size."
            yield Mistake(message, ("labels",))
