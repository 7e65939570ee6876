"""The whole config. Its keys are flat, as in Potato; each topic's keys live in a module of their own."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pydantic import Field

from ..schemes.base import Scheme
from ..schemes.form import form_mistakes
from ..schemes.registry import AnyScheme
from ..section import Mistake, Name
from .access import AccessKeys
from .adjudication import AdjudicationKeys
from .analysis import AnalysisKeys
from .assignment import AssignmentKeys
from .display import DisplayKeys
from .output import OutputKeys
from .oidc import OidcKeys
from .server import ServerKeys


class StudyConfig(
    ServerKeys, OidcKeys, OutputKeys, AdjudicationKeys, AnalysisKeys, AccessKeys, AssignmentKeys, DisplayKeys
):
    annotation_task_name: Name
    """The study's title."""
    annotation_schemes: tuple[AnyScheme, ...]
    """The questions asked about each item."""
    annotation_instructions: str = ""
    """The guidelines, in Markdown. Each answer records the version that it was given under."""
    task_dir: Path = Field(Path())
    """The project folder, relative to the config. Other paths start there and may not leave it."""

    @cached_property
    def schemes(self) -> dict[str, Scheme]:
        """The schemes that take an answer, by name."""
        return {scheme.name: scheme for scheme in self.annotation_schemes if scheme.takes_answer}

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield from form_mistakes(self.annotation_schemes, "annotation_schemes")
        if not self.schemes:
            yield Mistake("annotation_schemes asks nothing. Add a question.", ("annotation_schemes",))
        quota = self.num_annotators_per_item.default
        for index, scheme in enumerate(self.annotation_schemes):
            if scheme.aggregation == "majority" and quota and quota % 2 == 0 and not self.adaptive:
                yield Mistake(
                    f"'{scheme.name}' is decided by a vote among {quota}, which can tie and is hardly more often "
                    f"right than one among {quota - 1}. Use an odd num_annotators_per_item, or its adaptive setting.",
                    ("annotation_schemes", index, "aggregation"),
                    "warning",
                )
