"""The device's face: gestures come in, and a Display goes out."""

import math
from collections.abc import Callable
from functools import partial

from votive.console import hints
from votive.console.controls import Controls
from votive.console.gestures import HOLD, Gesture, Gestures
from votive.console.menus import IN_THE_MENU, STEPS, Dialog, Menus
from votive.core.buttons import (
    ARROWS,
    KEYS,
    PAUSE,
    SEATS,
    TALK,
    TITLE,
    TOUCH,
    Choose,
    DirectInput,
    Edge,
    Key,
    Scroll,
    Text,
)
from votive.core.display import Display, Holding
from votive.core.inputs import BY_SOURCE, Input
from votive.core.language import Message, tr
from votive.core.part import Change, Intent, Part, PushToTalk
from votive.core.refusal import Refusal, require
from votive.table.clock import Clock
from votive.table.table import Table

HOLD_SHOWS_AFTER = 0.25  # So that a tap does not flash it.
LAST_LOOK = 25.0  # How long the end stays readable before the screen goes black.
READING_SPEED = 8  # Characters a second, and slow, so that the black never cuts a last line short.
LEAP = 5  # How far a held PREV or NEXT goes.
UNDO_HINTED = 30.0  # Seconds after a move. Then its hint gives way to a rarer one.
NEW_PAGE = 0.3  # Seconds. A touch this soon after one that changed the menu's page is ignored.
NOT_SAVED = Message("Not saved: the disk refuses to write. Play on, and keep the power on.")


