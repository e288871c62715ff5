"""A simulated Pico, for a desktop or a script."""

from collections.abc import Iterator, Sequence
from math import isqrt

from votive.core.part import Change, Part
from votive.core.view import LIGHTS, Colour
from votive.features.context import Context
from votive.features.pico.bridge import Bridge
from votive.features.pico.calibration import Calibration, Sensor
from votive.features.pico.watch import Flames
from votive_bridge.link import Link
from votive_bridge.simulator import DARK_LEVEL, FLAME_LEVEL, SimulatedBoard


def parts(context: Context, *, all_lit: bool) -> Iterator[Part]:
    # It comes calibrated, and in a file of its own, so that it never spoils a real board's.
    ready = (Sensor(DARK_LEVEL, FLAME_LEVEL),) * LIGHTS
    flames = Flames(context, Calibration(context.data, "flames-simulated.json", ready))
    pico = SimulatedPico(context, flames, all_lit=all_lit)
    yield from (pico, pico.bridge, flames)  # A new game's candles stand ready before its first reading.


class SimulatedPico(Part):
    """The board, and the wax candles at its sensors. Each game gets fresh ones."""

    def __init__(self, context: Context, flames: Flames, *, all_lit: bool) -> None:
        """With `all_lit`, they start lit even for an opening ritual, which a script does not play."""
        self._all_lit = all_lit
        self._context, self._board = context, SimulatedBoard(context.clock.now)
        self._link = Link(self._board.connect)
        self.bridge = Bridge(context, self._link, flames)
        self._lay_out()

    def on_change(self, change: Change) -> None:
        self._laid_out &= change is not Change.GAME

    def step(self, now: float) -> None:
        if not self._laid_out:
            self._lay_out()

    def status(self) -> dict[str, int]:
        return {"bridge_candles": self._board.candles}

    def plug(self, plugged: bool) -> None:
        if plugged:
            self._board.replug()
        else:
            self._board.unplug()

    def flames(self) -> Sequence[bool]:
        return tuple(self._board.flames)

    def set_flame(self, place: int, lit: bool) -> None:
        # A script's commands take no time, so no heartbeat would see the flame both before and after.
        self._read_sensors()
        self._board.flames[place] = lit
        self._read_sensors()

    def ring(self) -> Sequence[Colour]:
        """An LED's light is linear, and a screen's is not."""
        return [
            (isqrt(255 * red), isqrt(255 * green), isqrt(255 * blue)) for red, green, blue in self._board.ring
        ]

    def _lay_out(self) -> None:
        view = self._context.table.view()
        lit = LIGHTS if self._all_lit else 0 if view.stage == "setup" else view.lights.lit
        self._laid_out = True
        self._board.flames = [place < lit for place in range(LIGHTS)]
        self._read_sensors()

    def _read_sensors(self) -> None:
        self._link.beat()
        self.bridge.step(self._context.clock.now())
