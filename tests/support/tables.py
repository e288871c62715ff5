"""A Table with no console or parts, and what its folder holds."""

from votive import games
from votive.adventures.library import Library
from votive.app.clock import SimulatedClock
from votive.core.settings import Settings
from votive.storage.folder import DataFolder
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.table.announcer import Announcer
from votive.table.dice_source import DiceSource
from votive.table.history import replayed
from votive.table.table import Table


class BareTable(Table):
    def __init__(self, data, catalog, settings=None, seed=1):
        self.clock, self.dice, self._folder = SimulatedClock(1e9), DiceSource(seed), DataFolder(data)
        self._saved_games, preferences = (
            SavedGames(self._folder),
            Preferences(self._folder, settings or Settings()),
        )
        super().__init__(
            catalog, self._saved_games, preferences, Library(self._folder), self.dice, self.clock, Announcer()
        )

    def plant_notes(self, notes):
        """A game's own notes, as no action could write them."""
        self._state.write_notes(notes)

    def close(self):
        self._saved_games.close()
        self._folder.release()


def on_disk(data, number, catalog=None):
    journal, _ = SavedGames(DataFolder(data)).read(number)
    return replayed(journal, catalog or games.catalog(), "The game")
