"""The settings, and the short cut to the language."""

from functools import partial

from votive.console.field_values import every_value, stepped, value_in_words
from votive.console.menus import IN_THE_MENU, Dialog, Menus
from votive.console.pickers import ValuePicker
from votive.core.action import Action, Field, Value
from votive.core.display import Hint, Menu, Row
from votive.core.language import Label, Message, tr
from votive.core.part import Part
from votive.core.refusal import require
from votive.core.settings import HARDWARE, WORDINGS
from votive.table.table import Table

SETTINGS = Message("Settings")
KEEP_A_WAY_IN = Message("Switch touch off with a button or a key, so that you can switch it on again.")
# Never translated: it is for whoever cannot read the language that is set.
LANGUAGE_SIGN = "Language · Sprache · Idioma · Langue · Lingua · Język · Язык"


def choose_language(menus: Menus) -> None:
    field = next(field for field in _fields(menus.table) if field.key == "language")

    def take(code: Value) -> None:
        menus.table.do(Action("set", {field.key: code}))

    menus.open(ValuePicker(menus, field, every_value(field), take))


class SettingsMenu(Dialog):
    """Each change takes effect at once, so brightness and volume can be set by eye and ear."""

    def __init__(self, menus: Menus, parts: Part, group: Label = "") -> None:
        self._menus, self._table, self._parts, self._group = menus, menus.table, parts, group
        self._cursor, self._editing = 0, False

    @property
    def hints(self) -> tuple[Hint, ...]:
        if self._editing:
            return (Hint.steps(tr("change")), Hint.tap("ok", tr("done")))
        return (Hint.tap("ok", tr("change")), Hint.steps(tr("move")), Hint.tap("back", tr("go back")))

    def menu(self) -> Menu:
        rows = tuple(
            Row(each.label, value_in_words(each)) if isinstance(each, Field) else Row(f"{each}…")
            for each in self._rows()
        )
        self._cursor = min(self._cursor, len(rows) - 1)
        return Menu(str(self._group or SETTINGS), rows=rows, cursor=self._cursor, editing=self._editing)

    def move(self, steps: int) -> None:
        if self._editing:
            self._change(steps)
        else:
            self._cursor = (self._cursor + steps) % len(self._rows())

    def up_or_down(self, steps: int) -> None:
        self.point((self._cursor + steps) % len(self._rows()))

    def left_or_right(self, steps: int) -> None:
        self._change(steps)

    def tap(self, button: str) -> None:
        require(button == "ok", IN_THE_MENU)
        row = self._rows()[self._cursor]
        if not isinstance(row, Field):
            self._menus.open(SettingsMenu(self._menus, self._parts, row))
        elif row.kind == "flag":
            self._change(1)
        else:
            self._editing = not self._editing

    def point(self, row: int) -> None:
        self._cursor, self._editing = row, False

    def choose(self, row: int) -> None:
        self.point(row)
        field = self._rows()[row]
        if isinstance(field, Field) and field.kind != "flag":
            values = every_value(field, _stride(field))
            self._menus.open(ValuePicker(self._menus, field, values, partial(self._set, field)))
        else:
            self.tap("ok")

    def back(self) -> bool:
        was_editing, self._editing = self._editing, False
        return was_editing

    def _rows(self) -> list[Field | Label]:
        """Its own settings, and then the titles of any submenus."""
        fields = [field for field in self._table.memo(_fields, self._table) if self._matters(field.key)]
        groups = () if self._group else dict.fromkeys(WORDINGS[field.key].group for field in fields)
        return [
            *(field for field in fields if WORDINGS[field.key].group == self._group),
            *filter(None, groups),
        ]

    def _matters(self, key: str) -> bool:
        needs = WORDINGS[key].needs
        if needs == HARDWARE:
            return key in self._parts.hardware_settings()
        return not needs or getattr(self._table.settings, needs)

    def _change(self, steps: int) -> None:
        if isinstance(field := self._rows()[self._cursor], Field):
            self._set(field, stepped(field, steps * _stride(field)))

    def _set(self, field: Field, value: Value) -> None:
        require(field.key != "touch" or not self._menus.double_tap.by_touch, KEEP_A_WAY_IN)
        self._table.do(Action("set", {field.key: value}))


def _fields(table: Table) -> tuple[Field, ...]:
    return table.offer("set", {}).fields


def _stride(field: Field) -> int:
    return 10 if field.high - field.low > 100 else 1
