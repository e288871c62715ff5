"""The server, from being switched on to being switched off."""

import logging
import threading
from typing import TYPE_CHECKING

from msgspec.structs import replace

from votive.core.language import Message, tr
from votive.core.part import Change, Part
from votive.features.context import Context
from votive.features.phones.address import Address
from votive.features.phones.api import Api
from votive.features.phones.broadcast import Broadcast
from votive.features.phones.seating.dialogs import SeatQuestions

if TYPE_CHECKING:
    from votive.features.phones.web.connections import Web

log = logging.getLogger(__name__)

STOP_TIMEOUT = 3.0
NEW_CODE = Message("Phones need a new code for this game. Choose Join by phone in the menu.")
FAILED = Message("Phones have stopped. Play goes on; the log has more.")


class Server(Part):
    def __init__(self, context: Context, address: Address, glance: float) -> None:
        self._context, self._socket = context, address.listen()
        self.api = Api(context, replace(address, port=self._socket.getsockname()[1]))
        self._keys = self.api.seats.keys
        self._key = self._keys.company.key
        self._broadcast = Broadcast(self.api)
        self._questions = SeatQuestions(context.menus, self.api.seats, glance)
        self._web: Web | None = None
        self._stopping = False
        self._thread = threading.Thread(target=self._serve, name="phones", daemon=True)
        self._thread.start()
        if self.api.seats.by_post:
            self._print_links()

    def on_change(self, change: Change) -> None:
        self.api.on_change(change)
        if self._key != self._keys.company.key:
            self._key = self._keys.company.key
            pages_were_shut_out = self._broadcast.keep_only(self._keys.company.gms)
            if self.api.seats.by_post:
                self._print_links()
            elif pages_were_shut_out:
                self._context.say(tr(NEW_CODE))
        self._broadcast.on_change(change)

    def step(self, now: float) -> None:
        self._questions.step(now)
        self._broadcast.step(now)

    def close(self) -> None:
        self._stopping = True
        self._questions.close()
        self.api.calls.close()
        self._broadcast.close()
        if self._web:
            self._web.should_exit = True
        self._thread.join(STOP_TIMEOUT)

    def _print_links(self) -> None:
        print(f"Players join at {self.api.join_url}", flush=True)
        print(f"The GM's link, for the GM alone: {self.api.address.url}/gm/{self._keys.gm_key}", flush=True)

    def _serve(self) -> None:
        """The imports are slow, so they happen here, while early callers wait in the socket's backlog."""
        with self._socket:
            try:
                from votive.features.phones.web.connections import Web
                from votive.features.phones.web.routes import application

                self._web = Web(application(self.api, self._broadcast))
                if not self._stopping:
                    self._web.run([self._socket])
            except Exception:
                log.exception("The phones' server failed")
                self._context.put(lambda: self._context.say(tr(FAILED)))
