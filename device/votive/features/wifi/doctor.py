"""Whether the menu can start a hotspot and join a network."""

import os
import shutil
from collections.abc import Iterator

from votive.features.checkup import Checkup, Finding, answer

# What systemd/50-votive-network.rules allows.
RIGHTS = ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
SBIN = "/usr/sbin"


def check(checkup: Checkup) -> Iterator[Finding]:
    if not checkup.installed:
        return
    kinds = _nmcli("--fields", "TYPE", "device")
    if not kinds:
        fix = "Raspberry Pi OS has it. To start it: sudo systemctl enable --now NetworkManager"
        yield Finding("absent", "NetworkManager is not running, so the menu cannot change the Wi-Fi.", fix)
    elif "wifi" not in kinds:
        yield Finding("absent", "This computer has no Wi-Fi.", "Use a cable, or plug in a USB Wi-Fi adapter.")
    elif not {f"org.freedesktop.NetworkManager.{right}:yes" for right in RIGHTS} <= _nmcli(
        "general", "permissions"
    ):
        fix = "Check with `sudo -u votive votive doctor`. If it stays, run systemd/install.sh again."
        yield Finding("fault", "This user may not change the Wi-Fi.", fix)
    elif not shutil.which("dnsmasq", path=os.pathsep.join((*os.get_exec_path(), SBIN))):
        yield Finding("fault", "A hotspot could give phones no address.", "sudo apt install dnsmasq-base")
    elif "enabled" not in _nmcli("radio", "wifi"):
        fix = "Hold OK, and choose Device, Wi-Fi, then Set the country."
        yield Finding("absent", "The Wi-Fi is off, as it is until it has a country.", fix)
    else:
        yield Finding("ok", "The menu can start a hotspot, or join a network.")


def _nmcli(*words: str) -> set[str]:
    """Terse output is the same in every language."""
    return set(answer("nmcli", "--terse", *words).splitlines())


CHECKS = {"wifi": check}
