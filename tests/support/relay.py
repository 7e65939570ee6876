"""A TCP relay on loopback whose connections can fall silent, as behind a hung proxy."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self._target = self._listener.getsockname()[1], port
        self._ends, self._stalled = [], set()
        self._trigger, self._is_midway, self._is_frozen = None, False, False
        self.has_stalled = threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def stall_one(self, at, midway=False):
        """The next connection to send these bytes passes on nothing more, for good. Both its ends stay open.

        `midway`, it still passes on what came before them in the same packet.
        """
        self.has_stalled.clear()
        self._trigger, self._is_midway = at, midway

    def freeze(self):
        """Every connection stalls for good as soon as it is used, new ones too."""
        self._is_frozen = True

    def thaw(self):
        self._is_frozen = False

    def close(self):
        for end in (self._listener, *self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self._target))
                except ConnectionRefusedError:
                    client.close()
                    continue
                self._ends += [client, server]
                for pair in ((client, server), (server, client)):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pass_on, args=pair, daemon=True).start()

    def _pass_on(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if self._is_frozen or (self._trigger and self._trigger in data):
                    if self._trigger and self._is_midway:
                        target.sendall(data.partition(self._trigger)[0])
                    self._trigger = None
                    self._stalled |= {source, target}
                    self.has_stalled.set()
                if source not in self._stalled:
                    target.sendall(data)
        if source not in self._stalled:
            with suppress(OSError):
                target.shutdown(socket.SHUT_RDWR)
