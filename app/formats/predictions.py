"""A model's predictions: per item, one label or a probability for each."""

import math
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ..problems import Problem, UserError, did_you_mean
from . import column_names
from .cells import NUMBER, as_text, decode_cell
from .tables import Columns, list_names, read_columns
from .text import Warn

_PREDICTION = ("distribution", "probabilities", "probs", "soft_label", "prediction", "predicted", "pred")


def read_predictions(
    path: Path, scheme: str, labels: Collection[str], *, encoding: str | None = None, warn: Warn
) -> dict[str, dict[str, float]]:
    """Item -> label -> probability. Where the file has a scheme column, only this scheme's rows are read."""
    columns = read_columns(path, (*column_names.ITEM, *_PREDICTION, *column_names.VALUE), encoding, warn)
    item = columns.find(column_names.ITEM)
    if item is None:
        raise columns.error(f"None of [{list_names(columns.cells)}] is known as the item column. Name it 'item'.")
    schemes = columns.texts(name) if (name := columns.find(["scheme"])) else [scheme] * len(columns.lines)
    values = _values(columns, labels)
    predictions: dict[str, dict[str, float]] = {}
    lines: dict[str, int] = {}
    known = set(labels)
    for key, row_scheme, value, line in zip(columns.texts(item), schemes, values, columns.lines, strict=True):
        if row_scheme != scheme or value in (None, ""):
            continue
        if lines.setdefault(key, line) != line or key in predictions:
            raise UserError(Problem(f"Item {key!r} is predicted twice, on lines {lines[key]} and {line}.", path, line))
        predictions[key] = _shares(value, path, line)
        for label in sorted(predictions[key].keys() - known):
            known.add(label)
            if not (NUMBER.fullmatch(label) and all(map(NUMBER.fullmatch, labels))):
                message = f"{label!r} is not one of the scheme's labels, so it counts as wrong."
                warn(Problem(message + did_you_mean(label, labels), path, line, "warning"))
    return predictions


def _values(columns: Columns, labels: Collection[str]) -> list[Any]:
    for prefix in ("", "p_", "prob_"):
        if len(labels) > 1 and all(prefix + label in columns.cells for label in labels):
            rows = zip(*(columns.cells[prefix + label] for label in labels), strict=True)
            return [dict(zip(labels, row, strict=True)) if any(map(as_text, row)) else None for row in rows]
    if name := columns.find((*_PREDICTION, *column_names.VALUE)):
        return [decode_cell(cell) for cell in columns.cells[name]]
    raise columns.error(f"Add a 'label' or a 'distribution' column, or a column for each of {list_names(labels)}.")


def _shares(value: Any, path: Path, line: int) -> dict[str, float]:
    if isinstance(value, list):
        raise UserError(Problem('A list does not name its labels. Write a map: {"yes": 0.7, "no": 0.3}.', path, line))
    if not isinstance(value, dict):
        return {as_text(value).strip(): 1.0}
    shares = {}
    for label, cell in value.items():
        text = as_text(cell).strip() or "0"
        if not NUMBER.fullmatch(text) or text.startswith("-"):
            raise UserError(
                Problem(f"The probability of {label!r} is {text!r}. Give a number from 0 to 1.", path, line)
            )
        shares[label] = float(text.replace(",", "."))
    total = sum(shares.values())
    if not any(math.isclose(total, whole, rel_tol=0.025) for whole in (1, 100)):
        raise UserError(Problem(f"These probabilities sum to {total:g}. They must sum to 1, or to 100.", path, line))
    return {label: share / total for label, share in shares.items()}
