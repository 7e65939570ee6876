"""Answers a second on PostgreSQL, from 1 and from 16 annotators who never rest, with a delay on each round trip."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from sqlalchemy import make_url

from .. import measuring, peers
from ..peers import Program
from .crowd import throwaway_postgres
from .serving import LABELS, client, make_study, running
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

    people = [LightAnnotator(client(url), f"one_of_{annotators}_{number}") for number in range(annotators)]
    for person in people:
        await person.login()
    start = time.perf_counter()
    counts = await asyncio.gather(*map(work, people))
    elapsed = time.perf_counter() - start
    for person in people:
        person.close()
    return round(sum(counts) / elapsed, 1)


async def measure(program: Program, database_url: str, delay_ms: float, seconds: float) -> None:
    url = make_url(database_url)
    relay = Relay(url.port or 5432)
    listener = await asyncio.start_server(relay.connect, "127.0.0.1", 0)
    relayed = url.set(port=listener.sockets[0].getsockname()[1]).render_as_string()

    def serve_and_load() -> None:
        with TemporaryDirectory() as scratch:
            config = make_study(Path(scratch), ITEMS, require_password=False, database_url=relayed)
            with running(config, "--no-worker", program=program) as server:
                relay.delay = delay_ms / 1000
                alone, together = (asyncio.run(answers_a_second(server.url, count, seconds)) for count in (1, 16))
        measuring.row(program.name, f"{delay_ms:g}", alone, together)

    async with listener:
        await asyncio.to_thread(serve_and_load)


def main(
    delay_ms: Annotated[float, typer.Option(min=0, max=100)] = 5,
    seconds: Annotated[float, typer.Option(min=1, max=120)] = 8,
    compare: Annotated[bool, typer.Option(help="Measure the last release too.")] = True,
) -> None:
    programs = peers.versions(compare)
    measuring.header("Version", "Round trip ms", "Answers a second, 1 annotator", "Answers a second, 16 annotators")
    with throwaway_postgres() as postgres:
        for program in programs:
            asyncio.run(measure(program, postgres.new_database(), delay_ms, seconds))


if __name__ == "__main__":
    typer.run(main)
