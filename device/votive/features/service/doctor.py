"""The doctor's check of the installed service."""

from collections.abc import Iterator

from votive.features.checkup import Checkup, Finding, answer


def service(checkup: Checkup) -> Iterator[Finding]:
    if not checkup.installed:
        return
    if answer("systemctl", "is-enabled", "votive.service") != "enabled":
        yield Finding("fault", "Votive does not start at boot.", "sudo systemctl enable --now votive")
    elif (state := answer("systemctl", "is-active", "votive.service")) == "active":
        yield Finding("ok", "It is running, and starts at boot.")
    elif state in ("activating", "failed"):
        yield Finding("fault", "It is not getting started.", "See why: journalctl -u votive -n 20")
    else:
        yield Finding("absent", "It is stopped, and starts at boot.", "sudo systemctl start votive")


def power(checkup: Checkup) -> Iterator[Finding]:
    if not checkup.installed:
        return
    logind = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
    if answer("busctl", "call", *logind, "CanPowerOff") == 's "yes"':
        yield Finding("ok", "This user may power off.")
    else:
        fix = "Check with `sudo -u votive votive doctor`. If it stays, run systemd/install.sh again."
        yield Finding("fault", "This user may not power off.", fix)


CHECKS = {"service": service, "power": power}
