"""Installs packages, or a commit of this repository, in a new environment. For benchmarks and for pinning a release."""

import os
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout


def unpack(commit: str, source: Path) -> list[str]:
    """Writes the commit's files, and gives the requirements that install it with the versions that it pinned."""
    source.mkdir(exist_ok=True)
    subprocess.run(["tar", "-x", "-C", source], input=git("archive", commit), check=True)
    return [f"{source}[postgres]", f"--constraint={source}/constraints.txt"]


def install(folder: Path, *requirements: str) -> None:
    venv.create(folder, clear=True, with_pip=True)
    # With PYTHONPATH, pip would take what it finds there as installed.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    command = [str(folder / "bin/python"), "-m", "pip", "install", "--quiet", *requirements]
    subprocess.run(command, env=environment, check=True)
