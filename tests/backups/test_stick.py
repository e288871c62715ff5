"""The USB stick, through the `stick` command."""

import errno
import os
import re
import shutil
from array import array

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support import needs
from tests.support.audio import leave_message
from tests.support.backups import ADVENTURE, back_up, command, files_in, furnish, unzipped
from tests.support.needs import ROOT
from tests.support.permissions import with_mode
from tests.support.rig import Rig
from votive.features.stick import bringing_in
from votive.features.stick.ports import SimulatedPort, UsbPorts
from votive.features.stick.transfer import _Counted
from votive.storage.names import portable


def save_a_backup(rig):
    rig.choose("USB stick", "Save a backup")
    rig.press("ok")


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def night(rig, stick):
    furnish(rig)
    rig.do(f"stick {stick}")
    return rig


def put(stick, files):
    for name, content in files.items():
        (stick / name).parent.mkdir(parents=True, exist_ok=True)
        (stick / name).write_text(content)


def saved(stick, ending):
    return sorted((stick / "Votive").glob(f"*{ending}"))


def restore(rig):
    rig.choose("USB stick", "Restore a backup", "Backup")
    rig.press("ok")


def lengthen(rig):
    """Enough sound to keep the simulated stick busy for six seconds."""
    leave_message(rig, "Bo", array("h", bytes(24 * 2**20)))


STRANGERS = {
    "bank.txt": "Notes: the PIN is 1234",
    "diary.md": "# Monday\n\n## Goals\n\nLeave him.",
    "voicemail.mp3": "Call me",
    "adventures/ferry.md": ADVENTURE,
    "Music/Artist/Album/01.mp3": "a",
    "Music/Artist/Album/02.mp3": "b",
}


@needs.makes_links
def test_only_the_stick_s_own_votive_folder_comes_in_by_itself_and_only_once(rig, stick):
    put(stick, STRANGERS)
    put(stick / "votive", {"ferry.txt": ADVENTURE, "ADVENTURES/plain.md": "# Plain\n\nIt is dark.\n"})
    put(
        stick / "votive",
        {"Music/One/01.mp3": "a", "Music/Two/01.mp3": "bb", "wind.ogg": "c", "Holiday/talk.wav": "d"},
    )
    put(stick / "votive", {"._ferry.txt": "\0", "autorun.sh": "exit", "sheets/Vesna.toml": 'name = "Vesna"'})
    (stick / "votive/link.md").symlink_to(ROOT / "docs/adventures.md")
    before = files_in(stick)
    rig.do(f"stick {stick}")
    rig.expect("stick=in notice='A USB stick is in. New adventures: 2. New sheets: 1. New music tracks: 3.'")
    brought = files_in(rig.options.data)
    assert len(brought) == 6
    assert "stick" not in rig.do("stick none")
    rig.do(f"stick {stick}")
    assert (files_in(rig.options.data), files_in(stick)) == (brought, before)
    rig.do("new ten-candles players=Ann,Bo adventure='The Ferry'")


def test_anything_else_comes_in_only_when_it_is_picked(rig, stick):
    put(stick, STRANGERS)
    rig.do(f"stick {stick}")
    assert files_in(rig.options.data) == {}
    rig.choose("USB stick", "Bring something in", "ferry.md")
    rig.expect("notice='New adventures: 1.'")
    rig.choose("Album")
    rig.expect("notice='New music tracks: 2.'")
    assert len(files_in(rig.options.data)) == 3


def test_a_disc_deep_in_a_music_library_comes_in_whatever_its_kind(rig, stick):
    put(stick, {f"Music/Artist/Album/Disc 1/{name}": "a" for name in ("1.m4a", "2.opus", "3.WMA", "4.aiff")})
    rig.do(f"stick {stick}")
    rig.choose("USB stick", "Bring something in", "Disc 1")
    rig.expect("notice='New music tracks: 4.'")
    assert (rig.options.data / "music/from sticks/Artist/Album/Disc 1/1.m4a").exists()


def test_tracks_of_one_name_and_size_are_all_kept_and_each_only_once(rig, stick):
    put(stick, {"Votive/music/A/01.wav": "a", "Votive/music/B/01.wav": "b"})
    rig.do(f"stick {stick}", "stick none")
    put(stick, {"Votive/music/A/01.wav": "c"})
    os.utime(stick / "Votive/music/A/01.wav", (1, 1))
    rig.do(f"stick {stick}", "stick none", f"stick {stick}")
    kept = rig.options.data / "music/from sticks"
    tracks = {path.relative_to(kept).as_posix(): path.read_text() for path in kept.rglob("*.wav")}
    assert tracks == {"A/01.wav": "a", "B/01.wav": "b", "A/01 (2).wav": "c"}


