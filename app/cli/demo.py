"""`dissensus demo`"""

import os
import shlex
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from ..problems import Problem, UserError
from ..resources import shipped
from ..study.imports import simulation
from ..study.results import reports
from .arguments import applied, read_config
from .init import keep_out_of_git
from .serving import listening, serve
from .start import Host, Port

Folder = Annotated[Path | None, typer.Option("--dir", help="Keep the study here. Default: a temporary folder.")]


def command(port: Port = None, host: Host = None, folder: Folder = None) -> None:
    """Serve an example study that simulated annotators have already filled."""
    os.environ.pop("DISSENSUS_DATABASE_URL", None)  # simulated answers must never reach a real study's database
    with ExitStack() as stack:
        config_path = copy_to(folder or Path(stack.enter_context(TemporaryDirectory(prefix="dissensus-demo-"))))
        written = read_config(config_path)
        address = stack.enter_context(listening(host or written.host, written.port if port is None else port))
        study = applied(written).study
        stack.callback(study.database.close)
        simulation.fill(study)
        reports.refresh(study)
        print("Ten simulated annotators have labelled this study, and they disagree for three reasons:")
        print("one is careless, one rule is read in two ways, and three of them see some messages differently.")
        print("Open the admin link to find all three, or the annotators' link to label under any name.")
        print(f"It is kept in {folder}.\n" if folder else "It is deleted when you stop; --dir keeps it.\n")
        serve(study, address)


def copy_to(folder: Path) -> Path:
    names = ("config.yaml", "items.csv")
    config_path = folder / names[0]
    for name in (*names, "annotation_output"):
        if (folder / name).exists():
            resume = f", or serve it with `dissensus start {shlex.quote(str(config_path))}`"
            fix = f"Choose another folder{resume if config_path.exists() else ''}."
            raise UserError(Problem(f"This already exists. {fix}", folder / name))
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        shutil.copyfile(shipped("configs") / "demo" / name, folder / name)
    keep_out_of_git(folder)
    return config_path
