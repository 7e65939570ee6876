"""Server CPU for one answer on SQLite, beside Potato's, with simulated annotators who never rest. Linux only.

The servers take turns, so that each run compares them under the same noise. A server's CPU is that of all its
processes, so ours includes the job worker.
"""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from .. import peers
from ..measuring import header, row
from .annotators import Annotator, PotatoAnnotator
from .serving import Running, client, make_study, running

ANNOTATORS = 10
POTATO_SHARE = 20
"""Potato gets this many times fewer cycles, which still take it longer."""
VETERAN_ANSWERS = 5_000
MOST_RUN_SECONDS = 300


@dataclass(frozen=True)
class Cost:
    """Milliseconds of CPU for a cycle."""

    whole: float
    web: float


@dataclass(frozen=True)
class Team:
    """Annotators who are logged in to a server."""

    server: Running
    people: list[Annotator | PotatoAnnotator]
    runner: asyncio.Runner

    def run(self, cycles: int) -> Cost:
        each = max(1, cycles // len(self.people))
        before = self._cpu_seconds()
        self.runner.run(asyncio.wait_for(self._answer(each), MOST_RUN_SECONDS))
        used = (after - earlier for after, earlier in zip(self._cpu_seconds(), before, strict=True))
        return Cost(*(1000 * seconds / (each * len(self.people)) for seconds in used))

    def _cpu_seconds(self) -> tuple[float, float]:
        return self.server.cpu_seconds(), self.server.cpu_seconds(children=False)

    async def _answer(self, cycles: int) -> None:
        await asyncio.gather(*(answer(person, cycles) for person in self.people))


async def answer(person: Annotator | PotatoAnnotator, cycles: int) -> None:
    for number in range(cycles):
        item = person.item
        await person.save(number)
        await person.advance()
        if person.item in (item, None):
            raise RuntimeError(f"{person.name} was given no new item after {item}. Ask for more items or fewer cycles.")


@contextmanager
def team(program: peers.Program, items: int, size: int = ANNOTATORS, *, is_potato: bool = False) -> Iterator[Team]:
    """Starting, logging in and the first answers, which load code and fill caches, are not measured."""
    kind, keys = (PotatoAnnotator, {}) if is_potato else (Annotator, {"require_password": False})
    with (
        TemporaryDirectory() as folder,
        running(make_study(Path(folder), items, **keys), program=program) as server,
        asyncio.Runner() as runner,
    ):
        ready = Team(server, [kind(client(server.url), f"person_{number}") for number in range(size)], runner)
        for person in ready.people:
            runner.run(person.login())
        ready.run(size)
        server.wait_until_idle()
        yield ready
        for person in ready.people:
            runner.run(person.http.aclose())


def side_by_side(items: int, cycles: int, runs: int, *, compare: bool) -> None:
    with ExitStack() as stack:
        teams = {each.name: (stack.enter_context(team(each, items)), cycles) for each in peers.versions(compare)}
        if compare:
            potato = peers.potato()
            teams[potato.name] = stack.enter_context(team(potato, items, is_potato=True)), cycles // POTATO_SHARE
        results = [{name: each.run(count) for name, (each, count) in teams.items()} for _ in range(runs)]
    header(f"{items:,} items, {ANNOTATORS} annotators", *_COLUMNS, *["Share of Potato's (range)"] * compare)
    for name in teams:
        cells = _cells([result[name] for result in results])
        if compare:
            ratios = [result[potato.name].whole / result[name].whole for result in results]
            cells.append("" if name == potato.name else _shares(ratios))
        row(name, *cells)
    everyone = (person for each, _ in teams.values() for person in each.people)
    if failed := sum(person.repeated for person in everyone if isinstance(person, PotatoAnnotator)):
        print(f"\nRequests that Potato failed, whose repeats are in its cost: {failed}.")


def other_studies(items: int, cycles: int) -> None:
    header("This checkout", *_COLUMNS)
    with team(peers.CHECKOUT, 10 * items) as many:
        row(f"{10 * items:,} items, {ANNOTATORS} annotators", *_cells([many.run(cycles) for _ in range(3)]))
    with team(peers.CHECKOUT, max(items, 2 * VETERAN_ANSWERS), 1) as lone:
        costs = [lone.run(VETERAN_ANSWERS // 5) for _ in range(5)]
    row(f"One annotator's first {VETERAN_ANSWERS // 5:,} answers", *_cells(costs[:1]))
    row(f"The last {VETERAN_ANSWERS // 5:,} of their {VETERAN_ANSWERS:,}", *_cells(costs[-1:]))


_COLUMNS = "CPU for a cycle", "Web process alone"


def _cells(costs: list[Cost]) -> list[str]:
    return [f"{median(cost.whole for cost in costs):.2f} ms", f"{median(cost.web for cost in costs):.2f} ms"]


def _shares(ratios: list[float]) -> str:
    return f"1/{median(ratios):.0f} (1/{min(ratios):.0f} to 1/{max(ratios):.0f})"


def main(
    items: Annotated[int, typer.Option(min=100, max=100_000)] = 10_000,
    cycles: Annotated[int, typer.Option(min=10, max=10_000, help="In each run.")] = 1_000,
    runs: Annotated[int, typer.Option(min=1, max=15)] = 5,
    compare: Annotated[bool, typer.Option(help="Measure Potato and the last release too.")] = True,
    scale: Annotated[bool, typer.Option(help="Also ten times the items, and one annotator's long run.")] = True,
) -> None:
    side_by_side(items, cycles, runs, compare=compare)
    if scale:
        other_studies(items, cycles)


if __name__ == "__main__":
    typer.run(main)
