"""Playing voices: recordings, the radio play, and what is read aloud."""

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from votive.background.read_ahead import ReadAhead
from votive.core.language import Label
from votive.core.part import Part
from votive.core.refusal import Refusal
from votive.core.settings import Settings
from votive.features.context import Context
from votive.voice import wav
from votive.voice.recordings import Recordings

if TYPE_CHECKING:
    from votive.features.sound.speaker import Speaker

BREATH = 2 * round(2.5 * wav.RATE)  # Bytes of silence between two recordings.
LOOK_EVERY = 0.1


def loudness(volume: int) -> float:
    """The gain for a volume from 0 to 10, in steps that sound about even."""
    return float((volume / 10) ** 1.6)


def asked_for(settings: Settings) -> float:
    """The gain for something that someone has asked to hear, to which mute does not apply."""
    return loudness(settings.volume or Settings().volume)


class NoSpeaker:
    """Stands where there must be no sound, and says why."""

    ready = has_room = streaming = False

    def __init__(self, why: Label) -> None:
        self._why = why

    def must_be_ready(self) -> None:
        raise Refusal(self._why)

    def stream(self, sound: bytes, gain: float) -> None:
        """It is dropped."""

    def end_stream(self) -> None:
        """Nothing ever began."""


class Player(Part):
    polls = True

    def __init__(self, context: Context, speaker: "Speaker | NoSpeaker") -> None:
        self.playing = False
        self._context, self._speaker = context, speaker
        self._sounds: ReadAhead | None = None  # Until the speaker has been given the last.
        self._now = 0.0

    @property
    def buffering(self) -> bool:
        """Something should be sounding, and is not ready."""
        return self._sounds is not None and not self._speaker.streaming

    def play(self, recordings: Recordings, names: Sequence[str]) -> None:
        self._speaker.must_be_ready()
        self.play_mix(_with_breaths(recordings, names))

    def play_mix(self, sounds: Generator[bytes, None, None]) -> None:
        """WAV files, with no gap between them. With no speaker, none is made."""
        self.stop()
        if self._speaker.ready:
            self._sounds, self.playing = ReadAhead(sounds), True

    def speak(self, sound: bytes) -> None:
        """A sentence that is read aloud. It gives way to any recording."""
        if not self.playing:
            self._speaker.must_be_ready()
            self._stream(sound)

    def stop_speaking(self) -> None:
        if not self.playing:
            self._speaker.end_stream()

    def stop(self) -> None:
        self.close()
        self._sounds, self.playing = None, False
        self._speaker.end_stream()

    def step(self, now: float) -> None:
        self._now, speaker = now, self._speaker
        if self.playing and not (speaker.ready and (self._sounds or speaker.streaming)):
            self.stop()
        elif self._sounds and self._sounds.ready and speaker.has_room:
            if (sound := self._sounds.take()) is None:
                self._sounds = None
            else:
                self._stream(sound)  # One that is damaged costs a notice, and the rest play on.

    def next_deadline(self) -> float | None:
        return self._now + LOOK_EVERY if self.playing else None

    def close(self) -> None:
        if self._sounds:
            self._sounds.close()

    def _stream(self, sound: bytes) -> None:
        # A voice needs more gain than an effect.
        self._speaker.stream(sound, asked_for(self._context.table.settings) ** 0.5)


def _with_breaths(recordings: Recordings, names: Sequence[str]) -> Generator[bytes, None, None]:
    for place, name in enumerate(names):
        if place:
            yield wav.header(BREATH) + bytes(BREATH)
        yield recordings.sound(name)
