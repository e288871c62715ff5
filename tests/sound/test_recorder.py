"""The real recording process, fed by SDL's disk driver."""

import subprocess
import sys

import pytest

from tests.support.audio import peak, read_take, tone, until, write_take
from votive.core import limits
from votive.sound import recorder as recorder_module
from votive.sound import wav
from votive.sound.messages import Takes
from votive.sound.recorder import CUT_OFF, PATIENCE, Recorder

HANGS = (sys.executable, "-c", "import time; time.sleep(600)")


@pytest.fixture
def recorder(played):
    recorder = Recorder()
    yield recorder
    recorder.close()


@pytest.fixture
def takes(tmp_path):
    return Takes(tmp_path / "messages", "Ann")


def speak(recorder, takes):
    recorder.start(takes.blank())
    until(lambda: recorder.seconds > 0.3 or recorder.phase == "idle", lambda: recorder.step(0))


def finish(recorder):
    until(lambda: recorder.phase == "idle", lambda: recorder.step(0))


@pytest.mark.exhaustive
def test_fifty_takes_in_a_row_start_and_stop(recorder, takes):
    for _ in range(50):
        speak(recorder, takes)
        assert recorder.level == pytest.approx(0.89, abs=0.01)  # Half of full scale.
        recorder.stop()
        finish(recorder)
        assert recorder.fault == ""
        assert read_take(takes.draft)[:5_000] == tone(1)[:5_000]
    assert sorted(takes.kept.parent.iterdir()) == [takes.draft, takes.kept]


def test_killing_the_recorder_keeps_the_earlier_take_and_what_was_heard(recorder, takes):
    earlier = write_take(takes.kept, tone(1, pitch=200)).read_bytes()
    speak(recorder, takes)
    recorder._process.kill()
    finish(recorder)
    assert recorder.fault == str(CUT_OFF)
    assert takes.message.read_bytes() == earlier
    assert read_take(takes.retake)[:5_000] == tone(1)[:5_000]


def test_killing_votive_keeps_the_earlier_take_and_closes_the_microphone(played, takes):
    earlier = write_take(takes.kept, tone(1, pitch=200)).read_bytes()
    script = "import sys, votive.sound.recorder as m; r = m.Recorder(); r.start(sys.argv[1]); input()"
    command = [sys.executable, "-c", script, takes.blank()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as votive:
        until(lambda: takes.retake)
        votive.kill()
        votive.communicate(timeout=60)  # The recorder shares this pipe, so it has ended too.
    assert takes.message.read_bytes() == earlier
    assert 0.25 < len(read_take(takes.retake)) / wav.RATE < limits.RECORDING_SECONDS


def test_a_take_ends_by_itself_at_the_limit(recorder, takes, monkeypatch):
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "0")
    recorder.start(takes.blank())
    finish(recorder)
    assert (recorder.fault, wav.seconds(takes.message)) == ("", limits.RECORDING_SECONDS)


def test_a_full_length_take_is_given_time_to_be_saved(recorder, takes, monkeypatch):
    monkeypatch.setattr(recorder_module, "COMMAND", HANGS)
    recorder.start(takes.blank())
    write_take(takes.draft, tone(1) * limits.RECORDING_SECONDS)
    recorder.step(0)
    assert recorder.phase == "saving"


def test_without_a_microphone_it_says_so(recorder, takes, monkeypatch):
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(takes.kept))
    speak(recorder, takes)
    assert "No microphone" in recorder.fault
    assert takes.message is None


def test_a_muted_microphone_is_named_while_there_is_time_to_record_again(recorder, takes, tmp_path):
    (tmp_path / "heard.raw").write_bytes(tone(1, peak=0.001).tobytes() * 60)
    speak(recorder, takes)
    recorder.stop()
    finish(recorder)
    assert recorder.fault.startswith("That take is silent.")


def test_a_disk_that_refuses_is_named(recorder, tmp_path):
    recorder.start(tmp_path / "gone" / "take.wav")
    finish(recorder)
    assert "disk refuses" in recorder.fault


@pytest.mark.parametrize("phase", ["waking", "saving"])
def test_a_recorder_that_hangs_is_ended_outright(recorder, takes, monkeypatch, phase):
    monkeypatch.setattr(recorder_module, "COMMAND", HANGS)
    recorder.start(takes.blank())
    if phase == "saving":
        recorder.stop()
    recorder.step(PATIENCE[phase] - 1)
    assert recorder.phase == phase
    recorder.step(PATIENCE[phase] + 1)
    finish(recorder)
    assert recorder.fault == str(CUT_OFF)


def test_a_whisper_is_raised_even_beside_a_thump_and_nothing_clips(tmp_path):
    take = write_take(tmp_path / "take.wav", tone(5, peak=0.06) + tone(0.1, peak=1))
    wav.master(take, take)
    samples = read_take(take)
    assert len(samples) == len(tone(5.1))
    assert peak(samples[: wav.RATE]) == pytest.approx(0.46, abs=0.01)
    assert peak(samples) < 1
