"""Slows the guessing of the admin key. Passwords are throttled by account, in the database."""

import math
import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from ..study.refusals import Throttled

FREE_GUESSES = 10
WINDOW_SECONDS = 60
REMEMBERED = 10_000


class Guess(NamedTuple):
    address: str
    key_hash: int
    at: float


class KeyThrottle:
    """Counts different wrong keys by address, so a script that repeats an old key locks nobody out."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._guesses: deque[Guess] = deque(maxlen=REMEMBERED)
        self._lock = threading.Lock()

    def admit(self, address: str, key: str, *, is_right: bool) -> None:
        """Refuses the right key too, or the refusal would tell a guesser as much as an answer."""
        with self._lock:
            now = self._clock()
            while self._guesses and self._guesses[0].at <= now - WINDOW_SECONDS:
                self._guesses.popleft()
            theirs = [guess for guess in self._guesses if guess.address == address]
            if len(theirs) >= FREE_GUESSES:
                raise Throttled("login_throttled", seconds=math.ceil(theirs[0].at + WINDOW_SECONDS - now))
            if not is_right and all(guess.key_hash != hash(key) for guess in theirs):
                self._guesses.append(Guess(address, hash(key), now))