class Console(Part):
    def __init__(self, table: Table, clock: Clock, parts: Part) -> None:
        """`parts` answers for all of them: their menu entries, gestures and overlays."""
        self.menus = Menus(table, clock, parts)
        self._table, self._clock, self._parts = table, clock, parts
        self._controls = Controls(self.menus, parts)
        self._gestures = Gestures(self._on_gesture, self._on_press)
        self._now = self._last_input_at = clock.now()
        self._beat = table.beat.serial
        self._turned_at = -math.inf  # When a touch last opened or closed a page of the menu.

    @property
    def selected(self) -> str | None:
        return self._controls.selected

    def open_menu(self) -> None:
        self._controls.open_menu()

    def feed(self, given: Edge | DirectInput) -> None:
        if isinstance(given, Edge):
            if given.down and not given.void:
                self.menus.input = BY_SOURCE.get(given.source) or Input("buttons", given.names)
            self._gestures.feed(given)
        else:
            self._on_direct_input(given)

    def on_change(self, change: Change) -> None:
        if change.moves_the_game or self._table.beat.serial != self._beat:
            self._last_input_at, self._beat = self._clock.now(), self._table.beat.serial
        self._controls.on_change(change)
        self.menus.on_change(change)

    def step(self, now: float) -> None:
        self._now = now
        self._gestures.step(now)
        if (due := self._menu_closes()) is not None and now >= due:
            self.menus.close()
        self._table.notices.expire(now)

    def next_deadline(self) -> float | None:
        future = [since + HOLD_SHOWS_AFTER for since, _ in self._gestures.pressed]
        if self._table.view().stage == "dark":
            future.append(self._goes_black_at())
        due = (
            self._gestures.next_deadline(),
            self._menu_closes(),
            self._table.notices.ends,
            *(at for at in future if at > self._now),
        )
        return min((at for at in due if at is not None), default=None)

    def display(self, now: float) -> Display:
        """What the outputs should show, as of the menus' latest refresh. It changes nothing."""
        table, dialog = self._table, self.menus.top
        view, holding = table.view(), self._holding(now)
        left_alone = not dialog and not holding and now >= self._goes_black_at()
        just_moved = now < self._last_input_at + UNDO_HINTED
        own = dialog.hints if dialog else self._controls.hints(undo_first=just_moved)
        display = Display(
            view,
            table.settings,
            table.beat,
            self._controls.marked,
            own,
            table.notices.text,
            "" if table.saved else tr(NOT_SAVED),
            holding,
            self.menus.page,
            table.paused,
            blackout=view.stage == "dark" and left_alone,
            typing=dialog.typing if dialog else "no",
        )
        may_pause = table.playing and not table.paused
        return hints.shown(self._parts.overlay(display), own, self.menus.input, may_pause=may_pause)

    def _goes_black_at(self) -> float:
        lines = (line for interlude in self._table.view().interludes for line in interlude.lines)
        return self._last_input_at + LAST_LOOK + sum(map(len, lines)) / READING_SPEED

    def _on_press(self, button: str, at: float) -> PushToTalk | None:
        self.menus.refresh()
        if self._empty_seat(button):
            return None
        if (talk := self._parts.on_press(ARROWS.get(button, button), at)) is None:
            return None
        return PushToTalk(partial(self._release, button, talk), talk.cancel)

    def _release(self, button: str, talk: PushToTalk) -> None:
        gesture = Gesture(button, held=True, at=self._clock.now())
        self._note_input(gesture)
        with self.menus.double_tap.handling(gesture):
            try:
                talk.release()
            except Refusal as refusal:
                self._table.notices.say(str(refusal))

    def _note_input(self, gesture: Gesture) -> None:
        self._last_input_at = gesture.at
        self.menus.touch(gesture.at)
        self._parts.on_gesture(ARROWS.get(gesture.button, gesture.button), gesture.held)

    def _on_gesture(self, gesture: Gesture) -> None:
        self.menus.refresh()
        if self._empty_seat(gesture.button):
            return
        if gesture.tap_means == "wake":
            self._note_input(Gesture("", held=False, at=gesture.at))
        elif gesture.tap_means == "hold":
            self._carry_out(gesture, partial(self._tapped_hold, gesture.button))
        else:
            self._carry_out(gesture, partial(self._intent, gesture.button, gesture.held))

    def _tapped_hold(self, button: str) -> Intent:
        """A tap is easily doubled, and two must not undo two moves."""
        self.menus.double_tap.check()
        return self._intent(button, held=True)

    def _on_direct_input(self, given: DirectInput) -> None:
        self.menus.refresh()
        source = KEYS if isinstance(given.what, Text | Key) else TOUCH
        if not isinstance(given.what, Scroll):  # A mouse's wheel goes well with a keyboard.
            self.menus.input = BY_SOURCE[source]
        gesture = Gesture("", held=False, at=given.at, source=source)
        if run := self._meaning_of(given):
            self._carry_out(gesture, lambda: Intent("", run))
        else:
            self._note_input(gesture)

    def _meaning_of(self, given: DirectInput) -> Callable[[], None] | None:
        dialog, page = self.menus.top, self.menus.page
        if dialog is None or page is None or dialog.grabs:
            return None
        labels = [row.label.casefold() for row in page.rows]
        match given.what:
            case Choose(row, label) if labels[row : row + 1] == [label.casefold()]:
                return partial(dialog.choose, row)
            case Scroll(row) if labels:
                return partial(dialog.point, min(max(row, 0), len(labels) - 1))
            case Text() as text if dialog.typing != "no":
                return partial(dialog.type, text)
            case Key() as key if dialog.typing == "on":
                return partial(dialog.key, key)
        return None

    def _carry_out(self, gesture: Gesture, meaning: Callable[[], Intent]) -> None:
        menus, notices, page = self.menus, self._table.notices, self.menus.top
        touched = gesture.source == TOUCH and gesture.button != PAUSE
        if touched and gesture.at - self._turned_at < NEW_PAGE:
            return
        self._note_input(gesture)
        with menus.double_tap.handling(gesture):
            too_soon = menus.double_tap.too_soon
            try:
                intent = meaning()
                if not too_soon:
                    notices.dismiss()
                intent.run()
            except Refusal as refusal:
                # A tap that was ignored for coming too soon must not cover the first one's notice.
                if str(refusal) and (menus.top or not too_soon):
                    notices.say(str(refusal))
        if touched and menus.top is not page:
            self._turned_at = gesture.at

    def _empty_seat(self, button: str) -> bool:
        """The wiring test grabs every button, and has to hear from these too."""
        grabbed = self.menus.top and self.menus.top.grabs
        return button in SEATS[len(self._table.view().seats) :] and not grabbed

    def _intent(self, pressed: str, held: bool) -> Intent:
        if pressed == "tab":  # It opens the menu, and then moves down it.
            pressed, held = ("down", held) if self.menus.top else ("ok", not self._table.paused)
        elif pressed == TITLE:
            pressed = "burn" if held else "ok"
        button = ARROWS.get(pressed, pressed)
        if button == PAUSE and not (self.menus.top and self.menus.top.hears_pause):
            return self._controls.pause()
        if (dialog := self.menus.top) is None or (button == TALK and not dialog.grabs):
            return self._controls.intent(button, held)
        if dialog.grabs:
            return Intent("", partial(dialog.tap, button))
        return dialog.claim(button, held) or self._in_the_menu(dialog, pressed, held)

    def _in_the_menu(self, dialog: Dialog, button: str, held: bool) -> Intent:
        require(button not in SEATS, IN_THE_MENU)
        if steps := STEPS.get(ARROWS.get(button, button)):
            arrow = dialog.up_or_down if button in ("up", "down") else dialog.left_or_right
            move = arrow if button in ARROWS else dialog.move
            return Intent("", partial(move, steps * (LEAP if held else 1)))
        if button == "back":
            return (
                Intent(tr("close the menu"), self.menus.close)
                if held
                else Intent("", partial(self._back, dialog))
            )
        require(not held, tr("In the menu, a tap is enough."))
        return Intent("", partial(dialog.tap, button))

    def _back(self, dialog: Dialog) -> None:
        if not dialog.back():
            self.menus.dismiss(dialog)

    def _holding(self, now: float) -> Holding | None:
        for since, button in self._gestures.pressed:
            if now >= since + HOLD_SHOWS_AFTER and (does := self._hold_does(button)):
                return Holding(does[0].upper() + does[1:], since, since + HOLD)
        return None

    def _hold_does(self, button: str) -> str:
        try:
            return "" if self._empty_seat(button) else self._intent(button, held=True).label
        except Refusal:
            return ""

    def _menu_closes(self) -> float | None:
        """Not while a button is down, or a BACK meant for the menu would become an undo."""
        return None if self._gestures.pressed else self.menus.closes_at
