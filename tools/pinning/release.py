"""A commit, installed as a user would install it, and reached only through its command and its port."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from support import installing
from support.servers import Server
from support.studies import Project


@dataclass(frozen=True)
class Release:
    source: Path
    python: Path
    database_url: str | None = None

    def on(self, database_url: str | None) -> "Release":
        return replace(self, database_url=database_url)

    @property
    def environment(self) -> dict[str, str]:
        """The address is not written in the config, since the study would store it."""
        ours = ("DISSENSUS_", "POTATO_", "PYTHON")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        return inherited | {"DISSENSUS_DATABASE_URL": self.database_url or "", "COLUMNS": "300"}

    def run_python(self, *arguments: object) -> str:
        command = [self.python, *map(str, arguments)]
        ended = subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8")
        if ended.returncode:
            raise RuntimeError(f"{arguments} failed:\n{ended.stdout}{ended.stderr}")
        return ended.stdout

    def run(self, *arguments: object) -> str:
        return self.run_python("-m", "dissensus", *arguments)

    @contextmanager
    def serving(self, project: Project, *flags: str) -> Iterator[Server]:
        server = _ReleasedServer(self, project, *flags)
        try:
            yield server
        finally:
            server.process.terminate()
            server.process.wait()


class _ReleasedServer(Server):
    def __init__(self, release: Release, project: Project, *flags: str) -> None:
        self.python = release.python
        super().__init__("start", project.path, *flags, project=project, env=release.environment)

    def start(self, wait: bool = True) -> None:
        self.command[0] = str(self.python)
        super().start(wait)


def short_name(commit: str) -> str:
    return installing.git("rev-parse", "--verify", "--short=7", f"{commit}^{{commit}}").decode().strip()


def install(commit: str, folder: Path) -> Release:
    """With the versions of its dependencies that the commit was tested with."""
    release = Release(folder / "source", folder / "venv/bin/python")
    installing.install(folder / "venv", *installing.unpack(commit, release.source))
    return release
