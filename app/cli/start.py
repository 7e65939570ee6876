"""`dissensus start`"""

from typing import Annotated

import typer

from ..config.loading import find_config
from ..study.setup import applying, blank_items, saved_files
from ..study.setup.opening import has_study
from . import console
from .arguments import ConfigPath, applied, read_config
from .serving import listening, serve

Port = Annotated[int | None, typer.Option("--port", "-p", min=0, max=65535, help="Default: the config's, or 8000.")]
Host = Annotated[str | None, typer.Option(help="Default: the config's, or 127.0.0.1.")]


def command(
    config: ConfigPath,
    port: Port = None,
    host: Host = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Web processes.")] = 1,
    worker: Annotated[bool, typer.Option(help="Run the job worker beside them.")] = True,
    reload: Annotated[bool, typer.Option("--reload", help="Apply the files whenever one is saved.")] = False,
) -> None:
    """Apply the config and its data files, and serve the study."""
    file = find_config(config).absolute()
    before_reading = saved_files.stamps([file])
    written = read_config(config)
    watch = None
    if reload:
        from .reloading import Reloader

        watch = Reloader(file, written, before_reading).watch
    blank_items.refuse(written)
    if not (written.data_files or has_study(written)):
        applying.require_items(0)
    # The port comes first, so that a start that cannot serve changes nothing.
    with listening(host or written.host, written.port if port is None else port, shared=workers > 1) as address:
        study, plan = applied(written)
        applying.require_items(plan.n_items)
        console.errors.print(*plan.changes, sep="\n", end="\n" if plan.changes else "")
        serve(study, address, web_processes=workers, with_worker=worker, watch=watch)
