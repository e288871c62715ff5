"""Follows the `phones` setting: starts the server, shows the code to scan, and stops it again.

While phones are off, the GM's page on this machine has a private server, which listens only on loopback.
"""

import logging
import webbrowser
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from votive.console.dialogs import Question
from votive.console.menus import DEVICE, KEEPSAKE, PEOPLE
from votive.core.action import Action
from votive.core.display import Menu
from votive.core.language import Message, tr
from votive.core.part import Change, MenuEntry, Part
from votive.core.refusal import Refusal, require
from votive.features.context import Context
from votive.features.phones.address import LOOPBACK, Address, host_and_port, origin
from votive.features.phones.config import Phones
from votive.features.phones.seating.dialogs import GLANCE, JOIN, JoinCode

if TYPE_CHECKING:
    from votive.features.phones.server import Server

log = logging.getLogger(__name__)

RETRY = 30.0
HEADLESS = "A headless table opens its port only at the start, with --phones HOST:PORT."
# Translators: "It" is a QR code. "Keepsake" is a button on the phone's page, and must match it.
SCAN_FOR_KEEPSAKE = Message("Scan it, then tap Keepsake")
# Translators: "It" is a QR code, and a web address follows.
SCAN_OR_TYPE = Message("Scan it, or type:")
OFFLINE = Message("There is no network. Connect one, then look again.")


class Switch(Part):
    polls = True

    def __init__(self, context: Context, *, headless: bool = False) -> None:
        """A bad address in the flag or the config ends the start. Later, a failure is retried."""
        self._context, self._table, self._menus = context, context.table, context.menus
        config, flag = context.config[Phones], context.options.phones
        host, port = (config.host, config.port) if flag is None else host_and_port(flag)
        self._address, self._headless = Address(host, port, origin(config.public_url)), headless
        self.server: Server | None = None
        self._private = self._has_gm_page = False
        self._retry_at: float | None = None
        self._code: JoinCode | None = None
        self._title = JOIN
        self.lead_to_code: Callable[[], None] = self.show_code  # Wi-Fi puts its offer of a network first.
        if flag is not None:
            self._switch_on()  # The flag outranks an earlier night's "off".
            self.server = self._new_server(self._address)
        self._on = self._table.settings.phones

    def on_change(self, change: Change) -> None:
        if self.server:
            self.server.on_change(change)

    def menu_entries(self) -> Iterator[MenuEntry]:
        yield MenuEntry(tr(JOIN), partial(self._invite, JOIN), group=PEOPLE if self._table.playing else "")
        if not (self._context.on_a_pi or self._context.options.no_screen):
            yield MenuEntry(tr("Open the GM's page"), self._open_gm_page)
        if self.server and not self._private:
            yield MenuEntry(tr("Unseat every phone"), partial(self._ask_to_unseat, self.server), group=DEVICE)
        if self._table.view().stage == "dark" and not self._table.practising:
            show = partial(self._invite, SCAN_FOR_KEEPSAKE)
            # Translators: "It" is the night's chronicle.
            yield MenuEntry(tr("Download it to a phone"), show, group=KEEPSAKE, first=True)

    def status(self) -> dict[str, str]:
        return {"join_url": self.server.api.join_url} if self.server and not self._private else {}

    def step(self, now: float) -> None:
        was_on, self._on = self._on, self._table.settings.phones
        was_public = self.server is not None and not self._private
        if not (self._on or self._has_gm_page):
            self.close()
        elif self._retry_at is None or now >= self._retry_at:
            self._try_to_serve(now)
        if self.server:
            if self._on and not (was_on or was_public):
                self._invite(JOIN)
            self.server.step(now)

    def next_deadline(self) -> float | None:
        return self._retry_at

    def show_code(self) -> None:
        """Switches phones on first, if need be."""
        api = self._serve(private=False).api
        self._switch_on()
        advice = OFFLINE if api.address.is_offline else SCAN_OR_TYPE
        self._code = JoinCode(self._menus, api.join_url, advice, self._title)
        self._menus.open(self._code)

    def close(self) -> None:
        if self._code:
            self._menus.dismiss(self._code)
        if self.server:
            self.server.close()
        self.server = self._retry_at = self._code = None

    def _switch_on(self) -> None:
        if not self._table.settings.phones:
            self._table.do(Action("set", {"phones": True}))

    def _try_to_serve(self, now: float) -> None:
        try:
            self._serve(private=not self._on)
        except Refusal as refusal:
            if self._retry_at is None:
                log.warning("%s", refusal)
                self._context.say(str(refusal))
            self._retry_at = now + RETRY

    def _serve(self, *, private: bool) -> "Server":
        """The running server if it is of this kind, and otherwise a new one."""
        if self.server and self._private != private:
            self.close()
        if self.server is None:
            require(not self._headless, HEADLESS)
            self.server = self._new_server(
                Address(LOOPBACK, self._address.port) if private else self._address
            )
            self._private, self._retry_at = private, None
        return self.server

    def _new_server(self, address: Address) -> "Server":
        from votive.features.phones.server import Server

        # A script never presses OK by accident, so a seat's question needs no delay.
        return Server(self._context, address, 0.0 if self._headless else GLANCE)

    def _invite(self, title: Message) -> None:
        self._title = title
        self.lead_to_code()

    def _open_gm_page(self) -> None:
        def tried(opened: Future[bool]) -> None:
            require(
                opened.result(),
                tr("No browser could be opened. Choose Join by phone, and ask for the GM's seat."),
            )

        api = self._serve(private=not self._table.settings.phones).api
        url = f"{api.address.url_here}/gm/{api.seats.keys.new_ticket()}"
        self._has_gm_page = True
        self._menus.close()
        self._context.say(tr("The GM's page is opening in a browser."))
        self._context.in_background(partial(webbrowser.open, url), tried)

    def _ask_to_unseat(self, server: "Server") -> None:
        def unseat() -> None:
            server.api.seats.unseat_everyone()
            self._menus.close()
            self._context.say(tr("Every phone is unseated, and the old code no longer works."))

        lines = (tr("The code changes. Each phone must scan the new one, and ask for its seat again."),)
        self._menus.open(Question(self._menus, Menu(tr("Unseat every phone?"), lines), unseat))
