"""The real process and model, on sentences of our own."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tests.speech.accuracy import is_doubled, words_of
from tests.support.needs import ROOT
from tests.support.speech import real_model, speak, synthesised, write_take
from votive.core import limits
from votive.speech.job import Job
from votive.speech.transcriber import Transcriber
from votive.voice import wav

pytestmark = pytest.mark.model

NAMES = ("Marisol", "Kestrel", "Oonagh", "Marguerite", "Siobhan")
STORY = (
    "We found a truck behind the school, with half a tank of fuel and a map on the seat.",
    "The bridge is out, and the river has been rising ever since the sun went away.",
    "Somebody has painted a white door on the wall of the church, and it is warm to the touch.",
    "Every radio in the village plays the same song, although the station burned down last winter.",
    "The doctor left her boots on the stairs, and nobody has seen her since the morning.",
    "There are seven candles in the kitchen, and we counted nine of them an hour ago.",
    "They cannot cross running water, but they have learned how to build with stones.",
    "The last train leaves at midnight, and there is nobody in the engine to drive it.",
)

TABLE = """
import sys, pathlib
from votive.speech.job import Job
from votive.speech.transcriber import Transcriber
part = Transcriber(lambda call: None, print)
job = Job("take", pathlib.Path(sys.argv[1]).read_bytes)
part.ask(job, lambda words: print(words, "numpy" in sys.modules, flush=True))
part.finish()
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def _model(monkeypatch):
    real_model(monkeypatch)


def written(*takes, language="en"):
    part, results = Transcriber(lambda call: None, pytest.fail), []
    for take in takes:
        part.ask(Job(take.name, take.read_bytes, language, NAMES), results.append)
    part.finish()
    part.close()
    return results


def spoken(folder, *sentences, **how):
    return [speak(text, folder / f"{number}.wav", **how) for number, text in enumerate(sentences)]


def test_short_faint_and_named_truths_are_written_exactly(tmp_path):
    truths = {"It is cold.": 1, "They are here.": 0.005, "Oonagh has the only key.": 1}
    truths["Marguerite and Siobhan went down to the cellar."] = 1
    takes = [speak(text, tmp_path / f"{text}wav", gain=gain) for text, gain in truths.items()]
    assert written(*takes) == list(truths)


def test_thanks_and_a_repeated_cry_are_written_as_they_were_said(tmp_path):
    said = ("Thank you.", "Run! Run! Run! Run!", "No.")
    assert [*map(words_of, written(*spoken(tmp_path, *said, voice="john")))] == [*map(words_of, said)]


def test_a_name_that_the_model_mishears_even_when_it_is_expected_is_respelled(tmp_path):
    (words,) = written(*spoken(tmp_path, "We left Siobhan at the bridge, and ran."))
    assert words.startswith("We left Siobhan at the bridge")


def test_words_that_sound_like_the_table_s_names_stay(tmp_path):
    said = ("Simon has a parasol.", "Marigolds are all that we have.", "Margarine is all that we have.")
    *others, margarine = written(*spoken(tmp_path, *said, voice="john"))
    assert others == list(said[:-1])
    # The model finds these two spellings equally likely, so the processor's rounding picks one.
    assert margarine in (said[-1], "Marjorine is all that we have.")


def test_a_faint_sentence_in_a_foreign_accent_is_written_once(tmp_path):
    said = (
        "Il a ajouté que personne ne devait sortir de la maison avant le matin, même pour chercher de l'eau."
    )
    take = write_take(tmp_path / "take.wav", synthesised(said, "john", "fr") / 18)
    words = words_of(written(take, language="fr")[0])
    assert len(words) > 8
    assert not is_doubled(words_of(said), words)


def test_a_noise_gives_no_words_in_any_language(tmp_path):
    dice = ROOT / "assets/sounds/many-dice-1.wav"
    assert written(dice, dice.with_name("draught.wav"), language="ru") == ["", ""]


class Bilingual:
    """In place of a Hearing, since no synthetic voice here speaks German well enough."""

    def __init__(self, chance, german):
        self.language, self._chance, self._german = "en", chance, german

    def likeliest_language(self):
        return "de", self._chance

    def text(self):
        return {"en": "It is cold.", "de": "Es ist kalt."}[self.language]

    def confidence(self, text):
        return self._german if self.language == "de" else -1.0


@pytest.mark.parametrize(
    ("chance", "german", "right"),
    [
        (0.99, -0.2, ("Es ist kalt.", "de")),
        (0.6, -0.2, ("It is cold.", "en")),
        (0.99, -2, ("It is cold.", "en")),
    ],
)
def test_another_language_is_written_as_spoken_where_the_model_is_sure(chance, german, right):
    from votive.speech.words import _as_spoken

    hearing = Bilingual(chance, german)
    assert (_as_spoken(hearing), hearing.language) == right


def test_english_at_a_german_table_is_not_translated(tmp_path):
    (words,) = written(*spoken(tmp_path, STORY[1]), language="de")
    assert words_of(words) == words_of(STORY[1])


def test_a_model_that_loops_is_asked_again_and_its_words_are_one_line_within_the_limit(tmp_path, mocker):
    from votive.speech import models, whisper, words

    model, take = whisper.Whisper(models.installed(), 1), spoken(tmp_path, "It is cold.")[0].read_bytes()
    mocker.patch.object(
        whisper.Hearing, "_generate", side_effect=["It is cold. " * 30, "It\nis\0 cold.\ufffd"]
    )
    assert words.written(model, take, "en", ()) == "It is cold."
    mocker.patch.object(whisper.Hearing, "text", return_value="lantern " * 200)
    assert limits.TEXT_CHARACTERS - 10 < len(words.written(model, take, "en", ())) <= limits.TEXT_CHARACTERS


def test_a_take_longer_than_the_model_s_window_is_written_whole(tmp_path):
    take = write_take(tmp_path / "take.wav", np.concatenate([synthesised(line) for line in STORY]))
    assert wav.seconds(take.stat().st_size) > 35
    (words,) = written(take)
    marks = ("truck", "bridge", "church", "radio", "boots", "kitchen", "stones", "midnight")
    assert [words.count(mark) for mark in marks] == [1] * len(marks), words


def test_the_job_s_language_is_used(tmp_path):
    spanish = synthesised("La noche es muy oscura, y no tenemos agua en la casa.", language="es")
    take = write_take(tmp_path / "take.wav", spanish)
    assert "en la casa" in written(take, language="es")[0]
    assert "en la casa" not in written(take, language="en")[0]


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_the_process_gives_way_and_dies_with_a_table_that_is_killed(tmp_path):
    command = [sys.executable, "-c", TABLE, speak("It is cold.", tmp_path / "take.wav")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as table:
        assert table.stdout.readline().endswith("cold. False\n")
        pid = int(Path(f"/proc/{table.pid}/task/{table.pid}/children").read_text())
        worker = Path(f"/proc/{pid}")
        assert os.getpriority(os.PRIO_PROCESS, pid) == 19
        assert (worker / "oom_score_adj").read_text() == "1000\n"
        os.kill(pid, signal.SIGSTOP)  # As if it hung, so that it cannot notice its pipes closing.
        table.kill()
    give_up = time.monotonic() + 20
    while _alive(worker):
        assert time.monotonic() < give_up
        time.sleep(0.02)


def _alive(process):
    try:
        return "(zombie)" not in (process / "status").read_text()
    except OSError:
        return False
