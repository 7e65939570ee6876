"""The contract that every kind of answer meets.

The web process loads this package and must not load SciPy, so a method that works on arrays imports what it needs.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import fsum
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from ..estimate import Estimate
from ..formats.cells import as_text
from ..schemes.base import Value
from ..schemes.variables import Kind, Variable

if TYPE_CHECKING:
    from ..stats.answers import Answers
    from ..stats.labels import Floats, Ints, Mask
    from ..stats.pairing import Pairs
    from ..stats.pairs import Weights


class Closeness(NamedTuple):
    """The figure by which two annotators are compared."""

    field: str
    name: str
    higher_is_closer: bool = True


@dataclass(frozen=True)
class Terms:
    """How pages and reports speak of a kind."""

    closeness: Closeness
    contested: str
    """What an item's `contested` measures."""
    offset_unit: str | None
    """What an annotator's offset is measured in. None where it is only the share of the last label."""
    share_of: str = "answers"
    equal: str = "exactly the same"
    shown_as: Literal["labels", "bar", "quotes"] = "labels"
    """How the item page draws one answer."""
    mace_note: str | None = None
    likeness: str = "the share of answers that are the same"
    """What one minus `queue_distance` measures."""


class Summary(NamedTuple):
    """An item's cells in the `soft` export, after its distribution."""

    entropy: float | None = None
    mean: float | None = None
    sd: float | None = None
    entropy_within: float | None = None
    """The part of `entropy` that lies in each person's own answer."""
    entropy_between: float | None = None


