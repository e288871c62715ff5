"""What the table hears: a sound for each cue, over an ambience or music that thins as the lights die."""

from collections import Counter
from typing import TYPE_CHECKING

from votive.core.display import Display
from votive.core.part import Part
from votive.core.settings import Settings
from votive.core.view import LIGHTS, Cue, Told
from votive.features.sound.music import TICK, Music
from votive.features.sound.player import Player, loudness
from votive.voice.ambience import ambience

if TYPE_CHECKING:
    from votive.features.sound.speaker import Speaker

EFFECTS: dict[Cue, str] = {
    "burn": "burn",
    "snuff": "snuff",
    "kindle": "match",
    "death": "knell",
    "truth": "truth",
    "story": "truth",
    "gain": "gain",
    "harm": "harm",
    "scene": "scene",
}
PICTURED = ("roll", "burn", "snuff", "kindle")
FEW_DICE = 4
WAYS_TO_FALL = 2
SAMPLE = "truth"
MUSIC = "music"
BETWEEN_CUES = 0.8
UNDER_A_SOUND = 0.4  # The share of the music's gain that is left while one of the GM's sounds plays.
SWELL_SECONDS = 3.0
HUSH_SECONDS = 0.3
DESERTED_AFTER = 45 * 60  # A table left on overnight should not hum.


class Soundscape(Part):
    polls = True

    def __init__(self, speaker: "Speaker", player: Player, music: Music) -> None:
        self._speaker, self._player, self._music = speaker, player, music
        self._after_the_verdict: tuple[Told, ...] = ()
        self._display: Display | None = None
        self._waiting: list[tuple[float, str]] = []
        self._gains = dict.fromkeys((*ambience(0), MUSIC), 0.0)
        self._throws: Counter[str] = Counter()
        self._now = self._last_input_at = 0.0
        self._was_hushed = False

    def show(self, display: Display, now: float) -> None:
        before, self._display = self._display, display
        if not display.quiet:
            self._last_input_at = now
        if before is None:
            return
        if display.beat.serial != before.beat.serial:
            if not display.beat.cues:
                self._speaker.cut_effects()
            cues = display.beat.cues
            throw = next((place for place, told in enumerate(cues, 1) if told.cue == "roll"), len(cues))
            heard = throw if display.suspense else len(cues)
            self._waiting, self._after_the_verdict = self._score(cues[:heard], now), cues[heard:]
        elif before.suspense and not display.suspense:
            self._waiting = self._score(self._after_the_verdict, now)
        elif _volume(display.settings) != _volume(before.settings):
            self._speaker.cut_effects()
            self._waiting = [(now, SAMPLE)]
        self._play_what_is_due(display, now)

    def step(self, now: float) -> None:
        passed, self._now = min(now - self._now, 2 * TICK), now
        if (display := self._display) is None:
            return
        hushed = self._hushed(display)
        if hushed and not self._was_hushed:
            self._speaker.cut_effects()
        self._was_hushed = hushed
        self._play_what_is_due(display, now)
        stride = passed / (HUSH_SECONDS if hushed else SWELL_SECONDS)
        for name, wanted in self._wanted(display).items():
            gain = self._gains[name]
            self._gains[name] = min(max(wanted, gain - stride), gain + stride)
            if name != MUSIC:
                self._speaker.loop(name, self._gains[name])
        # The music stops at once for a voice, since the microphone must hear none of it.
        gain = 0.0 if self._player.playing or display.recording else self._gains[MUSIC]
        self._music.play(gain, 0.0 if hushed else loudness(display.settings.volume), now)

    def next_deadline(self) -> float | None:
        if self._display and self._gains != self._wanted(self._display):
            return self._now + TICK
        return self._waiting[0][0] if self._waiting else None

    def _hushed(self, display: Display) -> bool:
        return display.paused or not _volume(display.settings) or self._player.playing or display.recording

    def _wanted(self, display: Display) -> dict[str, float]:
        view = display.view
        silent = self._hushed(display) or view.stage == "dark" or not view.seats
        lit = 0 if silent or self._now > self._last_input_at + DESERTED_AFTER else view.lights.lit
        if lit and self._music.files:
            share = UNDER_A_SOUND if self._music.sound or display.settings.read_aloud else 1.0
            gains = ambience(0) | {MUSIC: share * (lit / LIGHTS) ** 0.8}
        else:
            gains = ambience(lit) | {MUSIC: 0.0}
        return {name: gain * loudness(display.settings.volume) for name, gain in gains.items()}

    def _play_what_is_due(self, display: Display, now: float) -> None:
        if self._hushed(display):
            self._waiting.clear()
        while self._waiting and self._waiting[0][0] <= now:
            self._speaker.effect(self._waiting.pop(0)[1], loudness(display.settings.volume))

    def _score(self, cues: tuple[Told, ...], now: float) -> list[tuple[float, str]]:
        """When to play each kind of cue, once: at once if the screen animates it, and otherwise in turn."""
        kinds = {told.cue: self._effect(told) for told in cues if told.cue in (*EFFECTS, "roll")}
        first = [(now, name) for cue, name in kinds.items() if cue in PICTURED]
        rest = enumerate((name for cue, name in kinds.items() if cue not in PICTURED), 1 if first else 0)
        return [*first, *((now + turn * BETWEEN_CUES, name) for turn, name in rest)]

    def _effect(self, told: Told) -> str:
        if told.cue != "roll":
            return EFFECTS[told.cue]
        dice = sum(tally.count for tally in told.thrown)
        if not any(tally.faces for tally in told.thrown):
            return SAMPLE  # Real dice have made their own noise.
        throw = "die" if dice == 1 else "few-dice" if dice <= FEW_DICE else "many-dice"
        self._throws[throw] += 1
        return f"{throw}-{self._throws[throw] % WAYS_TO_FALL + 1}"


def _volume(settings: Settings) -> int:
    return 0 if settings.mute else settings.volume
