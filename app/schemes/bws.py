"""Best-worst scaling: the best and the worst of a few options, named by their letters."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from pydantic import Field

from ..section import Name, Whole
from .base import Fields, InvalidAnswer, Scheme, Value, one_of
from .keys import ROWS
from .labels import Label
from .lettered import lettered, letters, named_texts
from .variables import Kind, Observation, Variable
from .wording import Wording

MAX_TUPLE_SIZE = 10  # one digit each
ENDS = ("best", "worst")


class BestWorst(Scheme):
    tuple_size: Whole = Field(4, ge=2, le=MAX_TUPLE_SIZE)
    """The number of options, where the item does not list them."""
    items_key: Name | None = None
    """The item field that lists the options. By default it is `text_key`, which `bws_config` fills."""
    best_description: Wording = Wording()
    """The question for the best option. By default, it is "Best"."""
    worst_description: Wording = Wording()
    """The question for the worst option. By default, it is "Worst"."""

    _listed: tuple[Label, ...] = ()

    clearable: ClassVar[bool] = True

    @property
    def options(self) -> tuple[Label, ...]:
        return self._listed or tuple(Label.model_construct(name=letters(place)) for place in range(self.tuple_size))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(option.name for option in self.options)

    def item_fields(self) -> frozenset[str]:
        return super().item_fields().union([self.items_key] if self.items_key else [])

    def for_item(self, fields: Fields) -> Self:
        asked = super().for_item(fields).model_copy()
        listed = lettered(fields.get(self.items_key)) if self.items_key else ()
        asked._listed = listed if len(listed) >= 2 else ()
        return asked

    def listed_options(self) -> list[tuple[Wording, str]]:
        return named_texts(self._listed)

    def parse(self, raw: Any) -> dict[str, str] | None:
        if raw == {}:
            return None
        if not isinstance(raw, dict) or raw.keys() != set(ENDS):
            raise InvalidAnswer("answer_best_and_worst")
        chosen = {end: one_of(raw[end], self.names) for end in ENDS}
        if chosen["best"] == chosen["worst"]:
            raise InvalidAnswer("answer_best_is_worst")
        return chosen

    def shortcuts(self) -> dict[str, str | None]:
        return dict.fromkeys(f"{end} {name}" for end in ENDS for name in self.names)

    def usual_keys(self) -> dict[str, str]:
        """Digits choose the best, and an option's own letter the worst."""
        count = len(self.names)
        if count > MAX_TUPLE_SIZE:
            return {}
        keys = [*ROWS[0][:count], *(letters(place).lower() for place in range(count))]
        return dict(zip(self.shortcuts(), keys, strict=True))

    def variables(self) -> tuple[Variable, ...]:
        # The labels are left open, since each item may list its own.
        return tuple(Variable(self.name, Kind.NOMINAL, part=end) for end in ENDS)

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        for variable, end in zip(self.variables(), ENDS, strict=True):
            yield variable, value[end]
