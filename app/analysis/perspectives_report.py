"""The camps that annotators form, as the report gives them."""

from typing import Literal, Self

from pydantic import Field

from .part import Part

CAMP = "camp"
"""The attribute under which camps are compared like any other groups."""
MOST_SEARCHED = 200_000
"""With more answers to a variable than this, the search for camps runs only when it is asked for."""
LISTED_MEMBERS = 30

Label = str | float | list[str] | None
"""Most members' label, or None for a tie; for a set, the labels that most ticked; for numbers, the mean."""

Nature = Literal["stricter", "read_differently"]


class Camp(Part):
    name: str
    n_members: int
    members: list[str] = Field(default_factory=list)
    """The surest first."""
    membership: dict[str, float] = Field(default_factory=dict)
    """Each member's chance of being in this camp, under the fitted model."""
    distribution: dict[str, float] = Field(default_factory=dict)
    """The shares of its members' answers."""
    labels: dict[str, Label] = Field(default_factory=dict)
    """By item, for those that a member answered."""


class TellingItem(Part):
    id: str
    text: str | None = None
    labels: dict[str, Label]
    """By camp."""
    probability: float
    """That the camps differ on it, under the fitted model."""

    def in_words(self, camp: str) -> str:
        label = self.labels[camp]
        if isinstance(label, list):
            return ", ".join(label) or "nothing"
        return f"{label:.4g}" if isinstance(label, float) else label or "a tie"


class Association(Part):
    """How far an attribute of the annotators goes with their camps."""

    attribute: str
    strength: float
    """Cramér's V: 0 for no relation, and 1 when one gives the other."""
    p: float
    """From shuffling people, corrected for the number of attributes."""
    counts: dict[str, dict[str, int]]
    """Camp -> group -> people."""
    sentence: str


class Perspectives(Part):
    found: bool = False
    p: float | None = None
    """How often a crowd without camps would divide as clearly. None if there was no search."""
    reason: str | None = None
    """Why there was no search, or why what it found does not count as camps."""
    deferred: bool = False
    """The data is so large that the search is a job of its own."""
    requested: bool = False
    """The data is that large, and the search was asked for."""
    attribute: str = CAMP
    """The key of the camps in the report's `groups`. It is another if the annotators have a "camp" of their own."""
    nature: Nature | None = None
    sentence: str = ""
    differing_share: float | None = None
    """Of items, on which the camps have different labels."""
    groups: list[Camp] = Field(default_factory=list)
    """Largest first. Empty unless `found`."""
    n_unplaced: int = 0
    """Annotators who gave too few answers to be placed, or whose answers follow no camp."""
    clearest: list[TellingItem] = Field(default_factory=list)
    attributes: list[Association] = Field(default_factory=list)

    def brief(self) -> Self:
        """Without what grows with the study. A large camp keeps its surest members and its least sure ones."""
        groups, half = [], LISTED_MEMBERS // 2
        for camp in self.groups:
            kept = camp.members[:half] + camp.members[half:][-half:]
            membership = {name: camp.membership[name] for name in kept}
            groups.append(camp.model_copy(update={"members": kept, "membership": membership, "labels": {}}))
        return self.model_copy(update={"groups": groups})
