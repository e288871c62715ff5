"""The doctor's check of the buttons' and LEDs' pins."""

from collections.abc import Iterator

from votive.core.refusal import Refusal
from votive.core.words import counted
from votive.features import machine
from votive.features.checkup import STOP_FIRST, Checkup, Finding, fault
from votive.features.pins import gpio
from votive.features.pins.config import Pins

_FREE_THE_PIN = (
    "Give it another pin under [pins], or free this one in /boot/firmware/config.txt from "
    "1-Wire (GPIO 4), SPI (7 to 11), the serial port (14 and 15) or I2S audio (18 to 21)."
)
_FIND_THE_SHORT = (
    "Look for a short to ground. Wire a switch by NO and COM, and a small one by opposite corners."
)


def check(checkup: Checkup) -> Iterator[Finding]:
    wiring = checkup.config[Pins]
    parts = f"{counted(len(wiring.buttons()), 'button')} and {counted(len(wiring.candles()), 'LED')}"
    if not machine.pi_model():
        yield Finding("simulated", f"This is not a Raspberry Pi, so {parts} can only be simulated.")
    elif checkup.playing:
        yield Finding("in-use", f"Votive is using {parts}.", STOP_FIRST)
    else:
        ok = Finding("ok", f"{machine.pi_model()}: {parts} have their pins.")
        yield from list(_faults(wiring)) or [ok]


def _faults(wiring: Pins) -> Iterator[Finding]:
    from gpiozero import PWMLED, Button

    try:
        factory = gpio.lgpio_factory()
    except Refusal as refusal:
        yield fault(refusal)
        return
    with factory:
        for who, pin in wiring.users().items():
            kind = Button if who in wiring.buttons() else PWMLED
            try:
                with kind(pin, pin_factory=factory) as device:
                    if device.is_active:
                        stuck = f"{who} (GPIO {pin}) is down with nobody pressing it."
                        yield Finding("fault", stuck, _FIND_THE_SHORT)
            except Exception as error:  # gpiozero's and lgpio's errors share no base.
                yield Finding("fault", f"{who} cannot have GPIO {pin}: {error}.", _FREE_THE_PIN)


CHECKS = {"pins": check}
