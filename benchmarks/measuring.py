"""Times a whole process, and prints results as rows of a Markdown table. Linux only."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from .peers import Program


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak resident size of the largest process. Linux counts the starting process's size too, so keep it small."""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} CPU s, {self.megabytes:.0f} MB"


def measure(program: Program, *arguments: str | Path) -> Usage:
    """Runs one command from start to end. A command that fails ends the benchmark, with what it printed."""
    with TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            [*program.command, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, process.returncode, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{program.name} failed at {arguments[0]}:\n{errors.read().decode(errors='replace')}")
    return Usage(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|" + "---|" * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
