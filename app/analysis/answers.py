"""A variable's observations as arrays."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..formats.cells import NUMBER
from ..schemes.variables import Kind
from ..stats.alpha import share_matrix, tick_matrix
from ..stats.distances import row_codes
from ..stats.labels import Design, Ints, Labels, Mask, encode, indicator
from .evidence import Observations

LABELLED = (Kind.NOMINAL, Kind.ORDINAL)
NUMERIC = (Kind.INTERVAL, Kind.RATIO)


@dataclass(frozen=True)
class Answers:
    kind: Kind
    design: Design
    classes: list[str]
    vectors: Any
    """A row per answer: one-hot, ticks, shares, the number, or the share of the text under each label."""
    code: Ints
    """Equal for equal answers. For labels, the class."""
    extra: Mask
    marks: Any
    """For spans, an array of the answers as they came."""

    @property
    def labels(self) -> Labels:
        return Labels(self.design, self.classes, self.code)

    def span_count(self, first: Ints, second: Ints) -> Ints:
        return self.span_matches(lambda a, b: len(a) + len(b), first, second)

    def span_matches(self, count: Callable[[Any, Any], int], first: Ints, second: Ints) -> Ints:
        return np.array([count(a.spans, b.spans) for a, b in zip(self.marks[first], self.marks[second], strict=True)])

    def select(self, rows: Mask) -> "Answers":
        design, vectors = self.design.select(rows), self.vectors[np.flatnonzero(rows)]
        marks = None if self.marks is None else self.marks[rows]
        return replace(self, design=design, vectors=vectors, code=self.code[rows], extra=self.extra[rows], marks=marks)


def read_answers(observations: Observations, *, with_gold: bool = False) -> Answers:
    kind = observations.variable.kind
    rows = [row for row, item in enumerate(observations.items) if with_gold or item not in observations.known]
    design, order = Design.from_columns(
        [observations.items[row] for row in rows], [observations.annotators[row] for row in rows]
    )
    positions = np.array(rows, dtype=int)[order]
    values: list[Any] = [observations.values[row] for row in positions.tolist()]
    used = _labels_in(kind, [*values, *observations.known.values()] if with_gold else values)
    listed = observations.variable.labels
    classes = [*listed, *sorted(used - set(listed), key=_numbers_first)]
    if kind in LABELLED:
        code = encode(values, classes)
        vectors = indicator(code, len(classes))
    elif kind is Kind.SPANS:
        code = encode([marks.spans for marks in values], list({marks.spans for marks in values}))
        vectors = share_matrix([], classes) if not values else np.array([_cover(m, classes) for m in values])
    elif kind in NUMERIC:
        vectors = np.array(values, dtype=float)[:, None]
        code = row_codes(vectors)
    else:
        vectors = tick_matrix(values, classes) if kind is Kind.SET else share_matrix(values, classes)
        code = row_codes(vectors)
    marks = np.fromiter(values, object, len(values)) if kind is Kind.SPANS else None
    return Answers(kind, design, classes, vectors, code, np.isin(positions, list(observations.extra)), marks)


def _labels_in(kind: Kind, values: list[Any]) -> set[str]:
    if kind in NUMERIC:
        return set()
    if kind is Kind.SPANS:
        return {span.label for marks in values for span in marks.spans}
    return set(values) if kind in LABELLED else set().union(*values)


def _numbers_first(label: str) -> tuple[float, str]:
    return float(label.replace(",", ".")) if NUMBER.fullmatch(label) else np.inf, label


def _cover(marks: Any, classes: list[str]) -> list[float]:
    lengths = [sum(span.end - span.start for span in marks.spans if span.label == label) for label in classes]
    return [min(1.0, length / max(len(marks.text), 1)) for length in lengths]
