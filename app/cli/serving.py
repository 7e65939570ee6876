"""Runs a study's processes: the web server, and a job worker that is restarted if it dies."""

import gc
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from ..config import load_config
from ..jobs.queue import GRACE_SECONDS
from ..problems import UserError
from ..study.context import Study
from ..study.opening import open_study
from ..study.people import logins, management
from ..web.app import create_app
from .logs import LOGGING

_CONFIG_VARIABLE = "DISSENSUS_SERVED_CONFIG"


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
    app = _ready_app(study)
    # Uvicorn finishes the requests under way and then passes the signal on. By then, leaving is no failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        stack.callback(study.database.close)
        listener = stack.enter_context(_listen(host, study.config.port if port is None else port))
        _announce(study, host, listener.getsockname()[1])
        if with_worker:
            stack.enter_context(_worker_beside(config_path))
        settings: dict[str, Any] = {
            "log_config": LOGGING,
            "access_log": False,  # it would print the tokens in links
            "server_header": False,
            "timeout_graceful_shutdown": 20,
            "timeout_keep_alive": 75,  # longer than a proxy's, so that the proxy never reuses a closing connection
        }
        if web_processes == 1:
            uvicorn.Server(uvicorn.Config(app, **settings)).run([listener])
        else:
            os.environ[_CONFIG_VARIABLE] = str(config_path.resolve())
            config = uvicorn.Config(f"{__name__}:web_process", factory=True, workers=web_processes, **settings)
            Multiprocess(config, sockets=[listener]).run()


def web_process() -> FastAPI:
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    return _ready_app(open_study(load_config(Path(os.environ[_CONFIG_VARIABLE]))))


def _ready_app(study: Study) -> FastAPI:
    app = create_app(study)
    gc.freeze()  # a full collection would otherwise walk every loaded module, and stall all requests meanwhile
    return app


def _leave_with_parent() -> None:
    """An orphan would keep the port from the next start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such host"
        raise UserError(f"Cannot listen on {host}:{port}: {why}. Choose another with --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(study: Study, host: str, port: int) -> None:
    reachable = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = study.config.public_url or f"http://{reachable}:{port}"
    print(study.config.annotation_task_name)
    print(f"  Annotators: {address}/")
    print(f"  Admin:      {address}/admin/login?token={logins.admin_link_token(study)}")
    for name, token in management.invite_adjudicators(study).items():
        print(f"  Invitation for {name}: {address}/invite?token={token}")
    print("The admin link works for a day; keep it to yourself. Stop with Ctrl+C.", flush=True)


@contextmanager
def _worker_beside(config_path: Path) -> Iterator[None]:
    """The worker leaves when its standard input closes, so it cannot outlive this process however that ends."""
    command = [sys.executable, "-m", "dissensus", "worker", str(config_path), "--until-stdin-closes"]
    leaving = threading.Event()

    def keep_running() -> None:
        while not leaving.is_set():
            with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
                while worker.poll() is None and not leaving.wait(0.5):
                    pass
            leaving.wait(2)

    keeper = threading.Thread(target=keep_running, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        leaving.set()
        keeper.join(GRACE_SECONDS + 1)
