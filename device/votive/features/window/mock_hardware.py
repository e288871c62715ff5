"""The simulated parts that the desktop panel shows and works. Any of them may be left out."""

from collections.abc import Sequence

from votive.core.buttons import Edge
from votive.core.view import Colour
from votive.features.context import Context, MockViewer
from votive.features.oled.mock_bus import MockBus
from votive.features.pico.simulated import SimulatedPico
from votive.features.pins.mock_header import MockHeader


class MockHardware(MockViewer):
    def __init__(self, context: Context) -> None:
        self._put, self._clock = context.put, context.clock
        self._find = context.find  # They are built after the window.

    def drive(self, button: str, down: bool) -> None:
        if header := self._find(MockHeader):
            header.drive(button, down)

    def cancel(self, button: str) -> None:
        """Let it up, without that being a tap."""
        self._put(Edge(button, False, self._clock.now(), "pins", void=True))
        self.drive(button, False)

    def leds(self) -> Sequence[float]:
        return header.levels() if (header := self._find(MockHeader)) else ()

    def oled_pixels(self) -> tuple[tuple[int, int], bytes] | None:
        return bus.pixels() if (bus := self._find(MockBus)) else None

    def flames(self) -> Sequence[bool]:
        return pico.flames() if (pico := self._find(SimulatedPico)) else ()

    def toggle_flame(self, place: int) -> None:
        if pico := self._find(SimulatedPico):
            pico.set_flame(place, not pico.flames()[place])

    def ring(self) -> Sequence[Colour]:
        return pico.ring() if (pico := self._find(SimulatedPico)) else ()
