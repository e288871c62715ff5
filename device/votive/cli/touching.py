"""A finger on the picture, with no display."""

from votive.app.device import Device
from votive.cli.snapshots import PANEL
from votive.screen.drawing.marks import Target
from votive.screen.fingers import Fingers
from votive.screen.targets import targets


class SimulatedTouchscreen:
    size = PANEL

    def __init__(self, device: Device) -> None:
        self._device, self._fingers = device, Fingers(device.loop.put)

    def targets(self) -> list[dict[str, object]]:
        """A button is named at one target only: if it can be, one where a tap is that button's tap."""
        found = targets(self._device.display, PANEL)
        standing_for: dict[str, Target] = {}
        for each in sorted(found, key=lambda each: each.hold):
            standing_for.setdefault(each.button, each)
        return [
            {"label": each.label}
            | dict(zip(("x", "y", "width", "height"), each.area, strict=True))
            | ({"button": each.button} if each.button and standing_for[each.button] is each else {})
            | ({"hold": True} if each.hold else {})
            for each in found
        ]

    def touch(self, point: tuple[int, int], seconds: float) -> None:
        device = self._device
        self._fingers.down(0, point, device.clock.now(), device.display, PANEL)
        device.loop.wait(seconds)
        self._fingers.up(0, device.clock.now())
