"""`dissensus import`"""

from pathlib import Path
from typing import Annotated

import typer

from ..formats.label_tables import read_label_table
from ..study import importing
from ..study.import_tables import from_table
from . import console
from .arguments import ConfigPath, read_config, synced, warn


def command(
    config: ConfigPath,
    path: Annotated[Path, typer.Argument(help="A label table.")],
    scheme: Annotated[str | None, typer.Option(help="The scheme that a table with no scheme column holds.")] = None,
    model: Annotated[bool, typer.Option("--model", help="The annotators are models, not people.")] = False,
    round: Annotated[int | None, typer.Option(help="The round that a table's answers belong to.")] = None,
    missing: Annotated[list[str] | None, typer.Option(help="A spelling that means no answer. Repeatable.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The table's encoding, if it cannot be told.")] = None,
) -> None:
    """Add labels that were given elsewhere. Safe to repeat, and while the study is running."""
    loaded = read_config(config)
    table = read_label_table(path, missing=missing or (), encoding=encoding, warn=warn)
    study = synced(loaded)
    records = from_table(study, table, path, scheme_name=scheme, as_model=model, round=round)
    importing.check_annotators(study, records, path, warn)
    with console.progress() as progress:
        counts = importing.store(study, records, progress=progress)
    print(f"Submissions added: {counts.added:,}. Revised: {counts.revised:,}. Already there: {counts.unchanged:,}.")
    if counts.kept:
        print(f"Left out: {counts.kept:,} that differ from what the same annotator answered in this study.")
