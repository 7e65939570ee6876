"""What the server benchmarks share: the study, a server on loopback, and one simulated annotator."""

import json
import os
import runpy
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

TOOLS = Path(os.environ.get("BENCHMARK_TOOLS") or Path(__file__).parents[3] / "shared" / "tools")
LABELS = ("positive", "neutral", "negative")
ADMIN_KEY = "benchmark-admin-key"


def load_driver() -> dict[str, Any]:
    return runpy.run_path(str(TOOLS / "potato_load.py"))


def make_study(folder: Path, items: int, **keys: object) -> Path:
    """One radio and one soft-label question, three annotators for each item."""
    settings = [f"--set={key}={json.dumps(value)}" for key, value in keys.items()]
    subprocess.run([sys.executable, TOOLS / "make_project.py", folder, str(items), *settings], check=True)
    return folder / "config.yaml"


@dataclass(frozen=True)
class Running:
    url: str
    pid: int
    start_seconds: float

    def peak_megabytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)


@contextmanager
def running(config: Path, *flags: str, potato: Path | None = None) -> Iterator[Running]:
    """Dissensus, or the given `potato` command, from its launch until it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program = [str(potato)] if potato else [sys.executable, "-m", "dissensus"]
    command = [*program, "start", config.name, "-p", str(port), *flags]
    url, log = f"http://127.0.0.1:{port}", config.with_name("server.log")
    environment = os.environ | {"DISSENSUS_ADMIN_API_KEY": ADMIN_KEY}
    launched = time.perf_counter()
    with (
        log.open("ab") as output,
        subprocess.Popen(command, cwd=config.parent, env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            _wait_for(url + ("/" if potato else "/healthz"), process, log)
            yield Running(url, process.pid, round(time.perf_counter() - launched, 2))
        finally:
            process.terminate()


def _wait_for(url: str, process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + 600
    with httpx.Client(trust_env=False, verify=False, timeout=60) as http:
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                http.get(url)
                return
            time.sleep(0.02)
    sys.exit(f"The server did not start:\n{log.read_text()}")


class Annotator:
    """Asks what the page asks for one item: a draft, as after a pause, then a submit whose reply is the next item."""

    def __init__(self, http: httpx.AsyncClient, name: str) -> None:
        self.http, self.name = http, name
        self.item: str | None = None
        self.answers: dict[str, Any] = {}

    async def login(self) -> None:
        await self._post("/api/login", username=self.name)
        self.item = (await self.http.get("/api/next")).raise_for_status().json().get("item_id")

    async def save(self, number: int) -> dict[str, Any]:
        first = 10 + number % 60
        points = {"positive": first, "neutral": 20, "negative": 80 - first}
        self.answers = {"sentiment": LABELS[number % 3], "dist": points}
        await self._post("/api/draft", item_id=self.item, answers=self.answers, revision=0)
        return self.answers

    async def advance(self) -> None:
        sent = {"item_id": self.item, "answers": self.answers, "revision": 0, "request_id": uuid.uuid4().hex}
        self.item = (await self._post("/api/submit", **sent, seconds=5))["next"].get("item_id")

    async def _post(self, route: str, **body: object) -> Any:
        return (await self.http.post(route, json=body)).raise_for_status().json()
