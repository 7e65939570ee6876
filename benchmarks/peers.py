"""The programs that Dissensus is measured against. Each gets an environment of its own the first time it is needed."""

import subprocess
import sys
import venv
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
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
        venv.create(folder, clear=True, with_pip=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", *requirements], check=True)
        (folder / "installed").touch()
    return folder / "bin"


def release() -> Program:
    """The last release, from this repository's history and with the versions that it pinned."""
    with TemporaryDirectory() as source:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        requirements = f"{source}[postgres]", "pyarrow", f"--constraint={source}/constraints.txt"
        return Program(RELEASE, (str(environment(f"dissensus-{RELEASE}", *requirements) / "dissensus"),))


def potato() -> Program:
    scripts = environment(f"potato-{POTATO}", f"potato-annotation=={POTATO}")
    return Program(f"Potato {POTATO}", (str(scripts / "potato"),))


def versions(compare: bool) -> list[Program]:
    """This checkout, and the last release if it is to be measured in the same run."""
    return [CHECKOUT, release()] if compare else [CHECKOUT]
