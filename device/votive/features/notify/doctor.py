"""The addresses that messages go to. A finding names each by its place in the config, and never quotes it."""

from collections.abc import Iterator

from votive.background.threads import in_thread
from votive.features.checkup import Checkup, Finding
from votive.features.notify import sending
from votive.features.notify.config import Address, Notify

TEST = "This is a test. Messages from the table will arrive here."
_MEND = "Compare it with the form that Apprise's manual gives for that service."


def check(checkup: Checkup) -> Iterator[Finding]:
    every, send_a_test = checkup.config[Notify].addresses(), checkup.send_a_test
    if not every:
        fix = "For play by post, add some under [notify]."
        yield Finding("fault" if send_a_test else "absent", "The config has no addresses.", fix)
    elif not sending.installed():
        fix = "In Votive's folder, run `scripts/setup notify`."
        yield Finding("fault", sending.NOT_INSTALLED, fix)
    else:
        yield from map(_tried if send_a_test else _read, every)


def _read(address: Address) -> Finding:
    if service := sending.service_name(address):
        return Finding("ok", f"{address.place}: It is for {service}. Add --notify to send a test.")
    return Finding("fault", f"{address.place}: {sending.UNREADABLE}", _MEND)


def _tried(address: Address) -> Finding:
    outcome = sending.outcome(in_thread(lambda: sending.send(address, "Votive", TEST)), timeout=60)
    if outcome.kind == "sent":
        return Finding("ok", f"{address.place}: {outcome.service} took the test.")
    unreachable = "Check the address, and that this machine can reach the service."
    fix = _MEND if outcome.kind == "useless" else unreachable
    return Finding("fault", f"{address.place}: {outcome.cause}", fix)


CHECKS = {"notify": check}
