"""What holding OK opens: every offer, then pages to read, games, settings and the parts' own entries."""

from collections.abc import Sequence
from functools import partial

from votive.console.dialogs import IN_THE_MENU, Dialog, Entry, ListDialog, Menus, PageDialog
from votive.console.form_dialog import FormDialog, fits_buttons, shown, stepped
from votive.core.action import Action, Field, Offer
from votive.core.display import Hint, Menu, Row
from votive.core.refusal import require
from votive.table.commands import GAMES

DEVICE = "Device"  # The group for the parts' own entries.


class MainMenu(ListDialog):
    def __init__(self, menus: Menus, selected: str | None) -> None:
        super().__init__("Menu" if menus.table.playing else "Votive", partial(self._group, ""))
        self._menus, self._selected = menus, selected
        self._offered: tuple[int, list[Entry]] = (-1, [])

    def _group(self, group: str) -> Sequence[Entry]:
        """The entries of one group. At the top, each other group stands where its first entry would."""
        entries = [*self._offers(), *(entry for entry in self._menus.entries if entry.shown())]
        if group:
            return [entry for entry in entries if entry.group == group]
        top: dict[str, Entry] = {}
        for entry in entries:
            door = Entry(f"{entry.group}…", partial(self._enter, entry.group)) if entry.group else entry
            top.setdefault(door.label, door)
        return list(top.values())

    def _enter(self, group: str) -> None:
        self._menus.open(ListDialog(group, partial(self._group, group)))

    def _offers(self) -> list[Entry]:
        table = self._menus.table
        if self._offered[0] != table.version:
            offers = sorted(
                table.offers(), key=lambda offer: not (table.practice and offer.verb == "practice")
            )
            entries = [self._entry(offer) for offer in offers if fits_buttons(offer.fields)]
            if table.playing:
                entries.insert(-1, Entry("Look up…", self._look_up))
            self._offered = (table.version, entries)
        return self._offered[1]

    def _entry(self, offer: Offer) -> Entry:
        table = self._menus.table
        if offer.verb == "set":
            return Entry(f"{offer.label}…", partial(self._menus.open, SettingsMenu(self._menus)))
        pressing = offer.group == GAMES and (table.practice or not table.story)
        return Entry(offer.label, partial(self._take_up, offer), group="" if pressing else offer.group)

    def _take_up(self, offer: Offer) -> None:
        if offer.verb not in ("undo", "redo") and (
            offer.remarks or not all(field.fixed for field in offer.fields)
        ):
            open_seat = any(field.key == "who" and field.required for field in offer.fields)
            self._menus.open(
                FormDialog(self._menus, offer.verb, {"who": self._selected} if open_seat else {})
            )
        else:
            self._menus.play(Action(offer.verb, {field.key: field.value for field in offer.fields}))

    def _look_up(self) -> None:
        pages = [
            Entry(page.title, partial(self._menus.open, PageDialog(page.title, page.rows)))
            for page in self._menus.table.pages()
        ]
        self._menus.open(ListDialog("Look up", lambda: pages))


class SettingsMenu(Dialog):
    """Each change takes effect at once, so brightness and volume can be set by eye and ear."""

    def __init__(self, menus: Menus) -> None:
        self._table = menus.table
        self._cursor, self._editing = 0, False

    @property
    def hints(self) -> tuple[Hint, ...]:
        if self._editing:
            return (Hint("PREV / NEXT", "change"), Hint("OK", "done"))
        return (Hint("OK", "change"), Hint("PREV / NEXT", "move"), Hint("BACK", "go back"))

    def menu(self) -> Menu:
        rows = tuple(Row(field.label, shown(field)) for field in self._fields())
        return Menu("Settings", rows=rows, cursor=self._cursor, editing=self._editing)

    def move(self, steps: int) -> None:
        if self._editing:
            self._change(steps)
        else:
            self._cursor = (self._cursor + steps) % len(self._fields())

    def tap(self, button: str) -> None:
        require(button == "ok", IN_THE_MENU)
        if self._fields()[self._cursor].kind == "flag":
            self._change(1)
        else:
            self._editing = not self._editing

    def back(self) -> bool:
        was_editing, self._editing = self._editing, False
        return was_editing

    def _fields(self) -> tuple[Field, ...]:
        return self._table.offer("set", {}).fields

    def _change(self, steps: int) -> None:
        field = self._fields()[self._cursor]
        stride = 10 if field.high - field.low > 100 else 1
        self._table.do(Action("set", {field.key: stepped(field, steps * stride)}))
