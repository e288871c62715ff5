"""Ten LEDs that burn and die with the game's candles."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from votive.core.display import Display
from votive.core.language import Message
from votive.core.view import LIGHTS
from votive.features.context import Context
from votive.features.health import Health
from votive.features.pins.config import Pins
from votive.features.pins.header import Header, OnPins

if TYPE_CHECKING:
    from gpiozero import Pin

FRAME = 0.05  # Seconds between two steps of the flicker.
DYING = 0.8  # Seconds that a flame takes to go out.
_HERTZ = 200
_STEPS = 100  # Of brightness. lgpio has no more.
_LOST = Message("An LED is not answering. Play goes on.")


def glow(place: int, now: float, guttering: bool) -> float:
    """A flame's share of its full brightness: three slow waves that never fall into step."""
    t = now * (2.5 if guttering else 1.0) * (1 + place * 0.037) + place * 17.3
    wave = (math.sin(t * 2.3) + 0.7 * math.sin(t * 5.9) + 0.5 * math.sin(t * 11.7)) / 2.2
    return 0.35 + 0.27 * wave if guttering else 0.8 + 0.2 * wave


class Leds(OnPins[int]):
    """By their candles' places, from 0."""

    def __init__(self, context: Context, header: Header, frame: float) -> None:
        """`frame` is the seconds between two steps of the flicker."""
        health = Health("An LED", _LOST, context.say, expected=True)
        super().__init__(header, context.config[Pins].candles(), health)
        self._frame = frame
        self._duty: dict[int, float] = {}
        self._display: Display | None = None
        self._burning: set[int] = set()
        self._died_at: dict[int, float] = {}
        self._frame_at = math.inf

    def status(self) -> dict[str, int]:
        """How many pins are lit, leaving out any that is fading."""
        lit = {place for place, pin in self._pins.items() if pin.state}
        return {"leds": len(lit - self._died_at.keys())}

    def hardware_settings(self) -> tuple[str, ...]:
        return ("flicker",)

    def show(self, display: Display, now: float) -> None:
        if display.lamp_test is not None:
            burning = {display.lamp_test}
        else:
            burning = set(range(LIGHTS if display.lantern else display.lamps))
        dying = self._died_at | dict.fromkeys(self._burning - burning, now) if _moves(display) else {}
        self._died_at = {place: at for place, at in dying.items() if place not in burning}
        self._display, self._burning, self._frame_at = display, burning, now
        self.step(now)

    def step(self, now: float) -> None:
        super().step(now)
        # Up to half a frame early, to share a wake-up with the screen.
        if self._display and now >= self._frame_at - self._frame / 2:
            self._died_at = {place: at for place, at in self._died_at.items() if now < at + DYING}
            for place in list(self._pins):
                self._set(place, self._level(place, self._display, now), now)
            alive = self._pins and (self._burning or self._died_at) and _moves(self._display)
            self._frame_at = now + self._frame if alive else math.inf

    def next_deadline(self) -> float:
        return self._frame_at

    def _level(self, place: int, display: Display, now: float) -> float:
        if display.lamp_test is not None or display.lantern:
            return float(place in self._burning)
        full = 0.1 + 0.9 * (display.settings.brightness / 10) ** 2
        if place in self._burning:
            guttering = place >= display.view.lights.lit - display.guttering
            share = glow(place, now, guttering) if display.settings.flicker else 0.35 if guttering else 1.0
            return max(2 / _STEPS, full * share)
        if place in self._died_at:
            return full * glow(place, now, guttering=True) * (1 - (now - self._died_at[place]) / DYING)
        return 0.0

    def _set(self, place: int, level: float, now: float) -> None:
        duty = min(1.0, round(level * _STEPS) / _STEPS)
        if duty != self._duty.get(place):
            try:
                self._pins[place].state = self._duty[place] = duty
            except Exception as error:
                self._fail(place, error, now)

    def _name(self, key: int) -> str:
        return f"LED {key + 1}"

    def _set_up(self, key: int, pin: Pin) -> None:
        pin.function, pin.frequency = "output", _HERTZ
        pin.state = self._duty[key] = 0.0
        self._frame_at = -math.inf

    def _shut_down(self, key: int, pin: Pin) -> None:
        pin.state, pin.frequency = 0.0, None


def _moves(display: Display) -> bool:
    return display.settings.flicker and display.lamp_test is None and not display.lantern
