"""Speech for tests: a stand-in for the process that writes words, and a voice for the real one to hear.

The stand-in needs no model and no extra. Put it in before the device is built:

    stand_in = StandIn(tmp_path / "stand-in").install(monkeypatch)
    stand_in.says("It is cold.", "", DIE)  # The next three takes, in the order in which they are written.
    stand_in.always("The door is shut.")   # Any take after those. Until then it is WORDS.
    stand_in.for_take(name, HANG)          # That take, every time. This comes before the others.
    stand_in.starts(DIE)                   # While loading its model; `starts(None)` mends it.
    stand_in.jobs                          # What it has been asked: dicts of take, language and names.

Wherever words go, so may DIE or HANG. A hung one waits for `release()`, and then gives the usual words; to
have it killed instead, lower `transcriber.TIMEOUT`. The script is kept in files, so it can be changed at any
time, and holds over restarts. In a process of its own, call `StandIn(folder).install()` before `main()`.

For the real model, mark the test `model`, call `real_model(monkeypatch)`, and make takes with `speak`.
"""

import json
import os
import sys
import time
import zlib
from functools import cache
from pathlib import Path

WORDS = "The world is dark."
DIE, HANG = "<die>", "<hang>"
VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
}
MODELS = Path(__file__).parents[2] / ".tools" / "models"  # Where .ci/speech puts one.


class StandIn:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)

    def install(self, monkeypatch=None):
        from votive.speech import models, transcriber

        patch = monkeypatch.setattr if monkeypatch else setattr
        patch(transcriber, "COMMAND", (sys.executable, "-IS", __file__, str(self.folder)))
        patch(models, "check", lambda: None)
        return self

    def says(self, *answers):
        for answer in answers:
            self._append("answers", answer)

    def always(self, answer):
        self._append("always", answer)

    def for_take(self, take, answer):
        self._append(self._about(take), answer)

    def starts(self, answer):
        self._append("starts", answer)

    def release(self):
        self._append("released", True)

    @property
    def jobs(self):
        return self._read("jobs")

    @property
    def pids(self):
        """Of each process that has started."""
        return self._read("pids")

    def serve(self):
        self._append("pids", os.getpid())
        print(self._act(self._latest("starts") or "true"), flush=True)
        for line in sys.stdin:
            if not line.endswith("\n"):  # The table was killed as it wrote.
                return
            job = json.loads(line)
            answer = self._answer(job["take"])
            del job["sound"]
            self._append("jobs", job)
            print(json.dumps(self._act(answer)), flush=True)

    def _answer(self, take):
        if (answer := self._latest(self._about(take))) is not None:
            return answer
        if unused := self._read("answers")[len(self._read("used")) :]:
            self._append("used", True)
            return unused[0]
        return self._latest("always", WORDS)

    def _act(self, answer):
        if answer == DIE:
            os._exit(1)
        if answer != HANG:
            return answer
        parent = os.getppid()
        while not self._read("released"):
            if os.getppid() != parent:
                os._exit(1)
            time.sleep(0.01)
        usual = self._latest("always", WORDS)
        return WORDS if usual == HANG else usual

    def _about(self, take):
        return f"take-{zlib.crc32(take.encode())}"

    def _append(self, name, value):
        with (self.folder / name).open("a") as file:
            file.write(json.dumps(value) + "\n")

    def _read(self, name):
        file = self.folder / name
        return [json.loads(line) for line in file.read_text().split("\n")[:-1]] if file.exists() else []

    def _latest(self, name, otherwise=None):
        return [otherwise, *self._read(name)][-1]


def real_model(monkeypatch):
    """Use the model that .ci/speech installs. Without it the test is skipped, or fails in that script."""
    from importlib.util import find_spec

    import pytest

    from votive.speech import models

    monkeypatch.setenv("VOTIVE_MODELS", str(MODELS))
    if models.why_not() or not find_spec("piper"):
        give_up = pytest.fail if os.environ.get("VOTIVE_NEEDS_MODEL") else pytest.skip
        give_up("This needs the speech extra, a model and piper-tts: run .ci/speech")


def speak(sentence, path, voice="ljspeech", gain=1.0):
    """Write a take of piper saying the sentence, the same each time, and return its path."""
    return write_take(path, synthesised(sentence, voice) * gain)


def synthesised(sentence, voice="ljspeech", language="en"):
    """Samples from -1 to 1 at the rate of a take, which is piper's too."""
    import numpy as np
    from piper import SynthesisConfig

    steady = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, volume=0.5)
    breath = np.zeros(4_000, np.float32)
    _voice(voice).config.espeak_voice = language  # Another language comes out with a strong accent.
    chunks = _voice(voice).synthesize(sentence, steady)
    return np.concatenate([breath, *(part for chunk in chunks for part in (chunk.audio_float_array, breath))])


def write_take(path, samples):
    from votive.voice import wav

    raw = (samples.clip(-1, 1) * (wav.FULL_SCALE - 1)).round().astype("<i2").tobytes()
    path.write_bytes(wav.header(len(raw)) + raw)
    return path


@cache
def _voice(name):
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    files = (VOICES[name], f"{VOICES[name]}.json")
    return PiperVoice.load(
        *(hf_hub_download("rhasspy/piper-voices", file, cache_dir=MODELS / "voices") for file in files)
    )


if __name__ == "__main__":
    StandIn(sys.argv[1]).serve()
