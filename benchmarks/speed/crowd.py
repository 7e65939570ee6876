"""Latency when 500 annotators each finish an item every 5 s, while analyses and exports run without a pause."""

import asyncio
import csv
import gc
import math
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import httpx
import typer

from support.postgres import Postgres, binaries

from .. import measuring, peers
from ..peers import Program
from .annotators import Annotator
from .serving import ADMIN_KEY, LABELS, Running, client, item_id, make_study, running
from .wire import LightAnnotator, Refused

ITEMS = 20_000
ANSWERED_ITEMS = 10_000
PACE_SECONDS = 5


@contextmanager
def throwaway_postgres() -> Iterator[Postgres]:
    """With the settings that it is installed with."""
    if binaries() is None:
        sys.exit("This needs PostgreSQL. Install it, for example with `apt-get install postgresql`.")
    postgres = Postgres(durable=True)
    try:
        yield postgres
    finally:
        postgres.remove()


def import_earlier_answers(config: Path, program: Program) -> None:
    """30,000 simulated labels, so that the analysis and the export have work from the start."""
    chance, table = random.Random(0), config.with_name("earlier.csv")
    with table.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["item", "annotator", "scheme", "label"])
        for number in range(ANSWERED_ITEMS):
            for person in chance.sample(range(50), 3):
                label = LABELS[number % 3] if chance.random() < 0.7 else chance.choice(LABELS)
                rows.writerow([item_id(number), f"earlier_{person}", "sentiment", label])
    measuring.measure(program, "import", config, table)


class Run:
    def __init__(self, url: str) -> None:
        self.url = url
        self.latencies: list[float] = []
        self.errors: Counter[str] = Counter()
        self.finished: Counter[str] = Counter()

    def client(self) -> httpx.AsyncClient:
        return client(self.url)

    async def measure(self, annotators: int, seconds: int, clocks: Sequence[Callable[[], float]]) -> list[float]:
        """Everyone first does one item with nothing else running, which gives a cycle's cost by each clock."""
        people = [LightAnnotator(self.client(), f"person_{number}") for number in range(annotators)]
        for person in people:
            await person.login()
        gc.freeze()  # or the pauses of this process would count against the server

        before = [clock() for clock in clocks]
        await self.all_work(people, PACE_SECONDS)
        costs = [(clock() - used) / annotators for clock, used in zip(clocks, before, strict=True)]
        self.latencies.clear()

        async with self.client() as admin, asyncio.TaskGroup() as group:
            admin.headers["X-API-Key"] = ADMIN_KEY
            chores = [group.create_task(chore(admin)) for chore in (self.analyse, self.export)]
            await self.all_work(people, seconds)
            for chore in chores:
                chore.cancel()
        for person in people:
            person.close()
        return costs

    async def all_work(self, people: Sequence[Annotator], seconds: int) -> None:
        start, chance = time.perf_counter(), random.Random(0)
        await asyncio.gather(*(self.work(each, start + chance.uniform(0, PACE_SECONDS), seconds) for each in people))

    async def work(self, person: Annotator, start: float, seconds: int) -> None:
        """A request's time runs from when it was due, so a stall also counts against the requests that it delays."""
        for number in range(seconds // PACE_SECONDS):
            for offset in (0, PACE_SECONDS / 2):
                due = start + number * PACE_SECONDS + offset
                await asyncio.sleep(due - time.perf_counter())
                try:
                    await (person.advance() if offset else person.save(number))
                except (Refused, OSError, EOFError) as error:
                    self.errors[repr(error)[:80]] += 1
                self.latencies.append(time.perf_counter() - due)

    async def analyse(self, admin: httpx.AsyncClient) -> None:
        while True:
            (await admin.post("/admin/api/jobs", json={"kind": "analysis"})).raise_for_status()
            while (status := (await admin.get("/admin/api/status")).raise_for_status().json())["pending_job"]:
                await asyncio.sleep(0.5)
            if status["error"]:
                self.errors[status["error"]] += 1
            self.finished["analyses"] += 1

    async def export(self, admin: httpx.AsyncClient) -> None:
        while True:
            async with admin.stream("GET", "/admin/api/export/labels.csv") as reply:
                async for _ in reply.raise_for_status().aiter_raw():
                    pass
            self.finished["exports"] += 1

    def percentile(self, share: float) -> float:
        return round(1000 * sorted(self.latencies)[math.ceil(share * len(self.latencies)) - 1], 1)


@dataclass(frozen=True)
class Load:
    annotators: int
    seconds: int
    workers: int


def measure(program: Program, postgres: Postgres | None, load: Load) -> None:
    with TemporaryDirectory() as scratch:
        database_url = postgres.new_database() if postgres else None
        config = make_study(Path(scratch), ITEMS, require_password=False, database_url=database_url)
        import_earlier_answers(config, program)
        with running(config, "--workers", str(load.workers), program=program) as server:
            server.wait_until_idle()
            clocks = [server.cpu_seconds, *([Running("", postgres.pid, 0).cpu_seconds] if postgres else [])]
            run = Run(server.url)
            costs = asyncio.run(
                asyncio.wait_for(run.measure(load.annotators, load.seconds, clocks), load.seconds + 240)
            )
    measuring.row(
        program.name,
        "PostgreSQL" if postgres else "SQLite",
        *(run.percentile(share) for share in (0.5, 0.95, 0.99, 1)),
        len(run.latencies),
        dict(run.errors) or 0,
        run.finished["analyses"],
        run.finished["exports"],
        " + ".join(f"{1000 * cost:.1f}" for cost in costs),
    )


def main(
    annotators: Annotated[int, typer.Option(min=1, max=1_000)] = 500,
    seconds: Annotated[int, typer.Option(min=5, max=120)] = 30,
    workers: Annotated[int, typer.Option(min=1, max=8, help="Web processes.")] = 1,
    sqlite: Annotated[bool, typer.Option(help="Measure SQLite too.")] = True,
    compare: Annotated[bool, typer.Option(help="Measure the last release on PostgreSQL too.")] = True,
) -> None:
    load, programs = Load(annotators, seconds, workers), peers.versions(compare)
    latencies = "p50 ms", "p95 ms", "p99 ms", "Longest ms"
    counts = "Requests", "Errors", "Analyses", "Exports"
    measuring.header("Version", "Database", *latencies, *counts, "CPU ms a cycle, server + database")
    if sqlite:
        measure(peers.CHECKOUT, None, load)
    for program in programs:
        with throwaway_postgres() as postgres:
            measure(program, postgres, load)


if __name__ == "__main__":
    typer.run(main)
