"""Fixtures for a table whose sound is wired as on a real one."""

from collections import defaultdict
from concurrent.futures import Future

import pytest

from tests.support import audio
from tests.support.rig import Rig, as_on_a_table
from votive.background.capped import ChildFailed
from votive.core.part import Part
from votive.features import sound, story

PART_SECONDS, TRACK_SECONDS = 4, 20
VOICE_CHANNEL = 0


def at_once(work):
    """In place of `in_thread`, so that a simulated clock cannot outrun the work."""
    future = Future()
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    return future


@pytest.fixture
def played(monkeypatch, tmp_path):
    return audio.use_the_disk_driver(monkeypatch, tmp_path)


@pytest.fixture
def loud_rig(played, tmp_path):
    """A headless device, but for its sound, which is wired as on a table."""
    with Rig(tmp_path / "data", features=as_on_a_table(sound, story)) as rig:
        rig.do("new ten-candles players=Ann,Bo,Cy")
        yield rig


class FakeSpeaker(Part):
    """Each part is its file's name, and lasts as long as a real one."""

    ready, wants_stereo = True, False

    def __init__(self, say):
        self.parts, self.gains, self.played = defaultdict(list), {}, defaultdict(float)
        self.loops, self.started, self.now = {}, [], 0
        self.voices = self.parts[VOICE_CHANNEL]
        self.gains[VOICE_CHANNEL] = 0

    @property
    def stereo(self):
        return self.wants_stereo

    @property
    def streaming(self):
        return bool(self.voices)

    @property
    def has_room(self):
        return len(self.voices) < 2

    @property
    def heard(self):
        """The files that sound, with their gains."""
        files = ((each, parts) for each, parts in self.parts.items() if each != VOICE_CHANNEL)
        return {parts[0]: self.gains[each] for each, parts in files if parts and self.gains[each]}

    def step(self, now):
        passed, self.now = now - self.now, now
        for channel, parts in self.parts.items():
            self.played[channel] += passed if parts and self.gains[channel] else 0
            if self.played[channel] >= PART_SECONDS:
                self.played[channel] = 0
                parts.pop(0)

    def next_deadline(self):
        return self.now + 0.5

    def parts_on(self, channel):
        return len(self.parts[channel])

    def feed(self, channel, name):
        self.started += [] if self.parts[channel] else [name]
        self.parts[channel].append(name)

    def set_gain(self, channel, gain):
        self.gains[channel] = gain

    def stop(self, channel):
        self.parts[channel].clear()
        self.played[channel] = 0

    def stream(self, sound, gain):
        self.voices.append(sound)
        self.set_gain(VOICE_CHANNEL, gain)

    def end_stream(self):
        self.stop(VOICE_CHANNEL)

    def loop(self, name, gain):
        self.loops[name] = gain

    def effect(self, *_):
        pass

    cut_effects = must_be_ready = effect


def decode(path):
    if not path.exists() or path.read_bytes() == b"bad":
        raise ChildFailed
    yield from [path.name] * (TRACK_SECONDS // PART_SECONDS)


def use_a_fake_speaker(monkeypatch):
    """For a table that is `as_on_a_table(sound)`. No file is decoded, and one that holds "bad" cannot be."""
    monkeypatch.setattr("votive.features.sound.speaker.Speaker", FakeSpeaker)
    monkeypatch.setattr("votive.voice.codec.music_from", decode)
    monkeypatch.setattr("votive.background.read_ahead.in_thread", at_once)
