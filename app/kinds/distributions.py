"""Points shared among labels: a soft label."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import fsum
from typing import TYPE_CHECKING, Any

from ..estimate import Estimate
from ..formats.cells import decode_cell
from ..schemes.base import Value
from ..schemes.variables import Kind, Variable
from .base import Closeness, Summary, Terms
from .numbers import usable_number
from .shares import LabelShares, entropy_of, total_difference

if TYPE_CHECKING:
    from ..stats.answers import Answers
    from ..stats.labels import Floats, Ints
    from ..stats.pairing import Pairs


class Distributions(LabelShares):
    kinds = (Kind.DISTRIBUTION,)
    is_soft = is_continuous = True
    examples = ('{"joy": 70, "fear": 30}', '{"fear": 100}')
    terms = Terms(
        Closeness("mean_distance", "total variation distance", higher_is_closer=False),
        contested="the entropy that lies between people, leaving out each person's own mix",
        offset_unit=None,
        share_of="points",
        shown_as="bar",
        mace_note="MACE is fitted on each answer's top label, leaving out tied answers.",
        likeness="the share of points that two answers place alike",
    )

    def from_cell(self, cell: Any, order: Sequence[str]) -> dict[str, float]:
        value = decode_cell(cell)
        points = {label: usable_number(number) for label, number in value.items()} if isinstance(value, dict) else {}
        total = fsum(points.values())
        if total <= 0 or min(points.values()) < 0:
            raise self.misfit()
        return {label: number / total for label, number in points.items()}

    def key(self, answer: Mapping[str, float]) -> Hashable:
        return frozenset(answer.items())

    def shares(self, answer: Mapping[str, float]) -> dict[str, float]:
        return dict(answer)

    def queue_distance(self, variable: Variable, a: Mapping[str, float], b: Mapping[str, float]) -> float:
        return 1 - fsum(min(share, b.get(label, 0)) for label, share in a.items())

    def total_queue_distance(self, variable: Variable, tally: Sequence[tuple[Mapping[str, float], int]]) -> float:
        """The distance is half the sum of the labels' differences."""
        by_label, everyone = defaultdict(list), sum(count for _, count in tally)
        for answer, count in tally:
            for label, share in answer.items():
                by_label[label].append((share, count))
        with_zeros = ([*given, (0.0, everyone - sum(count for _, count in given))] for given in by_label.values())
        return fsum(map(total_difference, with_zeros)) / 2

    def summary(self, distribution: Value, answers: Sequence[Mapping[str, float]]) -> Summary:
        entropy = entropy_of(distribution.values())
        within = fsum(entropy_of(answer.values()) for answer in answers) / len(answers)
        if entropy - within < 1e-9:  # the shares are rounded, which would make equal answers count as contested
            return Summary(entropy, entropy_within=entropy, entropy_between=0.0)
        return Summary(entropy, entropy_within=within, entropy_between=entropy - within)

    def alphas(self, answers: Answers, labels: Sequence[str]) -> list[Estimate]:
        from ..stats.alpha import alpha_of

        by_label = (replace(answers, vectors=answers.vectors[:, [column]]) for column in range(len(labels)))
        return [alpha_of(answers), *map(alpha_of, by_label)]

    def pooled_measures(self, answers: Answers) -> dict[str, Estimate]:
        from ..stats.distances import differences_within
        from ..stats.estimates import proportion
        from ..stats.labels import divide

        sizes = answers.design.per_item
        by_item = divide(differences_within(answers.design, answers.vectors) / 2, sizes * (sizes - 1))
        return {"mean_total_variation": proportion(by_item, (sizes >= 2).astype(float))}

    def pair_measures(self, answers: Answers, pairs: Pairs) -> dict[str, Floats]:
        return {"mean_distance": pairs.sums(partial(_total_variation, answers)) / pairs.n_items}

    def item_measures(self, answers: Answers) -> dict[str, Floats]:
        from ..stats.items import entropy_parts

        within, between = entropy_parts(answers)
        parts = {"contested": between, "entropy_within": within, "entropy_between": between}
        return super().item_measures(answers) | parts


def _total_variation(answers: Answers, first: Ints, second: Ints) -> Floats:
    from ..stats.distances import total_variation

    return total_variation(answers.vectors[first], answers.vectors[second])
