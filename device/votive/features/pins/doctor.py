"""The doctor's check of the buttons' and LEDs' pins."""

from collections.abc import Iterator

from votive.core.refusal import Refusal
from votive.core.words import counted
from votive.features import machine
from votive.features.checkup import STOP_FIRST, Checkup, Finding, fault
from votive.features.pins import gpio
from votive.features.pins.config import Pins

_TAKEN = (
    "Give it another pin under [pins], or free this one in /boot/firmware/config.txt from "
    "1-Wire (GPIO 4), SPI (7 to 11), the serial port (14 and 15) or I2S audio (18 to 21)."
)
_SHORT = "Look for a short to ground. Wire a switch by NO and COM, and a small one by opposite corners."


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
    try:
        factory = gpio.lgpio_factory()
    except Refusal as refusal:
        yield fault(refusal)
        return
    with factory:
        for who, number in wiring.users().items():
            try:
                pin = factory.pin(number)
                if who not in wiring.buttons():
                    pin.output_with_state(False)
                    continue
                pin.input_with_pull("up")
                if not pin.state:
                    yield Finding("fault", f"{who} (GPIO {number}) is down with nobody pressing it.", _SHORT)
            except Exception as error:  # gpiozero's and lgpio's errors share no base.
                yield Finding("fault", f"{who} cannot have GPIO {number}: {error}.", _TAKEN)


CHECKS = {"pins": check}
