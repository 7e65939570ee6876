"""A model's predictions: per item, or per item and annotator, one label or a probability for each."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ... import kinds
from ...formats.cells import as_text, number_in
from ...formats.labels import names, sharing
from ...formats.labels.files import read_table
from ...formats.labels.items import ids_of
from ...formats.labels.request import Request, flags
from ...formats.labels.spellings import id_key, label_key
from ...formats.labels.table import GAPS, Column, Table, listed
from ...formats.tables import TableSource, list_names, path_of
from ...formats.unread_cells import refuse_unread
from ...problems import Advice, Problem, UserError, Warn, did_you_mean
from ...schemes.variables import Observation, Variable
from .annotators import Names, find_annotator, is_wide, lengthened
from .columns import SHARES, find_source
from .gold_columns import People
from .sources import PREDICTED


@dataclass(frozen=True)
class Predictions:
    shares: dict[Any, dict[str, float]]
    """Item, or (item, annotator) -> label -> probability. For a set, they need not sum to 1."""
    columns: dict[str, list[str]]
    """Which columns were taken, for the line that says so."""


def read_predictions(
    path: TableSource,
    variable: Variable,
    items: Collection[str],
    warn: Warn,
    *,
    answers: Iterable[tuple[str, Observation]] = (),
    annotators: Sequence[str] = (),
    item_columns: Sequence[str] = (),
    annotator_column: str | None = None,
    prediction_columns: Sequence[str] = (),
    labels_item_columns: Sequence[str] = (),
    labels_annotator_columns: Sequence[str] = (),
    encoding: str | None = None,
) -> Predictions:
    """Ids come back as the labelled `items` spell them. With a scheme column, only this scheme's rows are read.

    People's `answers`, each with its item, show which column holds gold labels. `annotators` gave them, in order.
    """
    expected = (*names.EXPECTED, *PREDICTED, *SHARES, *item_columns, *prediction_columns)
    table = read_table([path], Request(encoding=encoding, header=True), warn, expected)
    if not table.columns:
        raise UserError(Problem("This table is empty. Write a row for each item, with its prediction.", path_of(path)))
    for schemes in table.named(["scheme"]):
        table = table.without([scheme != variable.name for scheme in schemes.texts], "rows of other schemes")
        if not len(table):
            raise table.error(f"No row is for the scheme {variable.name!r}. Fix the scheme column, or delete it.")
    spelled = {id_key(item): item for item in items} | {item: item for item in items}
    item = table.chosen(item_columns) or _item_columns(table, labels_item_columns, spelled)
    refuse_unread(cell for column in item for cell in column.cells)
    keys = [spelled.get(text) or spelled.get(id_key(text), text) for text in ids_of(table, item)]
    free = table.besides([*item, *table.named(["scheme"])])
    columns, known = {"predicted_item": list(map(str, item))}, Names(annotators)
    if annotator_column:
        person, *others = table.chosen([annotator_column])
        if others or person in item:
            raise table.error("--prediction-annotator-column must name one column, which is not the item's.")
        whose: Column | None = person
    else:
        whose = find_annotator(table, free, keys, known, labels_annotator_columns)
    if whose:
        columns["predicted_annotator"] = [str(whose)]
    elif not prediction_columns and is_wide(free, known, variable):
        columns["prediction"] = list(map(str, free))
        table = lengthened(table, keys, free)
        ids, whose, *free = table.columns
        keys = ids.texts
    units: Sequence[Any] = keys
    people = People(keys, answers)
    if whose:
        units, free = list(zip(keys, known.of_rows(table, whose), strict=True)), [one for one in free if one != whose]
        people = People(units, (((key, name), value) for (key, value), name in zip(answers, annotators, strict=False)))
    source = find_source(table, free, variable, prediction_columns, people)
    columns.setdefault("prediction", list(map(str, source.columns)))
    spelling = _Spelling(variable, table)
    read_shares = _ticks if kinds.of(variable.kind).has_independent_labels else _shares
    shares: dict[Any, dict[str, float]] = {}
    rows: dict[Any, int] = {}
    for row, (key, value) in enumerate(zip(units, source.values, strict=True)):
        if value is None or (isinstance(value, str) and spelling.is_gap(value)):
            continue
        if rows.setdefault(key, row) != row:
            both = table.places.both(table.lines[rows[key]], table.lines[row])
            fix = "If more columns make up the item, name each with --prediction-item-column. Else keep one row."
            if whose:
                raise table.error(f"Item {key[0]!r} is predicted twice for {key[1]!r}, on {both}. {fix}", row)
            each = "If each row is for one annotator, name their column with --prediction-annotator-column."
            raise table.error(f"Item {key!r} is predicted twice, on {both}. {each} {fix}", row)
        shares[key] = {}
        for written, share in read_shares(value, table, row).items():
            label = spelling.of(written, row)
            shares[key][label] = shares[key].get(label, 0) + share
    spelling.report_unknown(warn)
    return Predictions(shares, columns)


def _item_columns(table: Table, of_labels: Sequence[str], known: Collection[str]) -> list[Column]:
    """The one that holds the labelled ids. Among several, the one named as in the table of labels, or most plainly."""
    same = table.chosen(of_labels) if table.has(*of_labels) and not any(map(str.isdecimal, of_labels)) else []
    if len(same) > 1:
        return same
    held = {one: sum(text in known or id_key(text) in known for text in one.counts) for one in table}
    named = list(dict.fromkeys([*same, *table.named(names.ITEM)]))
    holding = [one for one in named if held[one] and not (one.is_constant and len(table) > 1)]
    if holding and held[holding[0]] == max(map(held.__getitem__, holding)):
        return holding[:1]
    if holding:
        holding.sort(key=lambda one: (not one.is_unique, sharing.is_counter(one), -held[one]))
        message = f"Each of {listed(holding)} holds ids of labelled items."
    else:
        holding = [one for one in table if one.is_unique and 2 * held[one] > len(table)]
        # A column of row numbers would match numbered items, and might do so one off.
        if len(holding) == 1 and not holding[0].numbers:
            return holding
        if named and not holding:
            return named[:1]
        message = f"None of {listed(table)} is known as the item."
    advice = [Advice(f"If it is {listed([one])}", flags("--prediction-item-column", [one])) for one in holding[:3]]
    raise table.doubt(f"{message} Name the item's column with --prediction-item-column.", *advice)


class _Spelling:
    """Reads a predicted label as people's labels are spelled, and keeps count of those that they never had."""

    def __init__(self, variable: Variable, table: Table) -> None:
        self.variable, self.table = variable, table
        self.by_key = {label_key(label): label for label in variable.labels}
        self.labels = {label: label for label in variable.labels}
        self.uses: Counter[str] = Counter()
        self.unknown_rows: dict[str, int] = {}

    def is_gap(self, text: str) -> bool:
        return label_key(text) in GAPS - self.by_key.keys()

    def of(self, text: str, row: int) -> str:
        if text not in self.labels:
            self.labels[text] = self.by_key.get(label_key(text)) or self._new(text, row)
        self.uses[text] += 1
        return self.labels[text]

    def _new(self, text: str, row: int) -> str:
        refuse_unread([text])
        kind, labels, number = self.variable.kind, self.variable.labels, number_in(text)
        if kinds.of(kind).is_number:
            if number is None or abs(number) >= 1e100:
                raise self.table.error(f"{text!r} is not a number, as the answers are. Correct it.", row)
            return as_text(number)
        if number is not None and (same := [label for label in labels if number_in(label) == number]):
            return same[0]
        if kinds.of(kind).is_ordered:
            message = f"{text!r} is not on the scale {list_names(labels)}. Predict one of these, or a chance for each."
            raise self.table.error(message + did_you_mean(text, labels), row)
        self.unknown_rows[text] = row
        return text

    def report_unknown(self, warn: Warn) -> None:
        """A stray label is the model's mistake. Where most are unknown, the two files name their labels differently."""
        labels = self.variable.labels
        if 2 * sum(map(self.uses.__getitem__, self.unknown_rows)) > self.uses.total():
            message = (
                f"Most predictions, such as {list_names(self.unknown_rows, 3)}, are none of the labels "
                f"{list_names(labels)}. Spell them as the labels are, or name their column with --prediction-column."
            )
            raise self.table.error(message, min(self.unknown_rows.values()))
        for text, row in self.unknown_rows.items():
            message = f"{text!r} is not one of the scheme's labels, so it counts as wrong.{did_you_mean(text, labels)}"
            warn(replace(self.table.places.problem(message, self.table.lines[row]), severity="warning"))


