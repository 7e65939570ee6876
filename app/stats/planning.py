"""How many raters a pass or fail decision needs.

Items have a true quality uniform on 0 to 1, and pass above a threshold. Each rater sees the quality plus uniform
noise of their own, plus a uniform error that all raters of the item share. Figures are integrals, not simulations.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

import numpy as np
from scipy.optimize import brentq, least_squares
from scipy.special import bdtr

from .labels import Floats

MAX_NOISE = 5.0
LEAST_RATE = 0.001
"""The smallest share of items that a fitted model passes, or fails."""


class TieRule(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    COIN = "coin"


@dataclass(frozen=True, slots=True)
class RaterModel:
    noise: float
    """The most by which one rater's own error moves the quality, up or down."""
    shared_noise: float = 0.0
    pass_rate: float = 0.5
    """The share of items that truly pass."""

    def __post_init__(self) -> None:
        if not (0 <= self.noise <= MAX_NOISE and 0 <= self.shared_noise <= MAX_NOISE and 0 < self.pass_rate < 1):
            raise ValueError(f"Noise must be from 0 to {MAX_NOISE:g}, and the pass rate above 0 and below 1.")


@dataclass(frozen=True, slots=True)
class VoteOutcome:
    accuracy: float
    ties: float
    bias: float
    """The share of items that the vote passes, less the share that truly pass."""
    labels_per_item: float


def vote_outcome(model: RaterModel, raters: int, ties: TieRule = TieRule.PASS) -> VoteOutcome:
    """What a majority vote among this many raters gives."""
    return _vote_outcome(model, raters, ties)


@lru_cache(maxsize=4096, typed=True)  # a plan asks for some twice, and a study's next analysis may repeat them all
def _vote_outcome(model: RaterModel, raters: int, ties: TieRule) -> VoteOutcome:
    chance, passing, failing = _items(model)
    at_most_half = bdtr(raters // 2, raters, chance)
    tied = np.zeros_like(chance) if raters % 2 else at_most_half - bdtr(raters // 2 - 1, raters, chance)
    passed = 1 - at_most_half + tied * {TieRule.PASS: 1.0, TieRule.FAIL: 0.0, TieRule.COIN: 0.5}[ties]
    return VoteOutcome(
        accuracy=float(passed @ passing + (1 - passed) @ failing),
        ties=float(tied @ (passing + failing)),
        bias=float(passed @ (passing + failing) - passing.sum()),
        labels_per_item=raters,
    )


def third_on_split(model: RaterModel) -> VoteOutcome:
    """Two raters, and a third only where they differ. A third could not outvote two who agree."""
    return replace(vote_outcome(model, 3), labels_per_item=2 + vote_outcome(model, 2).ties)


def expected_agreement(model: RaterModel) -> float:
    return 1 - vote_outcome(model, 2).ties


def accuracy_ceiling(model: RaterModel) -> float:
    """The accuracy that ever more raters approach. Only the shared error is left."""
    return vote_outcome(replace(model, noise=0), 1).accuracy


def noise_to_match(model: RaterModel, raters: int) -> float:
    """The noise at which one rater is as accurate as the vote of this many is now."""
    target = vote_outcome(model, raters).accuracy

    def surplus(noise: float) -> float:
        return vote_outcome(replace(model, noise=noise), 1).accuracy - target

    if surplus(model.noise) >= 0:
        return model.noise
    return float(brentq(surplus, 0, model.noise)) if surplus(0) > 0 else 0.0


def fit_rater_model(agreement: float, pass_share: float, shared_noise: float = 0.0) -> RaterModel:
    """The model whose raters agree as often, and pass as often, as a pilot's did.

    Labels cannot reveal an error that raters share, so that is given, not fitted.
    """

    def misfit(point: Floats) -> list[float]:
        return _misfit(RaterModel(point[0], shared_noise, point[1]), agreement, pass_share)

    start = np.clip([1.5 * (1 - agreement), pass_share], 0.01, 0.99)
    bounds = [0, LEAST_RATE], [MAX_NOISE, 1 - LEAST_RATE]
    noise, pass_rate = least_squares(misfit, start, bounds=bounds, diff_step=1e-3).x
    return RaterModel(0.0 if agreement == 1 else float(noise), shared_noise, float(pass_rate))


def reproduces(model: RaterModel, agreement: float, pass_share: float) -> bool:
    """Whether a fit is good. On a rare label with little agreement, the best fit supposes that no item deserves it."""
    at_the_limit = min(model.pass_rate, 1 - model.pass_rate) < 1.01 * LEAST_RATE
    return not at_the_limit and max(map(abs, _misfit(model, agreement, pass_share))) < 0.01


def _misfit(model: RaterModel, agreement: float, pass_share: float) -> list[float]:
    """In closed form, as a fit asks for it often: two raters differ when one passes and the other does not."""
    chance, passing, failing = _items(model)
    mass = passing + failing
    return [1 - 2 * float((chance * (1 - chance)) @ mass) - agreement, float(chance @ mass) - pass_share]


@lru_cache(maxsize=2)  # a plan alternates between a model and its clarified form
def _items(model: RaterModel) -> tuple[Floats, Floats, Floats]:
    """For slices of quality plus shared error: one rater's chance to pass, and the mass that truly passes and fails."""
    threshold = 1 - model.pass_rate
    shared = model.shared_noise
    # An edge at the threshold keeps the sums exact where there is no noise.
    edges = np.append(np.linspace(-shared, threshold, 2000, endpoint=False), np.linspace(threshold, 1 + shared, 2001))
    seen = (edges[:-1] + edges[1:]) / 2
    passing = (_below(seen - threshold, shared) - _below(seen - 1, shared)) * np.diff(edges)
    failing = (_below(seen, shared) - _below(seen - threshold, shared)) * np.diff(edges)
    total = passing.sum() + failing.sum()
    return _below(seen - threshold, model.noise), passing / total, failing / total


def _below(values: Floats, spread: float) -> Floats:
    """The chance that an error uniform on plus and minus `spread` is below each value."""
    return np.clip(0.5 + values / (2 * max(spread, 1e-12)), 0, 1)
