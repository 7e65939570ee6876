"""Any number of ticked labels. Ticking none is an answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..formats.cells import as_text, decode_cell
from ..schemes.base import Value
from ..schemes.variables import Kind, Variable
from .base import Closeness, Summary, Terms
from .shares import LabelShares, entropy_of, jaccard_distance, over_half, total_jaccard_distance

if TYPE_CHECKING:
    from ..stats.answers import Answers
    from ..stats.labels import Floats, Mask
    from ..stats.pairing import Pairs


class Sets(LabelShares):
    kinds = (Kind.SET,)
    has_independent_labels = True
    examples = ('["joy", "fear"]', "[]")
    terms = Terms(
        Closeness("mean_distance", "MASI distance", higher_is_closer=False),
        contested="the mean entropy of the labels",
        offset_unit="labels ticked",
        likeness="the share of the ticked labels that both answers have",
    )

    def from_cell(self, cell: Any, order: Sequence[str]) -> frozenset[str]:
        value = decode_cell(cell)
        if isinstance(value, list):
            return frozenset(map(as_text, value))
        if as_text(value).startswith(("[", "{")):
            raise self.misfit()
        return frozenset([as_text(value)])

    def as_json(self, answer: frozenset[str]) -> list[str]:
        return sorted(answer)

    def shares(self, answer: frozenset[str]) -> dict[str, float]:
        return dict.fromkeys(sorted(answer), 1.0)

    def group_name(self, answer: frozenset[str]) -> str:
        return " + ".join(sorted(answer)) or "None of these"

    def queue_distance(self, variable: Variable, a: frozenset[str], b: frozenset[str]) -> float:
        """Jaccard, so that the queue's agreement is a plain share of the ticks. Alpha and pairs use MASI."""
        return jaccard_distance(a, b)

    def total_queue_distance(self, variable: Variable, tally: Sequence[tuple[frozenset[str], int]]) -> float:
        return total_jaccard_distance(tally)

    def vote(self, variable: Variable, answers: Sequence[frozenset[str]]) -> list[str] | None:
        return over_half(self.distribution(variable, answers))

    def summary(self, distribution: Value, answers: Sequence[Any]) -> Summary:
        entropies = [entropy_of((share, 1 - share)) for share in distribution.values()]
        entropy = sum(entropies) / max(len(entropies), 1)
        return Summary(entropy, entropy_within=0.0, entropy_between=entropy)

    def pair_measures(self, answers: Answers, pairs: Pairs) -> dict[str, Floats]:
        from ..stats.distances import masi_of_rows

        return {"mean_distance": pairs.sums(masi_of_rows(answers.vectors)) / pairs.n_items}

    def item_measures(self, answers: Answers) -> dict[str, Floats]:
        import numpy as np

        from ..stats.consensus import entropy

        shares = answers.item_means()
        return {"contested": entropy(np.stack([shares, 1 - shares], axis=-1)).sum(axis=1) / max(shares.shape[1], 1)}

    def majorities(self, answers: Answers) -> tuple[Mask, Mask]:
        shares = answers.item_means()
        return shares > 0.5, shares == 0.5

    def steps(self, columns: int) -> Sequence[float]:
        return [1] * columns
