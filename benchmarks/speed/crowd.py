"""Latency when 500 annotators each finish an item every 5 s, while analyses and exports run without a pause."""

import asyncio
import csv
import json
import math
import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import httpx
import typer

from .rig import ADMIN_KEY, LABELS, Annotator, make_study, running
from .wire import LightAnnotator, Refused

ITEMS = 20_000
ANSWERED_ITEMS = 10_000
PACE_SECONDS = 5


def import_earlier_answers(config: Path) -> None:
    """30,000 simulated labels, so that the analysis and the export have work from the start."""
    chance, table = random.Random(0), config.with_name("earlier.csv")
    with table.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["item", "annotator", "scheme", "label"])
        for number in range(ANSWERED_ITEMS):
            for person in chance.sample(range(50), 3):
                label = LABELS[number % 3] if chance.random() < 0.7 else chance.choice(LABELS)
                rows.writerow([f"item_{number:07d}", f"earlier_{person}", "sentiment", label])
    subprocess.run([sys.executable, "-m", "dissensus", "import", config, table], check=True, stdout=sys.stderr)


class Run:
    def __init__(self, url: str) -> None:
        self.url = url
        self.latencies: list[float] = []
        self.errors: Counter[str] = Counter()
        self.finished: Counter[str] = Counter()

    def client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(base_url=self.url, timeout=60, trust_env=False, verify=False)

    async def measure(self, annotators: int, seconds: int) -> None:
        people = [LightAnnotator(self.client(), f"person_{number}") for number in range(annotators)]
        for person in people:
            await person.login()
        admin = self.client()
        admin.headers["X-API-Key"] = ADMIN_KEY
        start, chance = time.perf_counter(), random.Random(0)
        async with asyncio.TaskGroup() as group:
            chores = [group.create_task(chore(admin)) for chore in (self.analyse, self.export)]
            starts = (start + chance.uniform(0, PACE_SECONDS) for _ in people)
            await asyncio.gather(*(self.work(*each, seconds) for each in zip(people, starts, strict=True)))
            for chore in chores:
                chore.cancel()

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
            (await admin.get("/admin/api/export/labels.csv")).raise_for_status()
            self.finished["exports"] += 1

    def percentile(self, share: float) -> float:
        return round(1000 * sorted(self.latencies)[math.ceil(share * len(self.latencies)) - 1], 1)


def main(
    database_url: Annotated[str | None, typer.Option(help="An empty PostgreSQL database. Default: SQLite.")] = None,
    annotators: Annotated[int, typer.Option(min=1, max=1_000)] = 500,
    seconds: Annotated[int, typer.Option(min=5, max=120)] = 60,
    workers: Annotated[int, typer.Option(min=1, max=8)] = 1,
) -> None:
    with TemporaryDirectory() as scratch:
        config = make_study(Path(scratch), ITEMS, require_password=False, database_url=database_url)
        import_earlier_answers(config)
        with running(config, "--workers", str(workers)) as server:
            time.sleep(10)  # until the other processes have started too
            run = Run(server.url)
            asyncio.run(asyncio.wait_for(run.measure(annotators, seconds), seconds + 120))
    shares = {"p50_ms": 0.5, "p95_ms": 0.95, "p99_ms": 0.99, "max_ms": 1}
    figures = {name: run.percentile(share) for name, share in shares.items()}
    counts = {"requests": len(run.latencies), "errors": run.errors, **run.finished}
    print(json.dumps({**figures, **counts, "loadavg": round(os.getloadavg()[0], 1)}))


if __name__ == "__main__":
    typer.run(main)
