"""Tables that serve phones on loopback, and phones that speak to them."""

import json
import signal
import socket
import subprocess
import sys
import threading
import uuid
from concurrent.futures import Future
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from msgspec.structs import replace

from tests.support.rig import A_FRIDAY_EVENING, VOTIVE, Rig
from votive import games
from votive.app.config import Config
from votive.app.features import FEATURES
from votive.features import oled
from votive.features.context import Options

LOOPBACK = "127.0.0.1"
PATIENCE = 20


class AnyRig(Rig):
    """A Rig whose device need not be headless, though its clock is simulated."""

    features = tuple(each for each in FEATURES if each is not oled.FEATURE)  # It would draw every change.

    def __init__(self, data, config, **options):
        self.config, self.catalog = config or Config(), games.catalog()
        usual = {"headless": True, "desktop": True, "phones": f"{LOOPBACK}:0"}  # A desktop has mock pins.
        self.options = Options(Path(data), seed=1, **usual | options)
        self._start(A_FRIDAY_EVENING)


class Live:
    """A rig whose loop runs in a thread of its own, so that a test can be the phones."""

    def __init__(self, data, config=None, **options):
        self.phones = []
        ready = Future()
        self._thread = threading.Thread(target=self._run, args=(ready, data, config, options), daemon=True)
        self._thread.start()
        self.rig = ready.result(PATIENCE)

    def _run(self, ready, data, config, options):
        try:
            rig = AnyRig(data, config, **options)
        except Exception as error:
            ready.set_exception(error)
            return
        ready.set_result(rig)
        while (loop := rig.device.loop).running:
            loop.run()
        rig.device.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for phone in self.phones:
            phone.close()
        self.rig.device.loop.stop()
        self._thread.join(PATIENCE)

    def call(self, work):
        """Run `work(rig)` on the loop's thread."""
        answer = Future()

        def settle():
            try:
                answer.set_result(work(self.rig))
            except BaseException as error:
                answer.set_exception(error)

        self.rig.device.loop.put(settle)
        return answer.result(PATIENCE)

    def do(self, *lines):
        return self.call(lambda rig: rig.do(*lines))

    def restart(self, after=0):
        def again(rig):
            rig.options = replace(rig.options, phones=urlsplit(rig.do("show")["join_url"]).netloc)
            rig.device.loop.running = False
            rig.restart(after=after)

        self.call(again)

    @property
    def display(self):
        return self.call(lambda rig: rig.do("show") and rig.display)

    @property
    def join_url(self):
        return self.do("show")["join_url"]

    def phone(self, link=None):
        self.phones.append(Phone(link or self.join_url))
        return self.phones[-1]

    def seat(self, name):
        phone = self.phone()
        phone.post("/ask", seat=name)
        self.do("wait 2", "press ok")
        assert phone.state["you"]["name"] == name
        return phone


class Phone:
    def __init__(self, link):
        self.address = urlsplit(link)
        self.heard = bytearray()  # Every byte of every reply, and of every stream.
        self.streams = []
        hooks = {"response": [self._note]}
        self.http = httpx.Client(
            base_url=f"http://{self.address.netloc}",
            event_hooks=hooks,
            trust_env=False,
            verify=False,
            limits=httpx.Limits(keepalive_expiry=1),  # The server hangs up at 5 s, which is httpx's own too.
            timeout=60,  # A recording is decoded at a low priority, which is slow beside other tests.
        )
        self.welcome = self.http.get(self.address.path)

    def _note(self, reply):
        self.heard += repr(reply.headers.raw).encode() + reply.read()

    def close(self):
        for closable in (self.http, *self.streams):
            closable.close()

    @property
    def state(self):
        return self.get("/state")

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, **body):
        reply = self.http.post(path, json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def send(self, verb, *, revision=None, id=None, **args):
        body = {
            "verb": verb,
            "args": args,
            "revision": revision or self.state["revision"],
            "id": id or uuid.uuid4().hex,
        }
        return self.http.post("/act", json=body)

    def act(self, verb, **args):
        reply = self.send(verb, **args)
        assert reply.is_success, reply.text

    def refused(self, verb, **args):
        reply = self.send(verb, **args)
        assert reply.is_client_error, f"{verb} was accepted"
        assert "inside Votive" not in reply.text
        return reply.json()["error"]

    def listen(self, path="/events", stalled=False):
        self.streams.append(Stream(self, path, stalled))
        return self.streams[-1]


class Stream:
    """Server-sent events from a bare socket. HTTP/1.0 keeps them free of chunk sizes."""

    def __init__(self, phone, path, stalled):
        self._phone, self._socket = phone, socket.socket()
        if stalled:
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        self._socket.settimeout(PATIENCE)
        self._socket.connect((LOOPBACK, phone.address.port))
        cookie = phone.http.cookies["votive"]
        self._socket.sendall(
            f"GET {path} HTTP/1.0\r\nHost: {LOOPBACK}\r\nCookie: votive={cookie}\r\n\r\n".encode()
        )
        self._lines = self._socket.makefile("rb")
        self.status = int(self._lines.readline().split()[1])

    def events(self):
        name = b""
        for line in self._lines:
            self._phone.heard += line
            if line.startswith(b"data: "):
                yield name.decode(), json.loads(line[6:])
            name = line[7:].strip() if line.startswith(b"event: ") else b""

    def states(self):
        return (data for name, data in self.events() if not name)

    def until(self, wanted):
        return next(state for state in self.states() if wanted(state))

    def catch_up(self):
        version = self._phone.state["version"]
        return self.until(lambda state: state["version"] >= version)

    def close(self):
        self._lines.close()
        self._socket.close()


class Process:
    """The real `votive play --headless --phones`, which comes back on the same port."""

    def __init__(self, data):
        self._data, self._address = data, f"{LOOPBACK}:0"
        self.start()

    def start(self):
        command = [*VOTIVE, "play", "--headless", "--json", "--seed", "1"]
        command += ["--data-dir", self._data, "--phones", self._address]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")
        self.join_url = self.do("show")["join_url"]
        self._address = urlsplit(self.join_url).netloc

    def do(self, *lines):
        for line in lines:
            print(line, file=self._process.stdin, flush=True)
            reply = json.loads(self._process.stdout.readline())
            assert reply["ok"], f"{line}: {reply['error']}"
        return reply

    @property
    def facts(self):
        return self.do("show")["facts"]

    def terminate(self):
        """SIGTERM must end it cleanly, with its standard input still open. Windows has no such signal."""
        with self._process as process:
            if sys.platform == "win32":
                process.stdin.close()
            else:
                process.send_signal(signal.SIGTERM)
            try:
                assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
            finally:
                process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process.returncode is None:
            self.terminate()
