"""Callers that stall are dropped, and slow ones are not. The server's clock moves only when a test says."""

import asyncio
import socket
import threading
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest

from tests.phones.rigs import LOOPBACK, PATIENCE
from votive.features.phones.web import connections

A_WHILE = 0.4 * connections.REQUEST_SECONDS
BIG = 2_000_000


def head(path, length=0):
    return f"POST {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\nContent-Length: {length}\r\n\r\n".encode()


async def app(scope, receive, send):
    """/upload counts its body, /events never ends, /big is big, and the rest answer at once."""
    path, size, more = scope["path"], 0, True
    while path == "/upload" and more:
        message = await receive()
        size, more = size + len(message.get("body", b"")), message.get("more_body")
    await send({"type": "http.response.start", "status": 200})
    body = bytes(BIG) if path == "/big" else b"%d" % size
    await send({"type": "http.response.body", "body": body, "more_body": path == "/events"})
    while path == "/events" and (await receive())["type"] != "http.disconnect":
        pass


def reply(line):
    response = HTTPResponse(line)
    response.begin()
    return response


def is_dropped(line):
    line.setblocking(False)
    try:
        while line.recv(BIG):
            pass
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    finally:
        line.settimeout(PATIENCE)
    return True


class Server:
    def __init__(self, stack):
        self._stack, self._now, self._pace = stack, 0.0, lambda: 0.0
        self._listener = stack.enter_context(socket.create_server((LOOPBACK, 0)))
        self.web = connections.Web(app)
        self._loop = self.web.config.get_loop_factory()()
        self._loop.time = lambda: self._now + self._pace()
        serving = self.web.serve([self._listener])
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=(serving,), daemon=True)
        self._thread.start()

    def stop(self):
        self._pace, self.web.should_exit = time.monotonic, True
        self._thread.join(PATIENCE)
        self._loop.close()

    def call(self, sent=b""):
        line = self._stack.enter_context(socket.create_connection(self._listener.getsockname(), PATIENCE))
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line.sendall(sent)
        return line

    def served(self):
        line = self.call(head("/"))
        assert reply(line).read() == b"0"
        return line

    def wait(self, seconds):
        """The server deals with all that has been sent, and then with all that falls due."""
        for leap in (0, seconds):
            self._now += leap
            for _ in range(10):
                asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop).result(PATIENCE)


@pytest.fixture
def server():
    with ExitStack() as stack:
        server = Server(stack)
        server.served().close()
        yield server
        server.stop()


def test_two_hundred_that_stall_in_their_second_request_lock_no_phone_out(live):
    phone = live.phone()
    page = phone.listen()
    with ExitStack() as stack:
        for _ in range(connections.MOST_CONNECTIONS):
            line = stack.enter_context(socket.create_connection((LOOPBACK, phone.address.port), PATIENCE))
            line.sendall(head("/"))
            assert reply(line).read()
            line.sendall(b"GET / HT")
        assert live.phone().state["view"]["title"] == "Ten Candles"
        live.do("snuff")
        assert page.until(lambda state: state["view"]["lights"]["lit"] == 9)


@pytest.mark.parametrize("second", [True, False])
@pytest.mark.parametrize("start", [b"GET / HTTP/1.1\r\nX: ", head("/refused", 1000)], ids=["head", "body"])
def test_a_request_that_only_trickles_is_dropped(server, second, start):
    line = server.served() if second else server.call()
    line.sendall(start)
    for dropped in (False, False, True):
        server.wait(0)
        line.sendall(b"x")
        server.wait(A_WHILE)
        assert is_dropped(line) == dropped


def test_a_connection_that_keeps_asking_is_kept(server):
    line = server.served()
    for _ in range(10):
        server.wait(A_WHILE)
        line.sendall(head("/"))
        assert reply(line).read() == b"0"


@pytest.mark.parametrize("path", ["/upload", "/refused"])
def test_an_event_stream_and_a_slow_upload_outlast_time_and_a_crowd(server, monkeypatch, path):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 4)
    stream, upload = server.call(head("/events")), server.call(head(path, 30 * connections.LIVE_BYTES))
    for _ in range(30):
        server.wait(A_WHILE)
        upload.sendall(bytes(connections.LIVE_BYTES))
        server.served().sendall(b"GET")
    assert int(reply(upload).read()) == 30 * connections.LIVE_BYTES * (path == "/upload")
    assert not is_dropped(stream)


def test_a_slow_download_is_finished_and_an_abandoned_one_is_dropped(server):
    slow, abandoned = reply(server.call(head("/big"))), server.call(head("/big"))
    for _ in range(10):
        server.wait(A_WHILE)
        assert len(slow.read(BIG // 10)) == BIG // 10
    size = 0
    with suppress(ConnectionError):
        while piece := abandoned.recv(BIG):
            size += len(piece)
    assert size < BIG


@pytest.mark.parametrize("stall", [head("/upload", 9), head("/big") * 3], ids=["sending", "reading"])
def test_when_all_are_busy_a_newcomer_waits_only_until_one_has_stalled(server, monkeypatch, stall):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 2)
    stream, _ = server.call(head("/events")), server.call(stall)
    server.wait(0)
    assert server.call().recv(1) == b""
    server.wait(connections.REQUEST_SECONDS)
    server.served()
    assert not is_dropped(stream)
