"""Telling systemd that Votive is ready, and then that its loop still turns."""

import logging
import math
import os
import socket

from votive.core.part import Part

log = logging.getLogger(__name__)


class Watchdog(Part):
    """Only the loop feeds it, so a loop that hangs gets the service restarted."""

    polls = True

    def __init__(self, address: str, timeout: float) -> None:
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = timeout / 4
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._due = -math.inf  # The first step comes once every part has started.
        self._ready = self._complained = False

    @classmethod
    def from_environment(cls) -> "Watchdog | None":
        """None outside systemd. The variables are taken away, so that no child speaks for the service."""
        address, micros, pid = (
            os.environ.pop(name, "") for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID")
        )
        watched = micros.isdecimal() and int(micros) > 0 and pid in ("", str(os.getpid()))
        return cls(address, int(micros) / 1e6 if watched else math.inf) if address else None

    def step(self, now: float) -> None:
        if now >= self._due:
            sent = self._send("WATCHDOG=1" if self._ready else "READY=1")
            self._ready |= sent
            self._due = now + (self._interval if sent else min(1.0, self._interval))

    def next_deadline(self) -> float:
        return self._due

    def close(self) -> None:
        self._send("STOPPING=1")
        self._socket.close()

    def _send(self, message: str) -> bool:
        try:
            self._socket.sendto(message.encode(), self._address)
        except OSError as error:
            if not self._complained:
                log.warning("systemd's notify socket: %s", error)
            self._complained = True
            return False
        return True
