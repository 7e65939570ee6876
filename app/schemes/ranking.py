"""Options put in order, best first."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, ClassVar, Self

from ..section import Mistake, Name
from .base import Fields, InvalidAnswer, Scheme, Value, first_few
from .cells import list_cell, quoted
from .labels import LabelledScheme, Labels, shuffled
from .lettered import lettered, named_texts
from .variables import Kind, Observation, Variable
from .wording import Wording


class Ranking(LabelledScheme):
    labels: Labels = ()
    """The options, where they are the same for every item."""
    items_key: Name | None = None
    """The item field that lists the options, in place of `labels`. They are stored as A, B, C and so on."""
    allow_ties: bool = False
    """Let options share a rank. An answer is then a list of ranks, each a list of options."""
    option_randomization: bool = False
    """Give each annotator the options in an order of their own."""

    clearable: ClassVar[bool] = True

    def item_fields(self) -> frozenset[str]:
        return super().item_fields().union([self.items_key] if self.items_key else [])

    def for_item(self, fields: Fields) -> Self:
        asked = super().for_item(fields)
        if not self.items_key:
            return asked
        labels = lettered(fields.get(self.items_key))
        # An item that offers nothing must not hold its annotator for ever.
        return asked.model_copy(update={"labels": labels, "required": self.required and bool(labels)})

    def listed_options(self) -> list[tuple[Wording, str]]:
        return named_texts(self.labels) if self.items_key else []

    def for_viewer(self, viewer: str) -> Self:
        if not self.option_randomization:
            return self
        texts = (label.shown for label in self.labels if self.items_key)
        return self.model_copy(update={"labels": shuffled(self.labels, viewer, self.name, *texts)})

    def parse(self, raw: Any) -> Value | None:
        if not isinstance(raw, list):
            raise InvalidAnswer("answer_not_ranking")
        tiers = [sorted(map(self.known, tier), key=self.names.index) for tier in _tiers(raw) if tier]
        if not tiers:
            return None
        placed = Counter(name for tier in tiers for name in tier)
        if repeated := [name for name, times in placed.items() if times > 1]:
            raise InvalidAnswer("answer_rank_twice", label=quoted(repeated[0]))
        if missing := [name for name in self.names if name not in placed]:
            raise InvalidAnswer("answer_rank_missing", labels=first_few(missing))
        if self.allow_ties:
            return tiers
        if len(tiers) < len(placed):
            raise InvalidAnswer("answer_rank_tied")
        return list(placed)

    def from_cell(self, cell: str) -> Any:
        return list_cell(cell, self.names)

    def in_words(self, value: Value) -> str:
        return " > ".join(" = ".join(tier) for tier in _tiers(value))

    def variables(self) -> tuple[Variable, ...]:
        return tuple(map(self._variable, self.names))

    def _variable(self, option: str) -> Variable:
        return Variable(self.name, Kind.INTERVAL, part=option, bounds=(1, len(self.labels)))

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        """Each option's rank, counted from 1. Tied options get the mean of the ranks that they fill."""
        above = 0
        for tier in _tiers(value):
            for option in tier:
                yield self._variable(option), above + (len(tier) + 1) / 2
            above += len(tier)

    def mistakes(self) -> Iterator[Mistake]:
        if not self.items_key:
            yield from super().mistakes()
        else:
            yield from Scheme.mistakes(self)
        if self.items_key and self.labels:
            yield Mistake("The options come from labels or from items_key. Remove one.", ("items_key",))
        elif len(self.labels) == 1:
            yield Mistake("One option cannot be ranked. Add another.", ("labels",))


def _tiers(ranking: list[Any]) -> list[list[Any]]:
    return [entry if isinstance(entry, list) else [entry] for entry in ranking]
