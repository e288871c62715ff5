"""The 40-pin header, and what the buttons and LEDs have in common: pins that can fail and come back."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

from votive.core.language import Message
from votive.core.part import Part
from votive.features.health import Health

if TYPE_CHECKING:
    from gpiozero import Factory, Pin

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
    """Buttons or LEDs, each on a pin. A pin that fails is let go, and `step` claims it again later."""

    polls = animates = True

    def __init__(self, header: Header, numbers: Mapping[K, int], health: Health) -> None:
        self._header, self._numbers, self._health = header, numbers, health
        self._pins: dict[K, Pin] = {}  # Those that are claimed.
        self._faults: dict[K, str] = {}
        self._retry_at = -math.inf

    def step(self, now: float) -> None:
        if now >= self._retry_at:
            self._retry_at = now + RETRY
            self._claim_missing(now)
        if self._faults or not self._health.ok:
            self._health.report("; ".join(self._faults.values()), now)

    def close(self) -> None:
        for key in list(self._pins):
            self._release(key)

    def _set_up(self, key: K, pin: Pin) -> None:
        raise NotImplementedError

    def _shut_down(self, key: K, pin: Pin) -> None:
        raise NotImplementedError

    def _claim_missing(self, now: float) -> None:
        missing = [key for key in self._numbers if key not in self._pins]
        if missing and (factory := self._header.factory(now)):
            for key in missing:
                try:
                    pin = self._pins[key] = factory.pin(self._numbers[key])
                    self._set_up(key, pin)
                    self._faults.pop(key, None)
                except Exception as error:  # gpiozero's and lgpio's errors share no base.
                    self._fail(key, error, now)

    def _fail(self, key: K, error: Exception, now: float) -> None:
        self._faults[key] = f"{self._name(key)} on GPIO {self._numbers[key]}: {error}"
        self._retry_at = now + RETRY
        self._release(key)

    def _name(self, key: K) -> str:
        return str(key)

    def _release(self, key: K) -> None:
        if pin := self._pins.pop(key, None):
            with suppress(Exception):  # A pin that has failed may fail again.
                self._shut_down(key, pin)
                pin.close()
