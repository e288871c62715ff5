"""SDL's mixer, which may be missing, go away and come back."""

import ctypes
import io
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

import pygame
from pygame import mixer

from votive.core.language import Message, tr
from votive.core.part import Part
from votive.core.refusal import Refusal, require
from votive.features.sound.outputs import DEFAULT, NO_SPEAKER, SoundCard, selected
from votive.voice import wav
from votive.voice.ambience import own_sound
from votive.voice.codec import MUSIC_RATE

log = logging.getLogger(__name__)

BUFFER = 1024  # Samples: 46 ms, which a Pi Zero can keep filled while it draws.
CHANNELS, VOICE_CHANNEL = 15, 0
RESERVED = 4  # The voice, two tracks of music, and the GM's sound.
CHECK_SECONDS = 2.0
LONGEST_RETRY = 30.0
FADE_MILLISECONDS = 120
TRIES_AT_A_BETTER = 3  # A television takes a moment to wake, but each try is a gap in the sound.
LOST = Message("The speaker has gone. Play goes on, and sound returns when it does.")

_SDL_AUDIO_PLAYING = 1
_SDL_DEVICE_IDS = range(1, 17)


class Speaker(Part):
    """Without a device, effects and loops are simply dropped."""

    polls = True

    def __init__(
        self, say: Callable[[str], None], outputs: Callable[[], Sequence[SoundCard]] = lambda: (DEFAULT,)
    ) -> None:
        """It plays through the first of `outputs` that opens, and follows them as they come and go."""
        self.output: SoundCard | None = None
        # Stereo at the music's rate takes four times the memory, so it is only for a table with music.
        self.wants_stereo = self.stereo = False
        self._say, self._outputs = say, outputs
        self._known: Sequence[SoundCard] = ()
        self._tries = 0
        self._sounds: dict[str, mixer.Sound] = {}
        self._loops: set[str] = set()
        self._due, self._retry = 0.0, CHECK_SECONDS
        self._missed = False  # The table has been told, or never had a speaker.
        self._opened_at = self._now = 0.0

    @property
    def ready(self) -> bool:
        return self.output is not None

    def move_to_the_best(self) -> None:
        self._look()
        if self.output not in self._known[:1]:
            self.close()
            self._open()

    def effect(self, name: str, gain: float) -> None:
        if self.ready:
            self._sound(name, gain).play()

    def cut_effects(self) -> None:
        for name in self._sounds.keys() - self._loops:
            self._sounds[name].fadeout(FADE_MILLISECONDS)

    def loop(self, name: str, gain: float) -> None:
        """Keep a sound going round at this gain, or end it at 0."""
        if self.ready and gain:
            sound = self._sound(name, gain)
            if name not in self._loops and sound.play(loops=-1):
                self._loops.add(name)
        elif name in self._loops:
            self._loops.remove(name)
            self._sounds.pop(name).stop()

    def must_be_ready(self) -> None:
        if not self.ready:
            self.move_to_the_best()
        require(self.ready, NO_SPEAKER)

    def stream(self, sound: bytes, gain: float) -> None:
        """Play a recording, once it is `ready`. If another is playing, this follows it with no gap."""
        try:
            voice = mixer.Sound(file=io.BytesIO(sound))
        except pygame.error as error:
            raise Refusal(tr("A recording is damaged, and cannot be played.")) from error
        voice.set_volume(gain)
        mixer.Channel(VOICE_CHANNEL).queue(voice)

    @property
    def has_room(self) -> bool:
        """Only one recording can wait its turn."""
        return self.ready and self.parts_on(VOICE_CHANNEL) < 2

    @property
    def streaming(self) -> bool:
        return self.parts_on(VOICE_CHANNEL) > 0

    def end_stream(self) -> None:
        self.stop(VOICE_CHANNEL)

    def stop(self, channel: int) -> None:
        if self.ready:
            mixer.Channel(channel).stop()
            mixer.Channel(channel).stop()  # The first only starts whatever was waiting.

    def parts_on(self, channel: int) -> int:
        """How many are playing or waiting. Between two of them, `get_busy` would be false for a moment."""
        if not (self.ready and mixer.Channel(channel).get_sound()):
            return 0
        return 2 if mixer.Channel(channel).get_queue() else 1

    def feed(self, channel: int, samples: bytes) -> None:
        """Stereo samples, to follow any that are playing. If none are, they wait for a gain."""
        if not self.parts_on(channel):
            mixer.Channel(channel).set_volume(0)
        mixer.Channel(channel).queue(mixer.Sound(buffer=samples))

    def set_gain(self, channel: int, gain: float) -> None:
        """At 0 it waits where it is."""
        if self.ready:
            track = mixer.Channel(channel)
            track.set_volume(gain)
            (track.unpause if gain else track.pause)()

    def step(self, now: float) -> None:
        self._now = now
        if now < self._due:
            return
        self._look()
        if not self.ready:
            self._open()
        elif self.output not in self._known or not _connected():
            self.close()
            self._miss("its device was disconnected", tr(LOST))
        elif self.stereo != self.wants_stereo and self._only_loops_play():
            self.close()
            self._open()
        elif self._tries and not self.streaming:
            self._tries -= 1
            self.move_to_the_best()
        elif now > self._opened_at + LONGEST_RETRY:
            # Reset only once it has stayed open, so that a loose plug gives one notice and not many.
            self._missed, self._retry = False, CHECK_SECONDS
        if self.ready or not self._known:
            self._due = now + CHECK_SECONDS
        else:
            self._due, self._retry = now + self._retry, min(LONGEST_RETRY, 2 * self._retry)

    def next_deadline(self) -> float:
        return self._due

    def close(self) -> None:
        self.output, self.stereo = None, False
        self._sounds.clear()
        self._loops.clear()
        mixer.quit()

    def _only_loops_play(self) -> bool:
        return sum(map(self.parts_on, range(CHANNELS))) <= len(self._loops)

    def _look(self) -> None:
        if (found := self._outputs()) != self._known:
            self._known, self._tries = found, TRIES_AT_A_BETTER

    def _open(self) -> None:
        faults = []
        for output in self._known:
            if fault := open_mixer(output, self.wants_stereo):
                faults.append(fault)
            else:
                self.output, self.stereo, self._opened_at = output, self.wants_stereo, self._now
                return
        self._miss("; ".join(faults) or "none is plugged in")

    def _miss(self, cause: str, notice: str = "") -> None:
        if not self._missed:
            log.warning("There is no sound until a speaker is found: %s", cause)
            if notice:
                self._say(notice)
        self._missed = True

    def _sound(self, name: str, gain: float) -> mixer.Sound:
        if name not in self._sounds:
            self._sounds[name] = mixer.Sound(file=io.BytesIO(own_sound(name)))
        self._sounds[name].set_volume(gain)
        return self._sounds[name]


