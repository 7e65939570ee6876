"""What the server benchmarks share: a generated study, and a server of it on loopback. Linux only."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import yaml

from ..peers import CHECKOUT, Program

LABELS = ("positive", "neutral", "negative")
ADMIN_KEY = "benchmark-admin-key"
MOST_START_SECONDS = 600

_WORDS = (
    *("this", "film", "plot", "actor", "scene", "music", "ending", "story", "is", "felt", "never", "quite"),
    *("rather", "too", "long", "clever", "dull", "moving", "loud", "gentle", "but", "and", "though", "again"),
)


def item_id(number: int) -> str:
    return f"item_{number:07d}"


def make_study(folder: Path, items: int, **keys: object) -> Path:
    """The config of a study that Potato can run too: a radio and a soft label, and three annotators for each item.

    The same number of items always gives the same texts, of 30 words. `keys` are added, except those that are None.
    """
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(0)
    with (folder / "items.jsonl").open("w") as file:
        for number in range(items):
            print(json.dumps({"id": item_id(number), "text": " ".join(chance.choices(_WORDS, k=30))}), file=file)
    questions = {"sentiment": {"annotation_type": "radio"}, "dist": {"annotation_type": "soft_label", "total": 100}}
    config = {
        "annotation_task_name": "Benchmark",
        "host": "127.0.0.1",
        "task_dir": ".",
        "output_annotation_dir": "output",
        "data_files": ["items.jsonl"],
        "item_properties": {"id_key": "id", "text_key": "text"},
        "user_config": {"allow_all_users": True, "users": []},
        "num_annotators_per_item": 3,
        "annotation_schemes": [
            {"name": name, "description": "How does the writer feel?", "labels": list(LABELS), **own}
            for name, own in questions.items()
        ],
    } | {key: value for key, value in keys.items() if value is not None}
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    return folder / "config.yaml"


def client(url: str) -> httpx.AsyncClient:
    """It ignores any proxy in the environment, and spares itself the certificates that plain HTTP does not need."""
    return httpx.AsyncClient(base_url=url, timeout=60, trust_env=False, verify=False)


@dataclass(frozen=True)
class Running:
    url: str
    pid: int
    start_seconds: float

    def peak_megabytes(self) -> int:
        """Of the first process, which serves the requests."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)

    def cpu_seconds(self, *, children: bool = True) -> float:
        """User and system time so far. The `children` are all the processes that it started, such as the worker."""
        return _cpu_ticks(self.pid, children) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self, most_seconds: float = 30) -> None:
        """Until its processes have started, or have finished what was left to do."""
        deadline, used = time.monotonic() + most_seconds, -1.0
        while time.monotonic() < deadline and self.cpu_seconds() - used > 0.025:
            used = self.cpu_seconds()
            time.sleep(0.5)


def _cpu_ticks(pid: int, children: bool) -> int:
    process = Path("/proc", str(pid))
    user, system, *of_ended_children = map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:15])
    if not children:
        return user + system
    ticks = user + system + sum(of_ended_children)
    for listing in process.glob("task/*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread or a child has just ended
            ticks += sum(_cpu_ticks(int(child), children) for child in listing.read_text().split())
    return ticks


@contextmanager
def running(config: Path, *flags: str, program: Program = CHECKOUT, probe: str = "/healthz") -> Iterator[Running]:
    """`start_seconds` runs from the launch until the path `probe` gives any reply."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    command = [*program.command, "start", config.name, "-p", str(port), *flags]
    url, log = f"http://127.0.0.1:{port}", config.with_name("server.log")
    environment = os.environ | {"DISSENSUS_ADMIN_API_KEY": ADMIN_KEY}
    with log.open("ab") as output, httpx.Client(trust_env=False, verify=False, timeout=60) as http:
        launched = time.perf_counter()
        with subprocess.Popen(command, cwd=config.parent, env=environment, stdout=output, stderr=output) as process:
            try:
                while not _replies(http, url + probe):
                    if process.poll() is not None or time.perf_counter() > launched + MOST_START_SECONDS:
                        sys.exit(f"{program.name} did not start:\n{log.read_text()}")
                    time.sleep(0.02)
                yield Running(url, process.pid, round(time.perf_counter() - launched, 2))
            finally:
                process.terminate()


def _replies(http: httpx.Client, url: str) -> bool:
    try:
        http.get(url)
    except httpx.TransportError:
        return False
    return True
