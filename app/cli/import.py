"""`dissensus import`"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..formats.label_tables import read_label_table
from ..formats.labels.answers import LabelTable
from ..formats.labels.request import Request
from ..formats.potato import is_output
from ..problems import UserError
from ..study.imports import importing, items, table_items
from ..study.imports.annotators import check_annotators
from ..study.imports.tables import fingerprint, from_table
from . import console, partial_imports
from .arguments import ConfigPath, opened_or_created, warn, warn_of_imports
from .potato import import_folder, say_counts
from .sources import is_study
from .table_options import reads_tables


@reads_tables(without=("level", "order"))
def command(
    config: ConfigPath,
    request: Request,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Label tables or their folder, or a Potato output folder."),
    ] = None,
    model: Annotated[bool, typer.Option("--model", help="A table's annotators are models, not people.")] = False,
    round: Annotated[int | None, typer.Option(help="The round that a table's answers belong to.")] = None,
    add_items: Annotated[
        bool, typer.Option("--add-items", help="Make the items that the study lacks from the table's other columns.")
    ] = False,
    skip_doubtful: Annotated[
        bool, typer.Option("--skip-doubtful", help="Leave out values that Potato may have saved untouched.")
    ] = False,
    keep_doubtful: Annotated[
        bool, typer.Option("--keep-doubtful", help="Import values that Potato may have saved untouched.")
    ] = False,
    accept_partial: Annotated[
        bool, typer.Option("--accept-partial", help="Without PATH: take what an interrupted import stored as it is.")
    ] = False,
) -> None:
    """Add labels that were given elsewhere. Safe to repeat, and while the study is running."""
    if bool(paths) == accept_partial:
        raise typer.BadParameter("Give either what to import, or --accept-partial.", param_hint="PATH")
    if not paths:
        partial_imports.accept(config)
        return
    if any(path.is_dir() and (is_output(path) or is_study(path)) for path in paths):
        if len(paths) > 1 or model or add_items or round is not None or request != Request(encoding=request.encoding):
            raise UserError("A Potato output folder is imported alone, and without the options that are for tables.")
        import_folder(config, paths[0], request.encoding, skip_doubtful, keep_doubtful)
        return
    if (skip_doubtful or keep_doubtful) and paths[0].exists():
        raise UserError("--skip-doubtful and --keep-doubtful are for a Potato output folder, and this is not one.")
    study = opened_or_created(config)
    with closing(study.database):
        schemes = {name: scheme.variables() for name, scheme in study.config.schemes.items()}
        with console.progress("Reading the table"):
            table = read_label_table(paths, replace(request, study_schemes=schemes), warn)
        print(table.read_as(), flush=True)
        with console.progress("Checking the labels"):
            table_items.refuse_other_texts(study, table)
            new = table_items.new_items(study, table, wanted=add_items or not study.config.data_files)
            read = partial(from_table, study, table, as_model=model, round=round, keep_spellings=request.keep_spellings)
            records = read(new_items=new)
            check_annotators(study, records, paths[0], warn)
        with (
            partial_imports.running(study, _contents(table, model, round), len(records)) as run,
            console.progress("Adding items" if new else "Storing answers") as progress,
        ):
            if new:
                print(f"Items added: {items.add_items(study, new, run):,}.")
                records = read()
            del table, read  # as large again as the records
            counts = importing.store(study, records, run, progress=progress)
        say_counts(counts)
        warn_of_imports(study)


def _contents(table: LabelTable, *options: object) -> Iterator[object]:
    yield options, table.extra("round")
    yield fingerprint(table)
