"""The doctor's check of the phones' address."""

from collections.abc import Iterator
from pathlib import Path

from votive.core.refusal import Refusal
from votive.features import machine
from votive.features.checkup import Checkup, Finding, fault
from votive.features.phones.address import Address, origin
from votive.features.phones.config import Phones

NETWORKS = Path("/sys/class/net")


def check(checkup: Checkup) -> Iterator[Finding]:
    config = checkup.config[Phones]
    port = config.port
    try:
        origin(config.public_url)
    except Refusal as refusal:
        yield fault(refusal)
        return
    if NETWORKS.is_dir() and not any(map(_is_up, NETWORKS.iterdir())):
        fix = "Phones need to share a network with Votive. On a Pi, Join by phone offers a hotspot."
        yield Finding("absent", "This machine is on no network.", fix)
        return
    try:
        Address(config.host, port).listen().close()
    except Refusal as refusal:
        in_use = Finding("in-use", f"Votive is running, and port {port} is taken.")
        yield in_use if checkup.playing else fault(refusal)
    else:
        yield Finding("ok", f"Port {port} is free. To switch phones on, hold OK and choose Join by phone.")


def _is_up(network: Path) -> bool:
    return network.name != "lo" and machine.read(network / "carrier") == "1"


CHECKS = {"phones": check}
