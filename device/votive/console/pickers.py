"""Choosing one thing from a list, or several."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from votive.console.dialogs import ListDialog
from votive.console.letters import DONE, LetterPicker
from votive.console.menus import Menus, TextBox
from votive.core import limits
from votive.core.action import Field, Value
from votive.core.buttons import Text
from votive.core.display import Hint, Menu, Typing
from votive.core.language import tr
from votive.core.part import MenuEntry
from votive.core.words import find

LONG = 12  # A list of more choices than this begins with the recent ones.
RECENT = 3
SHORT_LABEL = 14  # Characters.


class ValuePicker(ListDialog):
    """Every value of a field at once. A long list has its recent choices first, and then its groups."""

    timeout, follows_language = 120.0, False

    def __init__(
        self, menus: Menus, field: Field, labels: Mapping[Value, str], done: Callable[[Value], None]
    ) -> None:
        super().__init__(field.label, self._choices)
        self._menus, self._field, self._labels, self._done = menus, field, labels, done
        self._groups: dict[Value, str] = {each.value: each.group for each in field.choices if each.group}
        self._group = ""
        self._recent = menus.recent.setdefault(field.key, []) if is_long(field) else []
        self._start_on("" if is_long(field) else labels.get(field.value, ""))

    def menu(self) -> Menu:
        menu = super().menu()
        short = len(menu.rows) > 5 and all(len(row.label) <= SHORT_LABEL for row in menu.rows)
        grid = short and self._menus.input.kind != "keys"  # Down would move sideways.
        return replace(menu, title=self._group or menu.title, grid=grid)

    def back(self) -> bool:
        was_inside = bool(self._group)
        self._enter("")
        return was_inside

    def _choices(self) -> list[MenuEntry]:
        here = [value for value in self._labels if self._groups.get(value, "") == self._group]
        if self._group:
            return self._entries_for(here)
        recent = [value for value in self._recent if value in self._labels][:RECENT]
        groups = [
            MenuEntry(f"{each}…", partial(self._enter, each)) for each in sorted({*self._groups.values()})
        ]
        rest = (value for value in here if value not in recent)
        return [*self._entries_for(recent), *groups, *self._entries_for(rest)]

    def _entries_for(self, values: Iterable[Value]) -> list[MenuEntry]:
        return [MenuEntry(self._labels[value], partial(self._take, value)) for value in values]

    def _enter(self, group: str) -> None:
        self._group = group
        self._start_on("")

    def _take(self, value: Value) -> None:
        self._menus.dismiss(self)
        self._done(value)


def is_long(field: Field) -> bool:
    return field.kind == "one_of" and len(field.choices) > LONG


def note_choices(menus: Menus, fields: Iterable[Field]) -> None:
    """Remember what was sent from each long list."""
    for field in fields:
        if is_long(field) and isinstance(field.value, str):
            menus.recent[field.key] = list(dict.fromkeys((field.value, *menus.recent.get(field.key, ()))))


def with_name(field: Field, names: Iterable[str], name: str, *, keep_stand_ins: bool = False) -> list[str]:
    """The first real name takes the place of all the stand-ins."""
    chosen = list(names)
    if not keep_stand_ins and {*chosen} <= {*field.stand_ins}:
        chosen = []
    name = find(name, (choice.value for choice in field.choices)) or name
    return chosen if find(name, chosen) else [*chosen, name]


def name_box(fill: Callable[[str], None]) -> TextBox:
    return TextBox(tr("A new name"), limits.NAME_CHARACTERS, False, fill, several=True)


class ListPicker(ListDialog):
    """A many-of field. The order of ticking is kept, since it may be the seating or a stack."""

    timeout: float | None = 90.0

    def __init__(self, menus: Menus, field: Field, done: Callable[[tuple[str, ...]], None]) -> None:
        super().__init__(field.label, self._choices)
        assert isinstance(field.value, tuple)
        self._menus, self._field, self._done = menus, field, done
        self._ticked = list(field.value)
        self._toggled = False  # Someone has ticked by hand, so any stand-ins that are left are meant.
        self._labels = {value: value for value in field.value} | {c.value: c.label for c in field.choices}

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (
            Hint.tap("ok", tr("tick or choose")),
            Hint.steps(tr("move")),
            Hint.tap("roll", tr("done")),
            Hint.tap("back", tr("go back")),
        )

    @property
    def typing(self) -> Typing:
        return "offered" if self._field.open else "no"

    def type(self, text: Text | None = None) -> None:
        LetterPicker(self._menus, name_box(self._add)).open(text)

    def tap(self, button: str) -> None:
        if button == "roll":
            self._finish()
        else:
            super().tap(button)

    def _choices(self) -> list[MenuEntry]:
        entries = [MenuEntry(tr(DONE), self._finish)]
        for value, label in self._labels.items():
            place = f"{self._ticked.index(value) + 1}" if value in self._ticked else "–"
            entries.append(MenuEntry(label, partial(self._toggle, value), place))
        if self._field.open:
            entries.append(MenuEntry(tr("Add a name…"), self.type))
        if self._field.stand_ins:
            # Translators: Adds someone to a list under a name such as "Player 3".
            entries.append(MenuEntry(tr("Add one unnamed"), self._add_unnamed))
        return entries

    def _toggle(self, value: str) -> None:
        self._toggled = True
        if value in self._ticked:
            self._ticked.remove(value)
        else:
            self._ticked.append(value)

    def _add(self, name: str) -> None:
        if not name:
            return
        name = find(name, self._labels) or name
        ticked = with_name(self._field, self._ticked, name, keep_stand_ins=self._toggled)
        replaced = {*self._ticked} - {*ticked}
        self._labels = {value: label for value, label in self._labels.items() if value not in replaced}
        self._labels.setdefault(name, name)
        self._ticked = ticked

    def _add_unnamed(self) -> None:
        if name := next((each for each in self._field.stand_ins if not find(each, self._ticked)), ""):
            self._labels.setdefault(name, name)
            self._ticked.append(name)

    def _finish(self) -> None:
        self._menus.dismiss(self)
        self._done(tuple(self._ticked))