def _shares(value: Any, table: Table, row: int) -> dict[str, float]:
    if isinstance(value, list):
        raise table.error('A list does not name its labels. Write a map: {"yes": 0.7, "no": 0.3}.', row)
    if not isinstance(value, dict):
        return {as_text(value).strip(): 1.0}
    shares = _probabilities(value, table, row)
    total = sum(shares.values())
    if not any(math.isclose(total, whole, rel_tol=0.025) for whole in (1, 100)):
        raise table.error(f"These probabilities sum to {total:g}. They must sum to 1, or to 100.", row)
    return {label: share / total for label, share in shares.items()}


def _ticks(value: Any, table: Table, row: int) -> dict[str, float]:
    if not isinstance(value, dict):
        return {as_text(label).strip(): 1.0 for label in (value if isinstance(value, list) else [value])}
    chances = _probabilities(value, table, row)
    if (most := max(chances.values(), default=0)) > 1:
        raise table.error(f"{most:g} is no probability. Give each label a number from 0 to 1.", row)
    return chances


def _probabilities(cells: dict[str, Any], table: Table, row: int) -> dict[str, float]:
    chances = {}
    for label, cell in cells.items():
        text = as_text(cell).strip() or "0"
        if (chance := number_in(text)) is None or chance < 0:
            raise table.error(f"The probability of {label!r} is {text!r}. Give a number from 0 to 1.", row)
        chances[label] = chance
    return chances
