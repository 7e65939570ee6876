"""`dissensus evaluate`: score a model's predictions against people's answers."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from ..analysis.evaluation import Evaluation, evaluate, variable_of
from ..estimate import Estimate
from ..formats.predictions import read_predictions
from ..formats.tables import list_names
from ..problems import Problem
from ..schemes.variables import Kind
from . import sources

_TITLES = {
    "manhattan": "Manhattan",
    "jensen_shannon": "Jensen-Shannon",
    "wasserstein": "Wasserstein",
    "cross_entropy": "Cross-entropy",
    "accuracy": "Accuracy",
}


def command(
    labels: sources.Source,
    predictions: Annotated[Path, typer.Argument(help="A table with a label or a distribution per item.")],
    scheme: sources.Scheme = None,
    level: sources.Level = None,
    order: sources.Order = None,
    missing: sources.Missing = None,
    encoding: sources.Encoding = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Score predicted distributions or labels against the annotators' answers."""
    evidence = sources.load_evidence(
        labels, scheme=scheme, level=level, order=order, missing=missing or (), encoding=encoding
    )
    observations = sources.only_variable(evidence, labels)
    predicted = read_predictions(predictions, variable_of(observations), encoding=encoding, warn=sources.warn)
    result = evaluate(observations, predicted)
    for keys, lack in (
        (result.missing_items, "labels but no prediction"),
        (result.unknown_items, "a prediction but no labels"),
    ):
        if keys:
            sources.warn(Problem(f"Left out, with {lack}: {list_names(keys)}.", predictions, severity="warning"))
    if as_json:
        print(json.dumps(asdict(result), allow_nan=False))
    else:
        _show(result)


def _show(result: Evaluation) -> None:
    out = Console(markup=False, highlight=False, emoji=False)
    lead = "manhattan" if "manhattan" in result.model else "wasserstein"
    out.print(
        f"On {result.n_items:,} items with {result.n_labels:,} answers to {result.scheme!r}, the model lies "
        f"{result.model[lead].value:.3f} from people's answers by {_TITLES[lead]} distance, where 0 is the same. "
        f"Always predicting the overall shares lies {result.overall_shares[lead].value:.3f} away."
    )
    table = Table("", "Model", "Overall shares", "Half against half", box=None)
    for name, title in _TITLES.items():
        if name in result.model:
            table.add_row(
                title, *(_cell(each[name]) for each in (result.model, result.overall_shares, result.split_half))
            )
    out.print("", table, "")
    out.print("Intervals are 95%. A lower distance is better.")
    if result.level is Kind.SET:
        out.print("Distances are summed over the labels, and accuracy needs every label of an item right.")
    if "accuracy" in result.model:
        out.print(f"Accuracy is against the majority. Items left out of it because people tie: {result.n_ties:,}.")


def _cell(score: Estimate) -> str:
    if score.value is None:
        return score.reason or ""
    return f"{score.value:.3f}" + ("" if score.low is None else f" ({score.low:.3f}–{score.high:.3f})")
