"""Lines a model's predictions up with people's answers, as arrays with a row for each answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np
from scipy import sparse

from .. import kinds
from ..formats.cells import as_text
from ..formats.read_as import counted
from ..formats.tables import list_names
from ..problems import UserError
from ..schemes.variables import Variable
from ..stats.labels import Floats, Mask, conversations_of
from .evidence import Observations
from .scored_answers import ScoredAnswers
from .scored_numbers import ScoredNumbers

Shares = Mapping[str, float]
Predicted = Mapping[Any, Shares]
"""By item, or by the pair of item and annotator."""
NAMES = ("the model", "the other model")
_MAX_CELLS = 50_000_000


@dataclass(frozen=True, eq=False)
class Model:
    """A row for each answer."""

    name: str
    by_annotator: bool
    predicted: Floats
    covers: Mask

    def select(self, rows: Mask) -> Self:
        return replace(self, predicted=self.predicted[rows], covers=self.covers[rows])


def variable_of(observations: Observations) -> Variable:
    """With every label that people gave. Numbers have no labels."""
    variable = observations.variable
    behaviour = kinds.of(variable.kind)
    if not behaviour.is_choice:
        raise UserError(
            f"'{variable.name}' holds {variable.kind}, which give no distribution to score. To compare a model's "
            f"{variable.kind}, add them to a label table as one more annotator's, and read its pairs in "
            "`dissensus analyze --json`."
        )
    seen = behaviour.labels_in(observations.values) - set(variable.labels)
    return replace(variable, labels=(*variable.labels, *sorted(seen)))


def align(observations: Observations, given: list[tuple[str, Predicted]]) -> tuple[ScoredAnswers, list[Model]]:
    # Sorted, so that the random halves do not depend on the order of the rows.
    rows = sorted(
        (item, annotator, row)
        for row, (item, annotator) in enumerate(zip(observations.items, observations.annotators, strict=True))
        if item not in observations.known
    )
    pairs = [(item, annotator) for item, annotator, _ in rows]
    found = [_for_answers(observations, pairs, name, predictions) for name, predictions in given]
    shares = as_shares(observations)
    columns, positions = _scale(observations, shares, {label for own in found for one in own for label in one or ()})
    people, annotator = np.unique(np.array([name for _, name in pairs], dtype=object), return_inverse=True)
    behaviour = kinds.of(observations.variable.kind)
    scored_as: type[ScoredAnswers] = ScoredNumbers if behaviour.is_number else ScoredAnswers
    as_rows = _sparse_rows if behaviour.is_number else _dense_rows
    everyone = scored_as(
        kind=behaviour,
        columns=columns,
        positions=positions,
        n_offered=len(variable_of(observations).labels),
        people=people.tolist(),
        item=np.cumsum([0, *(one[0] != before[0] for before, one in pairwise(pairs))]),
        annotator=annotator,
        answers=as_rows([shares[row] for _, _, row in rows], columns),
        conversation=conversations_of(list(dict.fromkeys(item for item, _ in pairs))),
    )
    return everyone, [
        Model(
            name,
            _is_by_annotator(predictions),
            as_rows([one or {} for one in own], columns),
            np.array([one is not None for one in own]),
        )
        for (name, predictions), own in zip(given, found, strict=True)
    ]


def _is_by_annotator(predictions: Predicted) -> bool:
    return isinstance(next(iter(predictions), None), tuple)


def _items_of(predictions: Predicted) -> set[str]:
    return {item for item, _ in predictions} if _is_by_annotator(predictions) else set(predictions)


def _for_answers(
    observations: Observations, pairs: list[tuple[str, str]], name: str, predictions: Predicted
) -> list[Shares | None]:
    labelled, predicted = {item for item, _ in pairs}, _items_of(predictions)
    whose = "" if name == NAMES[0] else f" from {name}"
    if not labelled & predicted:
        raise UserError(
            f"No predicted item has labels. Predicted ids{whose} start {sorted(predicted)[:3]}, "
            f"and labelled ids start {sorted(labelled)[:3]}. Spell the ids alike."
        )
    if not _is_by_annotator(predictions):
        return [predictions.get(item) for item, _ in pairs]
    if observations.anonymous:
        raise UserError("The predictions are for single annotators, but vote counts name nobody. Predict each item.")
    if predictions.keys().isdisjoint(pairs):
        theirs, ours = (list_names(sorted({person for _, person in each}), 3) for each in (predictions, pairs))
        raise UserError(
            f"No prediction{whose} is for an annotator who answered that item. The predictions name {theirs}, and the "
            f"labels name {ours}. Spell the names alike. If those are models, give each a table of its own."
        )
    return [predictions.get(pair) for pair in pairs]


def unmatched_items(observations: Observations, predictions: Predicted) -> tuple[list[str], list[str]]:
    answered, predicted = set(observations.items), _items_of(predictions)
    return sorted(answered - observations.known.keys() - predicted), sorted(predicted - answered)


def left_out_notes(observations: Observations, predictions: Predicted, model: Model, whose: str) -> Iterator[str]:
    missing, unknown = unmatched_items(observations, predictions)
    gold = sorted(_items_of(predictions) & observations.known.keys() & set(observations.items))
    for items, why in (
        (missing, f"with labels but no prediction{whose}"),
        (unknown, f"with a prediction{whose} but no labels"),
        (gold, f"with a prediction{whose} but used as gold"),
    ):
        if items:
            yield f"Left out, {why}: {list_names(items)} ({counted(len(items), 'item')})."
    if model.by_annotator:
        answered = zip(observations.items, observations.annotators, strict=True)
        pairs = {pair for pair in answered if pair[0] not in observations.known}
        for lone, noun, why in (
            (pairs - predictions.keys(), "answer", f"with no prediction{whose} for that annotator"),
            (predictions.keys() - pairs, "prediction", f"with no answer to set beside the prediction{whose}"),
        ):
            if lone:
                item, person = min(lone)
                yield f"Left out, {why}: {counted(len(lone), noun)}, such as {person!r} on item {item!r}."


def as_shares(observations: Observations) -> list[Shares]:
    """Each answer as a prediction would give it, in which a number is a label."""
    behaviour = kinds.of(observations.variable.kind)
    if behaviour.is_number:
        return [{as_text(float(number)): 1.0} for number in observations.values]
    return list(map(behaviour.shares, observations.values))


def _scale(
    observations: Observations, given: list[Shares], predicted: set[str]
) -> tuple[dict[str, int], Floats | None]:
    """Each label's column, and the columns' positions where they have an order."""
    variable = variable_of(observations)
    behaviour = kinds.of(variable.kind)
    if behaviour.is_number:
        spellings = sorted(predicted.union(*given))
        positions, places = np.unique(np.array(spellings, dtype=float), return_inverse=True)
        return dict(zip(spellings, places.tolist(), strict=True)), positions
    labels = [*variable.labels, *sorted(predicted - set(variable.labels))]
    if not labels:
        raise UserError(f"Neither people nor the model gave '{variable.name}' any label, so there is nothing to score.")
    columns = {label: place for place, label in enumerate(labels)}
    return columns, np.arange(len(labels), dtype=float) if behaviour.is_ordered else None


def _sparse_rows(rows: list[Shares], columns: Mapping[str, int]) -> Any:
    row = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    column = np.array([columns[label] for shares in rows for label in shares], int)
    values = np.array([share for shares in rows for share in shares.values()], float)
    return sparse.csr_array((values, (row, column)), shape=(len(rows), max(columns.values()) + 1))


def _dense_rows(rows: list[Shares], columns: Mapping[str, int]) -> Any:
    if len(rows) * len(columns) > _MAX_CELLS:
        raise UserError(f"{len(columns):,} distinct labels are too many to score as distributions. Group them.")
    return _sparse_rows(rows, columns).toarray()
