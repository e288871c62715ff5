"""Opening the main screen: a window with its panel on a desktop, or the whole screen of a Pi."""

import os

from votive.app.device import Device
from votive.app.drivers.pins import has_real_parts
from votive.core.refusal import require
from votive.screen.window.backlight import Backlight
from votive.screen.window.panel import Panel
from votive.screen.window.window import Window

NO_DISPLAY = (
    "There is no display to open a window on. "
    "Use `votive play --headless` to play in text, or `--no-screen` for an OLED or phones alone."
)


def connect(device: Device) -> None:
    pi, screen, buttons = has_real_parts(device), device.config.screen, device.config.pins.buttons()

    def on_button(name: str, down: bool) -> None:
        if name in buttons:
            device.mocks.drive(name, down)

    window = Window(
        panel=_panel(device) if screen.panel and not pi else None,
        fullscreen=pi or screen.fullscreen,
        console=pi and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")),
        size=(screen.width, screen.height),
        on_button=on_button,
        on_quit=device.loop.stop,
        on_notice=device.table.say,
        backlight=Backlight() if pi else None,
    )
    # A Pi's screen may simply be off. The window keeps trying, and play goes on without it.
    require(window.open() or pi, NO_DISPLAY)
    device.loop.add(window)
    device.loop.turn()


def _panel(device: Device) -> Panel:
    """The mocks are connected after the first frame, so each is looked up when it is wanted."""
    mocks = device.mocks
    simulated = (device.options.bridge or device.config.bridge.port) == "simulated"

    def toggle(place: int) -> None:
        if mocks.flames and mocks.set_flame:
            mocks.set_flame(place, not mocks.flames()[place])

    return Panel(
        list(device.config.pins.buttons()),
        leds=lambda: mocks.leds(),
        oled=lambda: mocks.oled(),
        flames=(lambda: mocks.flames() if mocks.flames else ()) if simulated else None,
        on_flame=toggle if simulated else None,
        ring=(lambda: mocks.ring() if mocks.ring else ()) if simulated else None,
    )
