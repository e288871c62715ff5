"""The 40-pin header, and what the buttons and LEDs have in common: pins that can fail and come back."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from votive.core.language import Message
from votive.core.part import Part
from votive.features.health import Health

if TYPE_CHECKING:
    from gpiozero import Factory

K = TypeVar("K")

RETRY = 3.0  # Seconds between tries at a pin, or a whole header, that has failed.
_LOST = Message("The GPIO header is not answering. Play goes on.")


class Header(Part):
    """It is opened when a pin is first wanted."""

    def __init__(self, open_factory: Callable[[], Factory], say: Callable[[str], None]) -> None:
        self._open_factory = open_factory
        self._factory: Factory | None = None
        self._health = Health("The GPIO header", _LOST, say, expected=True)

    def factory(self, now: float) -> Factory | None:
        """None while it cannot be opened."""
        if self._factory is None:
            try:
                self._factory = self._open_factory()
                self._health.report("", now)
            except Exception as error:  # lgpio raises errors of its own.
                self._health.report(str(error) or type(error).__name__, now)
        return self._factory

    def close(self) -> None:
        factory, self._factory = self._factory, None
        if factory:
            factory.close()


class OnPins(Part, Generic[K]):
    """gpiozero devices of one kind. One whose pin fails is let go, and `step` claims it again later."""

    polls = animates = True

    def __init__(self, header: Header, pins: Mapping[K, int], health: Health) -> None:
        self._header, self._pins, self._health = header, pins, health
        self._devices: dict[K, Any] = {}
        self._faults: dict[K, str] = {}
        self._retry_at = -math.inf

    def step(self, now: float) -> None:
        if now >= self._retry_at:
            self._retry_at = now + RETRY
            self._claim_missing(now)
        self._health.report("; ".join(self._faults.values()), now)

    def close(self) -> None:
        for key in list(self._devices):
            self._release(key)

    def _claim_missing(self, now: float) -> None:
        missing = [key for key in self._pins if key not in self._devices]
        if missing and (factory := self._header.factory(now)):
            for key in missing:
                try:
                    self._claim(key, factory)
                    self._faults.pop(key, None)
                except Exception as error:  # gpiozero's and lgpio's errors share no base.
                    self._fail(key, error, now)

    def _claim(self, key: K, factory: Factory) -> None:
        """Put its device in `_devices`."""
        raise NotImplementedError

    def _name(self, key: K) -> str:
        return str(key)

    def _fail(self, key: K, error: Exception, now: float) -> None:
        self._faults[key] = f"{self._name(key)} on GPIO {self._pins[key]}: {error}"
        self._retry_at = now + RETRY
        self._release(key)

    def _release(self, key: K) -> None:
        if device := self._devices.pop(key, None):
            try:
                device.close()
            except Exception:
                device.pin_factory.release_all(device)
                device._pin = None  # Or its finaliser would close the pin again, under its next owner.