def test_a_bad_file_is_named_and_costs_no_other(rig, stick):
    put(
        stick,
        {"Votive/a.pdf": "%PDF-1.4", "Votive/b.md": "x" * 300_000, "Votive/c.md": ADVENTURE},
    )
    rig.do(f"stick {stick}")
    rig.expect("notice~'adventures: 1' notice~a.pdf notice~'others that were left out'")
    assert "not a folder" in rig.refuse(f"stick {stick / 'Votive/c.md'}")


def test_music_has_a_limit_and_can_be_erased_without_touching_the_owner_s_own(rig, stick, monkeypatch):
    monkeypatch.setattr(bringing_in, "MUSIC_BYTES", 5)
    put(stick, {"Votive/a.mp3": "123", "Votive/b.mp3": "456"})
    put(rig.options.data, {"music/mine.mp3": "7"})
    rig.do(f"stick {stick}")
    rig.expect("notice~'tracks: 1' notice~'no room'")
    rig.choose("Device", "Erase the music")
    rig.press("ok")
    assert list(files_in(rig.options.data / "music")) == ["mine.mp3"]


def test_a_sheet_from_a_stick_is_given_to_a_player_with_the_buttons(rig, stick):
    shutil.copy(ROOT / "tests/scenarios/sheets/scholar.toml", stick)
    rig.do("new candle-in-the-dark players=Ann,Bo", f"stick {stick}")
    rig.choose("USB stick", "Bring something in", "scholar")
    rig.do("stick none", "hold back")
    before = rig.facts
    rig.choose(rig.table.offer("sheet", {}).group, "Load a sheet", "scholar", "Bo")
    rig.press("ok")
    by_buttons = rig.facts
    rig.do("undo", f"sheet who=Bo file={stick / 'scholar.toml'}")
    assert before != by_buttons == rig.facts


def test_tonight_goes_home_on_the_stick(night, stick):
    night.choose("Last messages", "Ann", "Erase")  # Or the ending would wait to play it.
    night.do("press ok", "hold back")
    night.do(*["snuff"] * 9, "wait 60", "stick none")
    night.choose("Take tonight home", "Put it on a USB stick")
    night.expect("notice~'Put a USB stick in'")
    assert "Download it to a phone" in [row.label for row in night.display.menu.rows]
    night.do(f"stick {stick}", "press ok")
    night.expect("notice~'safe to pull'")
    (chronicle,) = files_in(stick).values()
    assert b"The well is dry." in chronicle


def test_a_stick_is_not_called_safe_to_pull_while_it_is_still_mounted(night, mocker):
    at_rest = mocker.patch.object(SimulatedPort, "at_rest", return_value=False)
    save_a_backup(night)
    night.expect("stick=busy notice!~'safe to pull'")
    at_rest.return_value = True
    night.do("wait 1")
    night.expect("stick=in notice~'safe to pull'")


def test_one_chronicle_can_be_saved_and_a_backup_first_says_that_it_holds_secrets(night, stick):
    night.choose("USB stick", "Save a chronicle", "No. 2")
    assert [name.partition("No. ")[2] for name in files_in(stick)] == ["2 Yule.html"]
    night.press("back")
    night.choose("Save a backup")
    assert "secret cards" in night.display.menu.lines[0]
    night.press("back")
    assert saved(stick, ".zip") == []


def test_a_later_backup_on_a_stick_brings_the_game_on_the_table_up_to_date(night, stick, tmp_path):
    with Rig(tmp_path / "other") as other:
        with other.switched_off():
            command("restore", back_up(night), "--data-dir", other.options.data)
        night.do("close", "snuff")
        shutil.unpack_archive(back_up(night), stick / "Backup")
        other.do(f"stick {stick}")
        restore(other)
        assert (other.table.game_number, other.facts) == (1, night.facts)
        other.expect("notice~'up to date: 1' saved=true")


@pytest.mark.long
def test_a_stick_carries_the_games_to_another_table_in_mid_play(night, stick, tmp_path):
    save_a_backup(night)
    with Rig(tmp_path / "other") as other:
        other.do("new 10acity-lite players=Eve,Flo", f"stick {stick}")
        restore(other)
        other.expect("notice~'Games added: 2' game=10acity-lite saved=true")
        assert other.table.settings.brightness == 3
        other.restart()
        other.expect("game=10acity-lite")
        other.do("open 2")
        assert other.facts == night.facts


