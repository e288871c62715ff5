"""Saying that a line or veil was added during play: a little later, so that the moment points at nobody."""

from votive.core.part import Change, Part
from votive.features.context import Context
from votive.table import prologue, safety

SOONEST, LATEST = 20.0, 60.0
NOTICE = f"A line or veil has been added. It is under {safety.TITLE}, in Look up."


class NewLimits(Part):
    def __init__(self, context: Context) -> None:
        self._table, self._clock = context.table, context.clock
        self._known = self._limits()
        self._due: float | None = None

    def on_change(self, change: Change) -> None:
        if change is Change.GAME:
            self._known, self._due = self._limits(), None
        elif change is Change.NOTE and safety.ON in self._table.notes:
            before, self._known = self._known, self._limits()
            if (
                self._known - before
                and self._due is None
                and not prologue.will_list_limits(self._table.notes)
            ):
                luck = self._table.chance(f"limit {len(self._known)}")
                self._due = self._clock.now() + luck.uniform(SOONEST, LATEST)

    def step(self, now: float) -> None:
        if self._due is not None and now >= self._due:
            self._due = None
            self._table.notices.report(NOTICE)

    def next_deadline(self) -> float | None:
        return self._due

    def _limits(self) -> set[safety.Limit]:
        return set(safety.limits(self._table.notes))
