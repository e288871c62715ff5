"""The menu's wiring test, told in the terminal too."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from votive import games
from votive.app.clock import SystemClock
from votive.app.device import Device
from votive.core.display import Display
from votive.core.part import Part
from votive.core.refusal import require
from votive.features import machine, oled, pins
from votive.features.checkup import Checkup, Finding
from votive.features.config import Config
from votive.features.context import Options
from votive.features.pins import doctor
from votive.features.pins.config import Pins
from votive.features.pins.wiring_test import WiringTest


class Commentary(Part):
    def __init__(self, test: WiringTest, device: Device) -> None:
        self._test, self._device = test, device
        self._told: set[str] = set()
        self._presses = 0

    def show(self, display: Display, now: float) -> None:
        for button in self._test.pressed[self._presses :]:
            click.echo(f"Pressed: {self._test.button_name(button)}")
        self._presses = len(self._test.pressed)
        if display.lamp_test is None:
            self._device.loop.stop()
        elif (lamp := self._test.lamp_name()) not in self._told:
            self._told.add(lamp)
            click.echo(f"Lit now: {lamp}")


def prepare(checkup: Checkup) -> Iterator[Finding]:
    """Refuse if the test cannot run, and otherwise check the pins."""
    in_the_menu = "In Votive, hold OK, and choose Device, then Wiring test."
    require(machine.pi_model(), f"This is not a Raspberry Pi, so there are no wires to test. {in_the_menu}")
    require(
        not checkup.playing, f"Votive is using the pins. {in_the_menu} Or first: sudo systemctl stop votive"
    )
    return doctor.check(checkup)


def run(config: Config) -> int:
    """Run it on a table of its own. The exit status is 1 if a button was never pressed."""
    click.echo("The LEDs light in turn. Press each button. BACK twice, or Ctrl-C, finishes.")
    with (
        tempfile.TemporaryDirectory(prefix="votive-") as scratch,
        closing(
            Device(config, Options(Path(scratch), no_screen=True), games.catalog(), SystemClock())
        ) as device,
    ):
        device.start((pins.FEATURE, oled.FEATURE))
        test = device.parts.find(WiringTest)
        assert test
        test.start()
        device.loop.turn()
        device.loop.add(Commentary(test, device))
        before = signal.signal(signal.SIGINT, lambda *_: device.loop.stop())
        try:
            device.loop.run()
        finally:
            signal.signal(signal.SIGINT, before)
    missed = [test.button_name(name) for name in config[Pins].buttons() if name not in test.pressed]
    click.echo("\n".join(f"Never pressed: {button}" for button in missed) or "Every button works.")
    return int(bool(missed))
