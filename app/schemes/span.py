"""Labelled stretches of an item's text. The empty list is the answer "nothing to mark"."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ..section import Name
from .base import BAD_TEXT, InvalidAnswer, Value
from .cells import quoted
from .labels import MAX_LABELS, Label, named
from .marked_text import MarkedText
from .variables import Kind, Marks, Observation, Span, Variable


class SpanLabel(Label):
    abbreviation: Name | None = None
    """A short tag to write beside its spans."""


class Spans(MarkedText):
    labels: tuple[Annotated[SpanLabel, BeforeValidator(named)], ...] = Field(max_length=MAX_LABELS)
    """What a span can be marked as: each a name, or a block with a `name`."""
    allow_overlapping: bool = True
    """Let spans share characters. Otherwise a new span replaces those that it touches."""
    show_span_labels: bool = True
    """Write each span's label beside it in the text."""
    bad_text_label: Name | None = None
    """The caption of a box for text that cannot be judged. It is stored as `bad_text`, and statistics leave it out."""

    def parse(self, raw: Any) -> Value:
        if self.bad_text_label and raw == BAD_TEXT:
            return BAD_TEXT
        spans = self.in_order([self._span(entry) for entry in self.blocks(raw)])
        if not self.allow_overlapping:
            for first, second in pairwise(spans):
                if second["start"] < first["end"]:
                    raise InvalidAnswer("answer_overlap", first=quoted(first["text"]), second=quoted(second["text"]))
        return spans

    def _span(self, raw: dict[str, Any]) -> dict[str, Any]:
        start, end, text = self.stretch(raw)
        return {"start": start, "end": end, "label": self.known(raw.get("label")), "text": text}

    def in_order(self, marks: list[dict[str, Any]]) -> list[dict[str, Any]]:
        distinct = {(span["start"], span["end"], span["label"]): span for span in marks}
        return [distinct[key] for key in sorted(distinct)]

    def in_words(self, value: Value) -> str:
        if value == BAD_TEXT:
            return self.bad_text_label or BAD_TEXT
        return "; ".join(f"{span['label']}: {span['text']}" for span in value)

    def variables(self) -> tuple[Variable, ...]:
        return (Variable(self.name, Kind.SPANS, self.names),)

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        if value != BAD_TEXT:
            spans = frozenset(Span(span["start"], span["end"], span["label"]) for span in value)
            yield self.variables()[0], Marks(self.text, spans)
