"""`dissensus init`"""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from ..problems import Problem, UserError
from ..resources import shipped


def command(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")]) -> None:
    """Write a commented study to start from."""
    files = [shipped("configs") / "starter" / name for name in ("config.yaml", "items.csv")]
    for file in files:
        if (folder / file.name).exists():
            raise UserError(Problem("This file already exists. Choose another folder.", folder / file.name))
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
    print(f"Wrote config.yaml and items.csv in {folder}. Edit them, then run:")
    for step in ("validate", "start"):
        print(f"  dissensus {step} {shlex.quote(str(folder / 'config.yaml'))}")
