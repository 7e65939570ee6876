"""A number. Only alpha tells a ratio scale from an interval scale."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median, stdev
from typing import TYPE_CHECKING, Any

from ..formats.cells import as_text, number_in
from ..schemes.base import Value
from ..schemes.variables import Kind, Variable
from .base import Behaviour, Closeness, Summary, Terms
from .shares import total_difference

if TYPE_CHECKING:
    from ..stats.answers import Answers
    from ..stats.labels import Floats, Ints
    from ..stats.pairing import Pairs


class Numbers(Behaviour):
    kinds = (Kind.INTERVAL, Kind.RATIO)
    is_number = is_choice = is_continuous = True
    examples = ("0.5", "2")
    terms = Terms(
        Closeness("mean_distance", "mean difference", higher_is_closer=False),
        contested="the standard deviation of the answers",
        offset_unit="the scale's units",
        likeness="one minus the distance between two answers, as a share of the range",
    )

    def from_cell(self, cell: Any, order: Sequence[str]) -> float:
        return usable_number(cell)

    def shares(self, answer: float) -> dict[str, float]:
        return {}

    def picks(self, answer: float) -> frozenset[str]:
        return frozenset([f"{answer:.15g}"])

    def group_name(self, answer: float) -> str:
        return str(answer)

    def queue_distance(self, variable: Variable, a: float, b: float) -> float:
        return abs(a - b) / (variable.bounds[1] - variable.bounds[0] if variable.bounds else abs(a) + abs(b))

    def total_queue_distance(self, variable: Variable, tally: Sequence[tuple[float, int]]) -> float:
        if variable.bounds is None or len(tally) < 2:
            return super().total_queue_distance(variable, tally)
        return total_difference(tally) / (variable.bounds[1] - variable.bounds[0])

    def distribution(self, variable: Variable, answers: Sequence[float]) -> dict[str, float]:
        return {str(_tidy(number)): count / len(answers) for number, count in sorted(Counter(answers).items())}

    def vote(self, variable: Variable, answers: Sequence[float]) -> float:
        return _tidy(median(answers))

    def summary(self, distribution: Value, answers: Sequence[float]) -> Summary:
        return Summary(mean=fmean(answers), sd=stdev(answers) if len(answers) > 1 else None)

    def contested(self, summary: Summary, answers: Sequence[float]) -> float | None:
        return summary.sd

    def vectorise(self, answers: Sequence[float], labels: Sequence[str]) -> tuple[Any, Ints]:
        from ..stats.answers import vectorise

        return vectorise(self.kinds[0], answers, labels)

    def pair_measures(self, answers: Answers, pairs: Pairs) -> dict[str, Floats]:
        numbers = answers.vectors[:, 0]
        return {"mean_distance": pairs.sums(lambda a, b: abs(numbers[a] - numbers[b])) / pairs.n_items}

    def item_measures(self, answers: Answers) -> dict[str, Floats]:
        from ..stats.distances import euclidean
        from ..stats.kappas import equal_pairs
        from ..stats.labels import divide

        design = answers.design
        n_pairs = design.per_item * (design.per_item - 1)
        variance = divide(euclidean(design, answers.vectors).within, 2 * n_pairs)
        # Equal answers leave a rounding error, which would make their item count as contested.
        differ = equal_pairs(design, answers.code) < n_pairs
        return {"contested": variance**0.5 * differ, "mean": answers.item_means()[:, 0]}


def usable_number(cell: Any) -> float:
    text = as_text(cell)
    number = number_in(text)
    if number is None or abs(number) > 1e100:
        raise ValueError(f"{text!r} is not a usable number. Correct it, or pass it to --missing.")
    return number


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number
