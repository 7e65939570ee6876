"""What more raters would buy, beside what clearer guidelines would."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from ..estimate import Estimate
from ..problems import UserError, did_you_mean
from ..schemes.variables import Kind
from ..stats import planning
from ..stats.estimates import proportion
from ..stats.planning import RaterModel, TieRule, VoteOutcome
from .evidence import Observations


@dataclass(frozen=True)
class Assumptions:
    ties: TieRule = TieRule.PASS
    clarify: float = 0.5
    """The share of the noise, own and shared, that clearer guidelines are supposed to remove."""
    items: int = 1000
    cost_per_label: float = 1.0


@dataclass(frozen=True)
class Design:
    name: str
    accuracy: float
    accuracy_if_clarified: float
    ties: float
    bias: float
    labels_per_item: float
    cost: float


@dataclass(frozen=True)
class Pilot:
    scheme: str
    passing: str
    """Which answers were counted as a pass."""
    pass_share: float
    raw_agreement: Estimate


@dataclass(frozen=True)
class Plan:
    model: RaterModel
    assumptions: Assumptions
    expected_agreement: float
    accuracy_ceiling: float
    noise_for_one_to_match_three: float
    designs: list[Design]
    """One to nine raters, and last a third only on a split."""
    pilot: Pilot | None = None


def plan(model: RaterModel, assumptions: Assumptions | None = None) -> Plan:
    given = assumptions or Assumptions()
    left = 1 - given.clarify
    clarified = replace(model, noise=model.noise * left, shared_noise=model.shared_noise * left)

    def design(name: str, now: VoteOutcome, then: VoteOutcome) -> Design:
        cost = now.labels_per_item * given.items * given.cost_per_label
        return Design(name, now.accuracy, then.accuracy, now.ties, now.bias, now.labels_per_item, cost)

    designs = [
        design(str(n), planning.vote_outcome(model, n, given.ties), planning.vote_outcome(clarified, n, given.ties))
        for n in range(1, 10)
    ]
    designs.append(design("third on a split", planning.third_on_split(model), planning.third_on_split(clarified)))
    return Plan(
        model=model,
        assumptions=given,
        expected_agreement=planning.expected_agreement(model),
        accuracy_ceiling=planning.accuracy_ceiling(model),
        noise_for_one_to_match_three=planning.noise_to_match(model, 3),
        designs=designs,
    )


def plan_from_pilot(
    observations: Observations,
    assumptions: Assumptions | None = None,
    *,
    label: str | None = None,
    shared_noise: float = 0.0,
) -> Plan:
    """Fit the noise to answers, read as `label` against the rest. A `UserError` says why they cannot serve."""
    name = observations.variable.name
    rows = [
        row
        for row, item in enumerate(observations.items)
        if row not in observations.extra and item not in observations.known
    ]
    items = [observations.items[row] for row in rows]
    counts = Counter(items)
    shared = sorted(item for item, count in counts.items() if count >= 2)
    if not shared:
        raise UserError(f"No item has two answers to '{name}'. Have some items labelled twice, or give --noise.")
    passing, verdicts = _passes(observations, rows, label)
    passed = Counter(item for item, verdict in zip(items, verdicts, strict=True) if verdict)
    total = np.array([counts[item] for item in shared], dtype=float)
    yes = np.array([passed[item] for item in shared], dtype=float)
    pass_share = float((yes / total).mean())
    if pass_share in (0, 1):
        raise UserError(f"All or none of the answers to '{name}' are {passing}, so they show nothing about noise.")
    agreements = 1 - 2 * yes * (total - yes) / (total * (total - 1))
    if agreements.mean() <= 1 - 2 * pass_share * (1 - pass_share):
        raise UserError(
            f"On whether '{name}' is {passing}, raters agree on {agreements.mean():.0%} of pairs, which is no more "
            "than chance. No number of raters would help: clarify the guidelines, or label more items."
        )
    model = planning.fit_rater_model(float(agreements.mean()), pass_share, shared_noise)
    pilot = Pilot(name, passing, pass_share, proportion(agreements, np.ones(len(shared))))
    return replace(plan(model, assumptions), pilot=pilot)


def _passes(observations: Observations, rows: list[int], label: str | None) -> tuple[str, list[bool]]:
    """A description of a pass, and whether each row is one. By default, the most even cut is taken."""
    variable = observations.variable
    values = [observations.values[row] for row in rows]
    if variable.kind is Kind.SPANS:
        raise UserError(f"'{variable.name}' holds spans, which are not decided by a vote. Give --noise.")
    if variable.kind is Kind.DISTRIBUTION:
        mixes = cast(list[Mapping[str, float]], values)
        values = [frozenset(name for name, share in mix.items() if share > 0.5) for mix in mixes]
    counts = Counter(values)
    if variable.kind in (Kind.ORDINAL, Kind.INTERVAL, Kind.RATIO):
        order: list[str | float] = (
            [*variable.labels] if variable.kind is Kind.ORDINAL else [*sorted(cast(Counter[float], counts))]
        )
        names = [step if isinstance(step, str) else f"{step:.15g}" for step in order]
        at_or_above = np.cumsum([counts[step] for step in reversed(order)])[::-1].tolist()
        chosen = _choose(dict(zip(names, at_or_above, strict=True)), len(values), label)
        passing = set(order[names.index(chosen) :])
        return f"'{chosen}' or above", [value in passing for value in values]
    members = {value: value if isinstance(value, frozenset) else {str(value)} for value in counts}
    sizes: Counter[str] = Counter()
    for value, count in counts.items():
        sizes.update(dict.fromkeys(members[value], count))
    chosen = _choose(dict(sorted(sizes.items())), len(values), label)
    return f"'{chosen}'", [chosen in members[value] for value in values]


def _choose(sizes: Mapping[str, int], total: int, label: str | None) -> str:
    if not sizes:
        raise UserError("No answer picks a label, so the answers show nothing about noise. Give --noise.")
    if label is None:
        return min(sizes, key=lambda name: (abs(2 * sizes[name] - total), sizes[name]))
    if label not in sizes:
        raise UserError(f"No answer is '{label}'. Give --label one of {list(sizes)[:20]}.{did_you_mean(label, sizes)}")
    return label
