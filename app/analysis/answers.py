"""A variable's observations as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np

from .. import kinds
from ..coded import distinct
from ..formats.cells import number_in
from ..schemes.variables import Kind
from ..stats import answers
from ..stats.labels import Design, Mask, encode, indicator, sort_names
from .evidence import Observations
from .numbers import numeric_scale

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Answers(answers.Answers):
    kind: Kind
    extra: Mask
    compares_systems: bool = field(default=False, kw_only=True)
    own_sample: Self | None = field(default=None, kw_only=True)
    """See `Observations.sample`. It has the same annotators and classes. `select` drops it, so take `sample` first."""

    @property
    def behaviour(self) -> kinds.Behaviour:
        return kinds.of(self.kind)

    def mean(self) -> float | None:
        """Only numbers have one."""
        return float(self.vectors.mean()) if self.behaviour.is_number and len(self.design) else None

    def shares(self) -> dict[str, float]:
        """Each label's share of the answers, points or text. Numbers have none."""
        return self.by_label((self.vectors.sum(axis=0) / max(len(self.design), 1)).tolist())

    def by_label(self, columns: Iterable[T]) -> dict[str, T]:
        """Something for each column of `vectors`, by name. Empty where the columns are not labels."""
        return dict(zip(self.classes, columns, strict=False))

    def select(self, rows: Mask) -> Self:
        return replace(super().select(rows), extra=self.extra[rows], own_sample=None)

    def as_scale(self) -> Self:
        """Nominal labels that are all numbers, as the points of an ordered scale."""
        scale = numeric_scale(self.classes) if self.classes else []
        code = encode(self.classes, scale)[self.code]
        return replace(self, kind=Kind.ORDINAL, classes=scale, vectors=indicator(code, len(scale)), code=code)

    def sample(self, min_overlap: int = 2) -> Self:
        """Without the answers that were asked for because of a split, and so are no random sample."""
        sample = self.own_sample or (self.select(~self.extra) if self.extra.any() else self)
        return sample.select(sample.design.per_item[sample.design.item] >= min_overlap) if min_overlap > 2 else sample


def read_answers(observations: Observations, *, with_gold: bool = False) -> Answers:
    behaviour, sample = kinds.of(observations.variable.kind), observations.sample
    compares_systems = observations.compares_systems
    if observations.known and not with_gold:
        known = observations.known
        observations = observations.select(row for row, item in enumerate(observations.items) if item not in known)
    others = [*(observations.known.values() if with_gold else ()), *(sample.values if sample else ())]
    used = behaviour.labels_in(
        [*(distinct(observations.values) if behaviour.is_label else observations.values), *others]
    )
    listed = observations.variable.labels
    classes = [*listed, *sorted(used - set(listed), key=_numbers_first)]
    whole = replace(_as_arrays(observations, classes), compares_systems=compares_systems)
    if sample is None:
        return whole
    drawn = _as_arrays(sample, classes)
    people = sort_names([*whole.design.annotators, *drawn.design.annotators])
    return replace(_among(people, whole), own_sample=_among(people, drawn))


def _as_arrays(observations: Observations, classes: list[str]) -> Answers:
    kind = observations.variable.kind
    behaviour = kinds.of(kind)
    design, order = Design.from_columns(observations.items, observations.annotators)
    extra = np.isin(order, list(observations.extra))
    if behaviour.is_label:
        code = encode(observations.values, classes)[order]
        return Answers(kind, design, classes, indicator(code, len(classes)), code, extra)
    values: list[Any] = [observations.values[row] for row in order.tolist()]
    raw = np.fromiter(values, object, len(values)) if behaviour.is_structured else None
    return Answers(kind, design, classes, *behaviour.vectorise(values, classes), extra, raw=raw)


def _among(people: Sequence[str], answers: Answers) -> Answers:
    """Numbered by a longer list of annotators."""
    places = encode(answers.design.annotators, people)[answers.design.annotator]
    return replace(answers, design=replace(answers.design, annotators=people, annotator=places))


def _numbers_first(label: str) -> tuple[float, str]:
    number = number_in(label)
    return np.inf if number is None else number, label
