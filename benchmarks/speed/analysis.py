"""CPU time of the statistics on simulated annotators: python benchmarks/statistics_speed.py [LABELS] [--peers]."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from dissensus import stats

ANNOTATORS, CLASSES, PER_ITEM = 200, 5, 5
LARGEST_FOR_MACE = 10_000
"""The most labels on which crowd-kit's MACE is timed, to keep the run short."""


def simulate(n_labels: int) -> list[tuple[int, int, int]]:
    random, n_items = np.random.default_rng(0), n_labels // PER_ITEM
    item = np.repeat(np.arange(n_items), PER_ITEM)
    steps = random.integers(1, ANNOTATORS // PER_ITEM, (n_items, PER_ITEM)).cumsum(axis=1)
    annotator = ((random.integers(ANNOTATORS, size=(n_items, 1)) + steps) % ANNOTATORS).ravel()
    knows = random.random(len(item)) < random.beta(4, 2, ANNOTATORS)[annotator]
    label = np.where(knows, random.integers(CLASSES, size=n_items)[item], random.integers(CLASSES, size=len(item)))
    return list(zip(item.tolist(), annotator.tolist(), label.tolist(), strict=True))


def timed(name, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    print(f"{name}: {time.process_time() - start:.2f} CPU s", flush=True)
    return result


def time_command(rows) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "labels.csv"
        table.write_text("item,annotator,label\n" + "".join(f"i{i},w{a},{label}\n" for i, a, label in rows))
        command = [sys.executable, "-m", "dissensus", "analyze", str(table), "--level", "nominal", "--json"]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("analyze failed")
    print(f"analyze --json: {usage.ru_utime + usage.ru_stime:.1f} CPU s, {usage.ru_maxrss / 1024:.0f} MB")


def time_peers(rows) -> None:
    import krippendorff
    import pandas
    from crowdkit.aggregation import MACE, DawidSkene

    item, annotator, label = np.array(rows).T
    matrix = np.full((ANNOTATORS, item.max() + 1), np.nan)
    matrix[annotator, item] = label
    timed("krippendorff, no interval", lambda: krippendorff.alpha(matrix, level_of_measurement="nominal"))
    frame = pandas.DataFrame(rows, columns=["task", "worker", "label"])
    timed("crowd-kit Dawid-Skene, 10 iterations", DawidSkene(n_iter=10).fit_predict, frame)
    if len(rows) <= LARGEST_FOR_MACE:
        timed("crowd-kit MACE, 10 restarts", MACE(n_restarts=10, n_iter=50).fit_predict, frame)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--peers", action="store_true", help="time krippendorff and crowd-kit instead of the command")
    options = parser.parse_args()
    rows = simulate(options.labels)
    labels = timed("rows to arrays", stats.Labels.from_rows, rows)
    timed("alpha with its interval", stats.krippendorff_alpha, labels)
    timed("MACE, 10 restarts", stats.mace, labels)
    timed("best label", stats.best_label, labels)
    if options.peers:
        time_peers(rows)
    else:
        time_command(rows)
