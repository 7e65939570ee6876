"""Answers a second on PostgreSQL, from 1 and from 16 annotators who never rest, with a delay on each round trip."""

import asyncio
import json
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import httpx
import typer
from sqlalchemy import make_url

from .rig import LABELS, make_study, running
from .wire import LightAnnotator

ITEMS = 10_000


class Relay:
    """Passes bytes between loopback ports, and holds back those bound for the database."""

    def __init__(self, port: int) -> None:
        self.port, self.delay = port, 0.0

    async def connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        replies, requests = await asyncio.open_connection("127.0.0.1", self.port)
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(self._pass_on(reader, requests, delayed=True), self._pass_on(replies, writer))

    async def _pass_on(self, source: asyncio.StreamReader, target: asyncio.StreamWriter, delayed: bool = False) -> None:
        later = asyncio.get_running_loop().call_later
        while data := await source.read(65536):
            later(self.delay if delayed else 0, target.write, data)
        later(self.delay, target.close)


async def answers_a_second(url: str, annotators: int, seconds: float) -> float:
    async def work(person: LightAnnotator) -> int:
        count = 0
        while time.perf_counter() < start + seconds:
            person.answers = {"sentiment": LABELS[count % 3]}
            await person.advance()
            count += 1
        return count

    clients = (httpx.AsyncClient(base_url=url, timeout=60, trust_env=False, verify=False) for _ in range(annotators))
    people = [LightAnnotator(http, f"one_of_{annotators}_{number}") for number, http in enumerate(clients)]
    for person in people:
        await person.login()
    start = time.perf_counter()
    counts = await asyncio.gather(*map(work, people))
    return round(sum(counts) / (time.perf_counter() - start), 1)


async def measure(database_url: str, delay_ms: float, seconds: float) -> None:
    url = make_url(database_url)
    relay = Relay(url.port or 5432)
    listener = await asyncio.start_server(relay.connect, "127.0.0.1", 0)
    relayed = url.set(host="127.0.0.1", port=listener.sockets[0].getsockname()[1]).render_as_string(hide_password=False)

    def serve_and_load() -> None:
        with TemporaryDirectory() as scratch:
            config = make_study(Path(scratch), ITEMS, require_password=False, database_url=relayed)
            with running(config, "--no-worker") as server:
                relay.delay = delay_ms / 1000
                rates = {count: asyncio.run(answers_a_second(server.url, count, seconds)) for count in (1, 16)}
        print(json.dumps({"answers_per_s": rates, "ratio": round(rates[16] / rates[1], 1)}))

    await asyncio.to_thread(serve_and_load)


def main(
    database_url: Annotated[str, typer.Argument(help="An empty PostgreSQL database on this machine.")],
    delay_ms: Annotated[float, typer.Option(min=0, max=100)] = 5,
    seconds: Annotated[float, typer.Option(min=1, max=120)] = 15,
) -> None:
    asyncio.run(measure(database_url, delay_ms, seconds))


if __name__ == "__main__":
    typer.run(main)
