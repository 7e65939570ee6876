"""Keep, discard or unsure, in one key press."""

from .base import Scheme
from .labels import Label
from .presets import Preset
from .radio import Radio
from .wording import Question, Wording


class Triage(Preset):
    accept_label: Question = Wording("Keep")
    """The text shown for the answer `accept`."""
    reject_label: Question = Wording("Discard")
    """The text shown for the answer `reject`."""
    skip_label: Question = Wording("Unsure")
    """The text shown for the answer `skip`."""
    accept_key: str | None = None
    """The key for `accept`. By default, the three keys are 1, 2 and 3 if those are free."""
    reject_key: str | None = None
    """The key for `reject`."""
    skip_key: str | None = None
    """The key for `skip`."""
    auto_advance: bool = True
    """Submit as soon as an answer is chosen, if this is the page's only question."""

    @property
    def script(self) -> str:
        return "triage"

    def choose_widget(self) -> Scheme:
        decisions = (
            ("accept", self.accept_label, self.accept_key),
            ("reject", self.reject_label, self.reject_key),
            ("skip", self.skip_label, self.skip_key),
        )
        labels = (
            Label.model_construct(name=name, displayed_label=text, key_value=key) for name, text, key in decisions
        )
        return self.build(Radio, "radio", labels=tuple(labels))

    def usual_keys(self) -> dict[str, str]:
        return {"accept": "1", "reject": "2", "skip": "3"}
