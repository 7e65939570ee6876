"""Labelled links between marked spans. The empty list is the answer "nothing to link"."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from ..section import Name, Whole
from .base import InvalidAnswer, Value
from .cells import quoted
from .conditions import one_or_more
from .labels import MAX_LABELS, Label, named
from .marked_text import MarkedText
from .variables import Kind, Marks, Observation, Span, Variable

SpanLabels = Annotated[tuple[Name, ...], BeforeValidator(one_or_more)]


class LinkType(Label):
    directed: bool = True
    """The link runs from its first span to the others. Under the key `link_types` the default is false."""
    max_spans: Whole = Field(2, ge=2)
    """The most spans that one link joins."""
    allowed_source_labels: SpanLabels = ()
    """The labels that its first span may have. By default, any."""
    allowed_target_labels: SpanLabels = ()
    """The labels that its other spans may have. By default, any."""


class Bridge(Span):
    """A link as statistics see it: the stretch that it bridges, labelled with its kind and direction.

    Measures of overlap use that stretch. It equals only the same link, so exact matches and votes heed every end.
    """

    link: dict[str, Any]

    @classmethod
    def of(cls, link: dict[str, Any], *, directed: bool) -> Self:
        places = _places(link)
        arrow = (" →" if places[0] == min(places) else " ←") if directed else ""
        bridge = cls(min(places)[0], max(end for _, end in places), link["label"] + arrow)
        bridge.link = link
        return bridge

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bridge) and self.link == other.link

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.label, _places(self.link)))

    def _asdict(self) -> dict[str, Any]:
        return self.link


class SpanLinks(MarkedText):
    labels: tuple[Annotated[LinkType, BeforeValidator(named)], ...] = Field(max_length=MAX_LABELS)
    """The kinds of link: each a name, or a block with a `name`."""
    source_scheme: Name | None = None
    """The span scheme that marks a link's first span. By default, any."""
    target_scheme: Name | None = None
    """The span scheme that marks its other spans. By default, the same."""

    def parse(self, raw: Any) -> list[dict[str, Any]]:
        return self.in_order([self._link(entry) for entry in self.blocks(raw)])

    def stretches(self, marks: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        return (end for link in marks for end in self.blocks(link.get("spans")))

    def _link(self, raw: dict[str, Any]) -> dict[str, Any]:
        kind = self._type(self.known(raw.get("label")))
        ends = [self.stretch(end) for end in self.blocks(raw.get("spans"))]
        if not 2 <= len(set(ends)) == len(ends) <= kind.max_spans:
            phrase = "answer_link_pair" if kind.max_spans == 2 else "answer_link_size"
            raise InvalidAnswer(phrase, label=kind.name, most=kind.max_spans)
        ends = [ends[0], *sorted(ends[1:])] if kind.directed else sorted(ends)
        return {"label": kind.name, "spans": [{"start": start, "end": end, "text": text} for start, end, text in ends]}

    def _type(self, name: str) -> LinkType:
        """Stored answers outlive a kind that left the config."""
        return next((kind for kind in self.labels if kind.name == name), None) or LinkType(name=name)

    def in_order(self, marks: list[dict[str, Any]]) -> list[dict[str, Any]]:
        distinct = {(_places(link), link["label"]): link for link in marks}
        return [distinct[key] for key in sorted(distinct)]

    def check_among(self, value: Value, answers: Mapping[str, Value]) -> None:
        marked = cache(partial(_marked, answers))
        for link in value:
            for end in link["spans"]:
                if (end["start"], end["end"]) not in marked(None, ()):
                    raise InvalidAnswer("answer_link_unmarked", text=quoted(end["text"]))
            if not self._fits(link, marked):
                texts = ", ".join(quoted(end["text"]) for end in link["spans"])
                raise InvalidAnswer("answer_link_unfit", label=link["label"], text=texts)

    def _fits(self, link: dict[str, Any], marked: Callable[..., set[tuple[int, int]]]) -> bool:
        kind, places = self._type(link["label"]), _places(link)
        sources = marked(self.source_scheme, kind.allowed_source_labels)
        targets = marked(self.target_scheme, kind.allowed_target_labels)
        leaders = places[:1] if kind.directed else places
        return any(first in sources and set(places) - {first} <= targets for first in leaders)

    def in_words(self, value: Value) -> str:
        return "; ".join(f"{link['label']}: {', '.join(end['text'] for end in link['spans'])}" for link in value)

    def variables(self) -> tuple[Variable, ...]:
        return (Variable(self.name, Kind.SPANS, part="links"),)

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        bridges = (Bridge.of(link, directed=self._type(link["label"]).directed) for link in value)
        yield self.variables()[0], Marks(self.text, frozenset(bridges))


def _places(link: dict[str, Any]) -> tuple[tuple[int, int], ...]:
    return tuple((end["start"], end["end"]) for end in link["spans"])


def _marked(answers: Mapping[str, Value], scheme: str | None, labels: tuple[str, ...]) -> set[tuple[int, int]]:
    """Where spans lie: of one scheme or of all, and with one of these labels or with any."""
    lists = [value for name, value in answers.items() if scheme in (None, name) and isinstance(value, list)]
    spans = (entry for entries in lists for entry in entries if isinstance(entry, dict) and "start" in entry)
    return {(span["start"], span["end"]) for span in spans if not labels or span["label"] in labels}
