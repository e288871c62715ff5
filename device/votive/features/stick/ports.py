"""Noticing USB sticks. On the appliance, systemd/71-votive-stick.rules has systemd mount them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from votive.core.part import Part
from votive.features import machine

MOUNTS = Path("/media/votive")
MOUNT_TABLE = Path("/proc/self/mountinfo")


class Stick(NamedTuple):
    root: Path
    serial: int  # Tells it from the next one at the same place.


class UsbPorts:
    """A stick is an automount point, with its file system mounted on top only while it is in use.

    This reads only the mount table, so a bad stick cannot hang it.
    """

    bytes_a_second: float | None = None  # Only a simulated stick is throttled.

    def sticks(self) -> list[Stick]:
        return [stick for stick, kind in self._mounts() if kind == "autofs"]

    def at_rest(self, stick: Stick) -> bool:
        return all(kind == "autofs" for each, kind in self._mounts() if each.root == stick.root)

    def _mounts(self) -> Iterator[tuple[Stick, str]]:
        for line in machine.read(MOUNT_TABLE).splitlines():
            if f" {MOUNTS}/" in line:
                mount, file_system = (half.split() for half in line.split(" - ", 1))
                if (root := Path(mount[4])).parent == MOUNTS:
                    yield Stick(root, int(mount[0])), file_system[0]


class SimulatedPort(Part):
    """A folder stands in for the stick. It is as slow as a cheap one, so it can be pulled in mid-write."""

    bytes_a_second: float | None = 4 * 2**20

    def __init__(self) -> None:
        self._sticks: list[Stick] = []
        self._serial = 0

    def plug(self, folder: Path | None) -> None:
        self._serial += 1
        self._sticks = [] if folder is None else [Stick(folder, self._serial)]

    def sticks(self) -> list[Stick]:
        return self._sticks

    def at_rest(self, stick: Stick) -> bool:
        return True


Ports: TypeAlias = UsbPorts | SimulatedPort
