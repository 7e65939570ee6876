"""Where a variable's disagreement comes from, and what to do next.

Its words name no annotator, and only the finding on `groups` names an attribute, so the dataset card can print them.
"""

import re
from collections.abc import Iterator
from typing import Literal

from ..estimate import Estimate
from .part import Part
from .splits_report import Split

Action = Literal[
    "review_annotators", "clarify_guidelines", "keep_distribution", "aggregate", "collect_more", "cannot_tell"
]
Source = Literal["annotators", "guidelines", "items"]
Topic = Literal["careless", "leanings", "splits", "camps", "groups", "repeats", "rest"]

TITLES: dict[Source, str] = {"annotators": "The annotators", "guidelines": "The guidelines", "items": "The items"}


class Finding(Part):
    source: Source
    """What this trace points to first. A stable split can also be a view, and camps two readings of a rule."""
    topic: Topic
    found: bool
    """False both when the trace is absent and when it could not be looked for. The text says which."""
    text: str
    pairs: list[tuple[str, str]] = []
    """The labels of the stable splits that belong to it."""


class Diagnosis(Part):
    action: Action
    sentence: str
    advice: str
    """The action in words. Where the labels cannot tell, what would settle it."""
    rests_on: Topic | None = None
    """The finding that decided the action. None if only the agreement did."""
    evidence: list[Finding] = []
    alpha_without_flagged: Estimate | None = None
    """Without those whose verdict is `review`. None if there are none."""
    ordinal_alpha_without_flagged: Estimate | None = None
    """For numbers that may be codes or a scale, as in `Agreement`."""
    splits: list[Split] = []

    def by_source(self) -> Iterator[tuple[str, list[Finding]]]:
        """Each source that has findings, under its title."""
        for source, title in TITLES.items():
            if findings := [finding for finding in self.evidence if finding.source == source]:
                yield title, findings

    def beyond_sentence(self, finding: Finding) -> str:
        """What a finding adds to `sentence`, for a page that shows both."""
        if finding.topic != self.rests_on:
            return finding.text
        said = _words(self.sentence)
        return " ".join(part for part in re.split(r"(?<=\.) (?=[A-Z])", finding.text) if not _words(part) <= said)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
