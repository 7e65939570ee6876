"""`dissensus start`"""

from typing import Annotated

import typer

from .arguments import ConfigPath, read_config, synced
from .serving import serve

Port = Annotated[int | None, typer.Option("--port", "-p", min=0, max=65535, help="Default: the config's, or 8000.")]
Host = Annotated[str | None, typer.Option(help="Default: the config's, or 127.0.0.1.")]


def command(
    config: ConfigPath,
    port: Port = None,
    host: Host = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Web processes.")] = 1,
    worker: Annotated[bool, typer.Option(help="Run the job worker beside them.")] = True,
) -> None:
    """Migrate the database, load new items, and serve the study."""
    serve(config, synced(read_config(config)), host=host, port=port, web_processes=workers, with_worker=worker)
