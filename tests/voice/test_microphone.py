"""The real microphone process, fed by SDL's disk driver."""

import queue
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import audio
from tests.support.audio import peak, read_take, tone, until
from tests.support.needs import not_on_windows
from votive.voice import microphone_process, wav
from votive.voice.microphone import DEAF_AFTER, MISSING, RETRY, RealMicrophone


class Bench:
    def __init__(self):
        self.now, self.said, self.outcomes, self._calls = 0.0, [], [], queue.SimpleQueue()
        self.microphone = RealMicrophone(lambda: self.now, self._calls.put, self.said.append)

    def turn(self):
        while not self._calls.empty():
            self._calls.get()()
        self.microphone.step(self.now)

    def open(self):
        self.microphone.want(True)
        until(lambda: self.microphone.ready, self.turn)

    def speak(self, draft, most_seconds=60):
        self.microphone.keep(draft, self.now, most_seconds)
        until(lambda: draft.exists() and wav.seconds(draft.stat().st_size) > 0.5, self.turn)

    def finish(self):
        count = len(self.outcomes)
        self.microphone.finish(self.outcomes.append)
        until(lambda: len(self.outcomes) > count, self.turn)


@pytest.fixture
def bench(monkeypatch, tmp_path):
    audio.use_the_disk_driver(monkeypatch, tmp_path)
    bench = Bench()
    yield bench
    bench.microphone.close()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "voices"


def test_one_process_keeps_take_after_take_and_nothing_between(bench, folder):
    bench.open()
    for name in ("a", "tap", "b"):
        bench.speak(folder / f"{name}.wav")
        bench.microphone.discard() if name == "tap" else bench.finish()
    assert bench.outcomes == ["kept", "kept"]
    assert sorted(path.name for path in folder.iterdir()) == ["a.wav", "b.wav"]
    assert peak(read_take((folder / "b.wav").read_bytes())) == pytest.approx(0.5, abs=0.01)


def test_a_take_reaches_back_to_the_press_and_no_further(tmp_path, capfd):
    takes = microphone_process.Capture()
    for at, samples in enumerate((b"no", b"no", b"he", b"ll")):
        takes.hear(100 + at / 10, samples)
    takes.keep(str(tmp_path / "a.wav"), since=100.15, most_seconds=1)
    takes.hear(100.4, b"o!")
    assert (tmp_path / "a.wav").read_bytes()[wav.HEADER_BYTES :] == b"hello!"
    takes.end()


@pytest.mark.long
def test_fifty_takes_in_a_row_start_and_stop(bench, folder, tmp_path):
    (tmp_path / "heard.raw").write_bytes(tone(1).tobytes() * 600)
    bench.open()
    for number in range(50):
        bench.speak(folder / f"{number}.wav")
        bench.finish()
    assert bench.outcomes == ["kept"] * 50


@not_on_windows("there is no /proc to watch.")
def test_killing_votive_closes_the_microphone_and_leaves_what_it_heard(played, tmp_path):
    script = (
        "import sys, time, votive.voice.microphone as m; r = m.RealMicrophone(time.monotonic, print, print);"
        "r.want(True); r.step(0); r.keep(sys.argv[1], 0, 60);"
        "print(r._child.process.pid, flush=True); input()"
    )
    draft = tmp_path / "draft.wav"
    with subprocess.Popen([sys.executable, "-c", script, draft], stdin=-1, stdout=-1) as votive:
        child = Path(f"/proc/{int(votive.stdout.readline())}/cmdline")
        until(lambda: draft.exists() and draft.stat().st_size > wav.BYTES_A_SECOND)
        votive.kill()
    until(lambda: not (child.exists() and child.read_bytes()))
    assert peak(read_take(wav.mastered(wav.samples_of(draft.read_bytes())))) == pytest.approx(0.5, abs=0.01)


def test_a_take_stops_growing_at_its_limit(bench, folder):
    bench.open()
    bench.speak(folder / "a.wav", most_seconds=1)
    until(lambda: (folder / "a.wav").stat().st_size > wav.BYTES_A_SECOND, bench.turn)
    bench.finish()
    assert len(read_take((folder / "a.wav").read_bytes())) == wav.RATE


def test_a_muted_microphone_and_a_disk_that_refuses_are_named(bench, folder, tmp_path):
    (tmp_path / "heard.raw").write_bytes(tone(1, peak=0.001).tobytes() * 60)
    bench.open()
    bench.speak(folder / "a.wav")
    bench.finish()
    bench.microphone.keep(folder / "a.wav" / "b.wav", bench.now, 60)
    bench.finish()
    assert bench.outcomes == ["silent", "disk"]


def test_a_whisper_is_raised_even_beside_a_thump_and_nothing_clips():
    samples = read_take(wav.mastered((tone(5, peak=0.06) + tone(0.1, peak=1)).tobytes()))
    assert len(samples) == len(tone(5.1))
    assert peak(samples[: wav.RATE]) == pytest.approx(0.46, abs=0.01)
    assert peak(samples) < 1


def test_a_process_that_dies_leaves_what_it_heard_and_is_replaced(bench, folder):
    bench.open()
    bench.speak(folder / "a.wav")
    bench.microphone._child.kill()
    until(lambda: not bench.microphone.keeping, bench.turn)
    bench.finish()
    assert bench.outcomes == ["cut off"]
    assert wav.seconds((folder / "a.wav").stat().st_size) > 0.5
    bench.now += RETRY
    bench.open()


def test_a_microphone_that_goes_deaf_is_opened_afresh(bench, monkeypatch):
    deaf = """print('["level", 0]', flush=True); open(0).read()"""
    monkeypatch.setattr("votive.voice.microphone.COMMAND", (sys.executable, "-c", deaf))
    bench.open()
    first = bench.microphone._child.process
    bench.now += DEAF_AFTER
    bench.turn()
    assert first.wait(60) == (1 if sys.platform == "win32" else -9)
    bench.open()


def test_no_microphone_costs_one_notice_and_is_looked_for_less_and_less_often(bench, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    bench.microphone.want(True)
    for wait in (RETRY, 2 * RETRY):
        bench.turn()
        until(lambda: bench.microphone._child is None, bench.turn)
        assert bench.microphone.next_deadline() == bench.now + wait
        bench.now += wait
    assert bench.said == [str(MISSING)]


def test_a_table_opens_the_microphone_only_while_it_keeps_voices_and_is_not_paused(loud_rig):
    microphone = loud_rig.device.parts.find(RealMicrophone)
    loud_rig.do("set listen=no")
    assert microphone._child is None
    loud_rig.do("set listen=yes")
    until(lambda: microphone.ready, lambda: loud_rig.do("show"))
    loud_rig.do("snuff")
    loud_rig.do("pin seat1 down", "wait 0.6")
    until(lambda: microphone.level, lambda: loud_rig.do("show"))
    loud_rig.do("pin seat1 up")
    until(lambda: loud_rig.table.story[0].voice, lambda: loud_rig.do("show"))
    loud_rig.do("pause")
    until(lambda: microphone._child is None, lambda: loud_rig.do("show"))
