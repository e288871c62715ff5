"""The wiring test: it lights each LED in turn, and names each button that is pressed."""

from collections.abc import Iterator

from msgspec.structs import replace

from votive.console.menus import DEVICE, Dialog
from votive.core.buttons import name_of
from votive.core.display import Display, Hint, Menu
from votive.core.language import tr
from votive.core.part import MenuEntry, Part
from votive.core.view import LIGHTS
from votive.features.context import Context
from votive.features.pins.config import Pins

LAMP_SECONDS = 1.0


class WiringTest(Dialog, Part):
    grabs = hears_pause = True
    timeout = 60.0  # The way out when BACK is the button that does not work.

    def __init__(self, context: Context) -> None:
        pins = context.config[Pins]
        self._menus, self._buttons, self._leds = context.menus, pins.buttons(), pins.candles()
        self._lamps = list(self._leds or range(LIGHTS))  # A Pico's candles have no pins of ours.
        self._due: float | None = None
        self.lamp = 0
        self.pressed: list[str] = []

    def menu_entries(self) -> Iterator[MenuEntry]:
        yield MenuEntry(tr("Wiring test"), self.start, group=str(DEVICE))

    def overlay(self, display: Display) -> Display:
        return display if self._due is None else replace(display, lamp_test=self.lamp)

    def start(self) -> None:
        self.pressed = []
        self._light(self._lamps[0], self._menus.clock.now())
        self._menus.open(self)

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.tap("back", tr("twice to finish")),)

    def menu(self) -> Menu:
        waiting = [name_of(name) for name in self._buttons if name not in self.pressed]
        return Menu(
            tr("Wiring test"),
            (
                tr("Lit now: {led}", led=self.lamp_name()),
                # Translators: The buttons that have not been tested yet.
                tr("To press: {buttons}", buttons=", ".join(waiting))
                if waiting
                else tr("Every button works."),
            ),
            banner=self.button_name(self.pressed[-1]) if self.pressed else tr("Press a button"),
        )

    def lamp_name(self) -> str:
        return _with_pin(tr("LED {number}", number=self.lamp + 1), self._leds.get(self.lamp))

    def button_name(self, button: str) -> str:
        return _with_pin(name_of(button), self._buttons.get(button))

    def tap(self, button: str) -> None:
        self.pressed.append(button)
        if self.pressed[-2:] == ["back", "back"]:
            self._menus.dismiss(self)

    def closed(self) -> None:
        self._due = None

    def step(self, now: float) -> None:
        if self._due is not None and now >= self._due:
            self._light(self._lamps[(self._lamps.index(self.lamp) + 1) % len(self._lamps)], now)

    def next_deadline(self) -> float | None:
        return self._due

    def _light(self, place: int, now: float) -> None:
        self.lamp = place
        self._due = now + LAMP_SECONDS


def _with_pin(name: str, pin: int | None) -> str:
    return name if pin is None else f"{name}, GPIO {pin}"
