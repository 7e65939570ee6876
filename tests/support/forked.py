"""A server that starts in a fraction of the time, because it is forked from a process with the imports done.

It ends as a child of `multiprocessing` does, so a test of how the command ends needs a plain `Server`.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
from contextlib import suppress

from dissensus import cli
from dissensus.schemes.registry import scheme_types

from .servers import Server

_FORKS = multiprocessing.get_context("forkserver")
_SLOW_IMPORTS = ["dissensus.cli.start", "uvicorn.protocols.http.auto", "uvicorn.loops.auto", "alembic.command"]
_SLOW_IMPORTS += ["sqlalchemy.dialects.sqlite", "sqlalchemy.dialects.postgresql", "psycopg"]
_SLOW_IMPORTS += ["dissensus.web.admin", "dissensus.web.adjudicate"]
_SLOW_IMPORTS += ["pytest", "fastapi.testclient", "httpx"]  # each child imports this module and the main one
_FORKS.set_forkserver_preload([*_SLOW_IMPORTS, *(kind.__module__ for kind in scheme_types().values())])


def run(arguments, log, environment):
    os.setsid()
    os.environ.clear()  # it is that of whichever test forked first
    os.environ.update(environment)
    with open(log, "ab") as file:  # noqa: PTH123
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = arguments
    cli.main()


class ForkedServer(Server):
    def start(self, wait=True):
        self.log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = _FORKS.Process(target=run, args=(self.command[2:], self.log.name, dict(os.environ)))
        self.process.start()
        if wait:
            self.wait_until_up()

    @property
    def is_running(self):
        return self.process.is_alive()

    def kill(self):
        if self.is_running:
            self.process.kill()  # first, since it may not have made its group yet
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.join()
