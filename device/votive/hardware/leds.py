"""Ten LEDs that burn and die with the game's candles."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from votive.core.display import Display
from votive.core.part import Part
from votive.core.view import LIGHTS
from votive.hardware.gpio import RETRY, let_go

if TYPE_CHECKING:
    from gpiozero import PWMLED, Factory

DYING = 0.8  # Seconds that a flame takes to go out.
_HERTZ = 200
_STEP = 0.01  # lgpio's finest.


def glow(place: int, now: float, guttering: bool) -> float:
    """A flame's share of its full brightness: three slow waves that never fall into step."""
    t = now * (2.5 if guttering else 1.0) * (1 + place * 0.037) + place * 17.3
    wave = (math.sin(t * 2.3) + 0.7 * math.sin(t * 5.9) + 0.5 * math.sin(t * 11.7)) / 2.2
    return 0.35 + 0.27 * wave if guttering else 0.8 + 0.2 * wave


class Leds(Part):
    polls = True

    def __init__(self, pins: Mapping[int, int], factory: Factory, frame: float) -> None:
        """`frame` is the seconds between two steps of the flicker."""
        self.faults: dict[str, str] = {}  # Why each LED that is out of order is so.
        self._pins, self._factory, self._frame = pins, factory, frame
        self._leds: dict[int, PWMLED] = {}
        self._duty: dict[int, float] = {}
        self._display: Display | None = None
        self._burning: set[int] = set()
        self._died_at: dict[int, float] = {}
        self._frame_at = math.inf
        self._retry_at = -math.inf

    def levels(self) -> tuple[float, ...]:
        """How bright each candle's LED is, from 0 to 1, as its pin has it."""
        return tuple(self._leds[place].value if place in self._leds else 0.0 for place in range(LIGHTS))

    def lit(self) -> int:
        """How many burn, leaving out any last glimmer."""
        return sum(level > 0 and place not in self._died_at for place, level in enumerate(self.levels()))

    def show(self, display: Display, now: float) -> None:
        if display.lamp_test is not None:
            burning = {display.lamp_test}
        elif display.lantern:
            burning = set(range(LIGHTS))
        else:
            burning = set(range(display.lamps))
        dying = self._died_at | dict.fromkeys(self._burning - burning, now) if _moves(display) else {}
        self._died_at = {place: at for place, at in dying.items() if place not in burning}
        self._display, self._burning, self._frame_at = display, burning, now
        self.step(now)

    def step(self, now: float) -> None:
        if self._display is None:
            return
        if now >= self._retry_at:
            self._retry_at, self._frame_at = math.inf, now
            for place in self._pins.keys() - self._leds.keys():
                self._claim(place, now)
        if now >= self._frame_at:
            self._died_at = {place: at for place, at in self._died_at.items() if now < at + DYING}
            for place in list(self._leds):
                self._set(place, self._level(self._display, place, now), now)
            alive = self._leds and (self._burning or self._died_at) and _moves(self._display)
            self._frame_at = now + self._frame if alive else math.inf

    def next_deadline(self) -> float | None:
        due = min(self._frame_at, self._retry_at)
        return due if math.isfinite(due) else None

    def close(self) -> None:
        for place in list(self._leds):
            self._release(place)

    def _level(self, display: Display, place: int, now: float) -> float:
        if display.lamp_test is not None or display.lantern:
            return float(place in self._burning)
        full = 0.1 + 0.9 * (display.settings.brightness / 10) ** 2
        if place in self._died_at:
            return full * glow(place, now, guttering=True) * (1 - (now - self._died_at[place]) / DYING)
        if place not in self._burning:
            return 0.0
        guttering = place >= display.view.lights.lit - display.guttering
        share = glow(place, now, guttering) if _moves(display) else 0.35 if guttering else 1.0
        return max(2 * _STEP, full * share)

    def _set(self, place: int, level: float, now: float) -> None:
        duty = min(1.0, round(level, 2))
        if duty != self._duty.get(place):
            try:
                self._leds[place].value = self._duty[place] = duty
            except Exception as error:  # gpiozero's and lgpio's errors share no base.
                self._fail(place, error, now)

    def _claim(self, place: int, now: float) -> None:
        from gpiozero import PWMLED

        try:
            self._leds[place] = PWMLED(self._pins[place], frequency=_HERTZ, pin_factory=self._factory)
        except Exception as error:
            self._fail(place, error, now)
        else:
            self.faults.pop(f"LED {place + 1}", None)

    def _fail(self, place: int, error: Exception, now: float) -> None:
        self.faults[f"LED {place + 1}"] = f"GPIO {self._pins[place]}: {error}"
        self._retry_at = now + RETRY
        self._release(place)

    def _release(self, place: int) -> None:
        self._duty.pop(place, None)
        if led := self._leds.pop(place, None):
            with suppress(Exception):
                led.off()
            let_go(led)


def _moves(display: Display) -> bool:
    return display.settings.flicker and display.lamp_test is None and not display.lantern
