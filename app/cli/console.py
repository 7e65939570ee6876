"""What every command says on standard error: problems and progress."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from ..problems import Problem

# Users' text passes through here, so none of it is read as markup.
errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        errors.print(str(problem), style="red" if problem.severity == "error" else "yellow")


@contextmanager
def progress(first_step: str = "") -> Iterator[Callable[[str, float | None], None]]:
    """A bar on a terminal. Call what it yields with the step's name and the share done, or None if unknown."""
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
    bar = Progress(
        *columns, console=errors, transient=True, disable=not errors.is_terminal, redirect_stdout=sys.stdout.isatty()
    )
    with bar:
        bar.add_task(first_step, total=None, visible=bool(first_step))
        (task,) = bar.tasks

        def advance(step: str, share: float | None) -> None:
            # `update` can neither take a total back nor restart a clock that a finished step has stopped.
            task.total, task.finished_time = None if share is None else 1, None
            bar.update(task.id, description=step, completed=share or 0, visible=True)

        yield advance
