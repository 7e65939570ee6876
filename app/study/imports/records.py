"""What a reader hands to `importing.store`: one annotator's answers to one item."""

from dataclasses import dataclass

from ...schemes.base import Scheme, Value
from ...schemes.form import Answers


@dataclass(slots=True)
class Imported:
    """One annotator's answers to one item in one round."""

    item_id: int
    annotator: str
    answers: Answers
    round: int | None = None
    """None for the round in which this annotator last answered the item, or else the item's own."""
    submitted_at: float | None = None
    seconds: float | None = None
    guideline_version: int | None = None
    extra: bool = False
    targeted: bool | None = None
    """None if the file does not say."""
    over_quota: bool = False
    excluded: bool = False
    model: bool = False
    simulated: bool = False
    swapped: bool | None = None
    """Whether they saw a pair's second response on the left, if that is known."""
    passed: bool | None = None
    """A check's score."""
    withdrawn: frozenset[str] = frozenset()
    """Schemes whose answer from an earlier import is to be taken back."""
    suggested: frozenset[str] = frozenset()
    """Schemes that were answered after seeing a suggestion."""

    def add(self, scheme: Scheme, value: Value) -> None:
        name, answers = scheme.name, self.answers
        answers[name] = joined(scheme, answers[name], value) if name in answers else value


def joined(scheme: Scheme | None, earlier: Value | None, value: Value) -> Value:
    """An answer replaces the earlier one, but not what that said about other turns."""
    if not (scheme and scheme.turn_level and earlier):
        return value
    return dict(sorted((earlier | value).items(), key=lambda entry: int(entry[0])))
