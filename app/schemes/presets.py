"""The base of the types that are another type with its settings chosen."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, TypeVar, cast

from .base import Scheme, Value
from .variables import Observation, Variable

S = TypeVar("S", bound=Scheme)


class Preset(Scheme):
    """Its `widget` checks, measures and draws the answer."""

    clearable: ClassVar[bool] = True

    def choose_widget(self) -> Scheme:
        raise NotImplementedError

    def build(self, widget: type[S], annotation_type: str, /, **settings: Any) -> S:
        """The settings are not checked again."""
        settings.update(name=self.name, description=self.description, required=self.required)
        return cast(S, widget.model_construct(annotation_type=annotation_type, **settings))

    @cached_property
    def widget(self) -> Scheme:
        return self.choose_widget()

    @property
    def script(self) -> str:
        return self.widget.script

    def parse(self, raw: Any) -> Value | None:
        return self.widget.parse(raw)

    def demand(self, value: Value) -> None:
        self.widget.demand(value)

    def from_cell(self, cell: str) -> Any:
        return self.widget.from_cell(cell)

    def variables(self) -> tuple[Variable, ...]:
        return self.widget.variables()

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        return self.widget.observe(value)

    def shortcuts(self) -> dict[str, str | None]:
        return self.widget.shortcuts()

    def renames(self) -> dict[str, str]:
        return self.widget.renames()

    def in_words(self, value: Value) -> str:
        return self.widget.in_words(value)
