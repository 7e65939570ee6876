"""How sure the annotator is of another answer."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from ..section import Mistake, Name, Whole
from .base import Scheme
from .labels import Labels
from .likert import MAX_POINTS, Likert
from .numeric import Amount
from .presets import Preset
from .slider import Slider


class Confidence(Preset):
    scale_type: Literal["likert", "slider"] = "likert"
    """Whether to show a scale of points or a slider."""
    scale_points: Whole | None = Field(None, ge=2, le=MAX_POINTS)
    """The number of points. By default, one for each label, or 5."""
    labels: Labels = ()
    """A caption for each point. On a slider, the first and last caption its ends."""
    min_value: Amount = 0
    """The slider's left end."""
    max_value: Amount = 100
    """The slider's right end."""
    step: Amount | None = None
    """The slider's step size."""
    target_schema: Name | None = None
    """The scheme whose answer this rates. By default, this question appears once that one is answered."""

    def choose_widget(self) -> Scheme:
        if self.scale_type == "likert":
            return self.build(Likert, "likert", size=self.scale_points or len(self.labels) or 5, labels=self.labels)
        ends = {"min_label": self.labels[0].shown, "max_label": self.labels[-1].shown} if self.labels else {}
        return self.build(Slider, "slider", min_value=self.min_value, max_value=self.max_value, step=self.step, **ends)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield from self.widget.mistakes()
        unused = {"min_value", "max_value", "step"} if self.scale_type == "likert" else {"scale_points"}
        for key in sorted(unused & self.model_fields_set):
            yield Mistake(f"'{key}' has no effect with scale_type {self.scale_type}. Remove it.", (key,), "warning")
