"""The pages that are up while a last message is recorded or played."""

from collections.abc import Callable
from typing import Literal

from votive.console.menus import Dialog
from votive.core import limits
from votive.core.display import Hint, Menu
from votive.core.language import tr
from votive.core.words import minutes
from votive.features.sound.player import Player
from votive.features.story.recorder import Recorder


class AnyButtonStops(Dialog):
    timeout, grabs = None, True

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.any_button(tr("stop")),)

    def tap(self, button: str) -> None:
        self.closed()


class Recording(AnyButtonStops):
    """Whatever closes the menu ends the take too. Nothing here throws it away."""

    def __init__(self, title: str, recorder: Recorder, owner: str, ended: Callable[[], None]) -> None:
        """`ended` is called once the message is in its game, or cannot be begun."""
        self._title, self._recorder, self._owner, self._ended = title, recorder, owner, ended
        self._phase: Literal["waking", "recording", "saving"] = "waking"
        self._since = self._now = 0.0

    @property
    def ends_at(self) -> float | None:
        return self._since + limits.RECORDING_SECONDS if self._phase == "recording" else None

    def step(self, now: float) -> None:
        self._now, microphone = now, self._recorder.microphone
        if self._phase == "waking" and self._recorder.ready:
            self._phase, self._since = "recording", now
            self._recorder.begin(now, limits.RECORDING_SECONDS, owner=self._owner)
        elif microphone.missing or (self.ends_at and (now >= self.ends_at or not microphone.keeping)):
            self.closed()

    def menu(self) -> Menu:
        if self._phase != "recording":
            return Menu(self._title, (tr("Wait…") if self._phase == "waking" else tr("Saving…"),), level=0.0)
        time, most = minutes(self._now - self._since), minutes(limits.RECORDING_SECONDS)
        # Translators: Both are times, as in 0:12 of 3:00.
        prompt = tr("Speak now. {time} of {most}", time=time, most=most)
        return Menu(self._title, (prompt,), level=self._recorder.microphone.level)

    def closed(self) -> None:
        phase, self._phase = self._phase, "saving"
        if phase == "recording":
            self._recorder.keep(lambda sound: self._ended())
        elif phase == "waking":
            self._ended()


class Playback(AnyButtonStops):
    def __init__(self, title: str, player: Player) -> None:
        self._title, self._player = title, player

    def menu(self) -> Menu:
        # Translators: A recording is being played.
        return Menu(self._title, (tr("Playing…"),))

    def closed(self) -> None:
        self._player.stop()
