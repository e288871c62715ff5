"""The wiring test: it lights each LED in turn, and names each button that is pressed."""

from collections.abc import Mapping

from votive.console.console import Console
from votive.console.dialogs import Dialog
from votive.core.display import Hint, Menu
from votive.core.part import Part
from votive.core.view import LIGHTS

LAMP_SECONDS = 1.0


class WiringTest(Dialog, Part):
    grabs = True
    patience = 60.0  # The way out when BACK is the button that does not work.
    hints = (Hint("BACK twice", "finish"),)

    def __init__(self, console: Console, buttons: Mapping[str, int], leds: Mapping[int, int]) -> None:
        """`buttons` gives each name's pin, and `leds` the pin of each place from 0."""
        self._console, self._buttons, self._leds = console, buttons, leds
        self._lamps = list(leds) or list(range(LIGHTS))  # A Pico's candles have no pins of ours.
        self._due: float | None = None
        self.lamp = 0
        self.pressed: list[str] = []

    def start(self) -> None:
        self.pressed = []
        self._light(self._lamps[0], self._console.table.clock.now())
        self._console.menus.open(self)

    def menu(self) -> Menu:
        waiting = [_spoken(name) for name in self._buttons if name not in self.pressed]
        return Menu(
            "Wiring test",
            (
                f"Lit now: {self.lamp_name()}",
                "BACK twice finishes.",
                f"To press: {', '.join(waiting)}" if waiting else "Every button works.",
            ),
            banner=self.button_name(self.pressed[-1]) if self.pressed else "Press a button",
        )

    def lamp_name(self) -> str:
        return _with_pin(f"LED {self.lamp + 1}", self._leds.get(self.lamp))

    def button_name(self, button: str) -> str:
        return _with_pin(_spoken(button), self._buttons.get(button))

    def tap(self, button: str) -> None:
        self.pressed.append(button)
        if self.pressed[-2:] == ["back", "back"]:
            self._console.menus.dismiss(self)

    def closed(self) -> None:
        self._due = self._console.lamp_test = None

    def step(self, now: float) -> None:
        if self._due is not None and now >= self._due:
            self._light(self._lamps[(self._lamps.index(self.lamp) + 1) % len(self._lamps)], now)

    def next_deadline(self) -> float | None:
        return self._due

    def _light(self, place: int, now: float) -> None:
        self.lamp = self._console.lamp_test = place
        self._due = now + LAMP_SECONDS


def _spoken(button: str) -> str:
    return button.replace("seat", "Seat ") if button.startswith("seat") else button.upper()


def _with_pin(name: str, pin: int | None) -> str:
    return name if pin is None else f"{name}, GPIO {pin}"
