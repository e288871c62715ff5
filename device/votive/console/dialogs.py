"""The simple kinds of Dialog: a list, a choice, a page to read, and a question."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from votive.adventures.paging import short_rows
from votive.console.menus import IN_THE_MENU, Dialog, Menus
from votive.core.display import Hint, Menu, Row
from votive.core.language import Label, tr
from votive.core.part import MenuEntry
from votive.core.refusal import Refusal, require


class ListDialog(Dialog):
    """A list whose rows may change while it is open. The cursor stays with its label."""

    def __init__(
        self, title: Label, entries: Callable[[], Sequence[MenuEntry]], lines: tuple[str, ...] = ()
    ) -> None:
        self._title, self._entries, self._lines = title, entries, lines
        self._cursor, self._label = 0, ""

    def menu(self) -> Menu:
        rows = tuple(Row(entry.label, entry.value) for entry in self._rows())
        return Menu(str(self._title), self._lines, rows, self._cursor)

    def move(self, steps: int) -> None:
        rows = self._rows()
        self._cursor = (self._cursor + steps) % len(rows)
        self._label = rows[self._cursor].label

    def tap(self, button: str) -> None:
        require(button == "ok", IN_THE_MENU)
        self._rows()[self._cursor].choose()

    def _start_on(self, label: str) -> None:
        """Put the cursor on the row with this label, or else on the first."""
        self._cursor, self._label = 0, label

    def _rows(self) -> Sequence[MenuEntry]:
        rows = self._entries()
        require(rows, tr("There is nothing to choose there now."))
        labels = [entry.label for entry in rows]
        if labels[self._cursor : self._cursor + 1] != [self._label]:
            self._cursor = (
                labels.index(self._label) if self._label in labels else min(self._cursor, len(rows) - 1)
            )
            self._label = labels[self._cursor]
        return rows


class Answer(NamedTuple):
    label: str
    about: str  # A sentence or two, shown while the cursor is on it.
    choose: Callable[[], None]
    usual: bool = False  # The cursor starts here.


class Choice(ListDialog):
    """One question that waits for its answer."""

    timeout, follows_language = None, False

    def __init__(self, menus: Menus, question: str, answers: Sequence[Answer]) -> None:
        blank = ("",)  # Holds the sentence's place, for an answer that has none.
        super().__init__(
            question, lambda: [MenuEntry(each.label, each.choose) for each in self._answers], blank
        )
        self._menus, self._answers, self._opened_at = menus, answers, menus.double_tap.tapped_at
        self._start_on(next((each.label for each in answers if each.usual), ""))

    def menu(self) -> Menu:
        menu, about = super().menu(), self._answers[self._cursor].about
        return replace(menu, lines=(about,)) if about else menu

    def choose(self, row: int) -> None:
        """A first touch only points at a row that has a sentence, so that it can be read."""
        if row != self._cursor and self._answers[row].about:
            self.point(row)
        else:
            super().choose(row)

    def tap(self, button: str) -> None:
        self._menus.double_tap.check_since(self._opened_at)
        super().tap(button)


class Submenu(ListDialog):
    follows_language = False


class PageDialog(Dialog):
    """Rows to scroll through."""

    timeout, follows_language = 90.0, False

    def __init__(self, title: str, rows: Sequence[tuple[str, str]]) -> None:
        self._title, self._rows, self._cursor = title, tuple(Row(*row) for row in short_rows(rows)), 0

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.steps(tr("scroll")), Hint.tap("back", tr("go back")))

    def menu(self) -> Menu:
        return Menu(self._title, rows=self._rows, cursor=self._cursor)

    def move(self, steps: int) -> None:
        self._cursor = (self._cursor + steps) % max(1, len(self._rows))

    def choose(self, row: int) -> None:
        self.point(row)

    def tap(self, button: str) -> None:
        raise Refusal(IN_THE_MENU)


class Question(Dialog):
    """OK says yes. BACK, or being left alone, says no."""

    def __init__(
        self, menus: Menus, asking: Menu, yes: Callable[[], None], no: Callable[[], None] = lambda: None
    ) -> None:
        self._menus, self._asking, self._yes, self._no = menus, asking, yes, no
        self._agreed, self._opened_at = False, menus.double_tap.tapped_at

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.tap("ok", tr("yes")), Hint.tap("back", tr("no")))

    def menu(self) -> Menu:
        return self._asking

    def tap(self, button: str) -> None:
        require(button == "ok", tr("Answer yes or no first."))
        self._menus.double_tap.check()
        self._menus.double_tap.check_since(self._opened_at)
        self._agreed = True
        self._menus.dismiss(self)
        self._yes()

    def closed(self) -> None:
        if not self._agreed:
            self._no()


def ask_first(menus: Menus, asking: Menu, yes: Callable[[], None]) -> None:
    """Open a Question whose yes holds only for this moment of the game."""
    revision = menus.table.revision

    def if_unchanged() -> None:
        require(menus.table.revision == revision, tr("The game has moved on since that was asked."))
        yes()

    menus.open(Question(menus, asking, if_unchanged))
