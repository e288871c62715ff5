"""Catches up on writes that the disk refused or lost, and checkpoints when the table is idle."""

from votive.core.part import Change, Part
from votive.features.context import Context

LOOK_EVERY = 2.0
IDLE = 10.0


class Autosave(Part):
    polls = True

    def __init__(self, context: Context) -> None:
        self._table, self._data, self._clock = context.table, context.data, context.clock
        self._look_at = self._clock.now() + LOOK_EVERY
        self._idle_at: float | None = None

    def on_change(self, change: Change) -> None:
        if change is not Change.NOTICE:
            self._idle_at = self._clock.now() + IDLE

    def step(self, now: float) -> None:
        if now >= self._look_at:
            self._look_at = now + LOOK_EVERY
            self._catch_up()
        if self._idle_at is not None and now >= self._idle_at:
            self._idle_at = None
            self._table.checkpoint()

    def next_deadline(self) -> float:
        return min(self._look_at, self._idle_at or self._look_at)

    def close(self) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        self._table.flush()
        self._data.catch_up()
