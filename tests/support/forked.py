"""A server that restarts in a fraction of the time, because it is forked from a process with the imports done."""

import multiprocessing

import httpx

from dissensus.cli import build

from .servers import Server, eventually

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["dissensus.cli.start", "uvicorn.protocols.http.auto", "sqlalchemy.dialects.sqlite"])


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
