"""An in-process site on a loopback socket: a browser can reach it, and no process has to start."""

import socket
import threading
from contextlib import contextmanager

import uvicorn


@contextmanager
def listening(site):
    """Yields the site's address, which outlasts a restart."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(site, lifespan="off", log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
