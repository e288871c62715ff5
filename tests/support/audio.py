"""SDL's disk audio driver as a speaker and a microphone, and sounds to feed it."""

import math
import time
import wave
from array import array

from votive.sound import wav


def tone(seconds, peak=0.5, pitch=441):
    count = round(seconds * wav.RATE)
    return array(
        "h", (round(32_767 * peak * math.sin(math.tau * pitch * n / wav.RATE)) for n in range(count))
    )


def write_take(path, samples):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, wav.RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return path


def read_take(path):
    """By the standard library, which believes the header."""
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (1, 2, wav.RATE)
        return array("h", file.readframes(file.getnframes()))


def peak(samples):
    return max(map(abs, samples), default=0) / 32_768


def use_the_disk_driver(monkeypatch, folder):
    """The microphone hears a long tone, and the speaker's output lands in the file that is returned."""
    (folder / "heard.raw").write_bytes(tone(1).tobytes() * 60)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(folder / "heard.raw"))
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(folder / "played.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "5")
    return folder / "played.raw"


def until(done, turn=lambda: None):
    """Wait for another process or SDL's thread. The limit only turns a hang into a failure."""
    give_up = time.monotonic() + 60
    turn()
    while not done():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
        turn()