@pytest.mark.long
def test_a_stick_rescues_moves_that_the_card_refused(night, stick, tmp_path):
    with with_mode(night.options.data / "games", 0o500):
        night.do("new ten-candles players=Eve,Flo", "snuff")
        save_a_backup(night)
        night.expect("saved=false notice~'safe to pull'")
    command("restore", *saved(stick, ".zip"), "--data-dir", tmp_path / "new")
    with Rig(tmp_path / "new") as again:
        assert again.facts == night.facts


def test_a_pull_in_mid_write_spoils_no_earlier_file_and_leaves_none_that_looks_whole(night, stick):
    save_a_backup(night)
    earlier = files_in(stick)
    lengthen(night)
    night.press("ok", "ok")
    night.expect("stick=busy notice~'Leave it in'")
    night.do("snuff", "stick none")
    night.expect("notice~'pulled out too soon' candles=8 saved=true")
    (scrap,) = files_in(stick).keys() - earlier.keys()
    assert scrap.endswith(".part")
    assert earlier.items() <= files_in(stick).items()
    night.do(f"stick {stick}", "hold back")
    night.part(SimulatedPort).bytes_a_second /= 2
    save_a_backup(night)
    night.press("ok", "ok")
    night.expect("notice~busy")
    night.do("wait 12")
    night.expect("stick=in notice~'safe to pull'")
    assert (len(list(map(unzipped, saved(stick, ".zip")))), saved(stick, ".part")) == (2, [])


@pytest.mark.parametrize("seconds", [0, 4], ids=["while it is checked", "while it is unpacked"])
@pytest.mark.long
def test_a_pull_in_mid_restore_adds_nothing(night, stick, tmp_path, seconds):
    lengthen(night)
    command("backup", stick / "Backup.zip", "--data-dir", night.options.data)
    with Rig(tmp_path / "other") as other:
        other.do(f"stick {stick}")
        restore(other)
        other.do(f"wait {seconds}")
        assert (other.options.data / "restoring").exists() == bool(seconds)
        other.do("stick none")
        other.expect("notice~'pulled out too soon'")
        assert files_in(other.options.data) == {}


@pytest.mark.parametrize(
    ("fault", "words"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only"), (errno.EIO, "cannot be written")],
)
@pytest.mark.long
def test_a_stick_that_refuses_says_why_and_keeps_no_scrap(night, stick, mocker, fault, words):
    mocker.patch.object(_Counted, "write", side_effect=OSError(fault, "Fault"))
    save_a_backup(night)
    night.expect(f"notice~'{words}' stick=in")
    assert files_in(stick) == {}


def test_a_damaged_backup_on_a_stick_is_refused(night, stick):
    put(stick, {"Backup.zip": "rubbish"})
    restore(night)
    night.expect("notice~'not a Votive backup'")


def fits_fat(name):
    return (
        not re.search(r'[\x00-\x1f<>:"/\\|?*]|[. ]$|^[. ]', name)
        and name.partition(".")[0].strip().upper() not in ("CON", "NUL", "AUX", "PRN", "COM1", "LPT1")
        and 0 < len(name.encode()) <= 200
    )


def test_a_game_s_name_cannot_spoil_a_file_s(night, stick):
    night.do("""name-game name='../Who: "is" <left>?*|\\ Zoë.'""")
    night.choose("USB stick", "Save a chronicle", "Every chronicle")
    names = [path.name for path in saved(stick, "")]
    assert len(names) == 2
    assert all(map(fits_fat, names))
    assert any(name.endswith("Who is left Zoë.html") for name in names)


@settings(database=None, derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=300))
@example("nul.md")
@example("Com1 .tar.gz")
@example("я" * 255)
@example(". .")
@example("/.con")
@example("con/.x.md")
def test_any_name_is_made_to_fit(name):
    assert fits_fat(portable(name))


def test_a_real_stick_is_known_by_the_mount_table(tmp_path, monkeypatch):
    table = tmp_path / "mountinfo"
    card = "30 1 179:1 / /boot/firmware rw shared:9 - vfat /dev/mmcblk0p1 rw\n"
    waiting = "88 70 0:41 / /media/votive/sda1 rw master:52 - autofs systemd-1 rw,fd=60,direct\n"
    mounted = "95 88 8:1 / /media/votive/sda1 rw,noexec master:55 - vfat /dev/sda1 rw,uid=999\n"
    monkeypatch.setattr("votive.features.stick.ports.MOUNT_TABLE", table)
    ports = UsbPorts()
    table.write_text(card)
    assert ports.sticks() == []
    table.write_text(card + waiting + mounted)
    (stick,) = ports.sticks()
    assert (stick.root.name, ports.at_rest(stick)) == ("sda1", False)
    table.write_text(card + waiting)
    assert (ports.sticks(), ports.at_rest(stick)) == ([stick], True)
