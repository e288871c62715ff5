"""After the end: the last messages, or the night's radio play with its words drifting past, in the dark."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from votive.chronicle.snapshot import Snapshot
from votive.core.display import Display, Drift
from votive.core.language import tr
from votive.core.part import Change, Intent, Layer, MenuEntry, Part
from votive.core.refusal import Refusal
from votive.features.context import Context
from votive.features.sound.player import Player

if TYPE_CHECKING:
    from votive.chronicle.radio.plan import Passage

LEAVING = 1.2  # The words fade for this long before their passage ends.


class InTheDark(Part):
    """Any button stops what is playing. After its end, the screen stays black until the menu opens."""

    layer = Layer.DARKNESS

    def __init__(self, context: Context, player: Player, *, simulated: bool) -> None:
        """A `simulated` clock would outrun a thread, so the epilogue is then planned at once."""
        self._context, self._table, self._player = context, context.table, player
        self._simulated = simulated
        self._night: Snapshot | None = None  # What is played from. It is set for as long as it is dark.
        self._heard_messages = False  # Then the menu leads on to the rest of the ending.
        self._in_the_epilogue = False
        self._passages: list[Passage] = []  # Those still to come, the one on show first.
        self._ends_at = self._now = 0.0  # Of the one on show.

    def on_change(self, change: Change) -> None:
        erased = self._night and self._table.recordings.lacks_any_of(self._night.recordings.details)
        if change.moves_the_game or change is Change.PAUSE or erased:
            self._stop()
        self._heard_messages = self._heard_messages and self._has_messages()

    def step(self, now: float) -> None:
        passed, self._now = now - self._now, now
        if self._context.menus.top:
            self._stop()
        if self._player.buffering:  # The words wait for their sound.
            self._ends_at += passed
        while self._passages and now >= self._ends_at:
            del self._passages[0]
            if self._passages:
                self._ends_at += self._passages[0].seconds
            else:
                self._in_the_epilogue = False

    def next_deadline(self) -> float | None:
        if not self._passages:
            return None
        return self._ends_at if self._leaving else self._ends_at - LEAVING

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._has_messages():
            yield MenuEntry(tr("Play the last messages"), self._play_messages, first=not self._heard_messages)
        if self._table.view().stage == "dark" and self._has_a_story():
            # Translators: A menu row. The night's truths are played back in the dark.
            yield MenuEntry(tr("Play the epilogue"), self._begin_epilogue)

    def claim(self, button: str, held: bool) -> Intent | None:
        if self.wants_quiet():
            # Translators: A button's hint: stop playing or recording a sound.
            return Intent(tr("stop"), self._wake)
        if (button, held) == ("ok", True) and self._has_messages() and not self._heard_messages:
            return Intent(tr("play the last messages"), self._play_messages)
        return None

    def wants_quiet(self) -> bool:
        return self._night is not None and (self._in_the_epilogue or self._player.playing)

    def overlay(self, display: Display) -> Display:
        if not self._passages:
            return (
                replace(display, blackout=not (display.menu or display.holding)) if self._night else display
            )
        caption = self._passages[0].caption
        drift = Drift(len(self._passages), caption.words, caption.who, caption.heading, self._leaving)
        return replace(display, drift=drift, blackout=False, interlude=None, hints=(), lantern=False)

    @property
    def _leaving(self) -> bool:
        return self._now >= self._ends_at - LEAVING

    def _has_messages(self) -> bool:
        table = self._table
        return table.view().last_messages == "play" and bool(table.recordings.last_messages(table.people))

    def _has_a_story(self) -> bool:
        has_words = any(line.words and line.stands for line in self._table.story)
        return has_words or Snapshot(self._table.record()).has_voices

    def _play_messages(self) -> None:
        self._context.menus.close()
        self._heard_messages, night = True, Snapshot(self._table.record())
        try:
            self._player.play(night.recordings, list(night.messages.values()))
        except Refusal:
            self._context.open_menu()  # Or with no speaker, holding OK would never reach it.
            raise
        self._night = night

    def _begin_epilogue(self) -> None:
        from votive.chronicle.radio.plan import Planner

        self._context.menus.close()
        night = self._night = Snapshot(self._table.record())
        self._in_the_epilogue = True
        plan, play = Planner(night, with_a_screen=True).passages, partial(self._play_epilogue, night)
        if self._simulated:
            play(plan())
        else:
            self._context.in_background(plan, lambda done: play(done.result()))

    def _play_epilogue(self, night: Snapshot, passages: list["Passage"]) -> None:
        from votive.chronicle.radio import mixer

        if night is self._night:
            self._passages, self._now = list(passages), self._context.clock.now()
            self._ends_at = self._now + self._passages[0].seconds
            self._player.play_mix(mixer.as_sounds(passages, night.recordings))

    def _stop(self) -> None:
        if self.wants_quiet():
            self._player.stop()
        self._night, self._passages, self._in_the_epilogue = None, [], False

    def _wake(self) -> None:
        self._stop()
        self._context.open_menu()
