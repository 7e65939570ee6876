"""Runs a study's processes: one or more web servers, and a job worker."""

import gc
import os
import signal
import socket
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import uvicorn

from ..config import load_config
from ..problems import UserError
from ..study.context import Study
from ..study.opening import open_study
from ..study.people import logins, management
from ..web.app import create_app
from . import worker
from .logs import LOGGING
from .processes import beside


def serve(
    config_path: Path,
    study: Study,
    *,
    host: str | None = None,
    port: int | None = None,
    web_processes: int = 1,
    with_worker: bool = True,
) -> None:
    host = host or study.config.host
    server = _server(study)
    with ExitStack() as stack:
        stack.callback(study.database.close)
        listeners = _listen(host, study.config.port if port is None else port, web_processes)
        for listener in listeners:
            stack.enter_context(listener).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        own, *others = listeners
        _announce(study, host, own.getsockname()[1])
        if with_worker:
            stack.enter_context(beside(partial(worker.command, config_path)))
        for listener in others:
            stack.enter_context(beside(partial(_serve_too, config_path, listener)))
        server.run([own])


def _serve_too(config_path: Path, listener: socket.socket) -> None:
    _server(open_study(load_config(config_path))).run([listener])


def _server(study: Study) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(study),
        log_config=LOGGING,
        access_log=False,  # it would print the tokens in links
        server_header=False,
        timeout_graceful_shutdown=20,
        timeout_keep_alive=75,  # longer than a proxy's, so that the proxy never reuses a closing connection
    )
    gc.freeze()  # a full collection would otherwise walk every loaded module, and stall all requests meanwhile
    # Uvicorn finishes the requests under way and then passes the signal on. By then, leaving is no failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    return uvicorn.Server(config)


def _listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each process. Linux deals connections evenly among sockets, but not among a socket's readers."""
    listen = partial(socket.create_server, family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048)
    try:
        alone = listen((host, port))  # which fails if another server has the port, even one that would share it
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such host"
        raise UserError(f"Cannot listen on {host}:{port}: {why}. Choose another with --port or --host.") from None
    if count == 1 or sys.platform != "linux":
        return [alone] * count
    with alone:
        address = alone.getsockname()
    return [listen(address, reuse_port=True) for _ in range(count)]


def _announce(study: Study, host: str, port: int) -> None:
    reachable = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = study.config.public_url or f"http://{reachable}:{port}"
    print(study.config.annotation_task_name)
    print(f"  Annotators: {address}/")
    print(f"  Admin:      {address}/admin/login?token={logins.admin_link_token(study)}")
    for name, token in management.invite_adjudicators(study).items():
        print(f"  Invitation for {name}: {address}/invite?token={token}")
    print("The admin link works for a day; keep it to yourself. Stop with Ctrl+C.", flush=True)
