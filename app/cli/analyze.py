"""`dissensus analyze`: the full report, with no server."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..analysis import Report, analyze
from ..analysis.perspectives_report import MOST_SEARCHED
from ..analysis.report_json import json_pieces
from ..formats.labels.request import Request
from ..formats.saving import save
from ..problems import Problem, UserError
from . import console, paper_folder, sources
from .analysis_summary import summary
from .printing import print_schemes
from .table_options import reads_tables


class Only(StrEnum):
    AGREEMENT = "agreement"
    MACE = "mace"


class Task(StrEnum):
    OBJECTIVE = "objective"
    SUBJECTIVE = "subjective"


class ClassPrior(StrEnum):
    AUTO = "auto"
    UNIFORM = "uniform"
    LEARNED = "learned"


@reads_tables()
def command(
    source: sources.Sources,
    request: Request,
    annotators: Annotated[Path | None, typer.Option(help="A table of annotators and their attributes.")] = None,
    attribute_annotator_column: sources.AttributeAnnotatorColumn = None,
    attribute_column: sources.ComparedAttributes = None,
    class_prior: Annotated[
        ClassPrior | None, typer.Option(help="MACE's prior. By default, learned where one label holds over 75%.")
    ] = None,
    task: Annotated[
        Task | None, typer.Option(help="Whether each item has one right answer, or people may rightly differ.")
    ] = None,
    only: Annotated[Only | None, typer.Option(help="Compute this part alone.")] = None,
    camps: Annotated[
        bool, typer.Option("--camps", help=f"Look for camps even among more than {MOST_SEARCHED:,} answers.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also save the report as one web page.")
    ] = None,
    paper: paper_folder.Folder = None,
) -> None:
    """Diagnose the disagreement, and report agreement, annotators, items and groups, for a study or a table."""
    part: Any = only
    if html is not None:
        _check_destination(html, source, annotators)
    if paper is not None:
        _check_paper_folder(paper, source)
    if annotators is None and (attribute_annotator_column or attribute_column):
        raise UserError("--attribute-column and --attribute-annotator-column describe the table of --annotators.")
    with console.progress() as advance:
        advance("Reading", None)
        hint = "If it describes the annotators, put --annotators before it."
        evidence, read_as = sources.load_evidence(source, request, with_items=only is not Only.AGREEMENT, hint=hint)
        evidence = sources.with_attribute_table(
            evidence, annotators, request, attribute_annotator_column, attribute_column
        )
        evidence = sources.with_choices(
            evidence,
            class_prior=class_prior.value if class_prior else None,
            task=task.value if task else None,
            camps=camps,
        )
        if only is Only.MACE and not (as_json or html or paper):
            evidence = replace(evidence, options=replace(evidence.options, detail="brief"))
        report = analyze(evidence, only=part, progress=advance)
    report.read_as = read_as
    if html is not None:
        save([_as_page(report, source[0]).encode()], html, nameless=True)
    if paper is not None:
        _save_paper(report, paper, source, annotators)
    if as_json:
        for piece in json_pieces(report):
            typer.echo(piece, nl=False)
        typer.echo(b"")
        return
    nothing = "There are no labels to analyse."
    print_schemes(read_as, report.schemes, summary, simulated=report.simulated, if_empty=nothing)
    is_flagged = any(person.awaits_review for scheme in report.schemes.values() for person in scheme.annotators)
    if is_flagged and not sources.is_study(source[0]):
        typer.echo("Nobody is left out for being under review. To leave someone out, add --exclude NAME.")


def _as_page(report: Report, source: Path) -> str:
    # Imported here, as the other outputs need none of the web stack.
    from ..config import load_leniently
    from ..study.setup.opening import open_study
    from ..web.admin.saved_report import render

    if not sources.is_study(source):
        return render(report, source.name)
    study = open_study(load_leniently(source))
    study.database.close()
    config = study.config
    return render(report, config.annotation_task_name, config.schemes.values())


def _check_destination(html: Path, source: list[Path], annotators: Path | None) -> None:
    """Before the long work. In `--html labels.csv other.csv`, the first table would else be lost."""
    from ..config import load_leniently
    from ..study.setup.destinations import check_destination

    configs = [load_leniently(path) for path in source if sources.is_study(path)]
    check_destination(html, *configs, inputs=filter(None, [*source, annotators]))
    if html.is_file() and html.resolve().suffix.lower() not in (".html", ".htm"):
        raise UserError(Problem("--html would overwrite this file. Give a name that ends in .html.", html))


def _check_paper_folder(folder: Path, source: list[Path]) -> None:
    from ..paper.folder import ANALYSIS

    paper_folder.check(folder, source, ANALYSIS)


def _save_paper(report: Report, folder: Path, source: list[Path], annotators: Path | None) -> None:
    from ..paper.contents import SMALLEST_GROUP
    from ..paper.folder import ANALYSIS, files

    paper_folder.save(files(report), folder, ANALYSIS, source, [annotators])
    groups = (group for scheme in report.schemes.values() for each in scheme.groups.values() for group in each.groups)
    if any(group.n_annotators < SMALLEST_GROUP for group in groups):
        typer.echo(
            f"Groups and camps of fewer than {SMALLEST_GROUP} annotators are in no table or figure there, "
            "since their figures could give their members away.",
            err=True,
        )
