"""Any number of labels. The empty list is the answer "none of these"."""

from collections.abc import Iterator
from typing import Any

from .base import InvalidAnswer
from .labels import LabelledScheme, json_cell
from .variables import Kind, Observation, Variable


class Multiselect(LabelledScheme):
    def parse(self, raw: Any) -> list[str]:
        if not isinstance(raw, list):
            raise InvalidAnswer("answer_not_a_list")
        ticked = {self.known(label) for label in raw}
        return [name for name in self.names if name in ticked]

    def from_cell(self, cell: str) -> Any:
        return [cell] if cell in self.names else json_cell(cell)

    def variables(self) -> tuple[Variable, ...]:
        return (Variable(self.name, Kind.SET, self.names),)

    def observe(self, value: list[str]) -> Iterator[tuple[Variable, Observation]]:
        yield self.variables()[0], frozenset(value)
