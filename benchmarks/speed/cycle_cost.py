"""Server CPU for one annotation cycle on SQLite, with ten annotators who never rest. Linux only."""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import httpx
import typer

from .rig import Annotator, Running, load_driver, make_study, running

ANNOTATORS = 10
ITEMS = 10_000
VETERAN_ANSWERS = 5_000

driver = load_driver()


def measure(case: str, server: Running, seconds: float, product: Any) -> None:
    result = asyncio.run(driver["run"](server.url, ANNOTATORS, seconds, pid=server.pid, product=product))
    print(json.dumps({"case": case, **result}), flush=True)


class Veteran(Annotator):
    """Comes back to the same account in every run."""

    def __init__(self, http: httpx.AsyncClient, name: str) -> None:
        super().__init__(http, "veteran")


def main(
    potato: Annotated[Path | None, typer.Option(help="The `potato` command, in its own environment.")] = None,
    seconds: Annotated[float, typer.Option(min=1, max=120)] = 15,
    scale: Annotated[bool, typer.Option(help="Also at 1,000,000 items, and after 5,000 answers.")] = True,
) -> None:
    with TemporaryDirectory() as scratch:
        if potato:
            with running(make_study(Path(scratch, "potato"), ITEMS), potato=potato.absolute()) as server:
                measure("Potato, 10,000 items", server, seconds, driver["Potato"])
        for items in (ITEMS, 1_000_000) if scale else (ITEMS,):
            with running(make_study(Path(scratch, str(items)), items, require_password=False)) as server:
                measure(f"Dissensus, {items:,} items", server, seconds, Annotator)
        if scale:
            with running(make_study(Path(scratch, "veteran"), ITEMS, require_password=False)) as server:
                for case, cycles in (("first", 1_000), ("next", VETERAN_ANSWERS - 1_000), ("last", 1_000)):
                    run = driver["run"](server.url, 1, 600, cycles, server.pid, product=Veteran)
                    print(json.dumps({"case": f"Dissensus, one annotator's {case} {cycles:,}", **asyncio.run(run)}))


if __name__ == "__main__":
    typer.run(main)
