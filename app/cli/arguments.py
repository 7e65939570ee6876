"""The CONFIG argument that most commands take."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ..config import StudyConfig, load_config
from ..problems import Problem
from ..study.context import Study
from ..study.opening import sync_study
from ..study.setup.display_checks import check_display
from ..study.setup.items import entries
from . import console

ConfigPath = Annotated[Path, typer.Argument(metavar="CONFIG", help="The study's YAML file, or its folder.")]


def warn(problem: Problem) -> None:
    console.report([problem])


def synced(config: StudyConfig) -> Study:
    with console.progress() as progress:
        study = sync_study(config, warn=warn, progress=progress)
    console.report(display_problems(config))
    return study


def display_problems(config: StudyConfig) -> Iterator[Problem]:
    """What the first items suggest is wrong with the way that they are shown."""
    return check_display(config, [entry.fields for entry in islice(entries(config, lambda _: None), 1_000)])


def read_config(path: Path) -> StudyConfig:
    return load_config(path, warn)
