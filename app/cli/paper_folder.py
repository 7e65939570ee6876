"""The `--paper` option of `analyze` and `evaluate`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..problems import Problem, UserError
from . import sources

if TYPE_CHECKING:
    from ..paper.folder import FileSet

Folder = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Also save figures, LaTeX tables and a paragraph for a paper.")
]


def check(folder: Path, labels: list[Path], file_set: "FileSet") -> None:
    """Before the long work."""
    from ..paper.folder import check_folder

    check_folder(folder, file_set)
    if any(folder.resolve() == path.resolve() and not sources.is_study(path) for path in labels):
        raise UserError(Problem("The files in this folder are read as labels. Name another for --paper.", folder))


def save(
    files: Mapping[str, bytes], folder: Path, file_set: "FileSet", labels: list[Path], others: Iterable[Path | None]
) -> None:
    """`others` are the command's further inputs, none of which may be overwritten."""
    from ..config import load_leniently
    from ..paper.folder import save_files
    from ..study.setup.destinations import check_destination

    configs = [load_leniently(path) for path in labels if sources.is_study(path)]
    inputs = [*labels, *filter(None, others)]
    for name in files if folder.is_dir() else ():
        check_destination(folder / name, *configs, inputs=inputs)
    save_files(files, folder, sources.warn, file_set)
    typer.echo(
        f"Saved {len(files)} files in {folder}. Compile {file_set.preview} there to see them together.", err=True
    )
