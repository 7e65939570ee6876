"""How close estimated distributions come. Options: [LABELS.csv ...]

Each file has the columns item, annotator and label. Three random votes an item are scored against the item's other
votes. Simulated crowds follow, whose true shares are known.
"""

import csv
import sys
import time
from pathlib import Path

import numpy as np

from dissensus.stats.answers import as_answers
from dissensus.stats.shares import estimate_shares, people_needed, spread_of

DRAWS = 20


def errors(shares, truth):
    return ((shares - truth) ** 2).sum(axis=1).mean(), abs(shares - truth).sum(axis=1).mean() / 2


def score(answers, truth, rows=slice(None)):
    """Squared error and total variation of the votes and of the estimate, and the intervals' coverage and width."""
    found, truth = estimate_shares(answers), truth[rows]
    low, high = found.low[rows], found.high[rows]
    raw, estimated = errors(answers.item_means()[rows], truth), errors(found.shares[rows], truth)
    held = (low - 1e-9 <= truth) & (truth <= high + 1e-9)
    return raw[0], estimated[0], raw[1], estimated[1], held.mean(), (high - low).mean()


def held_out(answers, seed, votes=3):
    design = answers.design
    order = np.lexsort((np.random.default_rng(seed).random(len(design)), design.item))
    drawn = order - np.searchsorted(design.item, design.item) < votes
    others = answers.select(~drawn).item_means()
    *figures, coverage, width = score(answers.select(drawn), others, design.per_item > votes)
    # The shares of a few other votes are too far from the truth to test an interval.
    return *figures, coverage if np.median(design.per_item) >= 30 else np.nan, width


def planned(answers, margin=0.1):
    """The people that a plan asks for, and the share of items that they bring within the margin on the worst label."""
    spread, truth = spread_of(answers), answers.item_means()
    people = people_needed(spread.within, margin, spread.trusted_weight)
    random = np.random.default_rng(0)
    near = []
    for _ in range(5):
        drawn = [random.choice(len(shares), people, p=shares).tolist() for shares in truth]
        rows = [(item, seat, label) for item, labels in enumerate(drawn) for seat, label in enumerate(labels)]
        found = estimate_shares(as_answers(rows, "nominal", range(truth.shape[1])), anonymous=True)
        near.append(abs(found.shares - truth) <= margin)
    return people, np.mean(near, axis=(0, 1)).min()


def crowd(seed, level="nominal", *, items=300, votes=3, people=30, alike=1.0, leaning=0.0, camp=0):
    """Answers and true shares. The first `camp` people give the third label to a fifth of the items."""
    random = np.random.default_rng(seed)
    base = random.dirichlet([alike] * 3, items)
    chances = base[:, None] * np.exp(random.normal(0, leaning, (people, 3)))
    if camp:
        chances[:, :, 2] = 0
        chances[: items // 5, :camp] = 0, 0, 1
    chances /= chances.sum(axis=2, keepdims=True)
    item = np.repeat(np.arange(items), votes)
    person = random.random((items, people)).argsort(axis=1)[:, :votes].ravel()
    own = chances[item, person]
    if level == "set":
        values = [set(np.flatnonzero(ticks).tolist()) for ticks in random.random(own.shape) < own]
    elif level == "distribution":
        values = [dict(enumerate(points)) for points in random.multinomial(5, own).tolist()]
    else:
        values = random.multinomial(1, own).argmax(axis=1).tolist()
    return as_answers(zip(item.tolist(), person.tolist(), values, strict=True), level), chances.mean(axis=1)


CROWDS = {
    "People differ": {},
    "Strict and lax people": {"leaning": 1.0},
    "People nearly always agree": {"alike": 0.03},
    "20 items": {"items": 20},
    "10 votes an item": {"votes": 10},
    "A camp of a fifth": {"camp": 6},
    "Sets": {"level": "set"},
    "Soft labels": {"level": "distribution"},
}


def show(name, scores):
    print(f"| {name} | " + " | ".join(f"{figure:.3f}" for figure in np.mean(scores, axis=0)) + " |")


def main():
    print("| Labels | Squared error, votes | Estimate | Total variation, votes | Estimate | Coverage | Width |")
    for path in map(Path, sys.argv[1:]):
        with path.open(newline="", encoding="utf-8") as file:
            answers = as_answers([(r["item"], r["annotator"], r["label"]) for r in csv.DictReader(file)], "nominal")
        if answers.design.per_item.max() > 3:
            show(path.parent.name, [held_out(answers, seed) for seed in range(DRAWS)])
        if np.median(answers.design.per_item) >= 100:
            print("{} people bring {:.1%} of items within 10 points".format(*planned(answers)))
    for name, settings in CROWDS.items():
        show(f"Simulated: {name.lower()}", [score(*crowd(seed, **settings)) for seed in range(DRAWS)])
    answers = crowd(0, camp=6, items=3000)[0]
    voted = answers.item_means()[:, 2] > 0
    print(f"A camp of 20%, where one of it voted: {estimate_shares(answers).shares[voted, 2].mean():.1%}")
    answers = crowd(0, items=33_334)[0]
    start = time.process_time()
    estimate_shares(answers)
    print(f"{len(answers.design):,} labels: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
