"""Agreement between each two annotators, on the items that they share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from scipy import sparse

from ..estimate import Estimate
from .estimates import NO_SHARED_ITEMS, NO_VARIATION, coefficient, sway
from .labels import Floats, Ints, Labels, Row, as_labels, divide, sum_by
from .pairing import Pairs, place_finder

Weights = Literal["linear", "quadratic"] | None

MOST_SHORTFALL = 0.02
"""By how much a mean of kappas may be expected to fall short, and still be given."""
FEW_SHARED = "pairs of annotators share too few items for a mean of their kappas"


@dataclass(frozen=True, eq=False)
class CohenKappas:
    pairs: Pairs
    raw_agreement: Floats
    kappa: Floats
    """NaN where a pair shares one item, or both gave the same one label throughout."""
    mean: Estimate
    """The plain mean over the pairs that have a kappa. Undefined where they share so few items that it is too low."""

    def by_pair(self) -> dict[tuple[Any, Any], float | None]:
        names = self.pairs.design.annotators
        rows = zip(self.pairs.a, self.pairs.b, self.kappa.tolist(), strict=True)
        return {(names[a], names[b]): None if np.isnan(kappa) else kappa for a, b, kappa in rows}


def cohen_kappa(
    data: Labels | Iterable[Row], weights: Weights = None, *, order: Sequence[Hashable] | None = None
) -> CohenKappas:
    """Cohen (1960, 1968) for every pair of annotators. Weights go by position in `order`, which text labels need."""
    if weights not in (None, "linear", "quadratic"):
        raise ValueError(f"Unknown weights {weights!r}. Use linear or quadratic, or none.")
    labels = as_labels(data, order, ordered=weights is not None)
    return kappas_of(Pairs.of(labels.design), labels, weights)


def kappas_of(pairs: Pairs, labels: Labels, weights: Weights = None) -> CohenKappas:
    design, n_classes = labels.design, len(labels.classes)
    n_pairs, width = len(pairs.a), len(design.annotators) * n_classes

    # A cell is one entry of one pair's table of label against label.
    choice = design.annotator * n_classes + labels.label
    left, right, count = pairs.cooccurrences(choice, width)
    pair = pairs.find(left // n_classes, right // n_classes)
    label_a, label_b = left % n_classes, right % n_classes
    cost = _costs(n_classes, weights)
    cell_cost = cost[label_a, label_b]
    totals_a = sparse.csr_array((count, (pair, label_a)), shape=(n_pairs, n_classes))
    totals_b = sparse.csr_array((count, (pair, label_b)), shape=(n_pairs, n_classes))
    against_a, against_b = (totals_a @ cost)[pair, label_b], (totals_b @ cost)[pair, label_a]

    observed, expected = sum_by(pair, count * cell_cost, n_pairs), sum_by(pair, count * against_b, n_pairs)
    kappa = 1 - divide(pairs.n_items * observed, expected, np.nan)
    kappa[pairs.n_items < 2] = np.nan
    raw = sum_by(pair, count * (label_a == label_b), n_pairs) / pairs.n_items

    expected_without = expected[pair] - against_a - against_b + cell_cost
    without = 1 - divide((pairs.n_items[pair] - 1) * (observed[pair] - cell_cost), expected_without, np.nan)
    change = np.nan_to_num(without - kappa[pair])
    find_cell = place_finder(left * width + right, width**2, len(design))

    def change_without(first: Ints, second: Ints) -> Floats:
        return np.asarray(change[find_cell(choice[first] * width + choice[second])])

    return CohenKappas(pairs, raw, kappa, _mean(pairs, kappa, change_without, labels, cost))


def _chance(labels: Labels, cost: Floats) -> tuple[float, float]:
    """The disagreement expected by chance, from everyone's labels pooled, and one item's greatest sway over it."""
    votes = labels.votes[labels.design.per_item >= 2]
    totals = votes.sum(axis=0)
    if not (expected := float(totals @ cost @ totals)):
        return 1.0, 0.0
    chance, rest = expected / totals.sum() ** 2, totals - votes
    chance_without = divide(np.einsum("ik,ik->i", rest @ cost, rest), rest.sum(axis=1) ** 2)
    return float(chance / cost.max()), sway(chance, chance_without)


def _mean(
    pairs: Pairs, kappa: Floats, change_without: Callable[[Ints, Ints], Floats], labels: Labels, cost: Floats
) -> Estimate:
    design, defined = pairs.design, kappa[~np.isnan(kappa)]
    shared = design.per_item >= 2
    if not shared.any():
        return Estimate(reason=NO_SHARED_ITEMS)
    if not len(defined):
        reason = NO_VARIATION if pairs.n_items.max(initial=0) >= 2 else "no two annotators share two items"
        return Estimate(n_items=int(shared.sum()), reason=reason)
    chance, item_sway = _chance(labels, cost)
    shortfall = _shortfall(pairs.n_items[~np.isnan(kappa)], int(shared.sum()), chance)
    if shortfall > MOST_SHORTFALL:
        return Estimate(n_items=int(shared.sum()), reason=FEW_SHARED)
    change = np.zeros(len(design))
    for _, first, second in pairs.meetings():
        np.add.at(change, first, change_without(first, second))
    value = float(defined.mean())
    left_out = value + design.item_sums(change)[shared] / len(defined)
    whole = design.conversations(shared)
    mean = coefficient(value, left_out, chance, item_sway, graded=bool(cost.max() > 1), conversations=whole)
    return mean if mean.high is None else replace(mean, high=min(mean.high + shortfall, 1.0))


def _shortfall(overlaps: Ints, n_items: int, chance: float) -> float:
    """About the most by which the mean is lower than if every pair had shared all the items.

    A kappa from n items leans toward 0 by a multiple of 1 / n, and the more so the rarer chance disagreement is.
    Averaging over pairs narrows the interval but leaves that lean as it is.
    """
    return max(float((1 / overlaps - 1 / n_items).mean()) / (4 * chance), 0.0)


def _costs(n_classes: int, weights: Weights) -> Floats:
    steps = np.abs(np.subtract.outer(np.arange(n_classes), np.arange(n_classes)))
    return np.asarray({None: steps > 0, "linear": steps, "quadratic": steps**2}[weights], dtype=float)


def confusions(labels: Labels) -> tuple[Floats, Floats]:
    """Two tables of class against class: Krippendorff's coincidences, and the items that were given both."""
    votes = sparse.csr_array(labels.votes)
    weighted = sparse.diags_array(divide(1, labels.design.per_item - 1)) @ votes
    given = (votes > 0).astype(float)
    coincidences = (votes.T @ weighted).toarray() - np.diag(weighted.sum(axis=0))  # no answer pairs with itself
    return coincidences, (given.T @ given).toarray()
