"""Latency of simulated annotators, who each finish an item every 5 s, while a large file of items is uploaded.

The last release had no uploads, so there is nothing to compare with.
"""

import asyncio
import json
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from ..measuring import header, row
from .annotators import Annotator
from .crowd import PACE_SECONDS, Run
from .serving import ADMIN_KEY, make_study, running
from .wire import LightAnnotator

MOST_SECONDS = 180


class UploadRun(Run):
    async def measure_upload(self, annotators: int, content: bytes) -> tuple[int, float]:
        """How many items were added, and in how many seconds."""
        people = [LightAnnotator(self.client(), f"person_{number}") for number in range(annotators)]
        for person in people:
            await person.login()
        start, chance = time.perf_counter(), random.Random(0)
        async with asyncio.TaskGroup() as group:
            working = [group.create_task(self._begin(each, start + chance.uniform(0, PACE_SECONDS))) for each in people]
            upload = await self._upload(content)
            for task in working:
                task.cancel()
        if upload["state"] != "done":
            sys.exit(f"The upload failed: {upload}")
        return upload["added"], time.perf_counter() - start

    async def _begin(self, person: Annotator, start: float) -> None:
        await self.work(person, start, MOST_SECONDS)

    async def _upload(self, content: bytes) -> Any:
        async with self.client() as admin:
            admin.headers["X-API-Key"] = ADMIN_KEY
            reply = await admin.post("/admin/api/items/uploads", files={"file": ("more.jsonl", content)})
            while (upload := reply.raise_for_status().json())["state"] in ("queued", "running"):
                await asyncio.sleep(0.5)
                reply = await admin.get(f"/admin/api/items/uploads/{upload['id']}")
        return upload


def measure(annotators: int, content: bytes, database_url: str | None) -> None:
    with TemporaryDirectory() as scratch:
        config = make_study(Path(scratch), 2_000, require_password=False, database_url=database_url)
        with running(config) as server:
            server.wait_until_idle()
            run = UploadRun(server.url)
            added, seconds = asyncio.run(asyncio.wait_for(run.measure_upload(annotators, content), MOST_SECONDS))
    latencies = [run.percentile(share) if run.latencies else "" for share in (0.5, 0.99, 1)]
    row(
        "PostgreSQL" if database_url else "SQLite",
        f"{added:,}",
        f"{seconds:.1f}",
        *latencies,
        len(run.latencies),
        dict(run.errors) or 0,
    )


def main(
    database_url: Annotated[str | None, typer.Option(help="An empty PostgreSQL database. Default: SQLite.")] = None,
    annotators: Annotated[int, typer.Option(min=1, max=1_000)] = 100,
    items: Annotated[int, typer.Option(min=1, max=500_000)] = 100_000,
) -> None:
    rows = ({"id": f"new_{number}", "text": f"Text {number}. " + "Some more words. " * 10} for number in range(items))
    content = "".join(json.dumps(each) + "\n" for each in rows).encode()
    first = f"A file of {len(content) / 1e6:.0f} MB"
    header(first, "Items added", "Seconds", "p50 ms", "p99 ms", "Longest ms", "Requests", "Errors")
    measure(annotators, content, database_url)


if __name__ == "__main__":
    typer.run(main)
