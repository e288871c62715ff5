"""A whole part in one file: after ninety minutes of play, it suggests a break at the next scene's end."""

from collections.abc import Iterator

from votive.console.menus import DEVICE
from votive.core.part import Change, MenuEntry, Part
from votive.features.context import Context

STRETCH = 90 * 60.0
NOTE = "table/no-breaks"  # A part's notes start with "table/", and are kept with the game.


class BreakReminder(Part):
    def __init__(self, context: Context) -> None:
        self._context, self._table = context, context.table
        self._rested_at = context.clock.now()

    def on_change(self, change: Change) -> None:
        if change in (Change.GAME, Change.PAUSE):
            self._rested_at = self._context.clock.now()
        elif (
            change is Change.MOVE and self._due and any(told.cue == "snuff" for told in self._table.beat.cues)
        ):
            self._rested_at = self._context.clock.now()
            self._context.say("This would be a good time for a break.")

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._table.playing and NOTE not in self._table.notes:
            yield MenuEntry("No breaks tonight", lambda: self._table.write_notes({NOTE: "yes"}), group=DEVICE)

    def status(self) -> dict[str, bool]:
        return {"break_due": self._due}

    @property
    def _due(self) -> bool:
        return NOTE not in self._table.notes and self._context.clock.now() - self._rested_at >= STRETCH
