"""A model's predictions: per item, one label or a probability for each."""

import math
from collections.abc import Collection
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..problems import Problem, UserError, Warn, did_you_mean
from ..schemes.variables import Kind, Variable
from . import column_names
from .cells import NUMBER, as_text, decode_cell
from .tables import Columns, list_names, read_columns

_PREDICTION = ("distribution", "probabilities", "probs", "soft_label", "prediction", "predicted", "pred")


def read_predictions(
    path: Path, variable: Variable, *, encoding: str | None = None, warn: Warn
) -> dict[str, dict[str, float]]:
    """Item -> label -> probability. Where the file has a scheme column, only this scheme's rows are read.

    For a set, each label has a probability of its own, and they need not sum to 1.
    """
    scheme, labels = variable.name, variable.labels
    columns = read_columns(path, (*column_names.ITEM, *_PREDICTION, *column_names.VALUE), encoding, warn)
    if not columns.cells:
        raise UserError(Problem("This file is empty. Write a row for each item, with its prediction.", path))
    item = columns.find(column_names.ITEM)
    if item is None:
        raise columns.error(f"None of [{list_names(columns.cells)}] is known as the item column. Name it 'item'.")
    schemes = columns.texts(name) if (name := columns.find(["scheme"])) else [scheme] * len(columns.lines)
    values = _values(columns, labels)
    predictions: dict[str, dict[str, float]] = {}
    lines: dict[str, int] = {}
    spelling = _Spelling(variable, path, warn)
    for key, row_scheme, value, line in zip(columns.texts(item), schemes, values, columns.lines, strict=True):
        if row_scheme != scheme or value in (None, ""):
            continue
        if key in lines:
            message = f"Item {key!r} is predicted twice, on lines {lines[key]} and {line}. Keep one of them."
            raise UserError(Problem(message, path, line))
        lines[key], predictions[key] = line, {}
        for text, share in (_ticks if variable.kind is Kind.SET else _shares)(value, path, line).items():
            label = spelling.of(text, line)
            predictions[key][label] = predictions[key].get(label, 0) + share
    if schemes and scheme not in schemes:
        raise columns.error(f"No row is for the scheme {scheme!r}. Mend the scheme column, or delete it.")
    return predictions


class _Spelling:
    """Reads 1.0 as the label 1 and an accent in either encoding, and warns once of each label that people never had."""

    def __init__(self, variable: Variable, path: Path, warn: Warn) -> None:
        self.variable, self.path, self.warn = variable, path, warn
        self.labels = {spelled: label for label in variable.labels for spelled in _forms(label)}
        self.labels.update(zip(variable.labels, variable.labels, strict=True))
        self.by_number = {_number(label): label for label in variable.labels if NUMBER.fullmatch(label)}

    def of(self, text: str, line: int) -> str:
        if text not in self.labels:
            self.labels[text] = self._new(text, line)
        return self.labels[text]

    def _new(self, text: str, line: int) -> str:
        kind, labels, number = self.variable.kind, self.variable.labels, _number(text)
        if number in self.by_number:
            return self.by_number[number]
        if kind in (Kind.INTERVAL, Kind.RATIO):
            if not abs(number) < 1e100:
                raise UserError(Problem(f"{text!r} is not a number, as the answers are. Correct it.", self.path, line))
            return as_text(number)
        if kind is Kind.ORDINAL:
            message = f"{text!r} is not on the scale {list_names(labels)}. Predict one of these, or a chance for each."
            raise UserError(Problem(message + did_you_mean(text, labels), self.path, line))
        message = f"{text!r} is not one of the scheme's labels, so it counts as wrong."
        self.warn(Problem(message + did_you_mean(text, labels), self.path, line, "warning"))
        return text


def _forms(label: str) -> tuple[str, str]:
    return normalize("NFC", label), normalize("NFD", label)


def _number(text: str) -> float:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.nan


def _values(columns: Columns, labels: Collection[str]) -> list[Any]:
    by_folded = {normalize("NFC", name).strip().casefold(): name for name in columns.cells}
    for prefix in ("", "p_", "prob_"):
        wanted = [prefix + label for label in labels]
        names = [name if name in columns.cells else by_folded.get(normalize("NFC", name).casefold()) for name in wanted]
        if len(set(names) - {None}) == len(labels) > 1:
            rows = zip(*(columns.cells[str(name)] for name in names), strict=True)
            return [dict(zip(labels, row, strict=True)) if any(map(as_text, row)) else None for row in rows]
    if name := columns.find((*_PREDICTION, *column_names.VALUE)):
        return [decode_cell(cell) for cell in columns.cells[name]]
    raise columns.error(f"Add a 'label' or a 'distribution' column, or a column for each of {list_names(labels)}.")


def _shares(value: Any, path: Path, line: int) -> dict[str, float]:
    if isinstance(value, list):
        raise UserError(Problem('A list does not name its labels. Write a map: {"yes": 0.7, "no": 0.3}.', path, line))
    if not isinstance(value, dict):
        return {as_text(value).strip(): 1.0}
    shares = _probabilities(value, path, line)
    total = sum(shares.values())
    if not any(math.isclose(total, whole, rel_tol=0.025) for whole in (1, 100)):
        raise UserError(Problem(f"These probabilities sum to {total:g}. They must sum to 1, or to 100.", path, line))
    return {label: share / total for label, share in shares.items()}


def _ticks(value: Any, path: Path, line: int) -> dict[str, float]:
    if not isinstance(value, dict):
        return {as_text(label).strip(): 1.0 for label in (value if isinstance(value, list) else [value])}
    chances = _probabilities(value, path, line)
    if (most := max(chances.values(), default=0)) > 1:
        raise UserError(Problem(f"{most:g} is no probability. Give each label a number from 0 to 1.", path, line))
    return chances


def _probabilities(cells: dict[str, Any], path: Path, line: int) -> dict[str, float]:
    chances = {}
    for label, cell in cells.items():
        text = as_text(cell).strip() or "0"
        chances[label] = _number(text)
        if not chances[label] >= 0:
            message = f"The probability of {label!r} is {text!r}. Give a number from 0 to 1."
            raise UserError(Problem(message, path, line))
    return chances
