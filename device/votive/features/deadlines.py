"""Turns that run out, for play by post. Each plays an ordinary move, and an undone one starts over.

A turn's clock stops in a pause, while another game is open, and while the move that began it is undone.
"""

import msgspec

from votive.core import reserved
from votive.core.action import Action
from votive.core.part import Change, Part
from votive.core.view import Timer
from votive.features.context import Context
from votive.table.table import Table

NOTE = "deadline"
UNDONE_NOTE = reserved.NOTE_PREFIX + "undone-deadline/"  # Followed by its `move`.
DRIFT = 60  # Seconds. A clock that is no further behind than this has only been adjusted.


class Deadline(msgspec.Struct, frozen=True, omit_defaults=True):
    key: str
    due: float
    left: float | None = None  # While it is stopped, the seconds that it still has.
    # It was set by a clock that had gone back from this time, and starts over once that has caught up.
    doubted_until: float | None = None
    move: int = 0  # The seq of the latest move when the turn began.


class Deadlines(Part):
    """A View's Timer, kept by the wall clock so that it outlasts a restart."""

    def __init__(self, context: Context) -> None:
        self._table, self._clock = context.table, context.clock
        self._check_at: float | None = None
        self._watching: tuple[Deadline, float] | None = None  # With when that began, on the loop's clock.

    def on_change(self, change: Change) -> None:
        if change is Change.GAME:
            self._watching = None
        elif change is Change.CLOSING and (deadline := _noted(self._table)):
            self._note(self._stopped(deadline, self._clock.wall()))

    def step(self, now: float) -> None:
        table, wall = self._table, self._clock.wall()
        self._check_at = None
        timer = table.view().timer
        deadline = self._of_this_turn(timer, wall)
        if table.paused or table.practising or timer is None:
            self._note(deadline and self._stopped(deadline, wall))
            return
        deadline = self._running(deadline, timer, wall)
        self._note(deadline)
        if self._watching is None or self._watching[0] != deadline:
            self._watching = (deadline, now)
        # While the wall clock is slow the deadline stands, and a whole turn by our own clock also ends it.
        left = min(deadline.due - wall, self._watching[1] + timer.seconds - now)
        if left <= 0.001:
            table.do(Action(timer.verb, dict(timer.args)))
        self._check_at = now + max(0.0, left)

    def next_deadline(self) -> float | None:
        return self._check_at

    def _of_this_turn(self, timer: Timer | None, wall: float) -> Deadline | None:
        """The noted one, unless its turn is over. That of an undone turn is set aside, until a redo."""
        table, deadline = self._table, _noted(self._table)
        if deadline and (table.practising or (timer and timer.key == deadline.key)):
            return deadline
        if deadline and deadline.move > table.latest_seq:
            self._note(self._stopped(deadline, wall), f"{UNDONE_NOTE}{deadline.move}")
        redone = _noted(table, key := f"{UNDONE_NOTE}{table.latest_seq}")
        self._note(None, key)
        return redone

    def _running(self, deadline: Deadline | None, timer: Timer, wall: float) -> Deadline:
        if deadline is None:
            seconds = timer.seconds
        elif deadline.left is not None:
            seconds = min(deadline.left, timer.seconds)
        elif deadline.doubted_until is not None and wall >= deadline.doubted_until:
            seconds = timer.seconds
        else:
            return deadline
        latest = self._table.latest_at
        doubted_until = latest if wall < latest - DRIFT else None
        move = deadline.move if deadline else self._table.latest_seq
        return Deadline(timer.key, wall + seconds, doubted_until=doubted_until, move=move)

    def _stopped(self, deadline: Deadline, wall: float) -> Deadline:
        if deadline.left is not None:
            return deadline
        if deadline.doubted_until is None and wall < self._table.latest_at - DRIFT:
            wall = self._table.latest_at
        return Deadline(deadline.key, deadline.due, left=deadline.due - wall, move=deadline.move)

    def _note(self, deadline: Deadline | None, key: str = NOTE) -> None:
        if deadline != _noted(self._table, key):
            self._table.write_notes({key: msgspec.json.encode(deadline).decode() if deadline else ""})


def turn_ends_at(table: Table) -> float | None:
    """The wall-clock time at which `View.speaker`'s turn runs out. None with no limit, or in a pause."""
    timer, deadline = table.view().timer, _noted(table)
    return (
        deadline.due if timer and deadline and deadline.key == timer.key and deadline.left is None else None
    )


def _noted(table: Table, key: str = NOTE) -> Deadline | None:
    note = table.notes.get(key)
    return msgspec.json.decode(note, type=Deadline) if note else None
