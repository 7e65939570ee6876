"""Time from the command until /healthz answers, and the web process's peak memory. Linux only."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from .rig import load_driver, make_study, running


def main(
    items: Annotated[int, typer.Option(min=1, max=1_000_000)] = 1_000_000,
    database_url: Annotated[str | None, typer.Option(help="An empty PostgreSQL database. Default: SQLite.")] = None,
) -> None:
    cpu_seconds = load_driver()["cpu_seconds"]
    with TemporaryDirectory() as scratch:
        config = make_study(Path(scratch), items, database_url=database_url)
        for case in ("first start", "restart", "restart", "restart"):
            with running(config) as server:
                cost = {"seconds": server.start_seconds, "cpu_seconds": cpu_seconds(server.pid)}
                load = round(os.getloadavg()[0], 1)
                print(json.dumps({"case": case, **cost, "peak_mb": server.peak_megabytes(), "loadavg": load}))


if __name__ == "__main__":
    typer.run(main)
