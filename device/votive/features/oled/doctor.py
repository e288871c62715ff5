"""The doctor's check of the OLED."""

import errno
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from msgspec.structs import replace

from votive.core.words import listed
from votive.features import machine
from votive.features.checkup import STOP_FIRST, Checkup, Finding
from votive.features.oled.config import OledWiring
from votive.features.oled.frame import Frame
from votive.features.oled.panel import Panel, real_bus

_ADDRESSES = (0x3C, 0x3D)


def check(checkup: Checkup) -> Iterator[Finding]:
    wiring = checkup.config[OledWiring]
    name = f"{wiring.driver.upper()}, 128x{wiring.height}"
    if wiring.driver == "none":
        yield Finding("absent", "The config leaves it out.", "To use one, set driver under [oled].")
    elif not machine.pi_model():
        yield Finding("simulated", "This is not a Raspberry Pi, so an OLED can only be simulated.")
    elif checkup.playing:
        yield Finding("in-use", "Votive is using the I2C bus.", STOP_FIRST)
    elif (error := _reach(wiring)) is None:
        yield Finding("ok", f"It answers at {wiring.address:#04x}, and is driven as an {name}.")
    elif isinstance(error, FileNotFoundError):
        fix = "Run systemd/install.sh or `sudo raspi-config nonint do_i2c 0`, and reboot."
        yield Finding("fault", f"I2C bus {wiring.bus} is switched off.", fix)
    elif isinstance(error, PermissionError):
        fix = "Run `sudo adduser $USER i2c`, and log in again."
        yield Finding("fault", "This user may not use I2C.", fix)
    elif getattr(error, "errno", None) == errno.ETIMEDOUT:
        yield Finding("fault", "The I2C bus is blocked.", "Look for SDA or SCL shorted to ground.")
    elif other := next((at for at in _ADDRESSES if not _reach(replace(wiring, address=at))), None):
        fix = f"Set address = {other:#04x} under [oled]."
        yield Finding("fault", f"It answers at {other:#04x}, not {wiring.address:#04x}.", fix)
    else:
        wires = [f"{wire} to GPIO {pin}" for wire, pin in wiring.pins().items()]
        fix = f"If you have one, wire {listed(['VCC to 3.3 V', 'GND to ground', *wires])}."
        yield Finding("absent", f"Nothing answers at {wiring.address:#04x} on I2C bus {wiring.bus}.", fix)


def _reach(wiring: OledWiring) -> Exception | None:
    with closing(Panel(wiring, partial(real_bus, wiring.bus))) as panel:
        try:
            panel.send(Frame())
        except Exception as error:  # luma's errors are not OSErrors.
            return error
    return None


CHECKS = {"oled": check}
