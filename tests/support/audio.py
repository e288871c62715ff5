"""SDL's disk audio driver as a speaker and a microphone, and sounds to feed it."""

import io
import math
import subprocess
import sys
import time
import wave
from array import array
from functools import cache

from votive.core.action import Action
from votive.voice import recordings, wav


def tone(seconds, peak=0.5, pitch=441):
    return array("h", _tone(round(seconds * wav.RATE), peak, pitch))


@cache
def _tone(count, peak, pitch):
    samples = (round(32_767 * peak * math.sin(math.tau * pitch * n / wav.RATE)) for n in range(count))
    return array("h", samples).tobytes()


def write_take(path, samples):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, wav.RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return path


def as_wav(samples):
    return wav.header(2 * len(samples)) + samples.tobytes()


def read_take(sound):
    """By the standard library, which believes the header."""
    with wave.open(io.BytesIO(sound)) as file:
        assert file.getparams()[:3] == (1, 2, wav.RATE)
        return array("h", file.readframes(file.getnframes()))


def add_line(rig, samples, verb="remember", words=None, **args):
    """A line with a voice, as letting go of a button makes. Returns the take's name."""
    name = recordings.new_name()
    rig.table.do(Action(verb, args, voice=name))
    with rig.table.editing() as journal:
        journal.recordings.add_take(name, as_wav(samples))
        if words is not None:
            journal.recordings.set_words(name, words)
    return name


def leave_message(rig, player, samples, retake=False):
    name, owner = recordings.new_name(), recordings.owner_key(rig.table.people[player])
    with rig.table.editing() as journal:
        journal.recordings.add_message(name, owner, as_wav(samples), rig.clock.wall(), retake=retake)
    return name


def erase(rig, name):
    rig.table.erase(name)


def messages(rig, player):
    """The samples of the one that counts, and of any retake."""
    kept = rig.table.recordings
    return [
        read_take(kept.sound(name)) for name in kept.messages(recordings.owner_key(rig.table.people[player]))
    ]


def voices(rig):
    """The samples of each line that has a voice."""
    return [read_take(rig.table.recordings.sound(line.voice)) for line in rig.table.story if line.voice]


def holds_sound(folder, samples):
    """The files that hold a stretch of that sound, as WAV or in a page."""
    marks = (samples.tobytes()[1_000:1_200], b"data:audio")
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    contents = {path: _read_elsewhere(path) for path in files}
    return [path.name for path, content in contents.items() if any(mark in content for mark in marks)]


def _read_elsewhere(path):
    """Closing a file drops every lock that this process has on it, except on Windows."""
    if sys.platform != "win32":
        return subprocess.check_output(["cat", path])
    return b"" if path.name.endswith("-shm") else path.read_bytes()  # SQLite locks its index against reading.


def peak(samples):
    return max(map(abs, samples), default=0) / 32_768


def use_the_disk_driver(monkeypatch, folder):
    """The microphone hears a long tone, and the speaker's output lands in the file that is returned."""
    import pygame

    pygame.mixer.quit()  # One that an earlier test left open would keep its own driver.
    (folder / "heard.raw").write_bytes(tone(1).tobytes() * 60)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(folder / "heard.raw"))
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(folder / "played.raw"))
    if sys.platform != "win32":  # There, SDL would take it for the file's name.
        monkeypatch.setenv("SDL_DISKAUDIODELAY", "5")
    return folder / "played.raw"


def until(done, turn=lambda: None):
    """Wait for another process or SDL's thread. The limit only turns a hang into a failure."""
    began = time.monotonic()
    turn()
    while not done():
        waited = time.monotonic() - began
        assert waited < 60, "it never happened"
        time.sleep(0.005 + min(0.05, waited / 20))  # A turn costs processor time too.
        turn()
