"""From a pin's edges to the chronicle, with the real model. `.ci/speech` runs it."""

import re

import pytest

from tests.support.speech import real_model, speak
from votive.chronicle.export import render
from votive.chronicle.snapshot import Snapshot

TRUTHS = {"seat1": "The bridge is out, and the river is rising.", "burn": "The doctor has the only key."}


def plain(text):
    return re.findall(r"\w+", text.lower())


@pytest.mark.model
def test_spoken_truths_reach_the_chronicle_and_silence_gives_no_words(night, tmp_path, monkeypatch):
    real_model(monkeypatch)
    night.restart()
    for (button, truth), voice in zip(TRUTHS.items(), ("ljspeech", "john"), strict=True):
        said = speak(truth, tmp_path / "truth.wav", voice)
        night.do(f"pin {button} down", f"hear {said}", f"pin {button} up")
    night.do("hold seat3", "wait 1")
    night.expect("transcribing=0")
    assert [
        (plain(line["words"]), line["by_ear"], bool(line["voice_seconds"])) for line in night.lines()
    ] == [
        *((plain(truth), True, True) for truth in TRUTHS.values()),
        ([], False, True),
    ]
    page = b"".join(render(Snapshot(night.table.record()), "html")).decode()
    assert "The doctor has the only key" in page
    assert page.count("<audio") == 3
