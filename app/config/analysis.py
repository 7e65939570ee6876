"""The statistics that the worker keeps current."""

from pathlib import PurePath
from typing import Literal

from pydantic import Field, field_validator

from ..section import Name, Section, Whole


class Mace(Section):
    enabled: bool = False
    """Refit automatically as answers arrive. An admin can always request a fit."""
    trigger_every_n: Whole = Field(10, ge=0)
    """The number of new submissions between automatic fits. 0 turns them off."""
    min_annotations_per_item: Whole = Field(3, ge=2)
    """Items with fewer answers are left out of the fit."""
    min_items: Whole = Field(5, ge=1)
    """How many items must have `min_annotations_per_item` answers before MACE is fitted."""
    num_restarts: Whole = Field(10, ge=1, le=1000)
    """How many times to fit from a random starting point."""
    num_iters: Whole = Field(50, ge=1, le=10_000)
    """The maximum number of iterations from each starting point."""
    alpha: float = Field(0.5, gt=0)
    """The prior weight for an annotator guessing the label."""
    beta: float = Field(0.5, gt=0)
    """The prior weight for an annotator knowing the label."""
    class_prior: Literal["auto", "uniform", "learned"] = "auto"
    """The prior over labels. `uniform` is the published model, which `auto` uses unless one label has over 75% of the
    answers."""
    cache_results: bool = True
    """Also write each fit to `mace_results.json`."""
    output_subdir: Name = "mace"
    """The folder for `mace_results.json`, inside `output_annotation_dir`."""

    @field_validator("output_subdir")
    @classmethod
    def _stays_inside(cls, folder: str) -> str:
        if PurePath(folder).is_absolute() or ".." in PurePath(folder).parts:
            raise ValueError("name a folder inside output_annotation_dir")
        return folder


class AgreementMetrics(Section):
    enabled: bool = False
    """Recompute agreement automatically as answers arrive. An admin can always request it."""
    min_overlap: Whole = Field(2, ge=2)
    """Items with fewer answers are left out of agreement."""
    refresh_interval: float = Field(60, ge=10)
    """The minimum number of seconds between automatic updates."""


class AnalysisKeys(Section):
    mace: Mace = Mace()
    """MACE, a model that estimates each annotator's competence and each item's most likely label."""
    agreement_metrics: AgreementMetrics = AgreementMetrics()
    """Agreement between annotators."""
