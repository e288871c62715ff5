"""A stored game whose package has gone, or has changed."""

import shlex
import shutil

import pytest
from click.testing import CliRunner

from tests.support.packages import installed, lay_out
from tests.support.rig import Rig
from votive.cli.main import votive

ROLL = ("dice 6", "roll who=Ann")


def command(*words):
    result = CliRunner().invoke(votive, list(map(str, words)))
    return result.stdout + result.stderr + str(result.exception or "")


@pytest.fixture
def train(tmp_path):
    lay_out(train := tmp_path / "night-train")
    with installed(train), Rig(tmp_path / "data") as rig:
        rig.do("new night-train players=Ann,Bo", *ROLL, "name-game name=Friday")
    return train


def test_it_is_named_wherever_it_is_met_and_plays_on_once_it_is_back(train, tmp_path):
    data = tmp_path / "data"
    before = (data / "games/0001.sqlite3").read_bytes()
    assert "“night-train”, which is not installed" in command("export", "--data-dir", data)
    with Rig(data) as rig:
        assert "“night-train”, which is not installed" in rig.display.notice
        rig.do("new ten-candles players=Cy")
        assert "“night-train”, which is not installed" in rig.refuse("open 1")
        assert "Friday “night-train” (not installed)" in rig.table.stored_games()["1"]
    assert (data / "games/0001.sqlite3").read_bytes() == before
    for words in (("backup", "--data-dir", data), ("restore", "--data-dir", tmp_path / "again")):
        assert "“night-train” is not installed here" in command(*words, tmp_path / "backup.zip")
    with installed(train), Rig(tmp_path / "again") as rig:
        assert rig.do("open 1", *ROLL)["facts"]["escape"] == 2


def test_a_later_backup_brings_it_up_to_date_even_so(train, tmp_path):
    shutil.copytree(tmp_path / "data", behind := tmp_path / "behind")
    with installed(train):
        with Rig(tmp_path / "data") as rig:
            rig.do(*ROLL)
        assert "not installed" not in command("backup", tmp_path / "b.zip", "--data-dir", tmp_path / "data")
    assert "added: 0. Games brought up to date: 1" in command(
        "restore", tmp_path / "b.zip", "--data-dir", behind
    )
    with installed(train), Rig(behind) as rig:
        assert rig.facts["escape"] == 2


def test_a_renamed_event_is_blamed_on_the_game_and_not_on_votive(train, tmp_path):
    lay_out(changed := tmp_path / "later" / "night-train", "Rolled", "Threw")
    with installed(changed), Rig(tmp_path / "data") as rig:
        assert "another version of Night Train" in rig.refuse("open 1")


def test_a_backup_on_a_stick_names_it_too(train, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    with Rig(tmp_path / "data") as rig:
        rig.do("new ten-candles players=Cy", f"stick {shlex.quote(str(stick))}")
        rig.choose("USB stick", "Save a backup")
        rig.press("ok")
        assert "“night-train” is not installed here" in rig.display.notice


@pytest.mark.parametrize("last", [ROLL, ("remember text=Later",)], ids=["then shown", "never shown again"])
def test_a_view_or_a_page_that_fails_costs_the_chronicle_none_of_its_story(tmp_path, caplog, last):
    view = ("10 - state.danger", "-1 if (state.danger, state.escape) == (1, 0) else 10")
    lay_out(train := tmp_path / "night-train", *view, "view=view,", "view=view, pages=lambda _: 1 / 0,")
    with installed(train):
        with Rig(tmp_path / "data") as rig:
            rig.do("new night-train players=Ann", "dice 1", "roll who=Ann", "remember text=Footsteps", *last)
        text = command("export", "--format", "markdown", "--data-dir", tmp_path / "data")
    assert [words for words in ("Ann is heard.", "Footsteps", "Nerve 2 of 2") if words not in text] == []
    assert "A view of Night Train is left out. ValueError: Lights.lit is wrong." in caplog.text
    assert "The record of Night Train is left out. ZeroDivisionError" in caplog.text


def test_a_game_that_can_no_longer_tell_its_events_is_named_by_the_export(train, tmp_path):
    lay_out(changed := tmp_path / "later" / "night-train", "names[event.who]", "event.name")
    with installed(changed):
        said = command("export", "--data-dir", tmp_path / "data")
    assert said.startswith("Night Train cannot retell game 1. AttributeError:")
