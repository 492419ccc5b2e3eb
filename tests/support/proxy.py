"""A proxy on loopback that serves a table under a path, and can lose its connections."""

import socket
from contextlib import suppress
from threading import Thread

PATH = "/games/friday"


class Proxy:
    """`requests` has the head of each, as a tunnel's log might. Set `port` to the table's."""

    def __init__(self, strips_path=True):
        self.port = 0
        self.requests = []
        self.is_down = False
        self._strips_path = strips_path
        self._open = []
        self._muted = set()
        self._listening = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://localhost:{self._listening.getsockname()[1]}{PATH}"
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        while self._open:
            with suppress(OSError), self._open.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def mute(self):
        """The open connections pass nothing more, and neither end is told."""
        self._muted.update(self._open)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with suppress(OSError), self._listening:
            self._listening.shutdown(socket.SHUT_RDWR)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                Thread(target=self._serve, args=self._listening.accept()[:1], daemon=True).start()

    def _serve(self, page):
        with suppress(OSError), page:
            head = page.recv(1 << 16)
            self.requests.append(head)
            if self.is_down or not head.startswith(f"GET {PATH}/".encode()):
                return
            with socket.create_connection(("127.0.0.1", self.port)) as table:
                self._open += [page, table]
                table.sendall(head.replace(PATH.encode(), b"", self._strips_path))
                Thread(target=self._pass, args=(page, table), daemon=True).start()
                self._pass(table, page)

    def _pass(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self._muted:
                    sink.sendall(data)
            if source not in self._muted:
                sink.shutdown(socket.SHUT_WR)
