"""A number on a slider. It is unanswered until it is touched, wherever its handle starts."""

from collections.abc import Iterator
from typing import ClassVar

from ..section import Mistake
from .numeric import Amount, Numeric
from .wording import Wording


class Slider(Numeric):
    min_value: Amount = 0
    """The left end."""
    max_value: Amount = 100
    """The right end."""
    starting_value: Amount | None = None
    """Where the handle starts. By default, in the middle. It does not count as an answer."""
    step: Amount | None = None
    """The step size. By default it is 1, or 0.1 if another setting is a fraction, or 0.01 if the range is 1 long."""
    min_label: Wording = Wording()
    """The caption of the left end."""
    max_label: Wording = Wording()
    """The caption of the right end."""
    show_labels: bool = True
    """Show the numbers of the two ends."""
    show_value: bool = True
    """Show the answer in a box, where it can also be typed."""

    clearable: ClassVar[bool] = True

    @property
    def stride(self) -> float:
        if self.step:
            return self.step
        settings = (self.min_value, self.max_value, self.starting_value or 0)
        if self.max_value - self.min_value <= 1:
            return 0.01
        return 1 if all(number == int(number) for number in settings) else 0.1

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.starting_value is not None and not self.min_value <= self.starting_value <= self.max_value:
            message = f"starting_value lies off the track. Put it between {self.min_value} and {self.max_value}."
            yield Mistake(message, ("starting_value",), "warning")
