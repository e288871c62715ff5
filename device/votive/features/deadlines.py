"""Turns that run out, for play by post. Each plays an ordinary move, and an undone one starts over."""

import msgspec

from votive.core.action import Action
from votive.core.part import Change, Part
from votive.features.context import Context
from votive.table.table import Table

NOTE = "deadline"


class Deadline(msgspec.Struct, frozen=True, omit_defaults=True):
    key: str
    due: float
    left: float | None = None  # While it is stopped, the seconds that it still has.


class Deadlines(Part):
    """A View's Timer, kept by the wall clock so that it outlasts a restart."""

    def __init__(self, context: Context) -> None:
        self._table, self._clock = context.table, context.clock
        self._undone = False
        self._check_at: float | None = None

    def on_change(self, change: Change) -> None:
        if change is Change.GAME:
            self._undone = False
        elif change is Change.REWIND and not self._table.practising:
            self._undone = True

    def step(self, now: float) -> None:
        table, wall = self._table, self._clock.wall()
        self._check_at = None
        deadline = _noted(table)
        if table.paused or table.practising:
            if deadline and deadline.left is None:
                self._note(Deadline(deadline.key, deadline.due, left=deadline.due - wall))
            return
        undone, self._undone = self._undone, False
        if (timer := table.view().timer) is None:
            self._note(None)
            return
        if deadline and deadline.left is not None:
            deadline = Deadline(deadline.key, wall + deadline.left)
        # One that is further off than its whole length means that the clock was set back.
        if undone or not deadline or deadline.key != timer.key or deadline.due > wall + timer.seconds + 1:
            deadline = Deadline(timer.key, wall + timer.seconds)
        self._note(deadline)
        if wall >= deadline.due - 0.001:
            table.do(Action(timer.verb))
        self._check_at = now + max(0.0, deadline.due - wall)

    def next_deadline(self) -> float | None:
        return self._check_at

    def _note(self, deadline: Deadline | None) -> None:
        if deadline != _noted(self._table):
            self._table.write_notes({NOTE: msgspec.json.encode(deadline).decode() if deadline else ""})


def current_deadline(table: Table) -> Deadline | None:
    """When the View's Timer runs out, if it is running."""
    timer, deadline = table.view().timer, _noted(table)
    return deadline if timer and deadline and deadline.key == timer.key and deadline.left is None else None


def _noted(table: Table) -> Deadline | None:
    note = table.notes.get(NOTE)
    return msgspec.json.decode(note, type=Deadline) if note else None
