"""Hold, speak, let go. This part runs the hold, and others say what it is for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from votive.console.menus import STEPS, Dialog
from votive.core import limits
from votive.core.buttons import SEATS, TALK
from votive.core.display import Display, Hint, Menu
from votive.core.language import Message, tr
from votive.core.part import Change, Intent, Layer, Part, PushToTalk
from votive.core.refusal import Refusal, require
from votive.core.view import View
from votive.features.context import Context
from votive.features.sound.player import Player
from votive.features.story.recorder import Recorder
from votive.voice.microphone import MISSING, NOT_READY

METER_STEPS = 12
THROWN_AWAY = Message("The pause threw that take away.")


class Purpose(NamedTuple):
    """What a take is for."""

    title: str  # Shown while it is being spoken.
    let_go: Callable[[], None]  # Unless it has the recorder `keep` the take, that is thrown away.
    holds_up_play: bool = True  # The other buttons wait for it.
    dictation: bool = False


class Purposes(Protocol):
    def for_button(self, button: str) -> Purpose | None:
        """What holding it would record now. It changes nothing."""

    def invite(self, display: Display) -> Display:
        """The Display, with a word on what a hold would record now."""


class _Hold(NamedTuple):
    purpose: Purpose
    ends_at: float
    over: Dialog | None  # The page of the menu that was open as it began.


def player_at(button: str, view: View) -> str:
    """Whose seat the button is, if anyone's."""
    return next((seat.name for each, seat in zip(SEATS, view.seats, strict=False) if each == button), "")


class Listening(Part):
    layer = Layer.MICROPHONE

    def __init__(
        self, context: Context, recorder: Recorder, player: Player, purposes: Sequence[Purposes]
    ) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._recorder, self._microphone, self._purposes = recorder, recorder.microphone, purposes
        self._player = player
        self._hold: _Hold | None = None

    def on_change(self, change: Change) -> None:
        if self._hold and (change in (Change.GAME, Change.PRACTICE) or not self._may_listen):
            self._cancel(self._hold)
            if self._table.paused:
                self._context.say(tr(THROWN_AWAY))

    def step(self, now: float) -> None:
        if hold := self._hold:
            self._menus.touch(now)
            if now >= hold.ends_at:
                self._let_go(hold)
                self._context.say(tr("A take lasts a minute at most, so that one ends here."))

    def next_deadline(self) -> float | None:
        return self._hold.ends_at if self._hold else None

    def on_press(self, button: str, at: float) -> PushToTalk | None:
        if not (self._recorder.ready and (purpose := self._purpose(button))):
            return None
        hold = self._hold = _Hold(purpose, at + limits.TAKE_SECONDS, self._menus.top)
        self._recorder.begin(at, limits.TAKE_SECONDS, dictation=purpose.dictation)
        return PushToTalk(partial(self._let_go, hold), partial(self._cancel, hold))

    def claim(self, button: str, held: bool) -> Intent | None:
        """Nobody but a pause may cut a speaker off. A hold comes here only if no take began with it."""
        if self._hold:
            waits = self._hold.purpose.holds_up_play or button == TALK
            require(not waits or (held and button in STEPS), "")
        if held and self._purpose(button):
            require(not self._hold, "")
            raise Refusal(MISSING if self._microphone.missing else NOT_READY)
        if button == TALK:
            require(not held, tr("Nothing spoken is kept just now."))
            raise Refusal(tr("Keep holding while you speak, and then let go."))
        return None

    def wants_quiet(self) -> bool:
        return self._hold is not None

    def overlay(self, display: Display) -> Display:
        if self._hold:
            return self._while_held(display, self._hold)
        if self._recorder.for_a_message:
            return replace(display, recording=True)
        if not self._may_listen or display.suspense:
            return display
        inviting = next((each for each in self._purposes if each.for_button(TALK)), None)
        return inviting.invite(display) if inviting else display

    def close(self) -> None:
        if self._hold:
            self._cancel(self._hold)

    @property
    def _may_listen(self) -> bool:
        return self._table.settings.listen and not self._table.paused

    def _purpose(self, button: str) -> Purpose | None:
        if not self._may_listen or self._recorder.for_a_message or self._player.playing:
            return None
        return next(filter(None, (purposes.for_button(button) for purposes in self._purposes)), None)

    def _while_held(self, display: Display, hold: _Hold) -> Display:
        if self._menus.top not in (None, hold.over):  # Someone else has opened a form meanwhile.
            return replace(display, notice=hold.purpose.title, recording=True)
        inline = display.menu is None
        if self._microphone.keeping:
            level = round(self._microphone.level * METER_STEPS) / METER_STEPS
            menu = Menu(hold.purpose.title, level=level, inline=inline)
        else:
            menu = Menu(
                tr("The microphone has stopped."), (tr("What it heard until then is kept."),), inline=inline
            )
        # Translators: A gesture in a hint: release the button.
        let_go = tr("Let go")
        hints = (Hint(let_go, tr("finish")),)
        return replace(
            display,
            menu=menu,
            hints=hints,
            notice="",
            interlude=None,
            quiet=False,
            blackout=False,
            recording=True,
        )

    def _let_go(self, hold: _Hold) -> None:
        if hold is self._hold:
            self._hold = None
            try:
                hold.purpose.let_go()
            finally:
                self._recorder.discard()

    def _cancel(self, hold: _Hold) -> None:
        if hold is self._hold:
            self._hold = None
            self._recorder.discard()
