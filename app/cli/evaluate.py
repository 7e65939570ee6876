"""`dissensus evaluate`: score a model's predictions against people's answers."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.predictions.scoring import as_dict, score_predictions
from ..formats.labels.request import Request
from . import console, sources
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
    annotators: Annotated[Path | None, typer.Option(help="A table of annotators, to score each group.")] = None,
    attribute_annotator_column: sources.AttributeAnnotatorColumn = None,
    attribute_column: sources.GroupingAttributes = None,
    camps: Annotated[bool, typer.Option("--camps", help="Look for camps of annotators, and score each.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Score predicted distributions or labels against the annotators' answers."""
    with console.progress("Scoring"):
        evidence, read_as = sources.load_evidence(labels, request)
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
            item_columns=prediction_item_column or (),
            annotator_column=prediction_annotator_column,
            prediction_columns=prediction_column or (),
            against_columns=against_column or (),
            encoding=request.encoding,
        )
    if as_json:
        print(json.dumps(as_dict(result, read_as), allow_nan=False))
    else:
        typer.echo(f"{read_as}\n")
        show_evaluation(result)
