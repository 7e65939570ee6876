"""From tables of predictions to an evaluation, for the command and for Python."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ...formats.read_as import ReadAs
from ...formats.tables import TableSource, path_of
from ...problems import Problem, UserError, Warn
from ..alignment import NAMES, variable_of
from ..evaluation import evaluate
from ..evaluation_report import Evaluation
from ..evidence import Evidence, Observations
from .reading import Predictions, read_predictions


def score_predictions(
    evidence: Evidence,
    observations: Observations,
    read_as: ReadAs,
    predictions: TableSource,
    warn: Warn,
    *,
    against: TableSource | None = None,
    camps: bool = False,
    names: tuple[str, str] | None = None,
    item_columns: Sequence[str] = (),
    annotator_column: str | None = None,
    prediction_columns: Sequence[str] = (),
    against_columns: Sequence[str] = (),
    encoding: str | None = None,
) -> tuple[Evaluation, ReadAs]:
    """With `against_columns` and no `against`, the second model is in the same table as the first."""

    def read(source: TableSource, columns: Sequence[str]) -> Predictions:
        return read_predictions(
            source,
            variable_of(observations),
            set(observations.items),
            warn,
            answers=zip(observations.items, observations.values, strict=True),
            annotators=() if observations.anonymous else observations.annotators,
            item_columns=item_columns,
            annotator_column=annotator_column,
            prediction_columns=columns,
            labels_item_columns=read_as.columns.get("item", ()),
            labels_annotator_columns=read_as.columns.get("annotator", ()),
            encoding=encoding,
        )

    first, second = read(predictions, prediction_columns), None
    columns = read_as.columns | first.columns
    if against is not None:
        second = read(against, against_columns or prediction_columns)
        if isinstance(predictions, Path) and isinstance(against, Path) and predictions != against:
            is_alike = predictions.name == against.name
            names = names or ((str(predictions), str(against)) if is_alike else (predictions.name, against.name))
    elif against_columns:
        second = read(predictions, against_columns)
        if second.columns == first.columns:
            raise UserError("Both models are in the same column. Name the first one's with --prediction-column.")
        names = names or (first.columns["prediction"][0], second.columns["prediction"][0])
    if second:
        columns |= {f"other_{role}": own for role, own in second.columns.items()}
    other = second.shares if second else None
    result = evaluate(observations, first.shares, against=other, evidence=evidence, camps=camps, names=names or NAMES)
    for sentence in result.left_out:
        warn(Problem(sentence, None if second else path_of(predictions), severity="warning"))
    return result, replace(read_as, columns=columns)


def as_dict(result: Evaluation, read_as: ReadAs) -> dict[str, Any]:
    """What `--json` prints."""
    return {"read_as": asdict(read_as), **asdict(result)}
