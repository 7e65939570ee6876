"""The whole config. Its keys are flat, as in Potato; each topic's keys live in a module of their own."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pydantic import Field, PrivateAttr

from ..problems import did_you_mean
from ..schemes.base import Scheme
from ..schemes.form import answerable, form_mistakes
from ..schemes.registry import AnyScheme
from ..section import Mistake, Name
from .access import AccessKeys
from .adjudication import AdjudicationKeys
from .analysis import AnalysisKeys
from .assignment import AssignmentKeys
from .comparing import comparison_mistakes
from .crowd import CrowdKeys
from .display import DisplayKeys
from .model_annotators import ModelKeys
from .oidc import OidcKeys
from .output import OutputKeys
from .own_files import paths_in
from .phases import PhaseKeys
from .quality import QualityKeys
from .server import ServerKeys
from .turns import turn_mistakes


class StudyConfig(
    OidcKeys,
    ServerKeys,
    OutputKeys,
    AdjudicationKeys,
    AnalysisKeys,
    ModelKeys,
    QualityKeys,
    PhaseKeys,
    CrowdKeys,
    AccessKeys,
    AssignmentKeys,
    DisplayKeys,
):
    annotation_task_name: Name
    """The study's title."""
    annotation_schemes: tuple[AnyScheme, ...]
    """The questions asked about each item."""
    annotation_instructions: str = ""
    """The guidelines, as Markdown or the name of a `.md` file. Each answer records the version that was shown."""
    task_dir: Path = Field(Path())
    """The project folder, relative to the config. Other paths are relative to it, and must stay inside it."""

    _file: Path = PrivateAttr(Path())
    _has_mistakes: bool = PrivateAttr(False)

    @property
    def file(self) -> Path:
        """Where it was read from."""
        return self._file

    @property
    def has_mistakes(self) -> bool:
        """Whether some keys may have their default in place of what was written."""
        return self._has_mistakes

    @cached_property
    def schemes(self) -> dict[str, Scheme]:
        """The schemes that take an answer, by name."""
        return answerable(self.annotation_schemes)

    @cached_property
    def seen_fields(self) -> frozenset[str]:
        """An item's fields that the display shows, and those that any question takes from it."""
        return self.shown_fields().union(*(scheme.item_fields() for scheme in self.annotation_schemes))

    @cached_property
    def asks_by_turn(self) -> bool:
        return any(scheme.turn_level for scheme in self.annotation_schemes)

    @property
    def has_last_pages(self) -> bool:
        return bool(self.pages_after or self.end_pages)

    @property
    def is_paid(self) -> bool:
        return bool(self.crowdsourcing.provider or self.crowdsourcing.completion.code)

    @property
    def reserves_shares(self) -> bool:
        """Whether entering holds an unpaid annotator's whole share of items, as it always does a paid one's."""
        return bool(self.pages_before and self.num_annotators_per_item.default)

    def adjudicates(self, name: str) -> bool:
        return name.casefold() in {listed.casefold() for listed in self.adjudication.adjudicator_users}

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        yield from form_mistakes(self.annotation_schemes, "annotation_schemes")
        yield from turn_mistakes(self, self.annotation_schemes)
        yield from self._overwritten_files()
        if self.compare:
            yield from comparison_mistakes(self.compare, self.annotation_schemes, self.shown_fields())
        if not self.schemes:
            yield Mistake("annotation_schemes asks nothing. Add a question.", ("annotation_schemes",))
        for index, name in enumerate(self.training.annotation_schemes):
            if name not in self.schemes:
                hint = did_you_mean(name, self.schemes) or " Name one of annotation_schemes."
                yield Mistake(
                    f"There is no scheme '{name}' to train on.{hint}", ("training", "annotation_schemes", index)
                )
        kept = [scheme.name for scheme in self.schemes.values() if scheme.aggregation == "distribution"]
        if self.adjudication.enabled and kept and not any(scheme.is_adjudicable for scheme in self.schemes.values()):
            message = f"Nothing is queued for adjudication, as '{kept[0]}' says `aggregation: distribution`."
            yield Mistake(f"{message} Remove that key to queue its split items.", ("adjudication",), "warning")
        if self.suggestions_from and not any(scheme.label_suggestions for scheme in self.schemes.values()):
            message = "No scheme shows suggestions. Add `label_suggestions: highlight` to those that should."
            yield Mistake(message, ("suggestions_from",), "hazard")
        if self.crowdsourcing.is_prolific:
            yield from self._mistakes_on_prolific()
        if self.repeats.share and (limit := self.max_annotations_per_user) and limit <= self.repeats.min_gap:
            message = f"With {limit} items each, nobody is asked one twice. Lower min_gap, or give people more items."
            yield Mistake(message, ("repeats",), "warning")
        quota = self.num_annotators_per_item.default
        if self.is_paid and quota and not (self.max_annotations_per_user or self.per_annotator_quota.default):
            yield Mistake(
                "Each worker labels until nothing is left, so one may earn the same code for one item as another for "
                "all. Set max_annotations_per_user.",
                ("num_annotators_per_item",),
                "warning",
            )
        for index, scheme in enumerate(self.annotation_schemes):
            if scheme.aggregation == "majority" and quota and quota % 2 == 0 and not self.adaptive:
                yield Mistake(
                    f"'{scheme.name}' is decided by a vote among {quota}, which can tie and is hardly more often "
                    f"right than one among {quota - 1}. Use an odd num_annotators_per_item, or its adaptive setting.",
                    ("annotation_schemes", index, "aggregation"),
                    "warning",
                )

    def _overwritten_files(self) -> Iterator[Mistake]:
        folder = self.export_dir or self.output_annotation_dir / "exports"
        views = ("labels", "surveys") if self.export_include_phase_data else ("labels",)
        written = {folder / format / f"{view}.{format}" for format in self.export_annotation_format for view in views}
        for file in {file.resolve() for file in written}.intersection(paths_in(self)) if written else ():
            message = f"The study reads {file}, which the automatic export would overwrite. Set another export_dir."
            yield Mistake(message, ("export_annotation_format",), "hazard")

    def _mistakes_on_prolific(self) -> Iterator[Mistake]:
        crowd, where = self.crowdsourcing, ("crowdsourcing", "provider")
        if not crowd.completion.code and "{code}" in (crowd.return_template or ""):
            step = "Copy the study's from Prolific to completion.code."
            if self.end_pages:
                yield Mistake(f"Workers get no code, unless the end page holds it. {step}", where, "warning")
            else:
                yield Mistake(f"Workers would finish with no code. {step}", where, "hazard")
        if self.attention_checks.enabled and self.attention_checks.min_response_time:
            message = "Prolific allows no rejection for time on a page, so min_response_time fails nobody. Remove it."
            yield Mistake(message, ("attention_checks", "min_response_time"), "warning")
        accuracy = self.gold_standards.accuracy
        if self.gold_standards.enabled and accuracy.model_fields_set and accuracy.min_threshold:
            message = "Prolific lists no rejection for accuracy, so gold items are only recorded. Remove accuracy."
            yield Mistake(message, ("gold_standards", "accuracy"), "warning")
        criteria = self.training.passing_criteria
        one_try = not self.training.allow_retry or 1 in (criteria.max_mistakes, criteria.max_mistakes_per_question)
        if self.training.enabled and one_try:
            message = "Prolific asks for two tries at a question, so workers get a second one. Allow it here too."
            yield Mistake(message, ("training",), "warning")
