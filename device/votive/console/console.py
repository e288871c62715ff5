"""The device's face: gestures come in, and a Display goes out."""

from functools import partial

from votive.console.controls import Controls, Intent
from votive.console.dialogs import IN_THE_MENU, LEAP, STEPS, Dialog, Menus
from votive.console.gestures import HOLD, Gesture, Gestures
from votive.core.buttons import SEATS, Edge
from votive.core.display import Display, Hint, Holding, Menu
from votive.core.part import Part
from votive.core.refusal import Refusal, require
from votive.table.table import Table

HOLD_SHOWS_AFTER = 0.25  # So that a tap does not flash it.
LAST_LOOK = 25.0  # How long the end stays readable before the screen goes black.
NOT_SAVED = "Not saved: the disk refuses to write. Play on, and keep the power on."


class Console(Part):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.menus = Menus(table)
        self.controls = Controls(table, self.menus)
        self.guttering = 0
        self.lamp_test: int | None = None
        self._gestures = Gestures(self._on_gesture)
        self._now = self._stirred_at = table.clock.now()
        self._beat, self._game = table.beat.serial, table.number
        self._hints: tuple[object, tuple[Hint, ...]] = (None, ())

    def feed(self, edge: Edge) -> None:
        self._gestures.feed(edge)

    def hush(self) -> None:
        """At the end of a game, go black now."""
        self._stirred_at = self.table.clock.now() - LAST_LOOK

    def step(self, now: float) -> None:
        self._now = now
        self._gestures.step(now)
        if (due := self._menu_closes()) is not None and now >= due:
            self.menus.close()
        if now >= self.table.notice.ends:
            self.table.end_notice()

    def next_deadline(self) -> float | None:
        future = [since + HOLD_SHOWS_AFTER for since, _ in self._gestures.pressed]
        if self.table.view().stage == "dark":
            future.append(self._stirred_at + LAST_LOOK)
        due = (
            self._gestures.next_deadline(),
            self._menu_closes(),
            self.table.notice.ends,
            *(at for at in future if at > self._now),
        )
        return min((at for at in due if at is not None), default=None)

    def display(self, now: float) -> Display:
        table = self.table
        self._follow_game(now)
        menu, view, holding = self._menu(), table.view(), self._holding(now)
        dialog = self.menus.top
        return Display(
            view,
            table.settings,
            table.beat,
            None if view.stage == "ritual" else self.controls.selected,
            dialog.hints if dialog else self._table_hints(),
            table.notice.text,
            "" if table.shelf.saved else NOT_SAVED,
            holding,
            menu,
            table.paused,
            self.guttering,
            blackout=view.stage == "dark"
            and not menu
            and not holding
            and now >= self._stirred_at + LAST_LOOK,
            lamp_test=self.lamp_test,
        )

    def _follow_game(self, now: float) -> None:
        table = self.table
        if table.number != self._game:
            self.menus.close()
        if table.beat.serial != self._beat:
            self._stirred_at = now
        self._beat, self._game = table.beat.serial, table.number

    def _on_gesture(self, gesture: Gesture) -> None:
        table, menus = self.table, self.menus
        if self._empty_seat(gesture.button):
            return
        serial = table.beat.serial
        self._stirred_at = menus.touched_at = gesture.at
        menus.tapped_at = None if gesture.held else gesture.at
        try:
            intent = self._intent(gesture.button, gesture.held)
            if not menus.eager:
                table.end_notice(read=True)
            intent.run()
        except Refusal as refusal:
            # The second of two eager hands must not talk over the first one's result.
            if str(refusal) and (menus.top or not menus.eager):
                table.say(str(refusal))
        finally:
            menus.tapped_at = None
        if table.beat.serial != serial:
            menus.moved_at = gesture.at

    def _empty_seat(self, button: str) -> bool:
        """The wiring test grabs every button, and has to hear from these too."""
        grabbed = self._menu() and self.menus.top and self.menus.top.grabs
        return button in SEATS[len(self.table.view().seats) :] and not grabbed

    def _intent(self, button: str, held: bool) -> Intent:
        if self._menu() is None:
            return self.controls.intent(button, held)
        dialog = self.menus.top
        assert dialog
        if dialog.grabs:
            return Intent("", partial(dialog.tap, button))
        require(button not in SEATS, IN_THE_MENU)
        if button in STEPS:
            return Intent("", partial(dialog.move, STEPS[button] * (LEAP if held else 1)))
        if button == "back":
            return (
                Intent("close the menu", self.menus.close)
                if held
                else Intent("", partial(self._back, dialog))
            )
        require(not held, "In the menu, a tap is enough.")
        return Intent("", partial(dialog.tap, button))

    def _back(self, dialog: Dialog) -> None:
        if not dialog.back():
            self.menus.dismiss(dialog)

    def _menu(self) -> Menu | None:
        if self.table.paused:
            self.menus.close()
        while dialog := self.menus.top:
            try:
                return dialog.menu()
            except Refusal as refusal:
                self.menus.dismiss(dialog)
                self.table.say(str(refusal))
        return None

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

    def _table_hints(self) -> tuple[Hint, ...]:
        key = (self.table.version, self.controls.selected)
        if self._hints[0] != key:
            self._hints = (key, self.controls.hints())
        return self._hints[1]

    def _menu_closes(self) -> float | None:
        """Never under a finger: a BACK meant for the menu would become an undo."""
        dialog = self.menus.top
        if dialog is None or dialog.patience is None or self._gestures.pressed:
            return None
        return self.menus.touched_at + dialog.patience
