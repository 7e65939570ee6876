"""`dissensus analyze`: the full report, with no server."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from ..analysis import analyze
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
) -> None:
    """Report agreement, annotators, contested items and groups, for a study or a table of labels."""
    part: Any = only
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
    if as_json:
        typer.echo(report.model_dump_json().encode())
        return
    if not report.schemes:
        typer.echo("There are no labels to analyse.")
    for name, variable in report.schemes.items():
        for line in summary(name, variable):
            # Labels and ids are users' text, which must not steer the terminal.
            typer.echo("".join(character if character.isprintable() else " " for character in line))
