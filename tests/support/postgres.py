"""A throwaway PostgreSQL from the installed binaries."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from .servers import free_port


def binaries():
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return found[-1].parent if found else None


def _memory_folder():
    """Making and deleting a cluster's thousands of files can take a minute on a busy disk."""
    folder = Path("/dev/shm")
    return folder if folder.is_dir() and shutil.disk_usage(folder).free > 2**30 else None


class Postgres:
    def __init__(self, durable=False):
        """A `durable` one is on the disk and flushes each commit to it, as a real one does."""
        self.durable = durable
        self.folder = Path(tempfile.mkdtemp(prefix="dissensus-postgres-", dir=None if durable else _memory_folder()))
        self.port = free_port()
        self.names = (f"study_{number}" for number in count())
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def start(self):
        settings = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={'on' if self.durable else 'off'}"
        self._run("pg_ctl", "start", "--wait", "-o", settings, "-l", self.folder / "log")

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    @contextmanager
    def as_standby(self):
        """It restarts as a standby, and is promoted on leaving."""
        self.stop()
        (self.folder / "data/standby.signal").touch()
        self.start()
        try:
            yield
        finally:
            self._run("pg_ctl", "promote", "--wait")

    def new_database(self):
        """The URL of an empty place for a study: a schema, which is much quicker to make than a database."""
        import psycopg

        name, server = next(self.names), f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{server}?options=-csearch_path%3D{name}"

    def remove(self):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [binaries() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
