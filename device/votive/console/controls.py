"""What each gesture means while no menu is open."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from msgspec import Struct

from votive.console.dialogs import STEPS, Menus, Question
from votive.console.form_dialog import FormDialog
from votive.console.main_menu import MainMenu
from votive.core.action import Action, Args, Incomplete, Offer
from votive.core.buttons import SEATS
from votive.core.display import Hint, Menu
from votive.core.game import Press, Shortcut
from votive.core.refusal import Refusal, require
from votive.table.table import Table

HINTED = (("roll", False), ("ok", False), ("burn", True), ("back", False), ("ok", True), ("back", True))


class Intent(Struct, frozen=True):
    label: str
    run: Callable[[], None]


# A part's claim on a gesture, given its button and whether it is held. None leaves it alone.
Override: TypeAlias = Callable[[str, bool], Intent | None]


class Controls:
    def __init__(self, table: Table, menus: Menus) -> None:
        self.overrides: list[Override] = []
        self._table, self._menus = table, menus
        self._seat, self._game = 0, table.number

    @property
    def selected(self) -> str | None:
        """Whom ROLL acts for: the chosen seat's player, or the next who can play."""
        if self._game != self._table.number:
            self._seat, self._game = 0, self._table.number
        seats = self._table.view().seats
        onward = seats[self._seat :] + seats[: self._seat]
        return next(
            (seat.name for seat in onward if seat.standing == "in"), onward[0].name if onward else None
        )

    def intent(self, button: str, held: bool) -> Intent:
        """Raises a Refusal that says why the gesture can do nothing. An empty one says nothing at all."""
        table = self._table
        if table.paused:
            require((button, held) == ("ok", True), "Paused. Hold OK to resume.")
            return self._command("resume")
        for override in self.overrides:
            if claimed := override(button, held):
                return claimed
        if (button, held) == ("ok", True) or not table.playing:
            return self._menu()
        if (button, held) == ("back", True):
            return self._command("undo")
        if table.view().stage == "dark":
            return self._menu()
        if button in STEPS:
            return self._command("pause") if held else Intent("", partial(self._select, STEPS[button]))
        if button in SEATS:
            return self._at_seat(SEATS.index(button), held)
        return self._at_console(button, held)

    def hints(self) -> tuple[Hint, ...]:
        hints: dict[str, Hint] = {}
        stage = self._table.view().stage
        for button, held in sorted(HINTED, key=lambda gesture: stage == "setup" and gesture[0] != "ok"):
            try:
                label = self.intent(button, held).label
            except Refusal:
                continue
            name = "Any button" if stage == "dark" and not held else f"{'Hold ' * held}{button.upper()}"
            hints.setdefault(label, Hint(name, label))
        return tuple(hints.values())

    def _at_console(self, button: str, held: bool) -> Intent:
        who = self.selected or ""
        match button, held:
            case "roll", False:
                return self._shortcut("roll", who)
            case "ok", False:
                return self._shortcut("ok", who)
            case "burn", True:
                return self._shortcut("burn", who)
            case "burn", False:
                raise Refusal(f"Hold BURN: {self._shortcut('burn', who).label}.")
            case "back", _ if self._table.settings.call_rolls:
                return self._command("call", "call for a roll")
            case "back", _:
                raise Refusal("Hold BACK to undo.")
        raise Refusal("ROLL needs only a tap.")

    def _at_seat(self, place: int, held: bool) -> Intent:
        table, view = self._table, self._table.view()
        seat = view.seats[place]
        if table.settings.call_rolls and not table.practice and view.stage in ("play", "finale"):
            own_roll = held and seat.spotlit
            require(table.called or own_roll, "Wait for the GM to call for a roll, with a tap on BACK.")
        return self._shortcut("push" if held else "seat", seat.name)

    def _select(self, steps: int) -> None:
        view, selected = self._table.view(), self.selected
        require(view.stage != "ritual", "Nobody rolls just now, so there is nobody to select.")
        seats = view.seats
        able = [place for place, seat in enumerate(seats) if seat.standing == "in"]
        require(able, "Nobody can play just now.")
        here = next(number for number, place in enumerate(able) if seats[place].name == selected)
        self._seat = able[(here + steps) % len(able)]

    def _menu(self) -> Intent:
        return Intent("menu", self._open_menu)

    def _open_menu(self) -> None:
        self._menus.refuse_double_tap()  # A doubled last tap must not light up the final darkness.
        self._menus.open(MainMenu(self._menus, self.selected))

    def _command(self, verb: str, label: str = "") -> Intent:
        self._table.check(Action(verb))
        return Intent(label or verb, partial(self._table.do, Action(verb)))

    def _shortcut(self, press: Press, who: str) -> Intent:
        story = self._table.game_in_play()
        shortcut = story.game.shortcut(story.state, press, who)
        try:
            self._table.check(Action(shortcut.verb, shortcut.args))
        except Refusal:
            # A form may still mend it, so long as it would open on what the gesture meant.
            if not shortcut.focus or not _holds(
                self._table.offer(shortcut.verb, shortcut.args), shortcut.args
            ):
                raise
        return Intent(shortcut.label, partial(self._follow, shortcut))

    def _follow(self, shortcut: Shortcut) -> None:
        table, menus = self._table, self._menus
        menus.refuse_double_tap()
        warning = shortcut.warning if table.clock.now() - table.thrown_at >= shortcut.warn_after else ""
        if shortcut.focus:
            menus.open(FormDialog(menus, shortcut.verb, shortcut.args, focus=shortcut.focus, warning=warning))
        elif warning:
            agreed = partial(self._play_if_unchanged, shortcut, table.beat.serial)
            menus.open(Question(menus, Menu("Are you sure?", (warning,)), agreed))
        else:
            self._play(shortcut)

    def _play_if_unchanged(self, shortcut: Shortcut, serial: int) -> None:
        require(self._table.beat.serial == serial, "The game has moved on since that was asked.")
        self._play(shortcut)

    def _play(self, shortcut: Shortcut) -> None:
        try:
            self._menus.play(Action(shortcut.verb, shortcut.args))
        except Incomplete as gap:
            self._menus.open(FormDialog(self._menus, shortcut.verb, shortcut.args, focus=gap.keys[0]))


def _holds(offer: Offer, args: Args) -> bool:
    return all(field.value == args[field.key] for field in offer.fields if field.key in args)
