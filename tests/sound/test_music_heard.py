"""Real files, through the real decoder and mixer. SDL writes to a pipe, and reading it passes time."""

import math
import os
import subprocess
import sys
from array import array
from itertools import pairwise

import pytest
from pygame import mixer

from tests.support import adventures
from tests.support.needs import program
from tests.support.rig import Rig, as_on_a_table
from tests.support.sound import at_once
from votive.adventures.soundtrack import ENDINGS
from votive.background import read_ahead
from votive.features import sound
from votive.features.sound.music import Music
from votive.voice import codec
from votive.voice.codec import MUSIC_RATE

pytestmark = pytest.mark.long

WINDOW = MUSIC_RATE // 10
LOW, HIGH = 440, 15_000  # The mixer of a table with no music cannot play the second.


def make(path, seconds, left="0", right="0"):
    path.parent.mkdir(parents=True, exist_ok=True)
    source = f"aevalsrc={left}|{right}:d={seconds}:s=48000"
    ffmpeg = program("ffmpeg", "it makes the music")
    subprocess.run([ffmpeg, "-loglevel", "error", "-f", "lavfi", "-i", source, path], check=True)
    return path


def sine(pitch):
    return f"0.5*sin(2*PI*{pitch}*t)"


def levels(samples):
    """Each tenth of a second's, where 1 is a file's own."""
    windows = (samples[start : start + WINDOW] for start in range(0, len(samples) - WINDOW + 1, WINDOW))
    return [math.hypot(*window) / math.sqrt(WINDOW / 2) / 16_384 for window in windows]


@pytest.fixture
def hall(played, tmp_path, monkeypatch):
    """`hall.listen(seconds)` gives the left and the right."""
    if sys.platform == "win32":
        pytest.skip("the speaker is a named pipe")
    make(tmp_path / "data/music/1.m4a", 14, left=sine(LOW))
    make(tmp_path / "data/music/2.flac", 14, right=sine(HIGH))
    make(tmp_path / "data/music/bell.ogg", 1, right=sine(LOW))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "0")
    monkeypatch.setattr(read_ahead, "in_thread", at_once)
    os.mkfifo(played)
    cone = os.open(played, os.O_RDWR)
    if sys.platform == "linux":
        import fcntl

        # From a long pipe, the clock could run ahead of a starved mixer, whose fade would then jump.
        fcntl.fcntl(cone, fcntl.F_SETPIPE_SZ, 4096)

    def listen(seconds):
        raw = bytearray()
        for step in range(1, round(seconds * 20) + 1):
            rig.do("wait 0.05")
            while len(raw) < step * WINDOW * 2:
                raw += os.read(cone, step * WINDOW * 2 - len(raw))
        samples = array("h", raw)
        return samples[::2], samples[1::2]

    adventure = f"{adventures.START}## Sounds\n\n- Toll: bell"
    with Rig(tmp_path / "data", features=as_on_a_table(sound)) as rig:
        try:
            adventures.add(rig, adventure)
            rig.listen = listen
            rig.do("set volume=10", "new ten-candles players=Ann,Bo adventure=Mill", "skip")
            yield rig
        finally:
            os.close(cone)  # Or SDL would wait to write for ever.


def test_tracks_play_in_stereo_without_a_click_and_cross_at_an_even_loudness(hall):
    assert mixer.get_init() == (MUSIC_RATE, -16, 2)
    left, right = hall.listen(20)
    first, second = levels(left), levels(right)
    assert (first[60:100], max(second[60:100])) == (pytest.approx([1] * 40, abs=0.03), 0)
    assert (max(first[160:]), second[160:]) == (0, pytest.approx([1] * 40, abs=0.03))
    assert sum(min(pair) > 0.1 for pair in zip(first[60:], second[60:], strict=True)) >= 20
    assert list(map(math.hypot, first, second))[60:] == pytest.approx([1] * 140, abs=0.06)
    steepest = 16_384 * math.tau * LOW / MUSIC_RATE
    assert max(abs(a - b) for a, b in pairwise(left[60 * WINDOW :])) < 1.5 * steepest


def test_a_sound_is_heard_whole_over_the_music(hall):
    hall.listen(6)
    hall.device.parts.find(Music).play_sound("Toll")
    music, toll = map(levels, hall.listen(3))
    assert (sum(level**2 for level in toll), 0.3 < min(music) < 0.85) == (pytest.approx(10, abs=0.5), True)


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_kind_of_file_is_decoded_whole(tmp_path, ending):
    parts = list(codec.music_from(make(tmp_path / f"a{ending}", 13, left=sine(LOW))))
    samples = array("h", b"".join(parts))
    assert (len(samples) / 2 / MUSIC_RATE, len(parts[-1])) == (pytest.approx(13, abs=0.1), codec.MUSIC_PART)
    assert (levels(samples[::2])[50], levels(samples[1::2])[50]) == pytest.approx((1, 0), abs=0.1)


@pytest.mark.parametrize("content", [b"", b"Not music", b"ffconcat version 1.0\nfile other.wav\n"])
def test_what_is_not_music_gives_no_samples_and_no_noise_in_the_log(tmp_path, capfd, content):
    make(tmp_path / "other.wav", 1, left=sine(LOW))
    (tmp_path / "a.mp3").write_bytes(content)
    assert (list(codec.music_from(tmp_path / "a.mp3")), capfd.readouterr().err) == ([b""], "")


def test_the_table_s_own_process_never_loads_the_decoder(tmp_path):
    code = "import sys, votive.voice.codec as c; print(len(*c.music_from(sys.argv[1])), *sys.modules)"
    size, *modules = subprocess.check_output(
        [sys.executable, "-c", code, make(tmp_path / "a.wav", 1)]
    ).split()
    assert (int(size), b"av" in modules) == (pytest.approx(4 * MUSIC_RATE, abs=400), False)
