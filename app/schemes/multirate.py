"""Several things, each rated with the same ordered labels."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from ..section import Mistake, Name
from .base import Fields
from .grids import Grid, Row
from .labels import Labels, label_mistakes, labels_from, renames_of, shuffled


class Multirate(Grid):
    labels: Labels
    """The ratings, in order."""
    options: Labels = ()
    """The rows: each a name, or a block with a `name`."""
    options_from_data: Name | None = None
    """An item field that lists the rows. An item without it gets `options`."""
    option_randomization: bool = False
    """Give each annotator the rows in an order of their own."""
    arrangement: Literal["horizontal", "vertical"] = "horizontal"
    """Whether a row's ratings stand side by side or under each other."""

    rows_key: ClassVar[str] = "options"

    def list_rows(self) -> Iterator[Row]:
        for option in self.options:
            yield Row(option.name, option.shown, self.labels, option.tooltip)

    def renames(self) -> dict[str, str]:
        return renames_of(self.labels + self.options)

    def item_fields(self) -> frozenset[str]:
        return super().item_fields().union([self.options_from_data] if self.options_from_data else [])

    def for_item(self, fields: Fields) -> Self:
        asked = super().for_item(fields)
        if self.options_from_data is None:
            return asked
        options = labels_from(fields.get(self.options_from_data)) or self.options
        return asked.model_copy(update={"options": options, "required": self.required and bool(options)})

    def for_viewer(self, viewer: str) -> Self:
        if not self.option_randomization:
            return self
        return self.model_copy(update={"options": shuffled(self.options, viewer, self.name)})

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield from label_mistakes(self.labels, "labels")
        if not self.labels:
            yield Mistake("labels is empty. List the ratings.", ("labels",))
        if not self.options and not self.options_from_data:
            yield Mistake("There is nothing to rate. List the rows in options, or set options_from_data.", ("options",))
