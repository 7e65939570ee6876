"""`dissensus evaluate`: score a model's predictions against people's answers."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from ..analysis.evaluation import Evaluation, evaluate, labels_of
from ..formats.predictions import read_predictions
from ..formats.tables import list_names
from ..problems import Problem
from ..stats.evaluation import MeanScore
from . import console, one_scheme

_TITLES = {
    "manhattan": "Manhattan",
    "jensen_shannon": "Jensen-Shannon",
    "wasserstein": "Wasserstein",
    "cross_entropy": "Cross-entropy",
    "accuracy": "Accuracy",
}


def command(
    labels: Annotated[Path, typer.Argument(help="A label table, such as a study's labels export.")],
    predictions: Annotated[Path, typer.Argument(help="A table with a label or a distribution per item.")],
    scheme: one_scheme.Scheme = None,
    level: one_scheme.Level = None,
    order: one_scheme.Order = None,
    missing: one_scheme.Missing = None,
    encoding: one_scheme.Encoding = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Score predicted distributions or labels against the annotators' answers."""

    def warn(problem: Problem) -> None:
        console.report([problem])

    observations = one_scheme.load(labels, scheme, level, order, missing, encoding)
    name = observations.variable.name
    result = evaluate(
        observations, read_predictions(predictions, name, labels_of(observations), encoding=encoding, warn=warn)
    )
    for keys, lack in (
        (result.missing_items, "labels but no prediction"),
        (result.unknown_items, "a prediction but no labels"),
    ):
        if keys:
            warn(Problem(f"Left out, with {lack}: {list_names(keys)}.", predictions, severity="warning"))
    if as_json:
        print(json.dumps(asdict(result), allow_nan=False))
    else:
        _show(result)


def _show(result: Evaluation) -> None:
    out = Console(markup=False, highlight=False, emoji=False)
    out.print(
        f"On {result.n_items:,} items with {result.n_labels:,} answers to {result.scheme!r}, the model lies "
        f"{result.model['manhattan'].value:.3f} from people's distributions by Manhattan distance (0 is the same, 2 "
        f"the furthest). Always predicting the overall shares lies {result.overall_shares['manhattan'].value:.3f} away."
    )
    table = Table("", "Model", "Overall shares", "Half against half", box=None)
    for name, title in _TITLES.items():
        if name in result.model:
            table.add_row(
                title, *(_cell(each[name]) for each in (result.model, result.overall_shares, result.split_half))
            )
    out.print("", table, "")
    out.print(
        "Intervals are 95%. Lower is better, except for accuracy, which is against the majority label. "
        f"Items left out of accuracy because people tie: {result.n_ties:,}."
    )


def _cell(score: MeanScore) -> str:
    if score.value is None:
        return score.reason or ""
    return f"{score.value:.3f}" + ("" if score.low is None else f" ({score.low:.3f}–{score.high:.3f})")
