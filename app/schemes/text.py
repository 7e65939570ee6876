"""Free text. No statistics are computed for it."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import Field

from ..section import Mistake, Whole
from .base import InvalidAnswer, Scheme, Value, first_few, one_of
from .cells import json_cell
from .labels import Labels, label_mistakes, renames_of

MAX_TEXT_LENGTH = 100_000


class FreeText(Scheme):
    labels: Labels = ()
    """One captioned box for each. The answer then maps labels to texts."""
    multiline: bool = False
    """Offer a box of several lines."""
    rows: Whole = Field(3, ge=1)
    """The height of that box."""
    cols: Whole | None = Field(None, ge=1)
    """The box's greatest width, in characters. By default, it fills the question."""
    placeholder: str = ""
    """A hint inside the empty box."""
    min_length: Whole = Field(0, ge=0)
    """The fewest characters in a box that is not empty."""
    max_length: Whole = Field(MAX_TEXT_LENGTH, ge=1, le=MAX_TEXT_LENGTH)
    """The most characters in a box."""
    show_char_count: bool = False
    """Count the characters as they are typed. A box with a limit always does."""
    allow_paste: bool = True
    """`false` makes the box refuse pasted and dropped text."""
    collapsible: bool = False
    """Keep the box collapsed until the annotator opens it."""

    @property
    def limit(self) -> int | None:
        """The `max_length`, if the config sets one."""
        return self.max_length if self.max_length < MAX_TEXT_LENGTH else None

    def parse(self, raw: Any) -> str | dict[str, str] | None:
        if not self.labels:
            return self._text(raw)
        names = [label.name for label in self.labels]
        if not isinstance(raw, dict):
            raise InvalidAnswer("answer_not_rows", rows=first_few(names))
        for name in raw:
            one_of(name, names)
        return {name: text for name in names if (text := self._text(raw.get(name, "")))} or None

    def _text(self, raw: Any) -> str | None:
        if not isinstance(raw, str):
            raise InvalidAnswer("answer_not_text")
        length = len(raw.strip())
        if length > self.max_length or len(raw) > MAX_TEXT_LENGTH:
            raise InvalidAnswer("answer_too_long", most=self.max_length)
        if 0 < length < self.min_length:
            raise InvalidAnswer("answer_too_short", least=self.min_length)
        return raw if length else None

    def demand(self, value: Value) -> None:
        missing = [label.shown.plain for label in self.labels if label.name not in value]
        if self.required and missing:
            raise InvalidAnswer("answer_rows_missing", rows=", ".join(missing))

    def from_cell(self, cell: str) -> Any:
        return json_cell(cell) if self.labels else cell

    def renames(self) -> dict[str, str]:
        return renames_of(self.labels)

    def relabel(self, value: Value, renames: Mapping[str, str]) -> Value:
        return {renames.get(name, name): text for name, text in value.items()} if isinstance(value, dict) else value

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield from label_mistakes(self.labels, "labels")
        if self.min_length > self.max_length:
            yield Mistake(f"min_length is above max_length, {self.max_length}. Lower it.", ("min_length",))
