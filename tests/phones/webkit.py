"""A page in WebKit, Safari's engine, driven through WebKitGTK's WebDriver."""

import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

from tests.phones.rigs import LOOPBACK, PATIENCE
from tests.support.needs import program

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
FIND = """
const [selector, text] = arguments;
const ready = (node) => node.offsetParent !== null && !node.closest(".settling, [inert], :disabled");
return [...document.querySelectorAll(selector)].find((it) => ready(it) && it.textContent.includes(text));
"""


@contextmanager
def opened(link):
    with socket.create_server((LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen(
        [program("WebKitWebDriver", "it plays the phones in WebKit"), f"--port={port}"]
    ) as driver:
        try:
            with httpx.Client(base_url=f"http://{LOOPBACK}:{port}", timeout=60, trust_env=False) as http:
                page = Page(http)
                try:
                    page.call("url", url=link)
                    yield page
                finally:
                    http.delete(page.session)
        finally:
            driver.terminate()


def until(look, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            if found := look():
                return found
        time.sleep(0.05)
    raise AssertionError(f"WebKit never had {what}")


class Page:
    def __init__(self, http):
        self._http = http
        until(lambda: http.get("/status"), "a driver")
        reply = http.post("/session", json={"capabilities": {}}).raise_for_status()
        self.session = f"/session/{reply.json()['value']['sessionId']}"

    def call(self, command, **body):
        return self._http.post(f"{self.session}/{command}", json=body).raise_for_status().json()["value"]

    def run(self, script, *args):
        return self.call("execute/sync", script=script, args=args)

    def find(self, selector, text=""):
        return until(lambda: self.run(FIND, selector, text), f"{selector} {text}")

    def tap(self, selector, text=""):
        def click():
            self.call(f"element/{self.find(selector, text)[ELEMENT]}/click")
            return True

        until(click, f"a tap on {selector} {text}")

    def box(self, key):
        return self.find(f'dialog [aria-labelledby$="label-{key}"]')

    def type(self, key, text):
        self.call(f"element/{self.box(key)[ELEMENT]}/value", text=text)

    def holds(self, key, text):
        until(lambda: self.run("return arguments[0].value", self.box(key)) == text, f"“{text}” in {key}")

    def sees(self, text):
        until(lambda: text in self.run("return document.body.innerText"), text)

    def sit(self, table, seat):
        self.tap("#door button", seat)
        self.find(".code")
        table.do("wait 2", "press ok")
        self.find("nav button")

    def send(self):
        self.tap("[type=submit]")
        self.closed()

    def closed(self):
        until(lambda: not self.run("return document.querySelector('dialog').open"), "a closed form")
