"""Takes each dimension of a study to ten times its usual size, and prints how the cost of every task grows.

Each figure comes from a forked process that has already run the task on a tiny study, so neither the interpreter's
start nor loading a module counts. Memory is how far the resident size rose during the work. Linux only.

Links join neighbouring spans, so that only their number grows. Links that reach across the text would pass the limit,
and are left out because their output does too: `soft`, `training`, `final` and the bundle quote all that each link
bridges, so ten times the links, each ten times as long, make a single row a hundred times as large.
"""

import argparse
import gc
import os
import pickle
import re
import sys
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads: idle threads spin, which would count as work

from dissensus.cli.arguments import opened

from ..measuring import header, row
from .growth_answers import QUESTIONS, Shape
from .growth_studies import build
from .growth_tasks import STUDIES, TASKS, Case

T = TypeVar("T")

FACTOR = 10
MOST_GROWTH = 12
TRIES = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float


LEAST = Cost(0.02, 4.0)
"""A smaller cost counts as this much, since the clock and the allocator vary by a good part of it."""


@dataclass(frozen=True)
class Dimension:
    usual: Shape
    grows: tuple[str, ...]
    kinds: Collection[str] = tuple(QUESTIONS)

    def shapes(self, scale: float) -> tuple[Shape, Shape]:
        def times(shape: Shape, factor: float) -> Shape:
            return replace(shape, **{name: round(getattr(shape, name) * factor) for name in self.grows})  # type: ignore[arg-type]

        usual = times(self.usual, scale)
        return usual, times(usual, FACTOR)


DIMENSIONS = {
    "items": Dimension(Shape(items=150), ("items",)),
    # Each has about four answers, and one of them is to the item that all share.
    "annotators": Dimension(Shape(items=100, annotators=100, common_item=True), ("annotators", "items")),
    "answers": Dimension(Shape(items=20, annotators=200, answers=15), ("answers",)),
    "labels": Dimension(Shape(labels=10), ("labels",), ("nominal", "ordinal", "set", "distribution", "spans", "links")),
    "spans": Dimension(Shape(items=8, annotators=4, spans=40), ("spans",), ("spans", "links")),
    # Each round after the first is also compared with those before, so the job itself grows 13 times from 2 to 20.
    "rounds": Dimension(Shape(items=20, rounds=4), ("rounds",), STUDIES),
    "systems": Dimension(Shape(items=600, systems=8), ("systems",), ("comparison",)),
}


@dataclass(frozen=True)
class Growth:
    task: str
    usual: Cost
    large: Cost

    @property
    def ratios(self) -> Cost:
        return Cost(
            *(large / max(usual, least) for usual, large, least in zip(self.usual, self.large, LEAST, strict=True))
        )

    @property
    def exceeds(self) -> bool:
        return max(self.ratios) > MOST_GROWTH

    def cells(self) -> tuple[str, ...]:
        seconds, memory = (f"**{ratio:.1f}**" if ratio > MOST_GROWTH else f"{ratio:.1f}" for ratio in self.ratios)
        usual, large = self.usual, self.large
        before_and_after = (
            f"{usual.seconds:.2f} → {large.seconds:.2f}",
            f"{usual.megabytes:.0f} → {large.megabytes:.0f}",
        )
        return self.task, before_and_after[0], seconds, before_and_after[1], memory


def forked(function: Callable[[], T]) -> T:
    """Its result, from a process of its own, so that it leaves no cache and no free memory to the next."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, pickle.dumps(function()))
            os._exit(0)
        except BaseException:
            traceback.print_exc(limit=-3)
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        result = pipe.read()
    if os.waitpid(child, 0)[1]:
        raise ChildProcessError(f"Failed: {function}")
    return pickle.loads(result)  # type: ignore[no-any-return]


def cost(task: str, folder: Path, kind: str, shape: Shape) -> Cost:
    study = opened(folder / "config.yaml")
    with closing(study.database):
        work = TASKS[task].prepare(Case(folder, study, kind, shape))
        Path("/proc/self/clear_refs").write_text("5")  # the peak starts again from the present size
        size, started = _peak_megabytes(), time.process_time()
        work()
        return Cost(time.process_time() - started, _peak_megabytes() - size)


def _peak_megabytes() -> float:
    """Without the libraries' code, which a forked process maps again as it runs."""
    kilobytes = dict(re.findall(r"(\w+):\s*(\d+) kB", Path("/proc/self/status").read_text()))
    return max(int(kilobytes["VmHWM"]) - int(kilobytes["RssFile"]), int(kilobytes["RssAnon"])) * 1024 / 1e6


def growths(shapes: tuple[Shape, Shape], kind: str, tasks: list[str]) -> list[Growth]:
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        studies = list(zip((Path(small), Path(large)), shapes, strict=True))
        for folder, shape in studies:
            forked(partial(build, folder, kind, shape))

        def tries(task: str) -> Iterator[Growth]:
            try:
                for _ in range(TRIES):
                    yield Growth(task, *(forked(partial(cost, task, folder, kind, shape)) for folder, shape in studies))
            except ChildProcessError:
                yield Growth(f"{task}, which failed", LEAST, Cost(inf, inf))

        return [_settled(tries(task)) for task in tasks]


def _settled(tries: Iterator[Growth]) -> Growth:
    """One that exceeds the limit is measured again, and the least cost of each size counts."""
    best = next(tries)
    while best.exceeds and (again := next(tries, None)):
        best = Growth(best.task, Cost(*map(min, best.usual, again.usual)), Cost(*map(min, best.large, again.large)))
    return best


def warm_up(tasks: list[str]) -> None:
    shape, first_kinds = Shape(items=30), {task: next(iter(TASKS[task].kinds)) for task in tasks}
    for kind in set(first_kinds.values()):
        with TemporaryDirectory() as folder:
            build(Path(folder), kind, shape)
            for task in (task for task in tasks if first_kinds[task] == kind):
                cost(task, Path(folder), kind, shape)
    gc.collect()
    gc.freeze()


def _growths(job: tuple[tuple[Shape, Shape], str, list[str]]) -> list[Growth]:
    return growths(*job)


def main(options: argparse.Namespace) -> None:
    warm_up(options.task)
    jobs = {
        (name, kind): (DIMENSIONS[name].shapes(options.scale), kind, tasks)
        for name in options.dimension
        for kind in options.kind
        if kind in DIMENSIONS[name].kinds
        and (tasks := [each for each in options.task if TASKS[each].applies(kind, name)])
    }
    measured = exceeded = 0
    header("Dimension", "Kind", "Task", "CPU s", "Times", "MB", "Times")
    with get_context("fork").Pool(options.processes) as pool:
        for (name, kind), found in zip(jobs, pool.imap(_growths, jobs.values()), strict=True):
            steepest = max(found, key=lambda growth: max(growth.ratios))
            for growth in found:
                if options.every_row or growth.exceeds or growth is steepest:
                    row(name, kind, *growth.cells())
            measured, exceeded = measured + len(found), exceeded + sum(growth.exceeds for growth in found)
    print(f"\n{exceeded} of {measured} grew more than {MOST_GROWTH} times.")
    sys.exit(bool(exceeded))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, choices in (("--dimension", DIMENSIONS), ("--kind", QUESTIONS), ("--task", TASKS)):
        parser.add_argument(flag, nargs="+", choices=list(choices), default=list(choices), help="by default, all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the usual size of the dimension")
    parser.add_argument(
        "--every-row", action="store_true", help="print each task, and not only the steepest of a study"
    )
    parser.add_argument("--processes", type=int, default=min(os.cpu_count() or 1, 4))
    main(parser.parse_args())
