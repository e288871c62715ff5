"""Connecting a Pico, real or simulated, and the flames that it watches."""

from math import isqrt

from votive.app.device import Device
from votive.core.part import Part
from votive.core.refusal import require
from votive.core.view import LIGHTS, Colour
from votive.features.flames.calibration import Calibration, Sensor
from votive.features.flames.watch import Flames
from votive.hardware.bridge import Bridge
from votive_bridge.link import Link
from votive_bridge.simulator import DARK_LEVEL, FLAME_LEVEL, SimulatedBoard


def connect(device: Device) -> None:
    options = device.options
    port = options.bridge or ("" if options.headless else device.config.bridge.port)
    if port == "simulated":
        _simulate(device)
    elif port:
        require(
            not options.headless, "--headless opens no real port. Use --bridge simulated, or drop --headless."
        )
        from votive_bridge.ports import Finder

        for part in _parts(device, Link(Finder(port)), Calibration(options.data / "flames.json")):
            device.loop.add(part)


def _parts(device: Device, link: Link, calibration: Calibration) -> tuple[Bridge, Flames]:
    flames = Flames(device.menus, calibration)
    bridge = Bridge(link, device.loop.put, flames.read, device.table.say)
    device.hardware["bridge"] = lambda: "ok" if bridge.ok else "absent"
    return bridge, flames


def _simulate(device: Device) -> None:
    board = SimulatedBoard(device.clock.now)
    link = Link(board.connect)
    # It comes calibrated, and in a file of its own, so that it never spoils a real board's.
    ready = (Sensor(DARK_LEVEL, FLAME_LEVEL),) * LIGHTS
    bridge, flames = _parts(device, link, Calibration(device.options.data / "flames-simulated.json", ready))
    candles = SimulatedCandles(device, board, link, bridge)
    for part in (candles, bridge, flames):  # A new game's candles stand ready before its first reading.
        device.loop.add(part)
    device.hardware["bridge_candles"] = lambda: board.candles
    device.plugs["bridge"] = lambda plugged: board.replug() if plugged else board.unplug()
    device.mocks.flames = lambda: tuple(board.flames)
    device.mocks.set_flame = candles.set_flame
    device.mocks.ring = lambda: [_on_a_screen(pixel) for pixel in board.ring]


def _on_a_screen(pixel: Colour) -> Colour:
    """An LED's light is linear, and a screen's is not."""
    red, green, blue = (isqrt(255 * part) for part in pixel)
    return red, green, blue


class SimulatedCandles(Part):
    """The wax candles at the simulated sensors. Each game gets fresh ones."""

    def __init__(self, device: Device, board: SimulatedBoard, link: Link, bridge: Bridge) -> None:
        self._device, self._board, self._link, self._bridge = device, board, link, bridge
        self._lay_out()

    def step(self, now: float) -> None:
        if self._game != self._device.table.number:
            self._lay_out()

    def set_flame(self, place: int, lit: bool) -> None:
        # A script's commands take no time, so no heartbeat would see the flame both before and after.
        self._read_sensors()
        self._board.flames[place] = lit
        self._read_sensors()

    def _lay_out(self) -> None:
        """A script gets all ten lit. A window gets what the game has, or none for its opening ritual."""
        table, view = self._device.table, self._device.table.view()
        lit = LIGHTS if self._device.options.headless else 0 if view.stage == "setup" else view.lights.lit
        self._game = table.number
        self._board.flames = [place < lit for place in range(LIGHTS)]
        self._read_sensors()

    def _read_sensors(self) -> None:
        self._link.beat()
        self._bridge.step(self._device.clock.now())