class Behaviour(ABC):
    kinds: ClassVar[tuple[Kind, ...]] = ()
    """Those that it serves. A shared base has none."""

    is_label = False
    """An answer is one label."""
    is_number = False
    """An answer is a number, so answers have a mean and no labels."""
    is_choice = False
    """All items offer the same options, so predictions can be scored and a vote can be planned."""
    is_ordered = False
    """`Variable.labels` runs from the lowest to the highest."""
    is_soft = False
    """One answer is already a distribution."""
    is_continuous = False
    """Even answers that agree are seldom exactly equal, so no page or paper gives their raw agreement."""
    has_independent_labels = False
    """Each label is a yes-or-no question of its own."""
    lies_in_text = False
    """An answer is `Marks`, which need the item's text."""
    kappas: ClassVar[Mapping[str, Weights]] = {}
    """The forms of Cohen's kappa that fit, by their field in the report."""

    @property
    def is_structured(self) -> bool:
        """Whether an answer is more than one label or number, so that `--level` cannot read it as something else."""
        return not (self.is_label or self.is_number)

    @property
    @abstractmethod
    def terms(self) -> Terms: ...

    @property
    @abstractmethod
    def examples(self) -> tuple[str, str]:
        """Two different answers, as a table writes them. An error shows the first, and the contract test uses both."""

    # One answer

    @abstractmethod
    def from_cell(self, cell: Any, order: Sequence[str]) -> Any:
        """The observation in a table's cell, given `--order`. Raises `ValueError` with what to do."""

    def misfit(self) -> ValueError:
        return ValueError(
            f"This value does not fit the level '{self.kinds[0]}'. "
            f"Write it like {self.examples[0]}, or pass it to --missing."
        )

    def as_json(self, answer: Any) -> Value:
        return answer

    def key(self, answer: Any) -> Hashable:
        """Equal for equal answers."""
        return answer  # type: ignore[no-any-return]

    @abstractmethod
    def shares(self, answer: Any) -> dict[str, float]:
        """How much it gives to each label that it uses."""

    def picks(self, answer: Any) -> frozenset[str]:
        """The options for which it counts as a vote."""
        return frozenset(label for label, share in self.shares(answer).items() if share > 0.5)

    def group_name(self, answer: Any) -> str | None:
        """The group into which it sorts whoever gives it in a survey, if such answers make groups."""
        return None

    def published(self, variable: Variable, answer: Any, stored: Value) -> tuple[str, str]:
        """Its scheme and value in a published table. `stored` is the whole answer, which may hold free text."""
        return variable.name, as_text(self.as_json(answer))

    def published_kind(self, variable: Variable) -> str | None:
        """The kind as which a published value can be read back, if it can."""
        return variable.kind

    # One item's answers

    @abstractmethod
    def queue_distance(self, variable: Variable, a: Any, b: Any) -> float:
        """From 0 to 1, between answers that differ. It ranks the adjudication queue; alpha has its own distances."""

    def total_queue_distance(self, variable: Variable, tally: Sequence[tuple[Any, int]]) -> float:
        """Over every two answers, from the distinct ones and their counts. A kind may know a shorter way."""
        return fsum(m * n * self.queue_distance(variable, a, b) for (a, m), (b, n) in combinations(tally, 2))

    @abstractmethod
    def distribution(self, variable: Variable, answers: Sequence[Any]) -> Value: ...

    @abstractmethod
    def vote(self, variable: Variable, answers: Sequence[Any]) -> Value:
        """None for a tie."""

    def summary(self, distribution: Value, answers: Sequence[Any]) -> Summary:
        return Summary()

    def contested(self, summary: Summary, answers: Sequence[Any]) -> float | None:
        """What `item_measures` gives under that name, for one item with two answers or more."""
        return summary.entropy_between

    # A variable's answers, as arrays

    def labels_in(self, answers: Sequence[Any]) -> set[str]:
        return {label for answer in answers for label in self.shares(answer)}

    @abstractmethod
    def vectorise(self, answers: Sequence[Any], labels: Sequence[str]) -> tuple[Any, Ints]:
        """The `vectors` and `code` of `Answers`. Where there are labels, `vectors` has a column for each."""

    def notes(self, answers: Answers) -> list[str]:
        """What a reader of the report must know about these answers."""
        return []

    def alphas(self, answers: Answers, labels: Sequence[str]) -> list[Estimate]:
        """Alpha, and then that of each of `labels`, which are all the classes or none.

        Unless `stats.alpha` has a distance for the kind, it is the squared distance between `vectors`.
        """
        from ..stats.alpha import alpha_of, alpha_of_one_label

        sums, sizes = answers.design.item_sums(answers.vectors), answers.design.per_item
        whole = answers.design.conversation
        return [alpha_of(answers), *(alpha_of_one_label(sizes, sums[:, at], whole) for at in range(len(labels)))]

    def alpha_between(self, answers: Answers, in_first: Mask) -> Estimate:
        """Alpha across two groups of annotators."""
        from ..stats.alpha import alpha_between

        return alpha_between(answers, in_first)

    def pooled_measures(self, answers: Answers) -> dict[str, Estimate]:
        """Fields of the report's `Agreement`, besides alpha and raw agreement, that ignore who gave an answer."""
        return {}

    def pair_measures(self, answers: Answers, pairs: Pairs) -> dict[str, Floats]:
        """Fields of the report's `Pair`, besides raw agreement and `kappas`, with a value for each pair."""
        return {}

    @abstractmethod
    def item_measures(self, answers: Answers) -> dict[str, Floats]:
        """Fields of the report's `Item`, with a value for each item. `contested` must be one."""

    def majorities(self, answers: Answers) -> tuple[Mask, Mask]:
        """Items by labels, twice: the labels that lead, and those on which the vote is tied."""
        import numpy as np

        nothing = np.zeros((len(answers.design.items), 0), bool)
        return nothing, nothing

    def credible_intervals(self, sums: Floats, size: int, columns: Ints) -> list[tuple[float, float]]:
        """Of each label's share of one item, if the shares are those of votes."""
        return []

    def steps(self, columns: int) -> Sequence[float] | None:
        """What each column of `vectors` adds to how high an answer is. None if no answer is higher than another."""
        return [1] * columns
