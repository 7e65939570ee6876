"""Which of two is better: as a choice, on a scale, or on each of several dimensions."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from ..section import Mistake, Name, Section
from .base import Fields, Scheme, Value
from .cells import entries, spelled
from .dimensions import Dimension, Dimensions
from .labels import Label, Labels, label_mistakes, named
from .likert import Likert
from .numeric import Amount, tidy
from .presets import Preset
from .radio import Radio
from .slider import Slider
from .wording import Question, Wording

TIE, BOTH_BAD = "tie", "both_bad"
SIDES = ("A", "B")
RESPONSES, SYSTEMS, PROMPT_ID = "responses", "systems", "prompt_id"
"""The fields of a pair that `compare` has made."""
MAX_BUTTONS = 11

_A_AND_B = (Label.model_construct(name="A"), Label.model_construct(name="B"))


def systems_of(fields: Fields) -> tuple[str, ...]:
    """The systems behind A and B, or none."""
    listed = entries(fields.get(SYSTEMS))
    return tuple(map(spelled, listed)) if len(listed) == 2 else ()


class Scale(Section):
    min: Amount = -3
    """The strongest preference for the first."""
    max: Amount = 3
    """The strongest preference for the second."""
    step: Amount = 1
    """The distance between answers."""
    default: Amount | None = None
    """Where the handle starts, if the scale is long enough to be a slider. It does not count as an answer."""
    labels: dict[str, Wording] = Field(default_factory=dict)
    """Captions, under `min`, `center`, `max` or a point's number."""


