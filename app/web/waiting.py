"""Waiting on the event loop for a thread that is talking to the database."""

import asyncio
from concurrent.futures import Future
from typing import TypeVar

from ..problems import Unavailable

T = TypeVar("T")


async def result_within(seconds: float, future: Future[T]) -> T:
    """Work that has not begun by then is dropped."""
    loop = asyncio.get_running_loop()
    woken: asyncio.Future[None] = loop.create_future()

    def wake() -> None:
        if not woken.done():
            woken.set_result(None)

    def wake_from_thread(_: Future[T]) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(wake)

    # `asyncio.wrap_future` under `asyncio.timeout` does the same, through a longer and dearer chain of callbacks.
    future.add_done_callback(wake_from_thread)
    timer = loop.call_later(seconds, wake)
    try:
        await woken
        return future.result(0)
    except TimeoutError:
        raise Unavailable(f"no reply within {seconds:g} s") from None
    finally:
        timer.cancel()
        future.cancel()
