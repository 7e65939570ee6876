"""`dissensus analyze`: the full report, with no server."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..analysis import Report, analyze
from ..problems import Problem, UserError
from . import console, sources
from .analysis_summary import summary


class Only(StrEnum):
    AGREEMENT = "agreement"
    MACE = "mace"


def command(
    source: sources.Source,
    scheme: sources.Scheme = None,
    level: sources.Level = None,
    order: sources.Order = None,
    missing: sources.Missing = None,
    annotators: sources.Annotators = None,
    encoding: sources.Encoding = None,
    only: Annotated[Only | None, typer.Option(help="Compute this part alone.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also save the report as one web page.")
    ] = None,
) -> None:
    """Report agreement, annotators, contested items and groups, for a study or a table of labels."""
    part: Any = only
    if html is not None:
        _check_destination(html)
    with console.progress() as advance:
        advance("Reading", None)
        evidence = sources.load_evidence(
            source,
            scheme=scheme,
            level=level,
            order=order,
            missing=missing or (),
            annotators=annotators,
            encoding=encoding,
        )
        report = analyze(evidence, only=part, progress=advance)
    if html is not None:
        html.write_text(_as_page(report, source), encoding="utf-8")
    if as_json:
        typer.echo(report.model_dump_json().encode())
        return
    if report.simulated:
        typer.echo("These annotators are simulated: a program wrote their answers, not people.\n")
    if not report.schemes:
        typer.echo("There are no labels to analyse.")
    for name, variable in report.schemes.items():
        for line in summary(name, variable):
            # Labels and ids are users' text, which must not steer the terminal.
            typer.echo("".join(character if character.isprintable() else " " for character in line))


def _as_page(report: Report, source: Path) -> str:
    # Imported here, as the other outputs need none of the web stack.
    from ..config import load_config
    from ..web.admin.saved_report import render

    if not sources.is_study(source):
        return render(report, source.name)
    config = load_config(source)
    return render(report, config.annotation_task_name, config.schemes.values())


def _check_destination(html: Path) -> None:
    """Before the long work. In `--html labels.csv`, the table would else be lost."""
    if html.is_file() and html.suffix.lower() not in (".html", ".htm"):
        raise UserError(Problem("--html would overwrite this file. Give a name that ends in .html.", html))
    if not html.parent.is_dir():
        raise UserError(Problem("This folder does not exist. Create it, or give --html another place.", html.parent))
