"""What the screen is shown from the latest move on, so that a script can look at any moment of it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from msgspec.structs import replace

from votive.app.device import Device
from votive.core.display import Display
from votive.core.part import Part

Shown: TypeAlias = tuple[float, Display]  # With the seconds after the move at which it appears.

LONG_AGO = -3600.0
_PRECISION = 0.002
# Seconds before the wanted moment at which to sample. No fade lasts over 4, and nothing shows for under 2.
_LOOK_BACK = (4.0, 2.0, 0.0)


class Replay(Part):
    def __init__(self, device: Device) -> None:
        self._device = device
        self._latest: Display | None = None
        self._before: Display | None = None

    def show(self, display: Display, now: float) -> None:
        if self._latest and display.beat.serial != self._latest.beat.serial:
            self._before = self._latest
        self._latest = display

    def until(self, age: float | None) -> list[Shown]:
        """Each Display up to that long after the move. With no age, just the one that it settles on."""
        if age is None:
            return [(LONG_AGO, self._device.display_at())]
        first = self._device.display_at(0)
        before = self._before or first
        if first.lantern and not first.view.writing:  # A hold lit it, so it does not fade in with the move.
            before = replace(before, lantern=True)
        shown = [(LONG_AGO, before), (0.0, first)]
        moments = sorted({0.0, *(max(0.0, age - back) for back in _LOOK_BACK)})
        for start, end in pairwise((at, self._device.display_at(at)) for at in moments):
            shown += self._changes(start, end)
        return shown

    def _changes(self, start: Shown, end: Shown) -> Iterator[Shown]:
        """Each change between two samples, found by bisection."""
        if start[1] == end[1]:
            return
        if end[0] - start[0] <= _PRECISION:
            yield end
            return
        at = (start[0] + end[0]) / 2
        middle = (at, self._device.display_at(at))
        yield from self._changes(start, middle)
        yield from self._changes(middle, end)
