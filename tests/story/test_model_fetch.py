"""Fetching the model at the table, with a stand-in for the process that downloads it."""

import sys
import time

import pytest

from tests.support.speech import StandIn
from votive.features.checkup import Checkup
from votive.features.story import doctor, model_fetch
from votive.features.story.model_fetch import ModelFetch
from votive.speech import models

CHECK = models.check
# It gets half way, and waits for the file `end`, which holds why it fails, or nothing.
DOWNLOAD = """
import json, pathlib, sys, time
folder = pathlib.Path(sys.argv[1])
(folder / "installing").mkdir(exist_ok=True)
with (folder / "starts").open("a") as starts:
    starts.write("x")
print(0.5, flush=True)
while not (folder / "end").exists():
    time.sleep(0.01)
if cause := (folder / "end").read_text():
    print(json.dumps(cause))
else:
    (folder / "whisper.zip").write_text("model")
"""


class Table:
    def __init__(self, night, folder):
        self.night, self.folder, self.went_on = night, folder, []
        self.restart()

    def restart(self):
        self.night.restart()
        self.fetch = self.night.device.parts.find(ModelFetch)
        assert not self.fetch.may_download, "Headless mode downloads nothing."
        self.fetch.may_download = True

    def offer(self):
        self.fetch.offer(lambda: self.went_on.append(True))
        self.night.do("wait 1")

    def accept(self):
        self.offer()
        self.night.press("ok")
        self.until(lambda: self.night.display.menu.level == 0.5)
        self.night.do("wait 1")

    def end(self, cause=""):
        (self.folder / "draft").write_text(cause)
        (self.folder / "draft").replace(self.folder / "end")
        self.until(lambda: self.fetch.outcome)

    def until(self, condition):
        for _ in range(3_000):
            self.night.do("wait 0")
            if condition():
                return
            time.sleep(0.01)
        pytest.fail("The download never got that far.")


@pytest.fixture
def table(night, tmp_path, monkeypatch):
    StandIn(tmp_path / "stand-in").install(monkeypatch).says("It waited.")
    monkeypatch.setattr(models, "check", CHECK)
    monkeypatch.setattr(models, "has_extra", lambda: True)
    monkeypatch.setattr(models, "default_size", lambda: "base")
    monkeypatch.setenv("VOTIVE_MODELS", str(tmp_path))
    monkeypatch.setattr(model_fetch, "COMMAND", (sys.executable, "-IS", "-c", DOWNLOAD, str(tmp_path)))
    return Table(night, tmp_path)


def test_the_table_plays_on_and_a_waiting_take_gets_its_words_when_the_model_arrives(table, night):
    table.accept()
    night.press("ok")
    assert (table.went_on, night.display.menu) == ([True], None)
    night.do("wait 2")
    night.say("seat1")
    night.expect("transcribing=0")
    table.end()
    night.expect("notice~'model is here'")
    night.do("wait 1")
    assert [line.words for line in night.table.story] == ["It waited."]
    table.offer()
    assert (table.went_on, night.display.menu) == ([True, True], None)


def test_the_offer_gives_the_size_and_nothing_is_fetched_without_a_yes(table, night):
    table.offer()
    assert night.display.menu.rows[0].value == "291 MB"
    night.press("back")
    assert (table.went_on, night.display.menu) == ([], None)
    table.offer()
    night.choose("Not now")
    assert (table.went_on, night.display.menu) == ([True], None)
    assert not (table.folder / "starts").exists()


def test_there_is_no_offer_where_no_words_could_be_written(table, night, monkeypatch):
    monkeypatch.setattr(models, "has_extra", lambda: False)
    table.restart()
    table.offer()
    assert (table.went_on, night.display.menu, [*table.fetch.menu_entries()]) == ([True], None, [])


def test_offline_it_says_so_once_and_the_menu_tries_again(table, night):
    table.accept()
    table.end("offline")
    assert ("internet" in night.display.menu.lines[0], night.display.notice) == (True, "")
    night.press("ok")
    table.offer()
    assert (table.went_on, night.display.menu) == ([True, True], None)
    (table.folder / "end").unlink()
    night.choose("Device", "Fetch the speech model")
    night.do("wait 1")
    night.press("ok")
    table.end()
    assert "model is here" in night.display.menu.lines[0]


def test_a_double_tap_neither_skips_the_progress_nor_fetches_twice(table, night):
    table.offer()
    night.do(*("pin ok down", "wait 0.08", "pin ok up", "wait 0.08") * 2)
    table.until(lambda: night.display.menu.level == 0.5)
    assert table.went_on == []
    night.press("back")
    night.choose("Device", "Fetch the speech model")
    assert (night.display.menu.level, (table.folder / "starts").read_text()) == (0.5, "x")


def test_a_download_that_is_killed_is_reported(table, night):
    table.accept()
    table.fetch._child.kill()
    table.until(lambda: table.fetch.outcome)
    assert "could not be installed" in night.display.menu.lines[0]


def test_switching_off_half_way_leaves_nothing_behind_and_it_is_offered_again(table, night):
    table.accept()
    table.restart()
    assert not (table.folder / "installing").exists()
    table.accept()
    assert (table.folder / "starts").read_text() == "xx"


def test_an_intel_mac_is_told_why_it_gets_no_words_in_play_and_by_the_doctor(table, night, monkeypatch):
    monkeypatch.setattr(models, "has_extra", lambda: False)
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    table.restart()
    table.offer()
    assert table.went_on == [True]
    night.expect("notice~'not made for Intel Macs'")
    (finding,) = doctor.model(Checkup(None, None))
    assert (finding.status, finding.detail) == ("absent", str(models.NO_WHEEL))
    assert "another computer" in finding.fix
