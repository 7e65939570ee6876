"""Runs a study's processes: one or more web servers, and a job worker."""

import gc
import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

import uvicorn

from ..config.definition import Settings
from ..problems import UserError
from ..study.context import Study
from ..study.people import logins, management
from ..study.setup.opening import database_at
from ..web.app import create_app
from .logs import LOGGING
from .processes import beside, call_by_name
from .stopping import succeed_when_stopped

Listen = Callable[[], socket.socket]


class Address(NamedTuple):
    host: str
    listener: socket.socket
    listen_too: Listen
    """The way for another process to listen there."""


@contextmanager
def listening(host: str, port: int, *, shared: bool = False) -> Iterator[Address]:
    address = Address(host, *_listen(host, port, shared=shared))
    with address.listener:
        yield address


def serve(
    study: Study,
    address: Address,
    *,
    web_processes: int = 1,
    with_worker: bool = True,
    watch: Callable[[], None] | None = None,
) -> None:
    """The other processes get this one's settings, so that one that starts again does not read an edited file."""
    server = _server(study)
    with ExitStack() as stack:
        stack.callback(study.database.close)
        _announce(study, address.host, address.listener.getsockname()[1])
        if watch:
            print("The config and the files that it names are applied whenever you save one.", flush=True)
            stack.enter_context(beside(watch))
        if with_worker:
            stack.enter_context(beside(partial(call_by_name, f"{__package__}.worker:work_beside", study.settings)))
        for _ in range(web_processes - 1):
            task = partial(_serve_too, study.settings, address.listen_too)
            stack.enter_context(beside(task, until=lambda: server.should_exit))
        server.run([address.listener])


def _serve_too(settings: Settings, listen: Listen) -> None:
    _server(Study(settings, database_at(settings))).run([listen()])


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
    succeed_when_stopped()
    return uvicorn.Server(config)


def _listen(host: str, port: int, *, shared: bool) -> tuple[socket.socket, Listen]:
    """A socket, and the way for another process to listen at its address."""
    try:
        alone = _socket((host, port))  # which fails if another server has the port, even one that would share it
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such host"
        raise UserError(f"Cannot listen on {host}:{port}: {why}. Choose another with --port or --host.") from None
    if not shared or sys.platform != "linux":
        return alone, alone.dup
    # Linux deals connections evenly among sockets, but gives nearly all of one socket's to the same process.
    with alone:
        listen = partial(_socket, alone.getsockname()[:2], reuse_port=True)
    return listen(), listen


def _socket(address: tuple[str, int], reuse_port: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
    listener = socket.create_server(address, family=family, backlog=2048, reuse_port=reuse_port)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(study: Study, host: str, port: int) -> None:
    reachable = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = study.config.public_url or f"http://{reachable}:{port}"
    management.remember_address(study, address)
    print(study.config.annotation_task_name)
    print(f"  Annotators: {address}/")
    print(f"  Admin:      {address}/admin/login?token={logins.admin_link_token(study)}")
    for name, token in management.invite_adjudicators(study).items():
        print(f"  Invitation for {name}: {management.link_to(study, token)}")
    print("The admin link works for a day; keep it to yourself. Stop with Ctrl+C.", flush=True)
