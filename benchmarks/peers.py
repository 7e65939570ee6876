"""The programs that Dissensus is measured against. Each gets an environment of its own the first time it is needed."""

import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from support.installing import ROOT, install, unpack

INSTALLED = ROOT / ".benchmarks"
RELEASE = "2455e64"
POTATO = "2.12.1"


@dataclass(frozen=True)
class Program:
    name: str
    command: tuple[str, ...]


CHECKOUT = Program("This checkout", (sys.executable, "-m", "dissensus"))


def environment(name: str, *requirements: str) -> Path:
    """The `bin` folder of an environment that has these packages."""
    folder = INSTALLED / name
    if not (folder / "installed").exists():
        print(f"Installing {name}", file=sys.stderr, flush=True)
        install(folder, *requirements)
        (folder / "installed").touch()
    return folder / "bin"


def release() -> Program:
    """The last release, from this repository's history and with the versions that it pinned."""
    with TemporaryDirectory() as source:
        requirements = *unpack(RELEASE, Path(source)), "pyarrow"
        return Program(RELEASE, (str(environment(f"dissensus-{RELEASE}", *requirements) / "dissensus"),))


def potato() -> Program:
    scripts = environment(f"potato-{POTATO}", f"potato-annotation=={POTATO}")
    return Program(f"Potato {POTATO}", (str(scripts / "potato"),))


def versions(compare: bool) -> list[Program]:
    """This checkout, and the last release if it is to be measured in the same run."""
    return [CHECKOUT, release()] if compare else [CHECKOUT]
