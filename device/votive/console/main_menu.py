"""What holding OK opens: the game's offers and the parts' entries, the likeliest first, in short lists."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from votive.console.dialogs import ListDialog, PageDialog, Submenu
from votive.console.form_dialog import FormDialog, fits_buttons
from votive.console.menus import DEVICE, IN_THE_MENU, LOOK_UP, PEOPLE, Menus
from votive.console.settings_menu import LANGUAGE_SIGN, SETTINGS, SettingsMenu, choose_language
from votive.core import corrections, roster, story
from votive.core.action import Action, Field, Offer
from votive.core.display import Hint
from votive.core.game import Shortcut
from votive.core.language import Label, Message, tr
from votive.core.part import MenuEntry, Part
from votive.core.refusal import Refusal, required
from votive.core.view import Page
from votive.table import safety
from votive.table.table import GAMES

MOST_ROWS = 8
MORE = Message("More", "of a menu's rows")
# These submenus follow the game's own rows, in this order. Only the first few stand outside "More".
_AFTER_THE_END = (LOOK_UP,)
_IN_PLAY = (*_AFTER_THE_END, corrections.GROUP, PEOPLE)
_SUBMENUS = (*_IN_PLAY, GAMES, SETTINGS, DEVICE)


class MainMenu(ListDialog):
    def __init__(self, menus: Menus, parts: Part, selected: Callable[[], str | None]) -> None:
        super().__init__(Message("Menu") if menus.table.playing else "Votive", self._top)
        self._menus, self._table, self._parts, self._selected = menus, menus.table, parts, selected

    @property
    def hints(self) -> tuple[Hint, ...]:
        choose, *others = super().hints
        return (choose, *(Hint.tap("burn", each.label) for each in self._offers if each.urgent), *others)

    def tap(self, button: str) -> None:
        if button == "burn":
            self._choose(required(next((each for each in self._offers if each.urgent), None), IN_THE_MENU))
        else:
            super().tap(button)

    def _top(self) -> list[MenuEntry]:
        if not self._table.playing:
            return self._shortened(self._ranked)
        in_sight = _AFTER_THE_END if self._table.view().stage == "dark" else _IN_PLAY
        tucked = self._last_labels()[len(in_sight) :]
        return self._shortened(self._ranked, tuck_away=sum(row.label in tucked for row in self._ranked()))

    def _ranked(self) -> list[MenuEntry]:
        last = self._last_labels()
        return sorted(self._inside(()), key=lambda row: last.index(row.label) if row.label in last else -1)

    def _last_labels(self) -> list[str]:
        return [*(f"{title}…" for title in _SUBMENUS), *self._table.memo(self._seldom)]

    def _shortened(self, rows: Callable[[], list[MenuEntry]], tuck_away: int = 0) -> list[MenuEntry]:
        """At most MOST_ROWS. The last leads to those that do not fit, and to the last `tuck_away`."""
        every = rows()
        if len(every) <= MOST_ROWS and not tuck_away:
            return every
        shown = min(MOST_ROWS - 1, len(every) - tuck_away)
        return [*every[:shown], self._submenu(MORE, lambda: rows()[shown:])]

    def _submenu(self, title: Label, rows: Callable[[], list[MenuEntry]]) -> MenuEntry:
        return MenuEntry(
            f"{title}…", lambda: self._menus.open(Submenu(title, partial(self._shortened, rows)))
        )

    def _inside(self, here: tuple[str, ...]) -> list[MenuEntry]:
        """The rows of the submenu with this path. Each group stands where its first entry would."""
        personal = {each.group for each in self._offers if each.personal or each.section == "sheet"}
        about_people = personal - {""} | {tr(roster.GROUP), tr(story.GROUP), tr(safety.TITLE)}
        rows: list[MenuEntry] = []
        for entry in sorted(self._everything(), key=lambda entry: not entry.first):
            group = str(entry.group)
            path = (tr(PEOPLE), group) if group in about_people else (group,) if group else ()
            if path == here:
                rows.append(entry)
            elif path[: len(here)] == here and all(row.label != f"{path[len(here)]}…" for row in rows):
                rows.append(self._submenu(path[len(here)], partial(self._inside, path[: len(here) + 1])))
        return rows

    def _everything(self) -> Iterator[MenuEntry]:
        parts = list(self._parts.menu_entries())
        improved = {entry.label for entry in parts}  # A part's row replaces an offer of the same name.
        yield from (self._entry(offer) for offer in self._offers if offer.label not in improved)
        yield from parts
        for page in self._table.memo(self._table.pages):
            if page.kind != "story":  # The story feature has a reader of its own.
                yield MenuEntry(page.title, partial(self._read, page), group=LOOK_UP)
        if not self._table.playing:
            yield MenuEntry(f"{LANGUAGE_SIGN}…", partial(choose_language, self._menus))

    @property
    def _offers(self) -> list[Offer]:
        return self._table.memo(self._worth_a_row)

    def _worth_a_row(self) -> list[Offer]:
        """What a gesture does is left out, unless its form has more options."""
        return [
            offer
            for offer in self._table.offers()
            if fits_buttons(offer.fields)
            and offer.section != "pause"
            and (self._gesture_for(offer) is None or self._options_beyond_gesture(offer))
        ]

    def _seldom(self) -> list[str]:
        """The labels of the offers that are there only for their options. Words to type are not seldom."""
        options = {offer.label: self._options_beyond_gesture(offer) for offer in self._offers}
        return [
            label for label, fields in options.items() if fields and all(f.kind != "text" for f in fields)
        ]

    def _options_beyond_gesture(self, offer: Offer) -> list[Field]:
        """The fields that a gesture for this verb never asks about."""
        if (gesture := self._gesture_for(offer)) is None or gesture.focus:
            return []
        return [field for field in offer.fields if not (field.fixed or field.thrown or field.key == "who")]

    def _read(self, page: Page) -> None:
        self._menus.open(PageDialog(page.title, page.rows))

    def _gesture_for(self, offer: Offer) -> Shortcut | None:
        """One that needs no seat's button."""
        who = self._selected() or ""
        for press in ("roll", "ok", "burn") if self._table.playing and not offer.group else ():
            with suppress(Refusal):
                shortcut = self._table.shortcut(press, who)
                if shortcut.verb == offer.verb and shortcut.args.get("who", who) == who:
                    return shortcut
        return None

    def _entry(self, offer: Offer) -> MenuEntry:
        choose = partial(self._choose, offer)
        if offer.section == "settings":
            return MenuEntry(f"{SETTINGS}…", lambda: self._menus.open(SettingsMenu(self._menus, self._parts)))
        if offer.verb == "practice" and (self._table.practising or self._table.view().stage == "setup"):
            return MenuEntry(offer.label, choose, first=self._table.playing)
        label = tr("New game, with every option") if offer.verb == "new" else offer.label
        return MenuEntry(
            label, choose, group=corrections.GROUP if offer.section == "history" else offer.group
        )

    def _choose(self, offer: Offer) -> None:
        if offer.section != "history" and (offer.remarks or not all(field.fixed for field in offer.fields)):
            open_seat = any(field.key == "who" and field.required for field in offer.fields)
            self._menus.open(
                FormDialog(self._menus, offer.verb, {"who": self._selected()} if open_seat else {})
            )
        else:
            self._menus.play(Action(offer.verb, {field.key: field.value for field in offer.fields}))
