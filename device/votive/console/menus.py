"""The menu's plumbing: a stack of Dialogs, of which the top one is shown."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from votive.console.double_tap import DoubleTapGuard
from votive.core import language
from votive.core.action import Action
from votive.core.buttons import Key, Text
from votive.core.display import Hint, Menu, Typing
from votive.core.inputs import WIRED
from votive.core.language import Message, tr
from votive.core.part import Change, Intent, Part
from votive.core.refusal import Refusal
from votive.table.clock import Clock
from votive.table.table import Table

DEVICE = Message("Device")  # The submenu for the device itself.
# Translators: A submenu of things to read: rules, sheets and the story.
LOOK_UP = Message("Look up")
PEOPLE = Message("People and story")  # The submenu for seats, characters, lines and veils, and phones.
KEEPSAKE = Message("Take tonight home: the chronicle")
JUST_CLOSED = 5.0  # Seconds after the menu closes in which a held BACK asks before it undoes.
STEPS = {"prev": -1, "next": 1}
IN_THE_MENU = Message("The menu is open. Go back to close it.")


class TextBox(NamedTuple):
    """A text that a dialog is asking for just now."""

    label: str
    most: int  # Characters.
    secret: bool
    fill: Callable[[str], None]
    several: bool = False  # It is one name of a list, so a comma begins the next.


class Dialog:
    """One page of the menu. A Refusal from `tap` is shown; one from `menu` also closes the page."""

    timeout: float | None = 45.0  # Seconds left alone before the menu closes.
    grabs = False  # Every button comes here, BACK and the seats included, and a hold counts as a tap.
    hears_pause = False  # The pause button comes here too, and does not pause.
    follows_language = True  # If not, it holds text already translated, and closes when the language changes.
    secret = False  # Neither it nor any page above it is read aloud.

    @property
    def hints(self) -> tuple[Hint, ...]:
        # Translators: Hints say in a word or two what a button does. "move" moves the cursor.
        return (Hint.tap("ok", tr("choose")), Hint.steps(tr("move")), Hint.tap("back", tr("go back")))

    @property
    def text_box(self) -> TextBox | None:
        return None

    @property
    def typing(self) -> Typing:
        return "no"

    def menu(self) -> Menu:
        raise NotImplementedError

    def claim(self, button: str, held: bool) -> Intent | None:
        """Its own meaning for any gesture, a seat's or a hold included."""
        return None

    def move(self, steps: int) -> None:
        """PREV or NEXT."""

    def up_or_down(self, steps: int) -> None:
        """A keyboard's Up, Down or Tab. They move, and never change a value."""
        self.move(steps)

    def left_or_right(self, steps: int) -> None:
        """A keyboard's Left or Right. Where the cursor's row has a value, they change it."""
        self.move(steps)

    def tap(self, button: str) -> None:
        """Any other console button but BACK."""

    def point(self, row: int) -> None:
        """Put the cursor on this row, and change nothing else."""
        menu = self.menu()
        stops = [place for place, each in enumerate(menu.rows) if each.kind != "heading"]
        self.move(bisect_left(stops, row) - bisect_left(stops, menu.cursor or 0))

    def choose(self, row: int) -> None:
        """A finger has tapped this row."""
        self.point(row)
        self.tap("ok")

    def type(self, text: Text) -> None:
        """Called only while `typing` allows it."""

    def key(self, key: Key) -> None:
        """Called only while `typing` is on."""

    def back(self) -> bool:
        """Return True to stay open."""
        return False

    def on_change(self, change: Change) -> None:
        """Called while it is open, whether or not it is on top."""

    def closed(self) -> None:
        """Called once, however it came to close."""


class Menus:
    def __init__(self, table: Table, clock: Clock, parts: Part) -> None:
        self.table, self.clock = table, clock
        self.input = WIRED  # What the table last used.
        self.page: Menu | None = None  # What the top dialog showed at the latest `refresh`.
        self.stale = False  # A dialog has been opened, touched or closed since then.
        self.double_tap = DoubleTapGuard()
        self.recent: dict[str, list[str]] = {}  # What was chosen from each long list, the latest first.
        self._parts = parts
        self._stack: list[Dialog] = []
        self._language = language.current()
        self._touched_at = 0.0
        self._closed_at = -math.inf

    @property
    def top(self) -> Dialog | None:
        return self._stack[-1] if self._stack else None

    @property
    def closes_at(self) -> float | None:
        """When it closes if it is left alone."""
        dialog = self.top
        return None if dialog is None or dialog.timeout is None else self._touched_at + dialog.timeout

    @property
    def just_closed(self) -> bool:
        """Whether it closed a moment ago, with no move made by it or since."""
        return self.clock.now() - self._closed_at < JUST_CLOSED

    @property
    def may_ask(self) -> bool:
        """Whether a question may open unasked."""
        return not (self.table.paused or self._parts.wants_quiet())

    def open(self, dialog: Dialog) -> None:
        self._stack.append(dialog)
        self.touch(self.clock.now())

    def touch(self, at: float) -> None:
        self._touched_at, self.stale = at, True

    def dismiss(self, dialog: Dialog) -> None:
        """Close one page, wherever it lies. Closing it twice is harmless."""
        if dialog in self._stack:
            self._stack.remove(dialog)
            self.page, self.stale, self._closed_at = None, True, self.clock.now()
            dialog.closed()

    def close(self) -> None:
        while self.top:
            self.dismiss(self.top)

    def refresh(self) -> None:
        """Build the top page, closing any that can no longer be shown."""
        self.stale = False
        if self.table.paused:
            self.close()
        while dialog := self.top:
            try:
                self.page = dialog.menu()
                if any(each.secret for each in self._stack):
                    self.page = replace(self.page, secret=True)
                return
            except Refusal as refusal:
                self.dismiss(dialog)
                if str(refusal):
                    self.table.notices.say(str(refusal))

    def on_change(self, change: Change) -> None:
        if change is Change.GAME:
            self.close()
        # A call for a roll asks for a tap, so it locks none out.
        if change.moves_the_game and not any(told.cue == "call" for told in self.table.beat.cues):
            self.double_tap.note_move()
            self._closed_at = -math.inf
        if self._language != language.current():
            self._language = language.current()
            for dialog in [each for each in self._stack if not each.follows_language]:
                self.dismiss(dialog)
        for dialog in self._stack:
            dialog.on_change(change)

    def play(self, action: Action) -> None:
        """Carry out what a gesture asked for, and close the dialogs that led to it."""
        self.double_tap.check()
        below, revision = list(self._stack), self.table.revision
        self.table.do(action)
        for dialog in reversed(below):
            self.dismiss(dialog)
        if self.table.revision != revision:
            self._closed_at = -math.inf
