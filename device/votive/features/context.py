"""All that a part is given."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from votive.background.threads import in_thread
from votive.console.menus import Menus
from votive.core.buttons import DirectInput, Edge
from votive.core.game import AnyGame
from votive.core.part import Change, Part
from votive.features.config import Config
from votive.storage.folder import DataFolder
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.table.clock import Clock
from votive.table.table import Table

T = TypeVar("T")


class Options(Struct, frozen=True):
    """The flags of `votive play`."""

    data: Path
    headless: bool = False  # Only the Device reads this. A feature gives it a `headless` builder.
    no_screen: bool = False
    seed: int | None = None
    bridge: str | None = None
    phones: str | None = None
    desktop: bool = False  # No flag: the benchmarks use mock parts even on a Pi.


class MockViewer(Part):
    """A part that shows simulated hardware, as the desktop panel does."""


class Context(Struct, frozen=True):
    """The table and the rest of the device. Only `put` may be called from another thread.

    context.table.do(Action("snuff"))
    context.in_background(fetch, lambda done: context.say(done.result()))
    """

    table: Table
    menus: Menus
    open_menu: Callable[[], None]  # The main one, as holding OK does.
    selected: Callable[[], str | None]  # The player whom ROLL and BURN act for.
    clock: Clock
    put: Callable[[Edge | DirectInput | Callable[[], object]], None]  # Queues input, or a call, for the loop.
    announce: Callable[[Change], None]  # For a change to something of the part's own that others show.
    stop: Callable[[], None]
    find: Callable[[type[Any]], Any]  # The part of that class, if one has been built.
    config: Config
    options: Options
    on_a_pi: bool  # Whether to use real pins and buses.
    games: Mapping[str, AnyGame]
    data: DataFolder
    saved_games: SavedGames
    preferences: Preferences

    @property
    def wants_mocks(self) -> bool:
        """Whether to simulate pins and buses on a desktop, where a player has no use for them."""
        return self.options.desktop or bool(self.find(MockViewer))

    def say(self, text: str) -> None:
        self.table.notices.say(text)

    def in_background(self, work: Callable[[], T], then: Callable[[Future[T]], object]) -> Future[T]:
        """Run `work` on a thread, and then `then` on the loop's, where a Refusal becomes a notice."""
        future = in_thread(work)
        future.add_done_callback(lambda done: self.put(partial(then, done)))
        return future
