"""All that a part is given."""

from collections.abc import Callable

from msgspec import Struct

from votive.console.menus import Menus
from votive.core.buttons import Edge, Poke
from votive.core.part import Change
from votive.storage.folder import DataFolder
from votive.table.clock import Clock
from votive.table.table import Table


class Context(Struct, frozen=True):
    table: Table
    menus: Menus
    open_menu: Callable[[], None]  # The main one, as holding OK does.
    clock: Clock
    data: DataFolder
    put: Callable[[Edge | Poke | Callable[[], object]], None]  # Queues input for the loop, from any thread.
    announce: Callable[[Change], None]  # For a change to something of the part's own that others show.

    def say(self, text: str) -> None:
        self.table.notices.say(text)
