"""When each thing on the screen began, worked out from one Display after another."""

import math

from votive.core.display import Display
from votive.core.view import Told
from votive.screen.drawing.paint import ease

BLACKOUT_SECONDS = 8.0
_NEVER, _ALWAYS = math.inf, -math.inf


class Fade:
    """A level that eases to 1 while something is on, and to 0 while it is off."""

    def __init__(self, rise: float, fall: float) -> None:
        self._rise, self._fall = rise, fall
        self._on, self._since, self._from = False, _ALWAYS, 0.0

    def turn(self, on: bool, now: float, *, at_once: bool) -> None:
        if on != self._on:
            self._from, self._on, self._since = self.level(now), on, _ALWAYS if at_once else now

    def level(self, now: float) -> float:
        seconds = self._rise if self._on else self._fall
        if now - self._since >= seconds:
            return float(self._on)
        return self._from + (self._on - self._from) * ease(now - self._since, 0, seconds)

    def moving(self, now: float) -> bool:
        return self.level(now) != self._on


class Timeline:
    def __init__(self) -> None:
        self.blackout, self.quiet, self.lantern = Fade(BLACKOUT_SECONDS, 0), Fade(2.5, 0), Fade(1.2, 0.4)
        self.moved_at = _ALWAYS
        self.revealed_at: float | None = None  # When the suspense ended, if there was any.
        self.lit_before, self.lit_at = 0, _ALWAYS
        self.interlude_at = self.line_at = _ALWAYS
        self.drift_at, self.drift_left_at = _ALWAYS, _NEVER
        self._cues: tuple[Told, ...] = ()
        self._display: Display | None = None

    def show(self, display: Display, now: float) -> None:
        before, self._display = self._display, display
        calm = before is None or display.settings.reduced_motion
        self.blackout.turn(display.blackout and not display.menu, now, at_once=before is None)
        self.quiet.turn(display.quiet, now, at_once=calm)
        self.lantern.turn(display.lantern, now, at_once=calm)
        moved = before is not None and display.beat.serial != before.beat.serial
        revealed = before is not None and before.suspense and not display.suspense and not moved
        if moved:
            self._cues, self.revealed_at = display.beat.cues, None
            self.moved_at = now if self._cues else _ALWAYS
        if display.suspense or revealed:
            self.revealed_at = now if revealed else _NEVER
        if before is None:
            return
        if (drift := display.drift or display.truth) and drift != (before.drift or before.truth):
            self.drift_at, self.drift_left_at = (self.drift_at, now) if drift.leaving else (now, _NEVER)
        if moved or display.view.lights.lit != before.view.lights.lit:
            self.lit_before = before.view.lights.lit
            self.lit_at = now if self._cues and (moved or revealed) else _ALWAYS
        if moved or display.interlude != before.interlude:
            self._follow_interlude(None if moved else before, display, now)

    def cues(self, now: float) -> list[tuple[Told, float]]:
        """Those that have begun, each with its age. The ones after the first roll wait for the verdict."""
        begun, start = [], self.moved_at
        for told in self._cues:
            if now >= start:
                begun.append((told, now - start))
            if (told.cue == "roll" or told.thrown) and self.revealed_at is not None:
                start = self.revealed_at
        return begun

    def dice_age(self, now: float) -> float:
        """Since the throw. Real dice have landed already, and so have any whose verdict is out."""
        tallies = [tally for told in self._cues for tally in told.thrown]
        rolled = any(told.cue == "roll" for told in self._cues)
        thrown = any(tally.faces for tally in tallies) if tallies else rolled
        return now - self.moved_at if thrown and self.revealed_at in (None, _NEVER) else math.inf

    def verdict_age(self, now: float) -> float:
        """Below 0 in the suspense, and endless where there was none."""
        return math.inf if self.revealed_at is None else now - self.revealed_at

    def drift_ages(self, now: float) -> tuple[float, float]:
        """Since the drifting line came, and since it began to leave."""
        return now - self.drift_at, now - self.drift_left_at

    def latest(self) -> float:
        """When the last animation began, or will."""
        return max(self.moved_at, self.line_at, _ALWAYS if self.revealed_at is None else self.revealed_at)

    def _follow_interlude(self, before: Display | None, display: Display, now: float) -> None:
        old, new = before.interlude if before else None, display.interlude
        self.line_at = now if new else _ALWAYS
        if not (old and new and (old.kind, old.headline) == (new.kind, new.headline)):
            self.interlude_at = now if new else _ALWAYS
