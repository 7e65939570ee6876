"""`dissensus worker`"""

import logging.config
import os
import signal
import sys
import threading
from typing import Annotated

import typer

from ..config import load_config
from ..jobs.worker import Worker
from ..study.opening import open_study
from .arguments import ConfigPath
from .logs import LOGGING

GRACE_SECONDS = 3


def command(config: ConfigPath, until_stdin_closes: Annotated[bool, typer.Option(hidden=True)] = False) -> None:
    """Run a job worker alone, for a study that has been started."""
    logging.config.dictConfig(LOGGING)
    if hasattr(os, "nice"):
        os.nice(10)  # annotators come first
    study = open_study(load_config(config))
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    if until_stdin_closes:
        threading.Thread(target=_stop_at_end_of_input, args=(stop,), daemon=True).start()
    Worker(study).run(stop)


def _stop_at_end_of_input(stop: threading.Event) -> None:
    os.read(sys.stdin.fileno(), 1)
    stop.set()
    # A job that is cut short is claimed again by the next worker.
    threading.Event().wait(GRACE_SECONDS)
    os._exit(0)
