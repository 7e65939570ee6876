"""The shape of an exclusion's preview. Like the report's, it loads without SciPy."""

from dataclasses import dataclass

from .. import kinds
from ..estimate import Estimate
from ..schemes.variables import Kind


@dataclass(frozen=True)
class State:
    """One variable, with or without them."""

    raw_agreement: Estimate
    alpha: Estimate
    distribution: dict[str, float]
    mean: float | None


@dataclass(frozen=True)
class VariableEffect:
    level: Kind
    n_labels: int
    before: State
    after: State
    majorities_changed: int
    """Items whose top labels would differ, by becoming or ceasing to be a tie too."""
    items_left_single: int
    items_left_empty: int
    restored_labels: int
    """Other people's answers that theirs have superseded, and that would count again."""

    @property
    def behaviour(self) -> kinds.Behaviour:
        return kinds.of(self.level)


@dataclass(frozen=True)
class GroupEffect:
    group: str
    theirs: bool
    annotators_before: int
    annotators_after: int
    share_before: float
    share_after: float
    """Of the submissions by people who have this attribute."""


@dataclass(frozen=True)
class Effect:
    schemes: dict[str, VariableEffect]
    """The variables that they answered, or on which other answers would count again."""
    groups: dict[str, list[GroupEffect]]
    """By the attributes that they have."""
