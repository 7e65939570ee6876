"""Training, attention checks, gold items and repeats."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from ..section import Mistake, Name, ProjectFile, Section, Whole, left_off
from .assignment import Limit


class PassingCriteria(Section):
    min_correct: Whole | None = Field(None, ge=1)
    """A person passes once this many answers are correct. By default, all must be."""
    require_all_correct: bool = False
    """Every question must be right, whatever `min_correct` says."""
    max_mistakes: Limit = None
    """A person fails once they have made this many mistakes in total."""
    max_mistakes_per_question: Limit = None
    """A person fails once they have made this many mistakes on one question."""


class Training(Section):
    enabled: bool = False
    """Train people before they annotate."""
    data_file: ProjectFile | None = None
    """A file of training items, each with `correct_answers` and an optional `explanation`."""
    annotation_schemes: tuple[Name, ...] = ()
    """The schemes to train on. The default is all."""
    passing_criteria: PassingCriteria = PassingCriteria()
    """The conditions for passing or failing training."""
    allow_retry: bool = True
    """After a wrong answer, show the explanation and ask again."""
    failure_action: Name = "move_to_done"
    """Without `allow_retry`, `move_to_done` screens a person out at a wrong answer. Any other value lets them go on."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from left_off(self)
        if self.enabled and not self.data_file:
            yield Mistake("Training has no questions. Add a data_file.")


class FailureHandling(Section):
    warn_threshold: Whole = Field(2, ge=1)
    """Once a person has failed this many checks, each failure shows them a warning."""
    warn_message: str = ""
    """Your own text for the warning."""
    block_threshold: Whole = Field(5, ge=1)
    """A person who fails this many checks gets no more work, and their answers are excluded."""
    block_message: str = ""
    """Your own text for the message that a blocked person sees."""

    def mistakes(self) -> Iterator[Mistake]:
        if self.block_threshold <= self.warn_threshold:
            message = f"People would be blocked unwarned. Set block_threshold above {self.warn_threshold}."
            yield Mistake(message, ("block_threshold",))


class AttentionChecks(Section):
    enabled: bool = False
    """Mix in items that tell the reader what to answer."""
    items_file: ProjectFile | None = None
    """A file of checks, each with an `expected_answer`. Nobody gets the same one twice."""
    items: tuple[dict[str, Any], ...] = ()
    """Checks written in the config itself, in addition to any in `items_file`."""
    frequency: Whole | None = Field(None, ge=1)
    """The number of items between checks."""
    probability: float | None = Field(None, ge=0, le=1)
    """The probability of a check after each item, as an alternative to `frequency`."""
    per_annotator: Limit = None
    """The most checks that one person gets."""
    min_response_time: float = Field(0, ge=0)
    """A check answered in fewer seconds is failed, except on Prolific."""
    failure_handling: FailureHandling = FailureHandling()
    """What happens when someone fails checks."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from left_off(self)
        if not self.enabled:
            return
        if not (self.items_file or self.items):
            yield Mistake("There are no attention checks. Add an items_file.")
        if self.frequency and self.probability is not None:
            yield Mistake("frequency and probability are both set. Remove one.", ("probability",))
        elif not (self.frequency or self.probability):
            yield Mistake("No attention check will be shown. Set frequency or probability.", severity="hazard")


class GoldAccuracy(Section):
    min_threshold: float = Field(0.7, ge=0, le=1)
    """A person with lower accuracy gets no more work, except on Prolific. With 0, accuracy is only recorded."""
    evaluation_count: Whole = Field(10, ge=1)
    """How many gold items a person must answer before their accuracy is judged."""


class GoldFeedback(Section):
    show_correct_answer: bool = False
    """Show the right answer afterwards."""
    show_explanation: bool = False
    """Show the item's `explanation` afterwards."""


class GoldStandards(Section):
    enabled: bool = False
    """Mix in items whose right answer is known."""
    items_file: ProjectFile | None = None
    """A file of gold items, each with a `gold_label`. Nobody gets the same one twice."""
    mode: Literal["mixed", "separate", "training"] = "mixed"
    """`mixed` puts them among the real items and `separate` before them. `training` shows none."""
    frequency: Whole | None = Field(None, ge=1)
    """The number of items between gold items, in `mixed` mode."""
    accuracy: GoldAccuracy = GoldAccuracy()
    """The accuracy on gold items that annotators must reach."""
    feedback: GoldFeedback = GoldFeedback()
    """What the annotator is shown after answering a gold item."""
    anchor_mace: bool = True
    """Let MACE use the known answers to judge competence."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from left_off(self)
        if self.enabled and not self.items_file:
            yield Mistake("There are no gold items. Add an items_file.")
        if self.enabled and (self.mode == "training" or (self.mode == "mixed" and not self.frequency)):
            message = "No gold item will be shown. Set mode: mixed and a frequency."
            yield Mistake(message, severity="warning" if self.mode == "training" else "hazard")


class Repeats(Section):
    share: float = Field(0, ge=0, le=0.5)
    """The fraction of each person's items to show again, such as 0.1. Repeats do not count towards their item limit."""
    min_gap: Whole = Field(5, ge=1)
    """The minimum number of items between an item and its repeat."""

    def mistakes(self) -> Iterator[Mistake]:
        if self.model_fields_set == {"min_gap"}:
            yield Mistake("No item will be asked twice. Set a share, such as 0.1.", severity="warning")


class QualityKeys(Section):
    training: Training = Training()
    """Practice items with feedback, which must be passed."""
    attention_checks: AttentionChecks = AttentionChecks()
    """Items that catch people who are not reading."""
    gold_standards: GoldStandards = GoldStandards()
    """Items with a known answer."""
    repeats: Repeats = Repeats()
    """Ask some items twice, to measure how consistent each annotator is."""
