"""A USB stick: what it brings in, and what the menu puts on it."""

from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.stick.ports import MOUNTS, Ports, SimulatedPort, UsbPorts


def build(context: Context) -> Iterator[Part]:
    if MOUNTS.is_dir():  # Only the appliance has it.
        yield from _parts(context, UsbPorts())


def build_headless(context: Context) -> Iterator[Part]:
    port = context.mocks.usb = SimulatedPort()
    return _parts(context, port)


def _parts(context: Context, ports: Ports) -> Iterator[Part]:
    from votive.features.stick.menu import StickMenu
    from votive.features.stick.part import UsbStick
    from votive.features.stick.sheets import Sheets

    usb = UsbStick(context, ports)
    yield from (usb, StickMenu(context, usb), Sheets(context))


FEATURE = Feature(Message("The USB stick"), build, build_headless)
