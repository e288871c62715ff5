"""Bad Wi-Fi: a proxy on loopback that loses what it is told to lose."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from tests.phones.rigs import LOOPBACK, PATIENCE


class BadWifi:
    def __init__(self, link):
        self.fault = ""  # What becomes of an action: "request" or "reply" is dropped, or it is "stalled".
        self.blind = False  # A page cannot ask what became of one.
        self.dead = False  # Nothing gets through, and nothing is closed.
        self.struck = threading.Event()
        self._table, self._stalled = (LOOPBACK, urlsplit(link).port), []
        self._listener = socket.create_server((LOOPBACK, 0))
        self.link = link.replace(f":{self._table[1]}/", f":{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def deliver_stalled(self):
        """They reach the table at last, long after the page gave up on them."""
        while self._stalled:
            self._send_unheard(self._stalled.pop())

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(self._listener.accept()[0],), daemon=True).start()

    def _serve(self, page):
        with page, suppress(OSError):
            request = _read_request(page)
            fault = self.fault if request.startswith(b"POST /act") else ""
            if fault == "reply":
                self._send_unheard(request)
            elif fault == "stalled":
                self._stalled.append(request)
            if fault:
                self.struck.set()
            if fault == "stalled" or self.dead:
                page.recv(1)  # Until the page gives up.
            elif request and not fault and not (self.blind and request.startswith(b"GET /played")):
                self._pass_on(request, page)

    def _pass_on(self, request, page):
        with socket.create_connection(self._table) as table:
            table.sendall(request)
            while piece := table.recv(65_536):
                if not self.dead:
                    page.sendall(piece)

    def _send_unheard(self, request):
        with socket.create_connection(self._table, PATIENCE) as table:
            table.sendall(request)
            table.recv(1)


def _read_request(page):
    """One whole request. Each gets a connection of its own, so that a fault hits only that one."""
    with page.makefile("rb") as stream:
        head = []
        while (line := stream.readline()).strip():
            if not line.lower().startswith(b"connection:"):
                head.append(line)
        size = next((int(line[15:]) for line in head if line.lower().startswith(b"content-length:")), 0)
        return b"".join([*head, b"Connection: close\r\n\r\n", stream.read(size)]) if head else b""
