"""What the types whose answer is a number have in common."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field, PlainSerializer

from ..section import Mistake
from .base import InvalidAnswer, Scheme
from .keys import FOCUS
from .variables import Kind, Observation, Variable

LARGEST = 10**15  # a browser keeps every whole number up to here


def tidy(number: float) -> float:
    """3 in place of 3.0, so that equal answers are spelled alike."""
    return int(number) if number == int(number) else number


Amount = Annotated[float, Field(ge=-LARGEST, le=LARGEST), AfterValidator(tidy), PlainSerializer(tidy)]


class Numeric(Scheme):
    min_value: Amount | None = None
    """The smallest number allowed."""
    max_value: Amount | None = None
    """The largest number allowed."""
    step: Amount | None = None
    """An answer must be `min_value` plus a multiple of this. By default, any number is allowed."""

    typed_digits: ClassVar[bool] = True

    def parse(self, raw: Any) -> float:
        if type(raw) not in (int, float) or not abs(raw) <= LARGEST:
            raise InvalidAnswer("answer_not_a_number")
        if self.min_value is not None and raw < self.min_value:
            raise InvalidAnswer("answer_too_low", least=self.min_value)
        if self.max_value is not None and raw > self.max_value:
            raise InvalidAnswer("answer_too_high", most=self.max_value)
        return self._on_step(raw, self.step) if self.step else tidy(raw)

    def _on_step(self, number: float, step: float) -> float:
        """In decimals, since 0.1 + 0.2 must be stored as 0.3."""
        start, stride = Decimal(str(self.min_value or 0)), Decimal(str(step))
        steps = (Decimal(str(number)) - start) / stride
        if abs(steps - round(steps)) > Decimal("1e-6"):
            raise InvalidAnswer("answer_off_step", step=step, start=start)
        return tidy(float(start + round(steps) * stride))

    def from_cell(self, cell: str) -> Any:
        try:
            return float(cell) if "_" not in cell else cell
        except ValueError:
            return cell

    def shortcuts(self) -> dict[str, str | None]:
        return {FOCUS: None}

    @cached_property
    def variable(self) -> Variable:
        low, high = self.min_value, self.max_value
        return Variable(self.name, Kind.INTERVAL, bounds=None if low is None or high is None else (low, high))

    def variables(self) -> tuple[Variable, ...]:
        return (self.variable,)

    def observe(self, value: float) -> Iterator[tuple[Variable, Observation]]:
        yield self.variable, float(value)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.min_value is not None and self.max_value is not None and self.min_value >= self.max_value:
            yield Mistake(f"max_value must be above min_value, {self.min_value}. Raise it.", ("max_value",))
        if self.step is not None and self.step <= 0:
            yield Mistake("step must be above 0. Raise it, or remove it.", ("step",))
