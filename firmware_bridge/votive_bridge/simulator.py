"""A Pico for any desktop: the firmware's own logic, on simulated pins and an in-memory port."""

from collections.abc import Callable
from functools import partial

from votive_pico import config
from votive_pico.board import Board
from votive_pico.wiring import wire

from votive_bridge.protocol import CANDLES, FULL_LEVEL

Colour = tuple[int, int, int]

FLAME_LEVEL = 800
DARK_LEVEL = 60


class _Pins:
    """Stands in for `machine.Pin`. A pin reads high until something drives it."""

    IN = OUT = PULL_UP = 0

    def __init__(self) -> None:
        self.levels: dict[int, int] = {}

    def __call__(self, number: int, *_modes: int) -> "_Pin":
        return _Pin(self.levels, number)


class _Pin:
    def __init__(self, levels: dict[int, int], number: int) -> None:
        self._levels = levels
        self._number = number

    def value(self, level: int | None = None) -> int:
        if level is not None:
            self._levels[self._number] = level
        return self._levels.get(self._number, 1)


class _Adc:
    def __init__(self, sample: Callable[[], int], _pin: _Pin) -> None:
        self.read_u16 = sample


class _Ring(list[Colour]):
    def __init__(self, shine: Callable[[list[Colour]], None], _pin: _Pin, pixels: int) -> None:
        super().__init__([(0, 0, 0)] * pixels)
        self.write = partial(shine, self)


class _Usb:
    """The board's end of the cable."""

    def __init__(self) -> None:
        self.to_board = b""
        self.to_host = b""

    def read(self) -> bytes:
        data, self.to_board = self.to_board, b""
        return data

    def write(self, data: bytes) -> int:
        self.to_host += data
        return len(data)


class _Port:
    """The host's end. The board runs whenever the host touches it."""

    name = "the simulated port"

    def __init__(self, usb: _Usb, run_board: Callable[[], None]) -> None:
        self._usb = usb
        self._run_board = run_board

    def read(self) -> bytes:
        self._run_board()
        data, self._usb.to_host = self._usb.to_host, b""
        return data

    def write(self, data: bytes) -> None:
        self._usb.to_board += data
        self._run_board()

    def close(self) -> None:
        self._usb.to_host = b""


class SimulatedBoard:
    """Wired as the firmware's own config file says, with a real candle at each sensor."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.flames = [True] * CANDLES
        self.ring: tuple[Colour, ...] = ()
        self._clock = clock
        self._pins = _Pins()
        self._usb = _Usb()
        self._boots = 0
        self._board: Board | None = None
        self.replug()

    @property
    def candles(self) -> int:
        """How many LED candles burn, not counting any that are dying."""
        return int(self._board.candles.look.lit) if self._board else 0

    def connect(self) -> _Port:
        if self._board is None:
            raise OSError("The simulated board is unplugged.")
        return _Port(self._usb, partial(self._run_for_host, self._usb))

    def step(self) -> None:
        if self._board:
            self._board.step(round(self._clock() * 1000))

    def button(self, name: str, down: bool) -> None:
        self.step()  # A real board would have been watching the old level all along.
        self._pins.levels[config.BUTTON_PINS[name]] = int(not down)
        self.step()

    def unplug(self) -> None:
        """The cable is its power too."""
        self._board = None
        self.ring = ((0, 0, 0),) * config.RING_PIXELS

    def replug(self) -> None:
        if self._board is None:
            self._usb = _Usb()
            self.reset()

    def reset(self) -> None:
        """Start the firmware again, with the port still open."""
        self._boots += 1
        adc, ring = partial(_Adc, self._sample), partial(_Ring, self._shine)
        self._board = wire(config, self._pins, adc, ring, self._usb, self._boots)
        self.step()

    def _run_for_host(self, usb: _Usb) -> None:
        if self._board is None or usb is not self._usb:
            raise OSError("The simulated board was unplugged.")
        self.step()

    def _sample(self) -> int:
        channel = sum(self._pins.levels[pin] << bit for bit, pin in enumerate(config.MUX_SELECT_PINS))
        return (FLAME_LEVEL if self.flames[channel] else DARK_LEVEL) * 0xFFFF // FULL_LEVEL

    def _shine(self, pixels: list[Colour]) -> None:
        self.ring = tuple(pixels)
