"""Simulated annotators who work as the page does: they repeat a request until the server answers it."""

import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx


class Crowd:
    """Works in threads inside a `with` block. Each request goes to any one of the servers."""

    def __init__(self, servers, size):
        self.acknowledged = {}
        self.troubles = Counter()
        self._urls = [server.url for server in servers]
        self._people = {f"p{number}": servers[0].annotator(f"p{number}").http for number in range(size)}
        self._leaving = threading.Event()
        self._abandoned = threading.Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self._people))
        self._working = [self._pool.submit(self._work, *person) for person in self._people.items()]
        return self

    def __exit__(self, failure, *_):
        """Each one waits for the reply to their last submit."""
        self._leaving.set()
        try:
            if failure is None:
                self.wait_until_done()
        finally:
            self._abandoned.set()
            self._pool.shutdown()

    def wait_until_done(self):
        for work in self._working:
            work.result(timeout=90)

    def _work(self, name, http):
        step = self._insist(http, "GET", "/api/next")
        while step["status"] == "item" and not self._leaving.is_set():
            # With no `revision`, only the request id keeps a repeat from being stored again.
            token, item_id = uuid.uuid4().hex, step["item_id"]
            sent = {"item_id": item_id, "answers": {"note": token}, "request_id": token}
            step = self._insist(http, "POST", "/api/submit", json=sent)["next"]
            self.acknowledged[item_id, name, "note"] = token

    def _insist(self, http, method, route, **options):
        while not self._abandoned.is_set():
            url = self._urls[uuid.uuid4().int % len(self._urls)]
            try:
                reply = http.request(method, url + route, **options)
            except httpx.TransportError:
                self.troubles["no reply"] += 1
            else:
                if reply.status_code != 503:
                    return reply.raise_for_status().json()
                self.troubles[503] += 1
            time.sleep(0.05)
        raise TimeoutError
