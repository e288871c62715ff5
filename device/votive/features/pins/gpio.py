"""A Pi's real pins, through lgpio. gpiozero is slow to import, so it comes late."""

from __future__ import annotations

import importlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from votive.core.refusal import Refusal

if TYPE_CHECKING:
    from gpiozero import Factory

DEVICES = Path("/dev")
# The chip behind the 40-pin header. Its number changes with the model and the kernel, but its label does not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def lgpio_factory() -> Factory:
    """The header's real pins, or a Refusal that says how to get them. gpiozero's own choice would guess."""
    chip = _header_chip(import_lgpio())
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


def import_lgpio() -> Any:
    if "lgpio" not in sys.modules:
        # Importing it opens a pipe in the working directory, which may be read-only.
        with _in_a_scratch_folder():
            try:
                importlib.import_module("lgpio")
            except ImportError:
                raise Refusal(
                    "lgpio is not installed. Run systemd/install.sh, or `sudo apt install python3-lgpio` "
                    "and make Votive's environment with `python3 -m venv --system-site-packages`."
                ) from None
    return sys.modules["lgpio"]


@contextmanager
def _in_a_scratch_folder() -> Iterator[None]:
    """Like contextlib.chdir, but under `sudo -u votive` the first folder may be forbidden to us."""
    before = Path("/")
    with suppress(OSError):
        before = Path.cwd()
    with tempfile.TemporaryDirectory(prefix="votive-") as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            try:
                os.chdir(before)
            except OSError:
                os.chdir("/")


def _header_chip(lgpio: Any) -> int:
    chips = {int(path.name.removeprefix("gpiochip")): path for path in DEVICES.glob("gpiochip[0-9]*")}
    labels = []
    for number in sorted(chips):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
        labels.append(label)
    if any(not os.access(path, os.R_OK | os.W_OK) for path in chips.values()):
        raise Refusal("This user may not use the GPIO pins. Run `sudo adduser $USER gpio`, and log in again.")
    raise Refusal(
        f"No GPIO chip is the 40-pin header's (found: {', '.join(labels) or 'none'}). "
        "Update the system with `sudo apt full-upgrade`, and reboot."
    )
