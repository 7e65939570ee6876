"""`dissensus export`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..config import load_config
from ..formats.writers import Format
from ..study.exports import View, export
from ..study.opening import open_study
from .arguments import ConfigPath


def command(
    config: ConfigPath,
    view: Annotated[View, typer.Argument(help="What to export.")] = View.LABELS,
    format: Annotated[Format | None, typer.Option("--format", "-f", help="Default: the file's ending, or csv.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
) -> None:
    """Write out the study's answers."""
    by_ending = {f".{known}": known for known in Format}.get(output.suffix.lower()) if output else None
    pieces = export(open_study(load_config(config)), view, format or by_ending or Format.CSV, "command line")
    if output is None:
        sys.stdout.buffer.writelines(pieces)
    else:
        with output.open("wb") as file:
            file.writelines(pieces)
