"""One label out of a list."""

from collections.abc import Iterator
from typing import Any

from .labels import LabelledScheme
from .variables import Kind, Observation, Variable


class Radio(LabelledScheme):
    horizontal: bool = False
    """Lay the labels out in a row."""

    def parse(self, raw: Any) -> str:
        return self.known(raw)

    def variables(self) -> tuple[Variable, ...]:
        return (Variable(self.name, Kind.NOMINAL, self.names),)

    def observe(self, value: str) -> Iterator[tuple[Variable, Observation]]:
        yield self.variables()[0], value
