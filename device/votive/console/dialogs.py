"""The menu's plumbing: a stack of Dialogs, and the simple kinds."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from votive.console.gestures import HAIR
from votive.core.action import Action
from votive.core.display import Hint, Menu, Row
from votive.core.refusal import Refusal, require
from votive.table.table import Table

STEPS = {"prev": -1, "next": 1}
LEAP = 5  # How far a held PREV or NEXT goes.
LOCKOUT = 1.5 - HAIR
IN_THE_MENU = "The menu is open. Hold BACK to close it."


class Dialog:
    """One page of the menu. A Refusal from `tap` is shown; one from `menu` also closes the page."""

    patience: float | None = 45.0  # Seconds left alone before the menu closes.
    grabs = False  # Every button comes here, BACK and the seats included, and a hold counts as a tap.

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint("OK", "choose"), Hint("PREV / NEXT", "move"), Hint("BACK", "go back"))

    def menu(self) -> Menu:
        raise NotImplementedError

    def move(self, steps: int) -> None:
        """PREV or NEXT."""

    def tap(self, button: str) -> None:
        """Any other console button but BACK."""

    def back(self) -> bool:
        """Return True to stay open."""
        return False

    def closed(self) -> None:
        """Called once, however it came to close."""


class Entry(Struct, frozen=True):
    """A row to choose. Parts add their own to `Menus.entries`."""

    label: str
    choose: Callable[[], None]
    value: str = ""
    group: str = ""
    shown: Callable[[], bool] = lambda: True


class Menus:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.entries: list[Entry] = []
        self.hushed = False  # The table is listening: nothing should open unasked.
        self.touched_at = 0.0
        self.tapped_at: float | None = None  # The time of the tap being handled, if one is.
        self.moved_at = float("-inf")  # When a gesture last made a move.
        self._stack: list[Dialog] = []

    @property
    def top(self) -> Dialog | None:
        return self._stack[-1] if self._stack else None

    def open(self, dialog: Dialog) -> None:
        self._stack.append(dialog)
        self.touched_at = self.table.clock.now()

    def dismiss(self, dialog: Dialog) -> None:
        """Close one page, wherever it lies. Closing it twice is harmless."""
        if dialog in self._stack:
            self._stack.remove(dialog)
            dialog.closed()

    def close(self) -> None:
        while self.top:
            self.dismiss(self.top)

    @property
    def eager(self) -> bool:
        """Whether the tap being handled came too soon after a move to make another."""
        return self.tapped_at is not None and self.tapped_at - self.moved_at < LOCKOUT

    def refuse_double_tap(self) -> None:
        require(not self.eager, "")

    def play(self, action: Action) -> None:
        """Carry out what a gesture asked for, and get out of the way."""
        self.refuse_double_tap()
        below = list(self._stack)
        self.table.do(action)
        for dialog in reversed(below):
            self.dismiss(dialog)


class ListDialog(Dialog):
    """A list whose rows may change while it is open. The cursor stays with its label."""

    def __init__(
        self, title: str, entries: Callable[[], Sequence[Entry]], lines: tuple[str, ...] = ()
    ) -> None:
        self._title, self._entries, self._lines = title, entries, lines
        self._cursor, self._label = 0, ""

    def menu(self) -> Menu:
        rows = tuple(Row(entry.label, entry.value) for entry in self._rows())
        return Menu(self._title, self._lines, rows, self._cursor)

    def move(self, steps: int) -> None:
        rows = self._rows()
        self._cursor = (self._cursor + steps) % len(rows)
        self._label = rows[self._cursor].label

    def tap(self, button: str) -> None:
        require(button == "ok", IN_THE_MENU)
        self._rows()[self._cursor].choose()

    def _rows(self) -> Sequence[Entry]:
        rows = self._entries()
        require(rows, "There is nothing to choose there now.")
        labels = [entry.label for entry in rows]
        if labels[self._cursor : self._cursor + 1] != [self._label]:
            self._cursor = (
                labels.index(self._label) if self._label in labels else min(self._cursor, len(rows) - 1)
            )
            self._label = labels[self._cursor]
        return rows


class PageDialog(Dialog):
    """Rows to scroll through."""

    patience = 90.0
    hints = (Hint("PREV / NEXT", "scroll"), Hint("BACK", "go back"))

    def __init__(self, title: str, rows: Sequence[tuple[str, str]]) -> None:
        self._title, self._rows, self._cursor = title, tuple(Row(*row) for row in rows), 0

    def menu(self) -> Menu:
        return Menu(self._title, rows=self._rows, cursor=self._cursor)

    def move(self, steps: int) -> None:
        self._cursor = (self._cursor + steps) % max(1, len(self._rows))

    def tap(self, button: str) -> None:
        raise Refusal(IN_THE_MENU)


class Question(Dialog):
    """OK says yes. BACK, or being left alone, says no."""

    hints = (Hint("OK", "yes"), Hint("BACK", "no"))

    def __init__(
        self, menus: Menus, asking: Menu, yes: Callable[[], None], no: Callable[[], None] = lambda: None
    ) -> None:
        self._menus, self._asking, self._yes, self._no = menus, asking, yes, no
        self._agreed = False

    def menu(self) -> Menu:
        return self._asking

    def tap(self, button: str) -> None:
        require(button == "ok", "Tap OK for yes, or BACK for no.")
        self._menus.refuse_double_tap()
        self._agreed = True
        self._menus.dismiss(self)
        self._yes()

    def closed(self) -> None:
        if not self._agreed:
            self._no()
