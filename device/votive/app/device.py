"""The one place where a whole device is put together: storage, the table, the console, the loop, parts."""

import logging
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from votive.adventures.library import Library
from votive.app.features import FEATURES
from votive.app.loop import Loop
from votive.app.parts import Faults, Parts
from votive.console.console import Console
from votive.core.display import Display
from votive.core.game import AnyGame
from votive.core.inputs import KEYBOARD, NO_INPUT, WIRED
from votive.core.language import tr
from votive.core.part import Part
from votive.core.refusal import Refusal
from votive.features import machine
from votive.features.config import Config
from votive.features.context import Context, Options
from votive.features.feature import Feature
from votive.features.staging import Staging
from votive.storage.folder import DataFolder
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.table.announcer import Announcer
from votive.table.clock import Clock
from votive.table.dice_source import DiceSource
from votive.table.table import Table

log = logging.getLogger(__name__)


class Device:
    def __init__(self, config: Config, options: Options, games: Mapping[str, AnyGame], clock: Clock) -> None:
        """It has no parts until `start`."""
        self.config, self.options, self.clock = config, options, clock
        self._data = data = DataFolder(options.data)
        data.take()
        # The flag counts as the config's value, so the menu can overrule it and nothing remembers it.
        settings = config.settings if options.phones is None else replace(config.settings, phones=True)
        announcer = Announcer()
        self.saved_games, self.dice = SavedGames(data), DiceSource(options.seed)
        preferences = Preferences(data, settings)
        self.table = Table(games, self.saved_games, preferences, Library(data), self.dice, clock, announcer)
        faults = Faults(self.table.notices, clock)
        self.parts = Parts(faults)
        self.console = Console(self.table, clock, self.parts)
        self.loop = Loop(clock, self.console, self.parts, faults)
        on_a_pi = not (options.headless or options.desktop) and bool(machine.pi_model())
        wired = on_a_pi or options.headless
        self.console.menus.input = NO_INPUT if options.no_screen else WIRED if wired else KEYBOARD
        announcer.listen(self.loop.on_change)
        self.context = Context(
            table=self.table,
            menus=self.console.menus,
            open_menu=self.console.open_menu,
            selected=lambda: self.console.selected,
            clock=clock,
            data=data,
            put=self.loop.put,
            announce=announcer.announce,
            config=config,
            options=options,
            find=self.parts.find,
            on_a_pi=on_a_pi,
            stop=self.loop.stop,
            saved_games=self.saved_games,
            preferences=preferences,
            games=games,
        )

    @property
    def display(self) -> Display:
        """What the outputs show of this moment."""
        self.loop.show()
        assert self.loop.display
        return self.loop.display

    def display_at(self, age: float | None = None) -> Display:
        """What they show that long after the latest move. With no age, once it has played out."""
        self.loop.show()
        if (staging := self.parts.find(Staging)) is None:
            return self.display
        staging.pretend(staging.settled_age if age is None else age)
        try:
            return self.console.display(self.clock.now() + (0 if age is None else age - staging.age))
        finally:
            staging.pretend(None)

    def start(self, features: Iterable[Feature] = FEATURES) -> None:
        """Each part is shown the table as it is added, so the picture is up before the slow ones load."""
        self.loop.show()
        for feature in features:
            self._add(feature)
        self.loop.turn()

    def close(self) -> None:
        self.parts.close()
        self.saved_games.close()
        self._data.release()

    def _add(self, feature: Feature) -> None:
        """A broken library or a bug costs only this part. A bad flag's Refusal still ends the start."""
        build = feature.headless if self.options.headless and feature.headless else feature.build
        try:
            built = build(self.context)
            for part in [built] if isinstance(built, Part) else built:
                self.loop.add(part)
        except Refusal:
            raise
        except Exception:
            name = feature.name
            log.exception("%s could not start", name if isinstance(name, str) else name.text)
            # Translators: {part} is a label, such as "The screen" or "Phones".
            self.table.notices.say(tr("{part}: could not start. Play goes on; the log has more.", part=name))
