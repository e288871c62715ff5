"""A header of gpiozero's mock pins, which a script or the desktop panel works by hand."""

from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

from votive.core.view import LIGHTS
from votive.features.pins.config import Pins
from votive.features.pins.header import Header


class MockHeader(Header):
    def __init__(self, pins: Pins, say: Callable[[str], None]) -> None:
        self.buttons, self._candles = pins.buttons(), pins.candles()
        factory = _mock_factory()
        self._pin = cache(factory.pin)  # It searches the whole board for the number.
        super().__init__(lambda: factory, say)

    def drive(self, button: str, down: bool) -> None:
        """Close or open a button's switch."""
        pin = self._pin(self.buttons[button])
        pin.grounded = down
        if down:
            pin.drive_low()
        else:
            pin.drive_high()

    def levels(self) -> list[float]:
        """How bright each candle's LED is, from 0 to 1."""
        pins = self._candles
        return [self._pin(pins[place]).state if place in pins else 0.0 for place in range(LIGHTS)]


def _mock_factory() -> Any:
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    class WiredPin(MockPWMPin):  # type: ignore[misc]
        """A mock pin that keeps no history, and stays low while its switch is closed."""

        grounded = False

        def clear_states(self) -> None:
            super().clear_states()
            self.states: Any = deque(self.states, maxlen=1)

        def drive_high(self) -> None:
            if not self.grounded:
                super().drive_high()

    return MockFactory(pin_class=WiredPin)
