"""How often the intervals of a ranking of simulated votes hold the truth. Options: [STUDIES]"""

import sys

import numpy as np
from scipy.special import expit

from dissensus.stats import bradley_terry

SYSTEMS, PROMPT_SPREAD, ANNOTATOR_SPREAD, LEFT_ADVANTAGE = 6, 0.6, 0.4, 0.2
DESIGNS = ((8, 5, 1_000), (13, 100, 3_000), (200, 5, 2_000), (60, 30, 2_000))  # prompts, annotators, votes


def simulate(random, strengths, n_prompts, n_annotators, count):
    """Each prompt suits some systems, and each annotator likes some. A fifth of the votes are ties."""
    k = len(strengths)
    prompts, annotators = random.integers(n_prompts, size=count), random.integers(n_annotators, size=count)
    left = random.integers(k, size=count)
    right = (left + random.integers(1, k, size=count)) % k
    suits, likes = (
        random.normal(0, PROMPT_SPREAD, (n_prompts, k)),
        random.normal(0, ANNOTATOR_SPREAD, (n_annotators, k)),
    )
    on_left, on_right = (strengths[side] + suits[prompts, side] + likes[annotators, side] for side in (left, right))
    won = random.random(count) < expit(on_left - on_right + LEFT_ADVANTAGE)
    return left, right, np.where(random.random(count) < 0.2, 0.5, won), prompts, annotators


def population(strengths):
    """The strengths that endless prompts and annotators would give, which their effects pull towards zero."""
    left, right = np.nonzero(~np.eye(len(strengths), dtype=bool))
    points, weights = np.polynomial.hermite_e.hermegauss(40)
    noise = points * np.sqrt(2 * (PROMPT_SPREAD**2 + ANNOTATOR_SPREAD**2))
    chances = expit((strengths[left] - strengths[right] + LEFT_ADVANTAGE)[:, None] + noise) @ weights / weights.sum()
    return bradley_terry.fit(left, right, 0.1 + 0.8 * chances, len(strengths)).values


def coverage(design, studies):
    random, strengths = np.random.default_rng(0), np.linspace(-1, 1, SYSTEMS)
    truth, covered = population(strengths), []
    for _ in range(studies):
        left, right, scores, prompts, annotators = simulate(random, strengths, *design)
        fitted = bradley_terry.fit(left, right, scores, SYSTEMS)
        covered.append(np.abs(fitted.values - truth) <= bradley_terry.errors(fitted, prompts, annotators).margins)
    return float(np.mean(covered))


if __name__ == "__main__":
    for design in DESIGNS:
        share = coverage(design, int(sys.argv[1]) if sys.argv[1:] else 200)
        print("{} prompts, {} annotators, {:,} votes:".format(*design), f"{share:.1%}")
