"""How well and how quickly camps are found in simulated crowds, or in a folder of public label sets."""

import argparse
import csv
import resource
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from dissensus.stats.camps import Camps, find_camps
from dissensus.stats.labels import Labels

from .crowds import Crowd, simulate

FIRST_SEED = 1_000
"""The method's constants were chosen on lower seeds, apart from `CLEAR_GAP`."""
TWO, FIVE = (0.5, 0.5), (0.2,) * 5
AMBIGUOUS = {"ambiguous": 0.5, "competence": (0.8, 0.95)}
CAREFUL_CROWD = {"annotators": 200, "minority": 0, **AMBIGUOUS}
# The number of crowds, and how they differ from 30 people, 4 clickers, 3 labels, 50 labels each and 5 an item.
SETTINGS: dict[str, tuple[int, dict[str, Any]]] = {
    "A minority of 5": (200, {}),
    "A minority of 5, 100 labels each": (30, {"labels_each": 100}),
    "A minority of 5, 3 answers an item": (30, {"per_item": 3}),
    "A minority of 5, 10 answers an item": (30, {"per_item": 10}),
    "A minority of 5, 2 labels": (30, {"shares": TWO}),
    "A minority of 5, 50 labels": (30, {"shares": (0.02,) * 50}),
    "Two minorities of 7, 100 labels each": (20, {"minority": (7, 7), "labels_each": 100}),
    "10 stricter people, 2 labels, 100 each": (
        20,
        {"minority": 10, "stricter": True, "differ": 0.6, "shares": TWO, "labels_each": 100},
    ),
    "A minority of 10, 10 answers an item, 50% ambiguous items": (30, {"minority": 10, "per_item": 10, **AMBIGUOUS}),
    "No camps": (200, {"minority": 0}),
    "No camps, competence 0.2 to 0.95": (60, {"minority": 0, "competence": (0.2, 0.95)}),
    "No camps, 12 clickers, labels 80 to 20": (60, {"minority": 0, "clickers": 12, "shares": (0.8, 0.2)}),
    "No camps, 30% hard items": (60, {"minority": 0, "hard_items": 0.3}),
    "No camps, 50% ambiguous items": (60, {"minority": 0, **AMBIGUOUS}),
    "The same, 200 annotators with 5 labels each": (60, {**CAREFUL_CROWD, "labels_each": 5, "per_item": 10}),
    "The same, 200 annotators who all answer 10 items": (60, {**CAREFUL_CROWD, "labels_each": 10, "per_item": 200}),
    "No camps, a continuum of strictness": (60, {"minority": 0, "strictness": 0.6, "shares": TWO, "labels_each": 100}),
}


def search(labels: Labels, *, ordered: bool = False) -> Camps:
    return find_camps(labels, np.tri(len(labels.classes))[labels.label] if ordered else labels.one_hot)


def labels_of(crowd: Crowd) -> Labels:
    return Labels.from_rows(zip(crowd.item.tolist(), crowd.annotator.tolist(), crowd.label.tolist(), strict=True))


def simulated() -> None:
    print(
        "| Simulated crowd | Crowds | Camps found | Members placed rightly | Called stricter |\n|---|---|---|---|---|"
    )
    for name, (n_crowds, setting) in SETTINGS.items():
        right, one_way = [], []
        for seed in range(FIRST_SEED, FIRST_SEED + n_crowds):
            crowd = simulate(seed, **setting)
            if (found := search(labels_of(crowd))).finding == "camps":
                # Each true camp is matched with the found camp that has most of it, and no found camp serves twice.
                held = np.zeros((crowd.camp.max() + 2, found.camp.max() + 2))
                np.add.at(held, (crowd.camp, found.camp), 1)
                matched = held[:-1, :-1][linear_sum_assignment(held[:-1, :-1], maximize=True)]
                right.append(matched.sum() / held[:-1].sum())
                one_way.append(found.is_one_way)
        detail = f"{np.mean(right):.0%} | {np.mean(one_way):.0%}" if right and setting.get("minority") != 0 else " | "
        print(f"| {name} | {n_crowds} | {len(right) / n_crowds:.1%} | {detail} |", flush=True)


def public(folder: Path) -> None:
    """For each set with a labels.csv. Where there is a truth.csv, how often each side is right on each true label."""
    for path in sorted(folder.glob("*/labels.csv")):
        rows = [(item, person, int(label)) for item, person, label in _rows(path)]
        labels = Labels.from_rows(rows)
        found = search(labels, ordered=len(labels.classes) == 5)
        print(f"{path.parent.name}: {found.finding}, p = {found.p:.2g}")
        known = path.with_name("truth.csv")
        truth = {item: int(label) for item, label in _rows(known)} if known.exists() else {}
        side_of = dict(zip(labels.design.annotators, found.camp.tolist(), strict=True))
        for side in sorted(set(side_of.values())):
            given = [(truth.get(item), label) for item, person, label in rows if side_of[person] == side]
            right = {each: [label == each for true, label in given if true == each] for each in labels.classes}
            shares = ", ".join(f"{np.mean(hits):.0%} on {each}" for each, hits in right.items() if hits)
            print(f"  {'neither' if side < 0 else side}: {np.sum(found.camp == side)} people; right: {shares or '?'}")


def speed() -> None:
    shapes: dict[str, dict[str, Any]] = {
        "200 annotators": {"annotators": 200, "labels_each": 500, "minority": 40},
        "10,000 annotators": {"annotators": 10_000, "labels_each": 10, "minority": 3_000},
        "500 labels": {"annotators": 200, "labels_each": 500, "minority": 40, "shares": (0.002,) * 500},
        "123 answers an item": {"annotators": 123, "labels_each": 813, "per_item": 123, "minority": 30},
        "3 answers an item": {"annotators": 200, "labels_each": 500, "per_item": 3, "minority": 40, "shares": FIVE},
    }
    for name, shape in shapes.items():
        labels, start = labels_of(simulate(FIRST_SEED, **shape)), time.process_time()
        found, seconds = search(labels), time.process_time() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{name}: {found.finding} {np.bincount(found.camp + 1)[1:]}, {seconds:.1f} s of CPU, peak {peak} MB")


def _rows(path: Path) -> list[list[str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["simulated", "speed", "public"], help="default: the first two")
    parser.add_argument("folder", nargs="?", type=Path, default=Path())
    given = parser.parse_args()
    parts = {"simulated": simulated, "speed": speed, "public": lambda: public(given.folder)}
    for part in [given.part] if given.part else ["simulated", "speed"]:
        parts[part]()
