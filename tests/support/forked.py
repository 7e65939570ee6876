"""A server that restarts in a fraction of the time, because it is forked from a process with the imports done."""

import multiprocessing

import httpx

from dissensus.cli import build
from dissensus.schemes.registry import scheme_types

from .servers import Server, eventually

_FORKS = multiprocessing.get_context("forkserver")
_SLOW_IMPORTS = ["dissensus.cli.start", "uvicorn.protocols.http.auto", "sqlalchemy.dialects.sqlite"]
_SLOW_IMPORTS += ["pytest", "fastapi.testclient", "httpx"]  # each child imports this module and the main one
_FORKS.set_forkserver_preload([*_SLOW_IMPORTS, *(kind.__module__ for kind in scheme_types().values())])


def run(arguments):
    build(("start",))(arguments)


class ForkedServer(Server):
    def start(self, wait=True):
        self.process = _FORKS.Process(target=run, args=(self.command[3:],))
        self.process.start()
        if wait:
            eventually(self._is_up)

    def kill(self):
        self.process.kill()
        self.process.join()

    def _is_up(self):
        assert self.process.is_alive()
        try:
            return self.client().get("/healthz").is_success
        except httpx.TransportError:
            return False
