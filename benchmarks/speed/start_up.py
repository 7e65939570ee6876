"""A first start and a restart, beside the last release. Linux only.

A start is timed from the command until /healthz has answered and an annotator has logged in and got an item.
"""

import os
import shutil
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import httpx
import typer

from ..measuring import Usage, header, row
from ..peers import Program, versions
from .serving import make_study, running


def start(program: Program, config: Path) -> Usage:
    """The memory is the web process's."""
    with httpx.Client(trust_env=False, verify=False, timeout=60) as http, running(config, program=program) as server:
        answered = time.perf_counter()
        http.post(f"{server.url}/api/login", json={"username": "first"}).raise_for_status()
        http.get(f"{server.url}/").raise_for_status()
        assert http.get(f"{server.url}/api/next").raise_for_status().json()["item_id"]
        seconds = server.start_seconds + time.perf_counter() - answered
        return Usage(seconds, cpu_seconds(server.pid), server.peak_megabytes())


def cpu_seconds(pid: int) -> float:
    """With the children that have ended, such as the one that read the items, and without the worker."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def median(usages: list[Usage]) -> Usage:
    return Usage(*map(statistics.median, zip(*(vars(usage).values() for usage in usages), strict=True)))


def show(case: str, usages: list[Usage]) -> None:
    cells = [f"{usage.seconds:.2f} s, {usage.cpu_seconds:.2f} CPU s, {usage.megabytes:.0f} MB" for usage in usages]
    ours, *others = usages
    ratios = [f"{ours.seconds / other.seconds:.2f}, CPU {ours.cpu_seconds / other.cpu_seconds:.2f}" for other in others]
    row(case, *cells, *ratios)


def main(
    items: Annotated[int, typer.Option(min=1, max=1_000_000)] = 1_000_000,
    restarts: Annotated[int, typer.Option(min=1, max=25)] = 5,
    database_url: Annotated[str | None, typer.Option(help="An empty PostgreSQL database. Default: SQLite.")] = None,
    compare: Annotated[bool, typer.Option(help="Measure the last release too, unless a database is given.")] = True,
) -> None:
    programs = versions(compare and not database_url)
    with TemporaryDirectory() as scratch:
        config = make_study(Path(scratch, "study"), items, database_url=database_url, require_password=False)
        studies = [
            (program, shutil.copytree(config.parent, Path(scratch, str(number))) / config.name)
            for number, program in enumerate(programs)
        ]
        header("Start", *(program.name for program in programs), *("Ratio" for _ in programs[1:]))
        show(f"First, with {items:,} items", [start(*study) for study in studies])
        in_turn = [[start(*study) for study in studies] for _ in range(restarts)]
        show(f"Restart, median of {restarts}", [median(list(usages)) for usages in zip(*in_turn, strict=True)])


if __name__ == "__main__":
    typer.run(main)
