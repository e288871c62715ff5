"""Connecting phones: the switch, its menu entry, and the links that a table with no screen prints."""

import logging
from typing import TYPE_CHECKING

from votive.app.device import Device
from votive.console.dialogs import Entry
from votive.core.action import Action
from votive.core.refusal import require
from votive.phones import address
from votive.phones.address import Address
from votive.phones.dialogs import GLANCE
from votive.phones.switch import Switch

if TYPE_CHECKING:
    from votive.phones.server import Server

log = logging.getLogger(__name__)

HEADLESS = "A headless table opens its port only at the start, with --phones HOST:PORT."


def connect(device: Device) -> None:
    options, config = device.options, device.config.phones
    flagged = options.phones is not None
    host, port = (
        (config.host, config.port) if options.phones is None else address.host_and_port(options.phones)
    )
    where = Address(host, port, address.origin(config.public_url))

    def start() -> "Server":
        from votive.phones.server import Server

        # A script has no hand that could be on its way to OK already.
        glance = 0.0 if options.headless else GLANCE
        server = Server(device.loop, where, by_post=options.no_screen, glance=glance)
        if options.no_screen:
            print(f"Players join at {server.join_url}", flush=True)
            print(f"The GM's link, for the GM alone: {server.gm_url}", flush=True)
        return server

    def start_later() -> "Server":
        require(not options.headless, HEADLESS)
        return start()

    if flagged and not device.table.settings.phones:
        device.table.do(Action("set", {"phones": True}))  # The flag outranks an earlier night's "off".
    switch = Switch(device.menus, start_later, start() if flagged else None)
    device.loop.add(switch)
    device.menus.entries.append(Entry("Join by phone", switch.show_code))
    device.extras["join_url"] = lambda: switch.server and switch.server.join_url
    if flagged and not (options.headless or options.no_screen):
        switch.show_code()
    if options.no_screen and not device.table.settings.phones:
        log.warning("Phones are off. To play by post, add --phones %s:%s", host, port)
