"""Mistakes in what a user gave us, each with where it is and how to fix it."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, NamedTuple

MAX_PROBLEMS = 20
"""How many mistakes of one kind are listed. A file with more has one fault many times over."""


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake. The message says what is wrong and then how to fix it."""

    message: str
    file: Path | None = None
    line: int | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return ": ".join(part for part in (place, self.severity, self.message) if part)


Warn = Callable[[Problem], None]
"""Hears of a doubt that stops nothing."""


class UserError(Exception):
    """Stops a command. It is shown as its problems, never as a traceback."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem(p) if isinstance(p, str) else p for p in problems]
        super().__init__("\n".join(map(str, self.problems)))


class Advice(NamedTuple):
    """One way to settle a doubt: when it is the right one, as in "If they are codes", and the flags to add."""

    when: str
    flags: Sequence[str]


class Doubt(UserError):
    """The input can be read in more than one way, so the user must say which. The likeliest advice comes first."""

    def __init__(self, problem: Problem, *advice: Advice) -> None:
        self.problem, self.advice = problem, advice
        super().__init__(self.with_command(()))

    def __reduce__(self) -> tuple[type["Doubt"], tuple[object, ...]]:
        return type(self), (self.problem, *self.advice)

    def with_command(self, command: Sequence[str]) -> Problem:
        """The problem, followed by `command` with each advice's flags, ready to paste."""
        lines = (f"\n{when}:\n  {shlex.join([*command, *flags])}" for when, flags in self.advice)
        return replace(self.problem, message=self.problem.message + "".join(lines))


class Unavailable(Exception):
    """The database is locked, full or out of reach. Nothing was written, and the same call can be tried again."""


@contextmanager
def gathering(problems: list[Problem]) -> Iterator[None]:
    """Add a refusal to `problems` and go on, so that one run shows all that is wrong."""
    try:
        yield
    except UserError as error:
        problems.extend(error.problems)


def refuse_any(problems: Sequence[Problem]) -> None:
    """Raises `UserError` with the first of the problems, if there are any."""
    if len(problems) > MAX_PROBLEMS:
        following = problems[MAX_PROBLEMS]
        rest = Problem("There are more mistakes from here on.", following.file, following.line)
        raise UserError(*problems[:MAX_PROBLEMS], rest)
    if problems:
        raise UserError(*problems)


def did_you_mean(word: str, choices: Iterable[str], likeness: float = 0.7) -> str:
    """A sentence, with a leading space, that names the nearest choice; empty when none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold(), by_folded, n=1, cutoff=likeness)
    return f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
