"""`votive backup` and `votive restore`."""

import errno
import json
import shutil
import sqlite3
import threading
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from tests.support import needs, process
from tests.support.audio import add_line, leave_message, messages, tone, voices
from tests.support.backups import (
    ADVENTURE,
    MESSAGE,
    VOICE,
    back_up,
    command,
    files_in,
    furnish,
    restore,
    unzipped,
    zipped,
)
from tests.support.needs import ROOT
from tests.support.permissions import with_mode
from tests.support.rig import Rig
from votive.core.refusal import Refusal
from votive.storage import journal_format
from votive.storage.backup import layout


@pytest.fixture
def night(rig):
    furnish(rig)
    return rig


def numbers(rig):
    return sorted(rig.device.saved_games.numbers())


def test_a_backup_made_during_play_restores_everything_onto_a_new_card(night, tmp_path):
    command("restore", back_up(night), "--data-dir", tmp_path / "new")
    with Rig(tmp_path / "new") as again:
        assert (again.table.game_number, again.facts) == (1, night.facts)
        assert (again.table.story, voices(again), messages(again, "Ann")) == (
            night.table.story,
            [VOICE],
            [MESSAGE],
        )
        assert again.table.settings.brightness == 3
        assert "The Ferry" in again.table.adventures.entries()
        assert "Yule" in again.do("help open")["text"]
        again.do("undo", "undo")
        again.expect("candles=10")


@pytest.mark.long
def test_every_released_game_comes_back_entry_for_entry(tmp_path):
    stored = sorted((ROOT / "tests/stored/format-1").glob("*.sqlite3"))
    (tmp_path / "old/games").mkdir(parents=True)
    for number, path in enumerate(stored, 3):
        shutil.copy(path, tmp_path / f"old/games/{number:04}.sqlite3")
    command("backup", tmp_path / "b.zip", "--data-dir", tmp_path / "old")
    command("restore", tmp_path / "b.zip", "--data-dir", tmp_path / "new")
    for number, path in enumerate(stored, 3):
        assert (
            journal_format.read(tmp_path / f"new/games/{number:04}.sqlite3").entries
            == journal_format.read(path).entries
        )


@needs.makes_links
def test_only_what_is_on_the_list_goes_in(night, caplog):
    data, clean = night.options.data, unzipped(back_up(night))
    for name in ("phones.json", "outbox.json", "adventures/wifi.json", "games/key"):
        (data / name).write_text("hunter2")
    (data / "adventures" / "innocent.md").symlink_to(data / "phones.json")
    table = json.loads((data / "table.json").read_text())
    table["settings"] |= {key: {"to": "hunter2", "configured": ""} for key in ("password", "layout")}
    (data / "table.json").write_text(json.dumps(table | {"notify": "hunter2"}))
    assert unzipped(back_up(night)) == clean
    assert "innocent.md" in caplog.text


@pytest.mark.long
def test_a_backup_is_whole_however_fast_the_table_plays(rig, tmp_path):
    rig.do("new ten-candles players=Ann,Bo")
    files = [tmp_path / f"{number}.zip" for number in range(8)]
    backing_up = threading.Thread(target=lambda: [back_up(rig, file.name) for file in files])
    backing_up.start()
    while backing_up.is_alive():
        rig.do("snuff", "undo")
        rig.table.checkpoint()
    rig.expect("saved=true")
    played = rig.device.saved_games.current.journal.entries
    for file in files:
        command("restore", file, "--data-dir", tmp_path / file.stem)
        entries = journal_format.read(tmp_path / file.stem / "games/0001.sqlite3").entries
        assert entries == played[: max(2, len(entries))]


def test_restoring_adds_beside_what_is_there_and_a_second_time_adds_nothing(night, tmp_path):
    with Rig(tmp_path / "other") as other:
        other.do("new 10acity-lite players=Eve,Flo", "set brightness=9")
        (other.options.data / "adventures").mkdir()
        (other.options.data / "adventures" / "FERRY.md").write_text(ADVENTURE.replace("fog", "tide"))
        facts = other.facts
        restore(back_up(night), other)
        assert (numbers(other), other.facts, other.table.settings.brightness) == ([1, 2, 3], facts, 9)
        assert {"The Ferry", "The Ferry (2)"} <= other.table.adventures.entries().keys()
        with other.switched_off():
            before = files_in(other.options.data)
            assert "here already" in command("restore", back_up(night), "--data-dir", other.options.data)
            assert files_in(other.options.data) == before
        other.do("open 2")
        assert (other.facts, voices(other)) == (night.facts, [VOICE])


