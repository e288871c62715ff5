"""The doctor's check of the Pico."""

import time
from collections.abc import Iterator
from contextlib import closing

from votive.features.checkup import STOP_FIRST, Checkup, Finding
from votive.features.pico.config import Bridge
from votive_bridge import ports
from votive_bridge.link import Link

HANDSHAKE_SECONDS = 3.0


def check(checkup: Checkup) -> Iterator[Finding]:
    port = checkup.config[Bridge].port
    if port == "simulated":
        yield Finding("simulated", "The config asks for a simulated Pico.")
        return
    names = ports.picos() if port in ("", ports.AUTO) else [port]
    if not names:
        fix = "If you have one, use a USB cable that carries data, and see docs/pico.md."
        yield Finding("fault" if port else "absent", "No Pico with MicroPython is plugged in.", fix)
    for name in names:
        if checkup.playing:
            yield Finding("in-use", f"Votive may be using {name}.", STOP_FIRST)
        elif fix := _handshake(name):
            yield Finding("fault", f"The Pico on {name} does not answer as Votive's.", fix)
        else:
            fix = "" if port else 'To use it, set port = "auto" under [bridge].'
            yield Finding("ok", f"The Pico on {name} answers.", fix)


def _handshake(name: str) -> str:
    """Nothing if the board answers, and otherwise what to do about it."""
    give_up = time.monotonic() + HANDSHAKE_SECONDS
    try:
        port = ports.SerialPort(name)
    except OSError as error:
        return str(error)
    with closing(Link(lambda: port)) as link:
        while not link.board and time.monotonic() < give_up:
            link.step(time.monotonic())
            time.sleep(0.02)
        return "" if link.board else f"Put the firmware on it: votive bridge flash {name}"


CHECKS = {"bridge": check}
