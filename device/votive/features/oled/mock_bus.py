"""An I2C bus with a simulated OLED controller on it, for luma's real drivers to talk to."""

import errno
import os

from votive.core.part import Part
from votive.features.oled.config import OledWiring
from votive.features.oled.frame import WIDTH

_PIXELS = 0x40  # The control byte before data. Commands come after 0x00.
_ARGUMENTS = dict.fromkeys(b"\x20\x81\x8d\xa8\xd3\xd5\xd9\xda\xdb", 1) | {0x21: 2, 0x22: 2}
_BIT = [bytes(255 * (byte >> bit & 1) for byte in range(256)) for bit in range(8)]


class MockBus(Part):
    _memory: bytearray
    _at: int

    def __init__(self, wiring: OledWiring) -> None:
        self._wiring = wiring
        self._margin = 2 if wiring.driver == "sh1106" else 0  # Its memory is wider than its glass.
        self._stride = WIDTH + 2 * self._margin
        self.plugged = True
        self._reset()

    def plug(self, plugged: bool) -> None:
        """A panel that loses its power forgets everything."""
        self.plugged = plugged
        if not plugged:
            self._reset()

    def pixels(self) -> tuple[tuple[int, int], bytes]:
        """The glass as its size, and row by row a byte for each pixel: 0 or 255."""
        height = self._wiring.height
        if not (self.on and self._pumped):
            return (WIDTH, height), bytes(WIDTH * height)
        starts = (page * self._stride + self._margin for page in range(height // 8))
        pages = [self._memory[start : start + WIDTH] for start in starts]
        return (WIDTH, height), b"".join(page.translate(bit) for page in pages for bit in _BIT)

    def write_i2c_block_data(self, address: int, control: int, data: list[int], /) -> None:
        if not self.plugged or address != self._wiring.address:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        if control == _PIXELS:
            self._memory[self._at : self._at + len(data)] = data
            self._at = (self._at + len(data)) % len(self._memory)
            return
        codes = iter(data)
        for code in codes:
            self._obey(code, [next(codes) for _ in range(_ARGUMENTS.get(code, 0))])

    def close(self) -> None:
        """The panel keeps its picture."""

    def _obey(self, code: int, arguments: list[int]) -> None:
        page, column = divmod(self._at, self._stride)
        if code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code == 0x81:
            self.contrast = arguments[0]
        elif code == 0x8D:
            self._pumped = arguments[0] == 0x14
        elif code == 0x21:
            column = arguments[0]
        elif code == 0x22:
            page = arguments[0]
        elif 0xB0 <= code <= 0xB7:
            page = code & 0x07
        elif code <= 0x0F:
            column = column & 0xF0 | code
        elif code <= 0x1F:
            column = column & 0x0F | (code & 0x0F) << 4
        self._at = page * self._stride + column

    def _reset(self) -> None:
        self.on, self.contrast = False, 0x7F
        self._pumped = False
        self._memory = bytearray(b"\x5a" * self._stride * 8)  # Real memory wakes up full of noise.
        self._at = 0
