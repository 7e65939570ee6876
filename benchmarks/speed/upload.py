"""Latency of simulated annotators, who each finish an item every 5 s, while a large file of items is uploaded."""

import asyncio
import json
import os
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer
from crowd import PACE_SECONDS, Run

from .rig import ADMIN_KEY, Annotator, make_study, running
from .wire import LightAnnotator

MOST_SECONDS = 180


class UploadRun(Run):
    async def measure_upload(self, annotators: int, content: bytes) -> dict[str, Any]:
        people = [LightAnnotator(self.client(), f"person_{number}") for number in range(annotators)]
        for person in people:
            await person.login()
        start, chance = time.perf_counter(), random.Random(0)
        async with asyncio.TaskGroup() as group:
            working = [group.create_task(self._begin(each, start + chance.uniform(0, PACE_SECONDS))) for each in people]
            upload = await self._upload(content)
            for task in working:
                task.cancel()
        return {"state": upload["state"], "added": upload["added"], "seconds": round(time.perf_counter() - start, 1)}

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


def main(
    database_url: Annotated[str | None, typer.Option(help="An empty PostgreSQL database. Default: SQLite.")] = None,
    annotators: Annotated[int, typer.Option(min=1, max=1_000)] = 100,
    items: Annotated[int, typer.Option(min=1, max=500_000)] = 100_000,
) -> None:
    rows = ({"id": f"new_{number}", "text": f"Text {number}. " + "Some more words. " * 10} for number in range(items))
    content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    with TemporaryDirectory() as scratch:
        config = make_study(Path(scratch), 2_000, require_password=False, database_url=database_url)
        with running(config) as server:
            time.sleep(5)  # until the worker has started too
            run = UploadRun(server.url)
            upload = asyncio.run(asyncio.wait_for(run.measure_upload(annotators, content), MOST_SECONDS))
    figures = {name: run.percentile(share) for name, share in {"p50_ms": 0.5, "p99_ms": 0.99, "max_ms": 1}.items()}
    counts = {"megabytes": round(len(content) / 1e6), "requests": len(run.latencies), "errors": run.errors}
    print(json.dumps({**upload, **figures, **counts, "loadavg": round(os.getloadavg()[0], 1)}))


if __name__ == "__main__":
    typer.run(main)
