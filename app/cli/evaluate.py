"""`dissensus evaluate`: score a model's predictions against people's answers."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.predictions.scoring import as_dict, score_predictions
from ..formats.labels.request import Request
from ..paper.folder import EVALUATION, evaluation_files
from ..problems import UserError
from . import console, paper_folder, sources
from .evaluation_summary import show_evaluation
from .table_options import reads_tables


@reads_tables()
def command(
    labels: sources.Sources,
    predictions: Annotated[Path, typer.Argument(help="A table of predictions, by item or by item and annotator.")],
    request: Request,
    prediction_item_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The item's column in the predictions. Repeatable.")
    ] = None,
    prediction_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The predictions' column, or one for each label.")
    ] = None,
    prediction_annotator_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that says whose answer is predicted.")
    ] = None,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A second model's predictions, to compare with.")
    ] = None,
    against_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The second model's column, or one for each label.")
    ] = None,
    names: Annotated[
        str | None, typer.Option(metavar="A,B", help="What to call the two models. By default, their files or columns.")
    ] = None,
    annotators: Annotated[Path | None, typer.Option(help="A table of annotators, to score each group.")] = None,
    attribute_annotator_column: sources.AttributeAnnotatorColumn = None,
    attribute_column: sources.GroupingAttributes = None,
    camps: Annotated[bool, typer.Option("--camps", help="Look for camps of annotators, and score each.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    paper: paper_folder.Folder = None,
) -> None:
    """Score predicted distributions or labels against the annotators' answers."""
    both_names = None if names is None else _two_names(names, are_compared=bool(against or against_column))
    if paper is not None:
        paper_folder.check(paper, labels, EVALUATION)
    with console.progress("Scoring"):
        hint = "Only the last file is read as predictions. To compare two models, put --against before the second."
        evidence, read_as = sources.load_evidence(labels, request, hint=hint)
        evidence = sources.with_attribute_table(
            evidence, annotators, request, attribute_annotator_column, attribute_column
        )
        result, read_as = score_predictions(
            evidence,
            sources.only_variable(evidence, labels[0]),
            read_as,
            predictions,
            sources.warn,
            against=against,
            camps=camps,
            names=both_names,
            item_columns=prediction_item_column or (),
            annotator_column=prediction_annotator_column,
            prediction_columns=prediction_column or (),
            against_columns=against_column or (),
            encoding=request.encoding,
        )
    if paper is not None:
        files = evaluation_files(result, read_as)
        paper_folder.save(files, paper, EVALUATION, labels, [predictions, against, annotators])
    if as_json:
        print(json.dumps(as_dict(result, read_as), allow_nan=False))
    else:
        typer.echo(f"{read_as}\n")
        show_evaluation(result)


def _two_names(given: str, *, are_compared: bool) -> tuple[str, str]:
    first, _, second = (name.strip() for name in given.partition(","))
    if not are_compared:
        raise UserError("--names is for two models. Give the second with --against or --against-column.")
    if not first or not second or first == second or "," in second:
        raise UserError("--names must be two different names, as in --names new,old.")
    return first, second
