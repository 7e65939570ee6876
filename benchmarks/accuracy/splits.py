"""How often stable splits are found in simulated crowds. Options: [CROWDS] [FIRST_SEED]"""

import sys
import time

import numpy as np

from dissensus.analysis.answers import read_answers
from dissensus.analysis.evidence import Observations
from dissensus.analysis.splits import find_splits
from dissensus.schemes.variables import Kind, Variable

UNEQUAL = {"care": (0.55, 0.95), "clickers": 2}
CROWDS = {
    "Sides of 5 and 5": {},
    "Sides of 7 and 3": {"side": 3},
    "Sides of 8 and 2": {"side": 2},
    "Unequal care and 2 clickers": UNEQUAL | {"side": 4},
    "Two labels, sides of 7 and 3": {"labels": 2, "side": 3, "coin": 0},
    "5 annotators, 10 such items among 50": {"people": 5, "answers": 5, "side": 2, "items": 50, "read": 10, "coin": 10},
    "30 annotators, 3 answers an item": {"people": 30, "answers": 3, "side": 15},
    "Soft labels": {"kind": Kind.DISTRIBUTION},
    "Sets": {"kind": Kind.SET},
    "A scale": {"kind": Kind.ORDINAL, "labels": 5},
    "A scale, with strict and lax people": {"kind": Kind.ORDINAL, "labels": 5, "strictness": 0.3},
    "No sides": {"read": 0},
    "No sides, unequal care, clickers, skewed labels": UNEQUAL | {"read": 0, "skew": 0.4},
    "The same with two labels": UNEQUAL | {"read": 0, "skew": 0.2, "labels": 2},
    "No sides, strict and lax people on a scale": {"read": 0, "kind": Kind.ORDINAL, "labels": 5, "strictness": 0.5},
}


def crowd(
    seed, *, kind=Kind.NOMINAL, labels=4, people=10, answers=10, items=150, read=30, coin=30, side=5,
    care=(0.9, 0.9), clickers=0, skew=1.0, strictness=0.0,
):  # fmt: skip
    """The first `read` items are A to the first `side` people and B to the rest. A coin divides the next `coin`
    between the last two labels. A careless answer is uniform, and a clicker's follows shares of their own."""
    random, names = np.random.default_rng(seed), "ABCDEFGH"[:labels]
    shares = skew ** np.arange(labels)
    truth = np.repeat(random.choice(labels, (items, 1), p=shares / shares.sum()), people, axis=1)
    if strictness:
        seen = random.uniform(0, labels - 1, (items, 1)) + random.normal(0, strictness, people)
        truth = (seen + random.normal(0, 0.3, truth.shape)).round().clip(0, labels - 1).astype(int)
    truth[:read] = np.arange(people) >= side
    truth[read : read + coin] = random.integers(labels - 2, labels, (coin, people))
    careful = random.random(truth.shape) < random.uniform(*care, people)
    given = np.where(careful, truth, random.integers(labels, size=truth.shape))
    for person in range(people - clickers, people):
        given[:, person] = random.choice(labels, items, p=random.dirichlet(np.ones(labels)))
    found = Observations(Variable("label", kind, tuple(names)))
    for item in range(items):
        for person in random.permutation(people)[:answers]:
            found.add(f"i{item:03}", f"simulated-{person}", _answer(random, kind, names, given[item, person]))
    return found


def _answer(random, kind, names, label):
    if kind is Kind.DISTRIBUTION:
        return dict(zip(names, random.dirichlet(1 + 6 * (np.arange(len(names)) == label)).tolist(), strict=True))
    if kind is Kind.SET:
        return frozenset([names[label], *(name for name in names if random.random() < 0.1)])
    return names[label]


def stable_splits(observations):
    return [split for split in find_splits(read_answers(observations), observations, {}) if split.stable]


def main(crowds=100, first_seed=1000):
    print(
        "| Crowd | Planted pair found | Any other pair found | Listed items that are planted | Planted items listed |"
    )
    print("|---|---|---|---|---|")
    for name, shape in CROWDS.items():
        planted = {f"i{item:03}" for item in range(shape.get("read", 30))}
        others, listed = 0, []
        for seed in range(first_seed, first_seed + crowds):
            found = {split.labels: set(split.items) for split in stable_splits(crowd(seed, **shape))}
            if planted and ("A", "B") in found:
                listed.append(found.pop(("A", "B")))
            others += bool(found)
        cells = ["", f"{others / crowds:.0%}", "", ""]
        if listed:
            right = sum(len(items & planted) for items in listed)
            cells[0] = f"{len(listed) / crowds:.0%}"
            cells[2:] = f"{right / sum(map(len, listed)):.0%}", f"{right / len(listed) / len(planted):.0%}"
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    for shape in ({"items": 10_000}, {"items": 20_000, "people": 200, "answers": 5, "side": 100, "labels": 8}):
        large = crowd(first_seed, read=2_000, coin=2_000, **shape)
        answers, start = read_answers(large), time.process_time()
        find_splits(answers, large, {})
        print(f"100,000 labels on {shape['items']:,} items: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
