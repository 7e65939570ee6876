"""The `dissensus` command. Each subcommand parses, calls one use case and presents the result."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from ..language import Phrase
from ..problems import Doubt, Problem, Unavailable, UserError
from . import console
from .stopping import stoppable

# Each name is a module here whose `command` is a function or a Typer group.
COMMANDS = (
    "demo",
    "init",
    "validate",
    "preview",
    "apply",
    "start",
    "import",
    "export",
    "analyze",
    "evaluate",
    "judge",
    "rank",
    "plan",
    "ask",
    "user",
    "token",
    "worker",
    "backup",
    "restore",
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"dissensus {version('dissensus')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Those that come before a command."""


def build(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    cli.callback(help="A web annotation server that keeps disagreement.")(_options)
    for name in names:
        command = import_module(f".{name}", __name__).command
        if isinstance(command, typer.Typer):
            cli.add_typer(command, name=name)
        else:
            cli.command(name)(command)
    return cli


def main() -> None:
    gc.set_threshold(20_000)  # at the usual 700, looking for garbage takes a tenth of the time
    # Our matrices are narrow, so OpenBLAS's threads would only spin, on the cores that `stats/cores.py` uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal cannot show must not stop a command
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with stoppable():
            _run()
    except KeyboardInterrupt:  # Typer does the same, once the command has loaded
        sys.exit(130)


def _run() -> None:
    try:
        _load()(prog_name="dissensus")
    except Doubt as doubt:
        _fail(doubt.with_command(["dissensus", *sys.argv[1:]]))
    except UserError as error:
        _fail(*error.problems)
    except Unavailable as error:
        _fail(Problem(f"The database is unavailable: {error}. Check it, then run the command again."))
    except Phrase as refusal:
        _fail(Problem(str(refusal)))
    except OSError as error:
        _fail(Problem(f"{error.strerror or error}. Check the path, its permissions and the disk.", error.filename))


def _load() -> typer.Typer:
    """Only the command asked for, which spares `analyze` the web stack, and `validate` SciPy."""
    gc.disable()  # modules stay for good, so no collection need look through them, now or later
    try:
        return build(tuple(name for name in sys.argv[1:2] if name in COMMANDS) or COMMANDS)
    finally:
        gc.freeze()
        gc.enable()


def _fail(*problems: Problem) -> None:
    console.report(problems)
    sys.exit(1)
