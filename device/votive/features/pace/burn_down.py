"""Candles that die of age, for tables without real flames. Each death is an ordinary move."""

import msgspec
from msgspec.structs import replace

from votive.core.action import Action
from votive.core.display import Display
from votive.core.language import tr
from votive.core.part import Change, Part
from votive.core.view import LIGHTS
from votive.features.context import Context
from votive.features.pace.pace import Pace
from votive.table import timing
from votive.table.timing import SAVE_EVERY

GUTTERING = 60.0  # A candle's warning, in seconds.
EPSILON = 0.001  # Allows for rounding in the sum of elapsed seconds.
DYING_SHARE = 0.3  # Like real tea lights, all ten give out in the last part of the night.


class BurnDown(Part):
    def __init__(self, context: Context, pace: Pace) -> None:
        self._table, self._pace = context.table, pace
        self._night: timing.BurnDown | None = None
        self._lit = 0
        self._rewound = self._guttering = False
        self._since: float | None = None  # When `elapsed` was last brought up to date, while it runs.
        self._saved = 0.0

    def on_change(self, change: Change) -> None:
        if change is Change.GAME:
            self._night = self._since = None
        self._rewound |= change is Change.REWIND

    def overlay(self, display: Display) -> Display:
        return replace(display, guttering=1) if self._guttering else display

    def step(self, now: float) -> None:
        table = self._table
        if self._night and self._since is not None:
            self._night.elapsed += now - self._since
        lights = table.view().lights
        if not (table.settings.burn_down and lights.on_out and not table.paused):
            self._stop()
            return
        night = self._night = self._night or self._load()
        if self._rewound and lights.lit > self._lit:  # A candle that undo has relit gets a whole slot more.
            night.not_before = night.elapsed + GUTTERING + self._slot()
            self._save()
        elif self._since is None or lights.lit != self._lit:
            night.not_before = max(night.not_before, night.elapsed + GUTTERING)
        self._since, self._rewound, self._lit = now, False, lights.lit
        left = self._dies_at() - night.elapsed
        self._guttering = 0 < left <= GUTTERING + EPSILON
        if died := left <= EPSILON:
            night.not_before = night.elapsed + GUTTERING
            table.do(Action(lights.on_out))
            table.notices.say(tr("A candle has burned down."))
            self._lit = table.view().lights.lit
        if died or night.elapsed - self._saved >= SAVE_EVERY:
            self._save()

    def next_deadline(self) -> float | None:
        if self._night is None or self._since is None:
            return None
        dies = self._dies_at()
        times = (dies - GUTTERING, dies, self._saved + SAVE_EVERY)
        soonest = min((at for at in times if at > self._night.elapsed), default=dies)
        return self._since + soonest - self._night.elapsed

    def close(self) -> None:
        self._stop()

    def _slot(self) -> float:
        return self._table.settings.night_minutes * 60 * DYING_SHARE / LIGHTS

    def _dies_at(self) -> float:
        """With no finishing time, each candle has a slot of its own, counting back from the night's end."""
        assert self._night
        if (due_in := self._pace.candle_due_in()) is not None:
            return max(self._night.elapsed + due_in, self._night.not_before)
        lit = max(1, self._lit)
        early = (lit - 1 + 0.8 * self._night.luck[lit - 1]) * self._slot()
        return max(self._table.settings.night_minutes * 60 - early, self._night.not_before)

    def _stop(self) -> None:
        if self._since is not None:
            self._save()
        self._since, self._guttering = None, False

    def _load(self) -> timing.BurnDown:
        if (night := timing.burn_down_of(self._table.notes)) is None:
            chance = self._table.chance(timing.BURN_DOWN)
            night = timing.BurnDown([round(chance.random(), 3) for _ in range(LIGHTS)])
        self._saved, self._lit = night.elapsed, LIGHTS
        return night

    def _save(self) -> None:
        assert self._night
        self._saved = self._night.elapsed
        self._table.write_notes({timing.BURN_DOWN: msgspec.json.encode(self._night).decode()})
