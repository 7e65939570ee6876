"""Where results go."""

from pathlib import Path

from pydantic import Field

from ..section import ProjectPath, Section


class OutputKeys(Section):
    output_annotation_dir: ProjectPath = Field(Path("annotation_output"), validate_default=True)
    """The folder for the SQLite database and for files that the server writes."""
