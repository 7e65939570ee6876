"""Any number of labels. The empty list is the answer "none of these"."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pydantic import Field

from ..section import Mistake, Whole
from .base import InvalidAnswer, check_count
from .cells import json_cell
from .choices import Choice
from .variables import Kind, Observation, Variable


class Multiselect(Choice):
    min_selections: Whole = Field(0, ge=0)
    """The minimum number of labels in an answer. To make the annotator answer at all, also set `required`."""
    max_selections: Whole | None = Field(None, ge=1)
    """The most labels in an answer."""
    num_columns: Whole | None = Field(None, ge=1)
    """The most columns of labels. By default, as many as fit."""

    kind: ClassVar[Kind] = Kind.SET

    @property
    def least(self) -> int:
        """An item may offer fewer labels than `min_selections`."""
        return min(self.min_selections, len(self.labels))

    @property
    def offers_none(self) -> bool:
        return not self.least

    def parse(self, raw: Any) -> list[str]:
        if not isinstance(raw, list):
            raise InvalidAnswer("answer_not_a_list")
        ticked = {self.known(label) for label in raw}
        check_count(len(ticked), self.least, self.max_selections)
        return [name for name in self.names if name in ticked]

    def demand(self, value: list[str]) -> None:
        if not set(self.required_label) <= set(value):
            raise InvalidAnswer("answer_required_label", labels=", ".join(self.required_label))

    def from_cell(self, cell: str) -> Any:
        return [cell] if cell in self.names else json_cell(cell)

    def observe(self, value: list[str]) -> Iterator[tuple[Variable, Observation]]:
        yield self.variable, frozenset(value)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        most = min(self.max_selections or len(self.labels), len(self.labels))
        if self.min_selections > most:
            yield Mistake(f"No answer can hold more than {most} labels. Lower min_selections.", ("min_selections",))
