"""When to speak, and the gesture that switches it on."""

from votive.core.action import Action
from votive.core.display import Display
from votive.core.language import tr
from votive.core.part import Intent, Part
from votive.features.context import Context
from votive.features.read_aloud.script import Script
from votive.features.read_aloud.voice import Voice
from votive.features.sound.player import Player

GATHER = 0.05  # Seconds. One press can bring several Displays, and they must not cut each other off.


class ReadAloud(Part):
    def __init__(self, context: Context, voice: Voice | None) -> None:
        """With no `voice`, the sentences are kept for the headless reply."""
        self._context, self._table, self._voice = context, context.table, voice
        self._script = Script() if self._table.settings.read_aloud else None
        self._display: Display | None = None
        self._due: float | None = None
        self._spoken: list[str] = []
        self._pressed = False

    def claim(self, button: str, held: bool) -> Intent | None:
        if not (button == "burn" and held and self._display and self._display.view.title_page):
            return None
        on = self._table.settings.read_aloud
        label = tr("stop reading aloud") if on else tr("read aloud")
        return Intent(label, lambda: self._table.do(Action("set", {"read_aloud": not on})))

    def on_gesture(self, button: str, held: bool) -> None:
        if self._script:
            self._pressed, self._due = True, self._context.clock.now() + GATHER

    def show(self, display: Display, now: float) -> None:
        self._display = display
        if self._script or display.settings.read_aloud:
            self._due = self._due or now + GATHER
        if display.recording and self._voice:
            self._voice.say("")

    def step(self, now: float) -> None:
        if self._due is not None and now >= self._due:
            self.read(self._display)

    def next_deadline(self) -> float | None:
        return None if self._due is None or self._must_wait() else self._due

    def status(self) -> dict[str, list[str]]:
        if self._due is not None:
            self.read(self._display)
        spoken, self._spoken = self._spoken, []
        return {"spoken": spoken}

    def read(self, display: Display | None) -> None:
        """Say what is new on it."""
        if display is None or self._must_wait():
            return
        said = []
        if display.settings.read_aloud != bool(self._script):
            self._script = None if self._script else Script()
            said = [tr("Reading aloud is on.") if self._script else tr("Reading aloud is off.")]
            if self._voice:
                self._voice.complained = False
        if self._script:
            said += self._script.news(display, pressed=self._pressed)
        self._due, self._pressed = None, False
        if self._voice is None:
            self._spoken += said
        elif said:
            self._voice.say(" ".join(said))

    def _must_wait(self) -> bool:
        """A recording is being made or played."""
        player, display = self._context.find(Player), self._display
        return bool((player and player.playing) or (display and (display.recording or display.drift)))
