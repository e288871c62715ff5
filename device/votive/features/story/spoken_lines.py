"""Takes that become lines of the story: truths, and whatever is told during play."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from votive.console.form_dialog import FormDialog
from votive.console.main_menu import MainMenu
from votive.console.menus import LOOK_UP, Dialog
from votive.core.action import Action
from votive.core.buttons import SEATS, TALK
from votive.core.display import Display, Hint
from votive.core.game import Press, Shortcut
from votive.core.language import Message, tr
from votive.core.refusal import Refusal
from votive.core.story import GM
from votive.features.context import Context
from votive.features.story.listening import Purpose, player_at
from votive.features.story.recorder import Recorder
from votive.features.story.tellers import Tellers
from votive.table.story import Aside

MOVED_ON = Message("The turn had moved on, so those words are kept as a remembered line.")
# Translators: {menu} is "Look up".
KEPT = Message("That is in the story now. It can be heard or erased under {menu}.")
SHORTEST_ON_BURN = 2.0  # Seconds. A shorter hold in play was a try at what BURN usually does.


class SpokenLines:
    def __init__(self, context: Context, recorder: Recorder, tellers: Tellers) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._recorder, self._tellers = recorder, tellers

    def for_button(self, button: str) -> Purpose | None:
        table, dialog, seated = self._table, self._menus.top, player_at(button, self._table.view())
        if not (seated or button in (TALK, "burn")) or table.practising or not table.playing:
            return None
        if _is_remembering(dialog):
            return self._aside(Aside(table.player_id(seated), table.latest_seq), closes=dialog)
        if isinstance(dialog, MainMenu) and button == "burn":
            return self._aside(self._tellers.fresh or Aside("", table.latest_seq), closes=dialog)
        if dialog and (button != TALK or dialog.text_box or dialog.grabs):
            return None
        if not self._tellers.has_the_screen and (truth := table.memo(self._truth, button)):
            line = Aside(table.player_id(truth.speaker), table.latest_seq)
            return Purpose(self._title(line), partial(self._keep_truth, button, line, table.view().scene))
        return self._in_play(button, seated)

    def invite(self, display: Display) -> Display:
        dialog = self._menus.top
        a_truth = not dialog and not self._tellers.has_the_screen and self._table.memo(self._truth, TALK)
        if a_truth or _is_remembering(dialog):
            return replace(display, hints=(self._hint(tr("speak")), *display.hints))
        if not isinstance(dialog, MainMenu | None) or display.view.stage not in ("play", "finale"):
            return display  # The button works there too, but the table has something else in hand.
        # Translators: A button's hint: say what is happening in the story, and it is recorded.
        return replace(display, hints=(*display.hints, self._hint(tr("tell the story"))))

    def _hint(self, does: str) -> Hint:
        return Hint.speaking("burn" if self.for_button("burn") else TALK, does)

    def _in_play(self, button: str, seated: str) -> Purpose | None:
        view, fresh = self._table.view(), self._tellers.fresh
        if seated:
            invited = self._tellers.at_seat(seated)
            return self._aside(invited) if invited else None
        line = fresh or Aside("", self._table.latest_seq)
        if button == TALK:
            # Whoever speaks at the call for last messages means it to be sealed.
            return None if view.last_messages == "record" else self._aside(line)
        if view.stage == "setup" or (view.stage == "dark" and not fresh):
            return None
        try:
            self._table.shortcut("burn", self._context.selected() or "")
        except Refusal as refusal:
            keep = partial(self._keep_if_meant, line, self._context.clock.now(), refusal)
            return Purpose(self._title(line), keep, holds_up_play=False)
        return None

    def _truth(self, button: str) -> Shortcut | None:
        """A button that is no seat speaks for whoever has the turn, and where nobody has, for the GM."""
        view = self._table.view()
        if view.stage != "ritual":
            return None
        presses: list[tuple[Press, str]] = [] if button in SEATS else [("ok", GM), ("seat", GM)]
        if seated := player_at(button, view):
            presses = [("seat", seated)]
        for press, who in presses:
            with suppress(Refusal):
                if (shortcut := self._table.shortcut(press, who)).speaker:
                    self._table.check(Action(shortcut.verb, shortcut.args, voice="any"))
                    return shortcut
        return None

    def _aside(self, line: Aside, closes: Dialog | None = None) -> Purpose:
        return Purpose(self._title(line), partial(self._keep, line, closes), holds_up_play=False)

    def _title(self, line: Aside) -> str:
        name = next((name for name, id in self._table.people.items() if id == line.who), "")
        titles = {"": tr("Listening…"), GM: tr("Listening to the GM…")}
        return titles.get(line.who, tr("Listening to {name}…", name=name))

    def _keep(self, line: Aside, closes: Dialog | None = None) -> None:
        self._table.keep_aside(line, self._recorder.keep())
        self._tellers.told(line)
        if closes and closes is self._menus.top:
            self._menus.close()
        self._context.say(tr(KEPT, menu=LOOK_UP))

    def _keep_if_meant(self, line: Aside, since: float, why_no_burn: Refusal) -> None:
        if self._context.clock.now() - since < SHORTEST_ON_BURN:
            raise why_no_burn
        self._keep(line)

    def _keep_truth(self, button: str, line: Aside, scene: str) -> None:
        table = self._table
        truths = filter(None, map(self._truth, (button, *SEATS))) if table.view().scene == scene else ()
        if truth := next((each for each in truths if table.player_id(each.speaker) == line.who), None):
            table.do(Action(truth.verb, truth.args, voice=self._recorder.keep()))
        else:
            self._keep(line)
            self._context.say(tr(MOVED_ON))


def _is_remembering(dialog: Dialog | None) -> bool:
    return isinstance(dialog, FormDialog) and dialog.verb == "remember"
