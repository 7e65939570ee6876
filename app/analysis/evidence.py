"""What an analysis starts from, whether it came from a study or from a table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..schemes.variables import Observation, Variable
from .conduct import Conduct
from .splits_report import Mark

Task = Literal["objective", "subjective"]


class FirstAsking(NamedTuple):
    value: Observation
    """As it stood when the item came again, since an edit made afterwards may follow the second answer."""
    items_between: int | None = None
    seconds_before: float | None = None


@dataclass
class Observations:
    """One variable's answers as parallel columns, with at most one row per item and annotator."""

    variable: Variable
    items: list[str] = field(default_factory=list)
    annotators: list[str] = field(default_factory=list)
    values: list[Observation] = field(default_factory=list)
    extra: set[int] = field(default_factory=set)
    """Rows that were asked for because their item was split. They are no random sample, so agreement omits them."""
    known: dict[str, Observation] = field(default_factory=dict)
    """Right answers of gold items. Their rows anchor MACE and appear in no other figure."""
    may_be_scale: bool = False
    """The labels are numbers, and nobody has said whether they are codes or the points of a scale."""
    anonymous: bool = False
    """The answers came as vote counts. `annotators` then holds seats, which are not the same people on each item."""
    sample: "Observations | None" = None
    """What agreement rests on, where that is not simply these rows without the extra ones: a round that asked again
    about chosen items has replaced some answers here, and must not replace them there."""
    task: Task | None = None
    """Whether the question has a right answer, if the lead has said."""
    compares_systems: bool = False
    """The answers choose between two systems, of which `A` is merely the one whose name comes first."""
    repeats: "Observations | None" = None
    """Second answers that people gave to items that they had already answered. They count in nothing else."""
    first_askings: dict[int, FirstAsking] = field(default_factory=dict)
    """Of `repeats`, by row, where more is known than the person's present answer to the item."""
    marks: "Sequence[MarkedSplit]" = ()
    excerpts: Mapping[str, str] = field(default_factory=dict)
    """Item -> the start of its text, from a study, which does not hand over whole texts."""

    def add(self, item: str, annotator: str, value: Observation, *, extra: bool = False) -> None:
        if extra:
            self.extra.add(len(self.items))
        self.items.append(item)
        self.annotators.append(annotator)
        self.values.append(value)

    def select(self, rows: Iterable[int]) -> "Observations":
        chosen = Observations(self.variable)
        for row in rows:
            chosen.add(self.items[row], self.annotators[row], self.values[row], extra=row in self.extra)
        return chosen


@dataclass(frozen=True)
class SplitRound:
    """A round that asked about a split's items again."""

    number: int
    new_guidelines: bool
    before: Observations
    after: Observations
    """The answers to the split's items before the round, and in it."""


@dataclass(frozen=True)
class MarkedSplit:
    """What the lead decided about a split between two labels, and the rounds that followed, oldest first."""

    labels: tuple[str, str]
    mark: Mark
    rounds: tuple[SplitRound, ...] = ()


@dataclass(frozen=True)
class Options:
    """The defaults suit a table; a study takes its own from the `mace` and `agreement_metrics` keys."""

    min_annotations_per_item: int = 1
    min_items: int = 1
    num_restarts: int = 10
    num_iters: int = 50
    alpha: float = 0.5
    beta: float = 0.5
    class_prior: Literal["auto", "uniform", "learned"] = "auto"
    min_overlap: int = 2
    camps_at_any_size: bool = False
    detail: Literal["full", "no_estimates", "brief"] = "full"
    """`no_estimates` leaves out each item's estimated shares and best label. `brief` also leaves out the rest of what a
    summary of MACE does not show: habits, all but the most contested items, and evidence of guessing on which no
    verdict depends."""

    @property
    def is_brief(self) -> bool:
        return self.detail == "brief"

    @property
    def fitting(self) -> dict[str, Any]:
        """The arguments that every MACE fit takes."""
        return {"num_restarts": self.num_restarts, "num_iters": self.num_iters, "alpha": self.alpha, "beta": self.beta}


@dataclass(frozen=True)
class Evidence:
    observations: Sequence[Observations]
    attributes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Annotator -> attribute -> group."""
    options: Options = Options()
    simulated: bool = False
    texts: Mapping[str, str] = field(default_factory=dict)
    """Item -> the text that annotators saw."""
    item_fields: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Item -> field -> value, for whatever else the source says about an item."""
    conduct: Mapping[str, Conduct] = field(default_factory=dict)
    """By annotator, where the source has the times of answers."""
    kept: frozenset[str] = frozenset()
    """The annotators whom the lead has reviewed and kept."""


@dataclass(frozen=True)
class RoundEvidence:
    """The answers of one round of a study, by variable."""

    number: int
    chosen: str
    targeted: bool
    own: Mapping[str, Observations]
    earlier: Mapping[str, Observations]
    """What agreement rested on before this round."""
    is_left_out: bool = False
    """Some of its answers count for their items, but not in agreement."""
