"""The CONFIG argument that most commands take."""

from pathlib import Path
from typing import Annotated

import typer

from ..config import StudyConfig, load_config
from ..problems import Problem
from ..study.context import Study
from ..study.opening import sync_study
from . import console

ConfigPath = Annotated[Path, typer.Argument(metavar="CONFIG", help="The study's YAML file, or its folder.")]


def warn(problem: Problem) -> None:
    console.report([problem])


def synced(config: StudyConfig) -> Study:
    with console.progress() as progress:
        return sync_study(config, warn=warn, progress=progress)


def read_config(path: Path) -> StudyConfig:
    return load_config(path, warn)