class Pairwise(Preset):
    mode: Literal["binary", "scale", "multi_dimension"] = "binary"
    """The answer is a label, a number that is negative for the first, or a label for each dimension."""
    labels: Labels = Field(_A_AND_B, min_length=2)
    """The names of the two sides. If you list more labels, such as ties or grades, all are offered."""
    allow_tie: bool = False
    """Add the answer `tie`."""
    tie_label: Question = Wording("Tie")
    """The text shown for the answer `tie`."""
    allow_both_bad: bool = False
    """Add the answer `both_bad`. A scale has no such answer."""
    both_bad_label: Question = Wording("Both are bad")
    """The text shown for the answer `both_bad`."""
    items_key: Name | None = None
    """An item field that lists the two texts, to be shown side by side above the answers."""
    scale: Scale = Scale()
    """The range, in the mode `scale`."""
    dimensions: tuple[Annotated[Dimension, BeforeValidator(named)], ...] = ()
    """The criteria on which the two are compared, in `multi_dimension` mode."""

    _compared: tuple[str, ...] = ()
    _systems: tuple[str, ...] = ()

    def listed_options(self) -> list[tuple[Wording, str]]:
        sides = self.labels if len(self.labels) == 2 else _A_AND_B
        return [(side.shown, text) for side, text in zip(sides, self._compared, strict=False)]

    def choose_widget(self) -> Scheme:
        if self.mode == "scale":
            return self._scale()
        has_tie = any(label.name.lower() == TIE for label in self.labels)
        tie = () if has_tie else (Label.model_construct(name=TIE, displayed_label=self.tie_label),)
        offers_bad = self.allow_both_bad and all(label.name != BOTH_BAD for label in self.labels)
        bad = (Label.model_construct(name=BOTH_BAD, displayed_label=self.both_bad_label),) if offers_bad else ()
        if self.mode == "binary":
            return self.build(Radio, "radio", labels=self.labels + (tie if self.allow_tie else ()) + bad)
        settings = {"dimensions": self.dimensions, "sides": self.labels, "tie": tie, "allow_tie": self.allow_tie}
        return self.build(Dimensions, "_grid", both_bad=bad, **settings)

    def _scale(self) -> Scheme:
        low, high, step = self.scale.min, self.scale.max, self.scale.step
        places = {"min": low, "center": tidy((low + high) / 2), "max": high}
        captions = {str(places.get(at, at)).removeprefix("+"): text for at, text in self.scale.labels.items()}
        first, second = (self.labels if len(self.labels) == 2 else _A_AND_B)[:2]
        ends = {"min_label": captions.get(str(low), first.shown), "max_label": captions.get(str(high), second.shown)}
        if step != 1 or not isinstance(low, int) or not isinstance(high, int) or not 0 < high - low < MAX_BUTTONS:
            start = self.scale.default
            return self.build(Slider, "slider", min_value=low, max_value=high, step=step, starting_value=start, **ends)
        points = [str(point) for point in range(low, high + 1)] if captions.keys() - {str(low), str(high)} else []
        labels = tuple(Label.model_construct(name=point, displayed_label=captions.get(point)) for point in points)
        return self.build(Likert, "likert", min_value=low, max_value=high, labels=labels, **ends)

    def parse(self, raw: Any) -> Value | None:
        if self.mode == "multi_dimension" and isinstance(raw, dict):
            return self.widget.parse({dimension: self._by_position(side) for dimension, side in raw.items()})
        return self.widget.parse(self._by_position(raw))

    def _by_position(self, raw: Any) -> Any:
        """Potato stores A and B, whatever the two are called."""
        if raw in ("A", "B") and not any(label.name in ("A", "B") for label in self.labels):
            return self.labels["AB".index(raw)].name
        return raw

    def from_cell(self, cell: str) -> Any:
        """A table may name the system that was chosen."""
        if self.mode == "binary" and cell in self._systems and cell not in (*SIDES, *self.shortcuts()):
            return SIDES[self._systems.index(cell)]
        return super().from_cell(cell)

    def mirrored(self, value: Value) -> Value:
        """The same judgement, had the two changed places. The labels must be A and B, and a scale centred on zero."""
        if isinstance(value, dict):
            return {dimension: self.mirrored(side) for dimension, side in value.items()}
        if isinstance(value, str):
            return SIDES[1 - SIDES.index(value)] if value in SIDES else value
        return -value or 0

    def leaning(self, value: Value) -> Value:
        """An answer as A, B, tie or both_bad, for each dimension if it has any. None for shares of answers."""
        if self.mode == "multi_dimension" and isinstance(value, dict):
            return {dimension: side if isinstance(side, str) else None for dimension, side in value.items()}
        if isinstance(value, int | float):
            return SIDES[value > 0] if value else TIE
        return value if isinstance(value, str) else None

    def usual_keys(self) -> dict[str, str]:
        options = list(self.shortcuts())
        has_plain_sides = self.mode != "scale" and options[2:] in ([], [TIE], [BOTH_BAD], [TIE, BOTH_BAD])
        keys = dict(zip(options, "12", strict=False)) | {TIE: "0", BOTH_BAD: "9"}
        return {option: keys[option] for option in options} if has_plain_sides else {}

    def item_fields(self) -> frozenset[str]:
        return super().item_fields().union([self.items_key] if self.items_key else [])

    def for_item(self, fields: Fields) -> Self:
        asked = super().for_item(fields)
        texts = entries(fields.get(self.items_key)) if self.items_key else []
        systems = systems_of(fields)
        if len(texts) < 2 and not systems:
            return asked
        asked = asked.model_copy()
        asked._compared = tuple(map(spelled, texts[:2])) if len(texts) >= 2 else ()
        asked._systems = systems
        return asked

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield from label_mistakes(self.labels, "labels")
        if self.scale.min >= self.scale.max or self.scale.step <= 0:
            yield Mistake("A scale needs a min below its max, and a step above 0. Fix them.", ("scale",))
        if self.allow_both_bad and self.mode == "scale":
            yield Mistake("A scale has no point for both_bad. Ask it in a second scheme.", ("allow_both_bad",))
        if self.mode == "multi_dimension":
            yield from self.widget.mistakes()
        for key, mode in (("scale", "scale"), ("dimensions", "multi_dimension")):
            if key in self.model_fields_set and self.mode != mode:
                message = f"'{key}' has no effect here. Set mode: {mode}, or remove it."
                yield Mistake(message, (key,), "warning" if "mode" in self.model_fields_set else "hazard")
