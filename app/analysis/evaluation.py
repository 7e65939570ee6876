"""A model's predictions scored against one variable's answers, beside two yardsticks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np

from ..formats.cells import as_text
from ..problems import UserError
from ..schemes.variables import Kind, Observation
from ..stats import evaluation as scoring
from ..stats.evaluation import Floats, Integers, MeanScore
from .evidence import Observations

Shares = Mapping[str, float]
_NUMERIC = (Kind.INTERVAL, Kind.RATIO)
_SPLITS = 10
_MAX_CELLS = 50_000_000


@dataclass(frozen=True)
class Evaluation:
    scheme: str
    n_items: int
    n_labels: int
    n_ties: int
    """Items with no one majority label. They count in the distances, and not in accuracy."""
    model: dict[str, MeanScore]
    overall_shares: dict[str, MeanScore]
    split_half: dict[str, MeanScore]
    missing_items: list[str]
    """Labelled by people, and not predicted."""
    unknown_items: list[str]
    """Predicted, and not labelled by people."""


def labels_of(observations: Observations) -> list[str]:
    """The labels that a prediction can name, in their order."""
    variable = observations.variable
    if variable.kind in (Kind.SET, Kind.SPANS):
        raise UserError(f"'{variable.name}' holds {variable.kind} answers, which give no one distribution to score.")
    seen = {label for value in observations.values for label in _shares(value)} - set(variable.labels)
    return sorted(seen, key=float) if variable.kind in _NUMERIC else [*variable.labels, *sorted(seen)]


def evaluate(observations: Observations, predictions: Mapping[str, Shares]) -> Evaluation:
    """Score the items that have both answers and a prediction."""
    labelled = set(observations.items) - observations.known.keys()
    keys = sorted(labelled & predictions.keys())
    if not keys:
        raise UserError(
            f"No predicted item has labels. Predicted ids start {sorted(predictions)[:3]}, "
            f"and labelled ids start {sorted(labelled)[:3]}. Spell the ids alike."
        )
    codes = {key: code for code, key in enumerate(keys)}
    columns, positions = _scale(observations, {label for key in keys for label in predictions[key]})
    # Sorted, so that the random halves do not depend on the order of the rows.
    rows = sorted(
        (item, annotator, row)
        for row, (item, annotator) in enumerate(zip(observations.items, observations.annotators, strict=True))
        if item in codes
    )
    items = np.array([codes[item] for item, _, _ in rows])
    answers = _matrix([_shares(observations.values[row]) for _, _, row in rows], columns)
    human = scoring.mean_answers(items, answers, len(keys))
    predicted = _matrix([predictions[key] for key in keys], columns)
    return Evaluation(
        scheme=observations.variable.name,
        n_items=len(keys),
        n_labels=len(rows),
        n_ties=int((scoring.top_labels(human).sum(axis=1) > 1).sum()),
        model=_scores([(predicted, human)], positions),
        overall_shares=_scores([(np.broadcast_to(human.mean(axis=0), human.shape), human)], positions),
        split_half=_split_half(items, answers, positions),
        missing_items=sorted(labelled - predictions.keys()),
        unknown_items=sorted(predictions.keys() - set(observations.items)),
    )


def _shares(value: Observation) -> Shares:
    if isinstance(value, str):
        return {value: 1.0}
    return {as_text(float(value)): 1.0} if isinstance(value, int | float) else cast(Shares, value)


def _scale(observations: Observations, predicted: set[str]) -> tuple[dict[str, int], Floats | None]:
    """Each label's column, and the columns' positions where they have an order."""
    labels = labels_of(observations)
    unseen = sorted(predicted - set(labels))
    kind = observations.variable.kind
    if kind in _NUMERIC:
        try:
            numbers = np.array([float(label) for label in labels + unseen])
        except ValueError as error:
            raise UserError(f"The answers are numbers, so the predictions must be too ({error}).") from None
        if not np.isfinite(numbers).all():
            raise UserError("A prediction is NaN or infinite. Leave its cell empty.")
        positions, places = np.unique(numbers, return_inverse=True)
        return dict(zip(labels + unseen, places.tolist(), strict=True)), positions
    if kind is Kind.ORDINAL and unseen:
        raise UserError(f"The predicted labels {unseen[:5]} have no place in the order {labels}. List all in --order.")
    columns = {label: place for place, label in enumerate(labels + unseen)}
    return columns, np.arange(len(labels), dtype=float) if kind is Kind.ORDINAL else None


def _matrix(rows: list[Shares], columns: Mapping[str, int]) -> Floats:
    width = max(columns.values()) + 1
    if len(rows) * width > _MAX_CELLS:
        raise UserError(f"{width:,} distinct labels are too many to score as distributions. Round or group them.")
    matrix = np.zeros((len(rows), width))
    for row, shares in enumerate(rows):
        for label, share in shares.items():
            matrix[row, columns[label]] += share
    return matrix


def _split_half(items: Integers, answers: Floats, positions: Floats | None) -> dict[str, MeanScore]:
    if np.bincount(items).max() < 2:
        names = _scores([(answers, answers)], positions)
        return dict.fromkeys(names, MeanScore(None, None, None, 0, "no item has two answers"))
    rng = np.random.default_rng(0)
    return _scores([scoring.split_halves(items, answers, rng) for _ in range(_SPLITS)], positions)


def _scores(pairs: list[tuple[Floats, Floats]], positions: Floats | None) -> dict[str, MeanScore]:
    """Average each item's scores over the pairs of predicted and human distributions, and then over items."""
    distances = [scoring.item_distances(predicted, human, positions) for predicted, human in pairs]
    most = {"manhattan": 2.0, "jensen_shannon": float(np.log(2))}
    scores = {
        name: scoring.mean_score(np.mean([each[name] for each in distances], axis=0), most.get(name, np.inf))
        for name in distances[0]
    }
    hits = np.array([scoring.majority_hits(predicted, human) for predicted, human in pairs])
    decided = hits[:, ~np.isnan(hits).all(axis=0)]
    scores["accuracy"] = scoring.share_score(np.nanmean(decided, axis=0), if_empty="people tie on every item")
    return scores
