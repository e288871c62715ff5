"""Connecting the OLED, on the real I2C bus or a mock one."""

from functools import partial

from votive.app.device import Device
from votive.hardware.health import Health
from votive.hardware.oled.mock_bus import MockBus
from votive.hardware.oled.panel import Panel, real_bus
from votive.hardware.oled.part import Oled, Sender, ThreadedSender


def connect(device: Device, real: bool) -> None:
    wiring = device.config.oled
    if real:
        panel = Panel(wiring, partial(real_bus, wiring.bus))
    else:
        bus = MockBus(wiring)
        panel = Panel(wiring, lambda: bus)
        device.plugs["oled"], device.mocks.oled = bus.plug, bus.pixels
    health = Health("The OLED", device.table.say)
    device.hardware["oled"] = lambda: "ok" if health.ok else "absent"
    device.loop.add(Oled(Sender(panel) if device.options.headless else ThreadedSender(panel), health))
