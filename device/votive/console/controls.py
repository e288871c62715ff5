"""What each gesture means while no menu is open."""

from functools import partial

from votive.console.dialogs import ask_first
from votive.console.form_dialog import FormDialog
from votive.console.main_menu import MainMenu
from votive.console.menus import STEPS, Menus
from votive.console.outcome_dialog import OutcomeDialog, split
from votive.console.settings_menu import LANGUAGE_SIGN, choose_language
from votive.core.action import Action, Args, Incomplete, Offer
from votive.core.buttons import SEATS, InputKind
from votive.core.display import LANTERN, MENU, UNDO, Hint, Menu
from votive.core.game import Press, Shortcut
from votive.core.language import tr
from votive.core.part import Change, Intent, Part
from votive.core.refusal import Refusal, require
from votive.core.words import sentences

# Presses, each as a button and whether it is held.
ROLL, OK, BURN, BACK = ("roll", False), ("ok", False), ("burn", True), ("back", False)


class Controls:
    def __init__(self, menus: Menus, parts: Part) -> None:
        self._table, self._menus, self._parts = menus.table, menus, parts
        self._seat = 0
        self._choosing = False  # PREV or NEXT has been pressed since the last move.
        self._players = self._player_ids()

    @property
    def selected(self) -> str | None:
        """Whom ROLL acts for: the chosen seat's player, or the next who can play."""
        seats = self._table.view().seats
        onward = seats[self._seat :] + seats[: self._seat]
        return next(
            (seat.name for seat in onward if seat.standing == "in"), onward[0].name if onward else None
        )

    def on_change(self, change: Change) -> None:
        if change.moves_the_game:  # The choice follows the person, wherever they now sit.
            chosen, self._players = self._players[self._seat :], self._player_ids()
            seats = (self._players.index(each) for each in chosen if each in self._players)
            self._seat = 0 if change is Change.GAME else next(seats, 0)
            self._choosing = False

    def intent(self, button: str, held: bool) -> Intent:
        """Raises a Refusal that says why the gesture can do nothing. An empty one says nothing at all."""
        return self._claimed(button, held) or self._unclaimed(
            button, held, self.selected, self._menus.input.kind
        )

    def pause(self) -> Intent:
        """The pause button, whatever is open. A second press must not end what the first began."""
        require(not self._table.paused, "")
        return self._command("pause", tr("pause"))

    def hints(self, *, undo_first: bool) -> tuple[Hint, ...]:
        stage = self._table.view().stage
        if not self._table.playing:
            hinted = [OK, MENU, ("burn", False)]
        elif stage == "setup":
            hinted = [OK, ROLL, BURN, BACK, MENU]
        elif roller := self._roller:
            hinted = [OK, BURN, BACK, MENU] if self._burns_for(roller) else [OK, BACK, MENU]
        else:
            hinted = [BACK, ROLL, OK, BURN, MENU]
        hinted += [UNDO] if self._table.practising else [UNDO, LANTERN] if undo_first else [LANTERN, UNDO]
        hints: dict[str, Hint] = {}
        for button, held in hinted:
            if label := self._label(button, held):
                hint = (Hint.held if held else Hint.tap)(button, label)
                hints.setdefault(label, Hint.any_button(label) if stage == "dark" and not held else hint)
        return tuple(hints.values())

    @property
    def marked(self) -> str | None:
        """The selected player, while ROLL is something that they might do next."""
        stage = self._table.view().stage
        idle = stage == "ritual" or (stage == "setup" and not self._label(*ROLL))
        return None if idle or self._roller else self.selected

    @property
    def _roller(self) -> str | None:
        """Whose roll waits to be accepted. Nobody else is marked until PREV or NEXT is pressed."""
        view = self._table.view()
        spotlit = next((seat.name for seat in view.seats if seat.spotlit), None)
        is_open = spotlit and view.dice and not self._choosing and self._label(*OK)
        return spotlit if is_open and view.stage in ("play", "finale") else None

    def _burns_for(self, roller: str) -> bool:
        try:
            return self._table.shortcut("burn", self.selected or "").args.get("who", roller) == roller
        except Refusal:
            return False

    def _player_ids(self) -> list[str]:
        return [self._table.player_id(seat.name) for seat in self._table.view().seats]

    def _label(self, button: str, held: bool) -> str:
        """The gesture's hint, if it can do anything."""
        try:
            claimed = self._claimed(button, held)  # A part can change its mind without announcing it.
        except Refusal:
            return ""
        if claimed:
            return claimed.label
        return self._table.memo(self._unclaimed_label, button, held, self.selected, self._menus.input.kind)

    def _claimed(self, button: str, held: bool) -> Intent | None:
        return None if self._table.paused else self._parts.claim(button, held)

    def _unclaimed_label(self, button: str, held: bool, who: str | None, using: InputKind) -> str:
        try:
            return self._unclaimed(button, held, who, using).label
        except Refusal:
            return ""

    def _unclaimed(self, button: str, held: bool, who: str | None, using: InputKind) -> Intent:
        table = self._table
        if table.paused:
            how = self._menus.input.instruction(Hint.held("ok", tr("resume")))
            require((button, held) == MENU, sentences(tr("The game is paused."), how))
            return self._command("resume", tr("resume"))
        if (button, held) == ("burn", False) and not table.playing:
            return Intent(LANGUAGE_SIGN, partial(choose_language, self._menus))
        if (button, held) == MENU or not table.playing:
            return self._menu()
        if (button, held) == UNDO:
            return self._undo()
        if table.view().stage == "dark":
            return self._menu()
        if button in STEPS:
            return (
                self._command("pause", tr("pause"))
                if held
                else Intent("", partial(self._select, STEPS[button]))
            )
        if button in SEATS:
            return self._at_seat(SEATS.index(button), held)
        return self._at_console(button, held, who or "", using)

    def _at_console(self, button: str, held: bool, who: str, using: InputKind) -> Intent:
        name = self._menus.input.name(button)
        match button, held:
            case "roll", False:
                return self._shortcut("roll", who)
            case "ok", False:
                return self._shortcut("ok", who)
            case "burn", True:
                return self._shortcut("burn", who)
            case "burn", False:
                # Translators: {does} is a button's hint, such as "burn the Vice".
                raise Refusal(
                    tr("Hold {button}: {does}.", button=name, does=self._shortcut("burn", who).label)
                )
            case "back", _ if using == "keys" and self._table.view().stage == "setup":
                return self._command("previous", tr("go back"))
            case "back", _ if self._table.settings.call_rolls:
                # Translators: The GM asks the players to roll.
                return self._command("call", tr("call for a roll"))
            case "back", _:
                raise Refusal(tr("Hold {button} to undo.", button=name))
        raise Refusal(tr("A tap is enough."))

    def _at_seat(self, place: int, held: bool) -> Intent:
        table, view = self._table, self._table.view()
        seat = view.seats[place]
        if table.settings.call_rolls and not table.practising and view.stage in ("play", "finale"):
            own_roll = held and seat.spotlit
            require(table.roll_called or own_roll, tr("Wait for the GM to call for a roll."))
        return self._shortcut("push" if held else "seat", seat.name)

    def _select(self, steps: int) -> None:
        view, selected = self._table.view(), self.selected
        require(view.stage != "ritual", tr("Nobody rolls just now, so there is nobody to select."))
        seats = view.seats
        able = [place for place, seat in enumerate(seats) if seat.standing == "in"]
        require(able, tr("Nobody can play just now."))
        here = next(number for number, place in enumerate(able) if seats[place].name == selected)
        self._seat, self._choosing = able[(here + steps) % len(able)], True

    def _menu(self) -> Intent:
        return Intent(tr("menu"), self.open_menu)

    def open_menu(self) -> None:
        self._menus.double_tap.check()  # A doubled last tap must not light up the final darkness.
        self._menus.open(MainMenu(self._menus, self._parts, lambda: self.selected))

    def _undo(self) -> Intent:
        """BACK also leaves the menu, and one hold too many must not take a move back."""
        undo = self._command("undo", tr("undo"))

        def run() -> None:
            if self._menus.just_closed:
                ask_first(
                    self._menus, Menu(tr("Undo this?"), self._table.offer("undo", {}).remarks), undo.run
                )
            else:
                undo.run()

        return Intent(undo.label, run)

    def _command(self, verb: str, label: str) -> Intent:
        self._table.check(Action(verb))
        return Intent(label, partial(self._table.do, Action(verb)))

    def _shortcut(self, press: Press, who: str) -> Intent:
        shortcut = self._table.shortcut(press, who)
        try:
            self._table.check(Action(shortcut.verb, shortcut.args))
        except Refusal:
            # Its form can still be filled in properly, provided that it takes the shortcut's own arguments.
            if not shortcut.focus or not _holds(
                self._table.offer(shortcut.verb, shortcut.args), shortcut.args
            ):
                raise
        return Intent(shortcut.label, partial(self._follow, shortcut))

    def _follow(self, shortcut: Shortcut) -> None:
        table, menus = self._table, self._menus
        menus.double_tap.check()
        warning = shortcut.warning if menus.clock.now() - table.thrown_at >= shortcut.warn_after else ""
        if warning and shortcut.odds and table.settings.show_odds:
            warning = sentences(warning, shortcut.odds)
        if shortcut.focus:
            menus.open(FormDialog(menus, shortcut.verb, shortcut.args, focus=shortcut.focus, warning=warning))
        elif warning:
            ask_first(menus, Menu(tr("Are you sure?"), (warning,)), partial(self._play, shortcut))
        else:
            self._play(shortcut)

    def _play(self, shortcut: Shortcut) -> None:
        if self._table.settings.real_dice and split(self._table.offer(shortcut.verb, shortcut.args))[1]:
            self._menus.open(OutcomeDialog(self._menus, shortcut.verb, shortcut.args))
            return
        try:
            self._menus.play(Action(shortcut.verb, shortcut.args))
        except Incomplete as gap:
            self._menus.open(FormDialog(self._menus, shortcut.verb, shortcut.args, focus=gap.keys[0]))


def _holds(offer: Offer, args: Args) -> bool:
    return all(field.value == args[field.key] for field in offer.fields if field.key in args)
