"""Bringing the GM each of the adventure's notes when its point in the night comes."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from votive.adventures import timed
from votive.adventures.timed import TimedNote
from votive.console.dialogs import PageDialog
from votive.core import reserved
from votive.core.language import Message, tr
from votive.core.part import Change, MenuEntry, Part
from votive.core.view import LIGHTS
from votive.features.adventure_review import after_a_warning
from votive.features.context import Context
from votive.table import adventure_copy
from votive.table.table import Table

READ = reserved.NOTE_PREFIX + "notes-read"  # The point of the notes last read at the table, in candles.
DELAY = 20.0  # So that the word of it does not cover a scene's first moments.
SECONDS_A_CANDLE = 20 * 60  # In a game that has none.
LONGEST_GAP = 2 * 3600  # A longer one between two moves was no play.
DUE = Message("A note for the GM is due. It is in the menu.")


def candles_left(table: Table) -> int:
    """The point in the night. A game that has no candles goes by its time."""
    lights = table.view().lights
    if not lights.meaning:
        return lights.lit
    gaps = (later.at - earlier.at for earlier, later in pairwise(table.record().moves))
    return max(1, LIGHTS - sum(gap for gap in gaps if 0 < gap <= LONGEST_GAP) // SECONDS_A_CANDLE)


class DueNotes(Part):
    def __init__(self, context: Context) -> None:
        self._table, self._menus, self._clock = context.table, context.menus, context.clock
        self.notes: tuple[TimedNote, ...] = ()  # All of them.
        self.due: tuple[TimedNote, ...] = ()  # Those of the latest point that has come.
        self._told: tuple[TimedNote, ...] = ()
        self._tell_at: float | None = None
        self.on_change(Change.GAME)

    def on_change(self, change: Change) -> None:
        if not change.moves_the_game:
            return
        if change is Change.GAME:
            self._told, self._tell_at = (), None
        adventure, stage = adventure_copy.of(self._table.notes), self._table.view().stage
        self.notes = timed.notes(adventure) if adventure and not self._table.practising else ()
        candles = candles_left(self._table) if self.notes and stage not in ("setup", "dark") else LIGHTS + 1
        come = [note for note in self.notes if note.candles >= candles]
        self.due = tuple(note for note in come if note.candles == come[-1].candles)
        if stage == "ritual" or not self._is_unread or self.due == self._told:
            self._tell_at = None
        elif self._tell_at is None:
            self._tell_at = self._clock.now() + DELAY

    def step(self, now: float) -> None:
        if self._tell_at is not None and now >= self._tell_at:
            self._told, self._tell_at = self.due, None
            if self._is_unread and not self._table.paused:
                self._table.notices.say(tr(DUE))

    def next_deadline(self) -> float | None:
        return self._tell_at

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._is_unread:
            show = partial(after_a_warning, self._menus, tr("Show the GM's notes here?"), self._show)
            yield MenuEntry(tr("The GM's note that is due…"), show)

    @property
    def _is_unread(self) -> bool:
        return bool(self.due) and self._table.notes.get(READ) != str(self.due[0].candles)

    def _show(self) -> None:
        if self.due:
            self._table.write_notes({READ: str(self.due[0].candles)})
            self._menus.open(PageDialog(tr("For the GM"), [(note.label, note.text) for note in self.due]))
