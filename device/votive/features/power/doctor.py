"""The doctor's check of a Pi's supply and heat."""

from collections.abc import Iterator

from votive.features import machine
from votive.features.checkup import Checkup, Finding
from votive.features.power import vitals


def voltage(checkup: Checkup) -> Iterator[Finding]:
    if not machine.pi_model() or (low := vitals.voltage_is_low()) is None:
        return
    if low:
        fix = "Use a shorter, thicker cable, and a supply or a power bank that gives 3 A at 5 V."
        yield Finding("fault", "The supply is under 4.63 V.", fix)
    else:
        yield Finding("ok", "The supply is holding up just now.")


def heat(checkup: Checkup) -> Iterator[Finding]:
    if not machine.pi_model() or (degrees := vitals.temperature()) is None:
        return
    detail = f"The processor is at {degrees:.0f} °C."
    if degrees >= vitals.HOT:
        yield Finding("fault", detail, "It slows itself down. Give it air and a heat sink.")
    else:
        yield Finding("ok", detail)


CHECKS = {"voltage": voltage, "heat": heat}