def test_a_later_backup_brings_its_game_up_to_date_and_an_earlier_one_changes_nothing(night, tmp_path):
    early = back_up(night, "early.zip")
    add_line(night, tone(1))
    night.do("close", "snuff")
    with Rig(tmp_path / "other") as other:
        restore(early, other)
        assert "brought up to date: 1. Games already here: 1." in restore(back_up(night), other)
        assert "here already" in restore(early, other)
        assert (numbers(other), other.facts, voices(other)) == ([1, 2], night.facts, [VOICE, tone(1)])


def test_a_name_that_was_given_here_outlasts_a_restore(night):
    earlier = back_up(night)
    night.do("name-game game=2 name=Snow")
    restore(earlier, night)
    assert "No. 2: Snow" in night.do("help open")["text"]


def test_a_damaged_game_is_left_as_it_is_and_its_backup_is_added_beside_it(night):
    night.do("open 2", "spirit who=Cy", "open 1")
    whole, file = back_up(night), night.device.saved_games.path(2)
    with night.switched_off(), closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE entries SET body = x'00' WHERE seq = 2")
    damaged = file.read_bytes()
    assert "Games added: 1" in restore(whole, night)
    assert (numbers(night), file.read_bytes()) == ([1, 2, 3], damaged)


def test_a_game_that_was_only_paused_here_is_still_brought_up_to_date(night, tmp_path):
    with Rig(tmp_path / "other") as other:
        restore(back_up(night), other)
        other.do("pause", "resume", "pause", "resume")
        night.do("close")
        restore(back_up(night), other)
        assert (numbers(other), other.table.journal.entries) == ([1, 2], night.table.journal.entries)
        other.expect("notice=''")
        night.do("pause")
        other.do("snuff")
        assert "here already" in restore(back_up(night), other)


def test_only_a_copy_that_has_diverged_is_added_and_it_says_so(night, tmp_path):
    with Rig(tmp_path / "other") as other:
        restore(back_up(night), other)
        ours, theirs = other.do("kill who=Ann")["facts"], night.do("kill who=Bo")["facts"]
        assert "both are kept. The backup's is No. 3." in restore(back_up(night), other)
        assert "here already" in restore(back_up(night), other)
        assert (numbers(other), other.facts, other.do("open 3")["facts"]) == ([1, 2, 3], ours, theirs)


def test_a_message_that_was_recorded_again_is_restored_and_the_old_one_never_comes_back(night, tmp_path):
    early = back_up(night, "early.zip")
    leave_message(night, "Ann", tone(1))
    with Rig(tmp_path / "other") as other:
        restore(early, other)
        assert "brought up to date: 1" in restore(back_up(night), other)
        restore(early, other)
        assert messages(other, "Ann") == [tone(1)]


def test_a_later_copy_that_cannot_be_played_here_does_not_replace_one_that_can(night, tmp_path):
    with Rig(tmp_path / "other") as other:
        restore(back_up(night), other)
        night.table.journal.append("move", 0, b'[{"type":"FromTheFuture"}]')
        night.table.flush()
        restore(back_up(night), other)
        assert (numbers(other), other.facts) == ([1, 2, 3], night.facts)


@pytest.mark.parametrize("into", ["an empty folder", "one with a game"])
@pytest.mark.parametrize("step", range(4))
def test_a_restore_that_is_killed_and_run_again_is_as_if_it_had_run_once(night, tmp_path, step, into):
    file = back_up(night)
    for name in ("killed", "once") if into == "one with a game" else ():
        with Rig(tmp_path / name) as other:
            other.do("new 10acity-lite players=Eve")
    process.killed_at("os", "replace", step, "restore", file, "--data-dir", tmp_path / "killed")
    with Rig(shutil.copytree(tmp_path / "killed", tmp_path / "played on")) as table:
        assert not (table.options.data / "restoring").exists()
    found = []
    for name in ("killed", "once"):
        command("restore", file, "--data-dir", tmp_path / name)
        with Rig(tmp_path / name) as again:
            found.append(
                (sorted(files_in(tmp_path / name)), again.table.game_number, again.do("help open")["text"])
            )
    assert found[0] == found[1]


@pytest.mark.parametrize("name", ["rezipped-finder.zip", "rezipped-backslashes.zip"])
def test_a_backup_that_was_zipped_again_is_restored(tmp_path, name):
    assert "Games added: 1" in command("restore", Path(__file__).with_name(name), "--data-dir", tmp_path)
    with Rig(tmp_path) as rig:
        assert rig.facts["game"] == "ten-candles"


def test_a_backup_that_a_browser_has_unpacked_is_restored(night, tmp_path):
    shutil.unpack_archive(back_up(night), tmp_path / "night")
    (tmp_path / "night/games/.DS_Store").touch()
    command("restore", tmp_path / "night", "--data-dir", tmp_path / "new")
    with Rig(tmp_path / "new") as again:
        assert (again.facts, voices(again)) == (night.facts, [VOICE])
    with pytest.raises(Refusal, match="folder is not a Votive backup"):
        command("restore", tmp_path / "new", "--data-dir", tmp_path / "newer")


