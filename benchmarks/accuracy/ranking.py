"""The ranking of simulated votes. Options: coverage [STUDIES], or speed. The default is both."""

import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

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


def speed():
    random = np.random.default_rng(0)
    votes = simulate(random, random.normal(size=200), 20_000, 2_000, 1_000_000)
    labels = {1: "left", 0: "right", 0.5: "tie"}
    with TemporaryDirectory() as folder, Path(folder, "votes.csv").open("w") as file:
        file.write("item,annotator,label,prompt,left,right\n")
        for item, (left, right, score, prompt, person) in enumerate(zip(*(own.tolist() for own in votes), strict=True)):
            file.write(f"i{item},a{person},{labels[score]},p{prompt},system {left},system {right}\n")
        file.flush()
        start = time.perf_counter()
        command = [sys.executable, "-m", "dissensus", "rank", file.name, "--json"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{seconds:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:,.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:2] != ["coverage"]:
        speed()
    if sys.argv[1:2] != ["speed"]:
        for design in DESIGNS:
            share = coverage(design, int(sys.argv[2]) if sys.argv[2:] else 200)
            print("{} prompts, {} annotators, {:,} votes:".format(*design), f"{share:.1%}")
