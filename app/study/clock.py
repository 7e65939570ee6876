"""Comparing a stored time with now, on a clock that may have been set back since."""

from sqlalchemy import ColumnElement


def is_recent(then: float | None, now: float, seconds: float) -> bool:
    """A time that lies ahead is as good as one that lies behind, since machines differ a little, and no better."""
    return then is not None and abs(now - then) < seconds


def recent(then: ColumnElement[float], now: float | ColumnElement[float], seconds: float) -> ColumnElement[bool]:
    """`is_recent`, of a column."""
    return (then > now - seconds) & (then < now + seconds)


def elapsed(start: float, end: float | None) -> float | None:
    """None if there is no end yet, or the clock went back so far that the time taken is unknown."""
    return None if end is None or end < start else end - start