def test_no_backup_switches_on_the_phones_or_the_microphone(night, tmp_path):
    files = unzipped(back_up(night))
    manifest = json.loads(files[layout.MANIFEST])
    manifest["settings"] |= {key: {"to": True, "configured": False} for key in ("phones", "listen", "mute")}
    (tmp_path / "b.zip").write_bytes(zipped(files | {layout.MANIFEST: json.dumps(manifest)}))
    restore(tmp_path / "b.zip", night)
    settings = night.table.settings
    assert (settings.phones, settings.listen, settings.mute) == (False, False, True)


@pytest.mark.parametrize("fault", ["damaged", "unreadable", "deleted", "all deleted"])
def test_a_good_backup_is_never_replaced_by_a_worse_one(night, tmp_path, fault):
    file, game = back_up(night), night.options.data / "games/0002.sqlite3"
    good = file.read_bytes()
    with night.switched_off():
        if fault == "damaged":
            game.write_bytes(b"rubbish" * 999)
        for path in {"deleted": [game], "all deleted": list(game.parent.iterdir())}.get(fault, ()):
            path.unlink()
        with with_mode(game, 0) if fault == "unreadable" else nullcontext(), pytest.raises(Refusal):
            back_up(night)
    assert file.read_bytes() == good
    if fault != "all deleted":
        assert "games/0001.jsonl" in unzipped(tmp_path / "backup (incomplete).zip")


@pytest.mark.parametrize("earlier", ["from a later night", "from a newer Votive"])
def test_nor_is_one_that_has_gone_further(night, tmp_path, earlier):
    stale = shutil.copytree(night.options.data, tmp_path / "stale")
    night.do("close")
    file = back_up(night)
    if earlier == "from a newer Votive":
        file.write_bytes(zipped({layout.MANIFEST: '{"format": 99}'}))
    good = file.read_bytes()
    with pytest.raises(Refusal, match="untouched"):
        command("backup", file, "--data-dir", stale)
    assert file.read_bytes() == good


def test_a_backup_touches_no_file_but_its_own(night, tmp_path):
    (tmp_path / "backup.zip.new").write_text("Mine")
    back_up(night)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup.zip", "backup.zip.new", "data"]


def test_a_backup_replaces_only_a_backup_and_never_with_nothing(night, tmp_path):
    (tmp_path / "thesis.zip").write_bytes(zipped({"thesis.txt": "Mine"}))
    with pytest.raises(Refusal, match="not a backup"):
        back_up(night, "thesis.zip")
    with pytest.raises(Refusal, match="no game to back up"):
        command("backup", back_up(night), "--data-dir", tmp_path / "typo")
    with pytest.raises(Refusal, match=r"cannot be written: .*(No such file|[Pp]ath)"):
        back_up(night, "nowhere/b.zip")


def test_restoring_is_refused_during_play(night):
    with pytest.raises(Refusal, match="Another Votive"):
        command("restore", back_up(night), "--data-dir", night.options.data)


def test_a_disk_that_fills_up_is_left_with_no_half_of_a_game(night, tmp_path, mocker):
    file = back_up(night)
    mocker.patch.object(
        journal_format, "put_recording", side_effect=OSError(errno.ENOSPC, "No space left on device")
    )
    with pytest.raises(Refusal, match="No space left"):
        command("restore", file, "--data-dir", tmp_path / "new")
    mocker.patch("shutil.disk_usage").return_value.free = layout.MB
    with pytest.raises(Refusal, match="MB free"):
        command("restore", file, "--data-dir", tmp_path / "new")
    assert files_in(tmp_path / "new") == {}


def test_a_game_is_named_put_away_and_brought_back_with_the_buttons(night):
    night.choose("Games", "Put a game away")
    assert "Yule" in night.display.menu.lines[0]
    night.press("ok")
    night.restart()
    assert "No other game" in night.refuse("open 2")
    night.choose("Games", "Bring a game back")
    assert "Yule" in night.display.menu.lines[0]
    night.press("ok")
    night.do("name-game game=2 name='<Snow & ash>'")
    assert "No. 2: <Snow & ash>" in night.do("help open")["text"]
    night.do("open 2")
    assert "on the table" in night.refuse("put-away game=2")


@pytest.mark.long
def test_a_game_that_is_put_away_is_backed_up_and_stays_put_away(night, tmp_path):
    night.do("put-away game=2")
    command("restore", back_up(night), "--data-dir", tmp_path / "new")
    with Rig(tmp_path / "new") as again:
        again.do("bring-back game=2", "open 2")
        again.expect("game=claus-manor")
