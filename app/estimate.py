"""A figure with its interval. It stands apart from `stats`, so that a server can read reports without SciPy."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% interval and the items that it rests on, or the reason that there is none."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n_items: int = 0
    reason: str | None = None

    @property
    def margin(self) -> float:
        """Half the width of the interval, which is endless where there is none."""
        return math.inf if self.low is None or self.high is None else (self.high - self.low) / 2
