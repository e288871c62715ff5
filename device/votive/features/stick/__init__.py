"""A USB stick: what it brings in, and what the menu puts on it."""

import os
from collections.abc import Iterator
from pathlib import Path

from votive.core.language import Message
from votive.core.part import Part
from votive.core.refusal import require
from votive.core.words import fold, quoted
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.stick.ports import MOUNTS, Ports, SimulatedPort, UsbPorts


def build(context: Context) -> Iterator[Part]:
    if MOUNTS.is_dir():  # Only the appliance has it.
        yield from _parts(context, UsbPorts())


def build_headless(context: Context) -> Iterator[Part]:
    yield (port := SimulatedPort())
    yield from _parts(context, port)


def _parts(context: Context, ports: Ports) -> Iterator[Part]:
    from votive.features.stick.menu import StickMenu
    from votive.features.stick.part import UsbStick
    from votive.features.stick.sheets import Sheets

    usb = UsbStick(context, ports)
    yield from (usb, StickMenu(context, usb), Sheets(context))


def _stick(context: Context, folder: str) -> None:
    out = fold(folder) == "none"
    require(out or os.path.isdir(folder), f"{quoted(folder)} is not a folder. Name one, or none.")  # noqa: PTH112
    context.find(SimulatedPort).plug(None if out else Path(folder).absolute())


FEATURE = Feature(Message("The USB stick"), build, build_headless, commands={"stick FOLDER|none": _stick})
