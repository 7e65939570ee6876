"""Where results go."""

import re
from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from ..section import ProjectPath, Section

ExportFormat = Literal["csv", "tsv", "jsonl", "parquet"]


class OutputKeys(Section):
    output_annotation_dir: ProjectPath = Field(Path("annotation_output"), validate_default=True)
    """The folder for the SQLite database and for files that the server writes."""
    export_annotation_format: tuple[ExportFormat, ...] = ()
    """Keep the `labels` export up to date in these formats while the study runs, as `FORMAT/labels.FORMAT` in
    `export_dir`."""
    export_dir: ProjectPath | None = None
    """The folder for the automatic exports. By default, `exports` in `output_annotation_dir`."""
    auto_export_interval: float = Field(60, ge=0)
    """The minimum number of seconds between automatic exports."""
    export_include_phase_data: bool = False
    """Also write the `surveys` export beside each automatic export."""
    license: str | None = None
    """The bundle's licence: a Hugging Face identifier such as `cc-by-4.0`, or the web address of its text."""

    @field_validator("license")
    @classmethod
    def _names_a_license(cls, given: str | None) -> str | None:
        if given is not None and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.+_-]*|https?://\S+", given):
            raise ValueError("give an identifier such as cc-by-4.0, or the web address of the licence")
        return given
