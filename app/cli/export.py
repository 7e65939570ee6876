"""`dissensus export`"""

import sys
from contextlib import closing, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.training import training_table
from ..config.loading import load_leniently
from ..formats.labels.request import Request
from ..formats.saving import save
from ..formats.writers import Format, write_table
from ..problems import Problem, UserError
from ..study.exports import Pieces, View, export, export_bundle
from ..study.exports.spooling import spooled
from ..study.exports.watching import unwatched
from ..study.setup.destinations import check_destination
from . import console, sources
from .arguments import opened, warn_of_imports
from .table_options import reads_tables

ACTOR = "command line"
_TABLE_ENDINGS = (".csv", ".tsv", ".jsonl", ".xlsx", ".parquet")

Export = StrEnum("Export", [*map(str, View), "bundle"])  # type: ignore[misc]


@reads_tables()
def command(
    config: Annotated[
        Path,
        typer.Argument(metavar="CONFIG", help="The study, or for training a table of labels."),
    ],
    request: Request,
    view: Annotated[Export, typer.Argument(metavar="VIEW", help=f"One of {', '.join(Export)}.")] = Export["labels"],
    format: Annotated[Format | None, typer.Option("--format", "-f", help="Default: the file's ending, or csv.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
    round: Annotated[int | None, typer.Option(help="Only this round. Default: everyone's latest answers.")] = None,
    item_fields: Annotated[bool, typer.Option("--item-fields", help="Add each item's text and other fields.")] = False,
    estimated: Annotated[bool, typer.Option("--estimated", help="Add the estimated shares to training.")] = False,
    demographics: Annotated[bool, typer.Option("--demographics", help="Add attributes to the bundle.")] = False,
    free_text: Annotated[bool, typer.Option("--free-text", help="Add what annotators typed to the bundle.")] = False,
    exclusion_reasons: Annotated[
        bool, typer.Option("--exclusion-reasons", help="Add the staff's reasons to the bundle.")
    ] = False,
) -> None:
    """Write out the study's answers. It needs no server and no worker."""
    is_bundle = view == "bundle"
    if is_bundle and (format or round is not None):
        raise UserError("The bundle is a zip of the latest answers. Drop --format and --round.")
    if is_bundle and item_fields:
        raise UserError("The bundle holds the fields that annotators saw, and no others. Drop --item-fields.")
    if estimated and view != "training":
        raise UserError("--estimated is for the training view. Drop it, or export training.")
    if not is_bundle and (demographics or free_text or exclusion_reasons):
        raise UserError(
            f"--demographics, --free-text and --exclusion-reasons are for the bundle. {view} withholds nothing."
        )
    format = None if is_bundle else format or _by_ending(output)
    if output is None and sys.stdout.isatty() and format in (None, Format.PARQUET, Format.XLSX):
        raise UserError("This file is not text. Name where it goes with -o FILE.")
    if format and view == "training" and not sources.is_study(config):
        if round is not None:
            raise UserError("--round is for a study. Drop it, or give the study's config.")
        if output is not None:
            check_destination(output, inputs=[config])
        _write(_training_from_table(config, request, format, estimated), output)
        return
    if config.is_file() and config.suffix.lower() in _TABLE_ENDINGS:
        message = f"A table of labels can be exported only as training. For {view}, give a study's config."
        raise UserError(Problem(f"{message} `dissensus analyze --json` has a table's other results.", config))
    if request != Request():
        raise UserError("The options for reading a table are for `dissensus export TABLE training`. Drop them.")

    study = opened(config)
    # A bar would be drawn over rows that reach the terminal, also by way of a pipe.
    to_file = output.is_file() or not output.exists() if output else sys.stdout.seekable()
    bar = console.progress("Reading the answers") if to_file else nullcontext(unwatched)
    with closing(study.database), bar as progress:
        if output is not None:
            check_destination(output, load_leniently(config), study.config)
        if format is None:
            pieces = export_bundle(
                study,
                ACTOR,
                demographics=demographics,
                free_text=free_text,
                exclusion_reasons=exclusion_reasons,
                progress=progress,
            )
        else:
            pieces = export(
                study,
                View(view),
                format,
                ACTOR,
                round=round,
                item_fields=item_fields,
                estimated=estimated,
                progress=progress,
            )
            warn_of_imports(study)
        if output is None or (output.exists() and not output.is_file()):
            pieces = spooled(pieces)  # whoever reads a pipe may take their time
        _write(pieces, output)


def _training_from_table(path: Path, request: Request, format: Format, estimated: bool) -> Pieces:
    evidence, read_as = sources.load_evidence([path], request, with_items=True)
    typer.echo(str(read_as), err=True)
    columns, rows, _ = training_table(evidence)
    if estimated:
        from ..analysis.training_estimates import with_estimates  # it loads SciPy

        columns, rows = with_estimates(columns, rows, evidence)
    yield from write_table(columns, rows, format)


def _write(pieces: Pieces, output: Path | None) -> None:
    with closing(pieces):
        if output is None:
            sys.stdout.buffer.writelines(pieces)
        else:
            save(pieces, output, nameless=True)


def _by_ending(output: Path | None) -> Format:
    ending = output.suffix.lower() if output else ""
    if ending in (".json", ".xls", ".zip"):
        message = f"An export is not a {ending} file. End its name with one of {', '.join(Format)}, or pass --format."
        raise UserError(Problem(message, output))
    return {f".{known}": known for known in Format}.get(ending, Format.CSV)