def open_mixer(output: SoundCard, stereo: bool = False) -> str:
    """Returns SDL's complaint, or nothing if it opened."""
    rate, sides = (MUSIC_RATE, 2) if stereo else (wav.RATE, 1)
    try:
        with selected(output), _alsa_hushed():
            mixer.init(rate, -16, sides, BUFFER * rate // wav.RATE, allowedchanges=0)
    except pygame.error as error:
        return str(error) or "SDL gave no reason"
    mixer.set_num_channels(CHANNELS)
    mixer.set_reserved(RESERVED)
    return ""


def _connected() -> bool:
    """When a device is unplugged, SDL mixes on into nothing, and only this call tells."""
    status = _device_status()
    return status is None or any(status(device) == _SDL_AUDIO_PLAYING for device in _SDL_DEVICE_IDS)


@cache
def _device_status() -> Callable[[int], int] | None:
    """pygame does not wrap SDL_GetAudioDeviceStatus, so take it from the SDL that pygame has loaded."""
    with suppress(OSError, AttributeError):
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else mixer.__file__)
        return library.SDL_GetAudioDeviceStatus
    return None


@contextmanager
def _alsa_hushed() -> Iterator[None]:
    """ALSA writes eight lines straight to standard error for each failed attempt."""
    if sys.platform != "linux":
        yield
        return
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
