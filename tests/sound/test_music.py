"""The table's own music, and an adventure's music and sounds, on a mixer that keeps simulated time."""

import os
from itertools import pairwise
from unittest.mock import Mock

import pytest

from tests.support import adventures
from tests.support.rig import Rig, as_on_a_table
from tests.support.sound import FakeSpeaker, use_a_fake_speaker
from votive.core.part import Change, Part
from votive.core.refusal import Refusal
from votive.features import sound
from votive.features.sound import track
from votive.features.sound.music import FAULT, Music
from votive.features.sound.player import Player

NIGHT = "new ten-candles players=Ann,Bo adventure=Mill"
MILL = f"""{adventures.START}## Music

- Rain
- Midway: drums.mp3
- Candle 3: storm
- Last candle: silence

## Sounds

- The miller drowns: splash.wav
"""
FILES = ("rain.ogg", "drums.mp3", "Storm/2.mp3", "Storm/10.mp3", "splash.wav", "other.mp3")


class Notices(Part):
    def __init__(self, table):
        self.table, self.said = table, []

    def on_change(self, change):
        if change is Change.NOTICE and "cannot be played" in self.table.notices.text:
            self.said.append(self.table.notices.text)


class Room(Rig):
    def _start(self, wall):
        super()._start(wall)
        self.speaker, self.music = self.device.parts.find(FakeSpeaker), self.device.parts.find(Music)
        self.device.loop.add(notices := Notices(self.table))
        self.notices = notices.said

    def put(self, *names, content=b""):
        for name in names:
            (path := self.options.data / "music" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def hears(self, *lines):
        """The files that sound, once any fade is over."""
        self.do(*lines, "wait 7")
        return list(self.speaker.heard)

    @property
    def hums(self):
        return any(self.speaker.loops.values())


@pytest.fixture
def room(tmp_path, monkeypatch):
    use_a_fake_speaker(monkeypatch)
    with Room(tmp_path / "data", features=as_on_a_table(sound)) as room:
        yield room


@pytest.fixture
def plain(room):
    room.put("b.OGG", "A.mp3", "._A.mp3", "cover.jpg")
    assert room.hears("new ten-candles players=Ann,Bo") == ["A.mp3"]
    return room


@pytest.fixture
def mill(room):
    room.put(*FILES)
    adventures.add(room, MILL)
    return room


def test_with_no_music_the_mixer_stays_small_and_nothing_is_offered(room):
    room.do("new ten-candles players=Ann,Bo adventure='The Salt Stair'", "skip", "wait 5")
    assert (room.speaker.stereo, room.hums, room.music.next_deadline()) == (False, True, None)
    assert list(room.music.menu_entries()) == []


def test_it_replaces_the_ambience_and_goes_round_with_track_2_before_track_10(plain):
    plain.put("c 10.mp3", "C 2.m4a")
    plain.do("wait 65")
    assert (plain.speaker.started, plain.hums) == (["A.mp3", "b.OGG", "C 2.m4a", "c 10.mp3", "A.mp3"], False)
    assert (plain.hears("set music=no"), plain.hums, plain.speaker.stereo) == ([], True, False)


def test_one_track_fades_into_the_next_and_together_they_are_as_loud_as_one(plain):
    (full,) = plain.speaker.heard.values()
    heard = [plain.do("wait 0.25") and plain.speaker.heard for _ in range(60)]
    rising = [each["b.OGG"] for each in heard if len(each) == 2]
    assert (rising, len(rising) >= 10, heard[-1]) == (sorted(set(rising)), True, {"b.OGG": full})
    assert [sum(gain**2 for gain in each.values()) for each in heard] == pytest.approx([full**2] * 60)


def test_a_track_fades_out_though_the_next_is_slow_to_open(plain, monkeypatch):
    (full,) = plain.speaker.heard.values()
    monkeypatch.setattr(track, "ReadAhead", lambda parts: Mock(ready=False))
    gains = [plain.do("wait 0.25") and plain.speaker.heard.get("A.mp3", 0) for _ in range(60)]
    assert (gains[0], gains[-1]) == (full, 0)
    assert max(before - after for before, after in pairwise(gains)) < full / 5


def test_it_fades_with_each_candle_and_is_silent_at_the_end(room):
    room.put("a.mp3", "b.mp3")
    gains = []
    for line in ("new ten-candles players=Ann,Bo", *["snuff"] * 10):
        room.do(line, "wait 5")
        gains.append(round(sum(gain**2 for gain in room.speaker.heard.values()), 6))
    assert (gains, gains[-1]) == (sorted(set(gains), reverse=True), 0)


def test_it_is_silent_at_once_for_a_recording_and_then_goes_on_with_the_same_track(plain, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Player, "step", lambda *_: None)
        patch.setattr(plain.device.parts.find(Player), "playing", True)
        plain.do("show")
        assert plain.speaker.heard == {}
        plain.clock.elapsed += 30
        plain.do("show")
    assert (plain.hears(), plain.speaker.started) == (["A.mp3"], ["A.mp3"])


def test_a_bad_file_is_skipped_with_one_notice_and_no_gap_until_it_is_mended(plain):
    plain.put("b.OGG", content=b"bad")
    assert all(plain.do("wait 0.5") and plain.speaker.heard for _ in range(80))
    assert plain.notices == ["The music file “b.OGG” cannot be played, so it is skipped."]
    plain.put("b.OGG")
    os.utime(plain.options.data / "music/b.OGG", (1, 1))
    plain.do("wait 50")
    assert "b.OGG" in plain.speaker.started


def test_with_only_bad_files_the_ambience_returns(plain):
    plain.put("A.mp3", "b.OGG", content=b"bad")
    plain.do("wait 60")
    assert (plain.hums, len(plain.notices)) == (True, 2)


def test_an_adventure_s_music_follows_the_candles_undo_a_restart_and_the_end(mill):
    assert mill.hears(NIGHT, "skip") == ["rain.ogg"]
    assert mill.hears("fix-candles candles=7") == ["rain.ogg"]
    assert mill.hears("snuff") == ["drums.mp3"]
    assert mill.hears("undo") == ["rain.ogg"]
    mill.do("redo")
    mill.restart()
    assert mill.hears() == ["drums.mp3"]
    assert [mill.hears("close", "fix-candles candles=2"), mill.hears("wait 8")] == [["2.mp3"], ["10.mp3"]]
    assert (mill.hears("fix-candles candles=1"), mill.hums) == ([], True)
    assert mill.hears("undo", "kill who=Ann", "kill who=Bo") == []
    assert (mill.speaker.stereo, any(mill.speaker.parts.values())) == (False, False)
    assert (mill.hears("undo"), mill.notices) in ((["2.mp3"], []), (["10.mp3"], []))


def test_the_set_up_has_the_first_music_though_few_candles_burn(mill):
    mill.do(f"{NIGHT} guided=yes")
    assert (mill.display.view.stage, [path.name for path in mill.music.files]) == ("setup", ["rain.ogg"])


def test_no_music_is_heard_before_its_point_and_no_sound_is_taken_for_music(mill):
    adventures.add(mill, "# Ferry\n\nIt is late.\n\n## Music\n\nLate: storm\n\nMidway: rain, drums")
    mill.do("new ten-candles players=Ann,Bo adventure=Ferry", "wait 40")
    assert set(mill.speaker.started) == {"other.mp3"}


def test_missing_and_broken_files_cost_a_word_that_names_none_and_the_music_plays_on(mill):
    (mill.options.data / "music/drums.mp3").unlink()
    mill.put("Storm/2.mp3", "Storm/10.mp3", content=b"bad")
    assert mill.hears(NIGHT, "skip", "fix-candles candles=6") == ["rain.ogg"]
    assert mill.notices == [str(FAULT)]
    assert mill.hears("fix-candles candles=3", "wait 60") == ["rain.ogg"]
    assert mill.notices == [str(FAULT)] * 2
    mill.choose("Sounds")
    mill.press("ok")
    faults = [row.label for row in mill.display.menu.rows if row.value == "Missing or damaged"]
    assert faults == ["drums.mp3", "2.mp3", "10.mp3"]


def test_the_menu_warns_before_it_shows_the_sounds_and_the_music_makes_way_for_one(mill):
    mill.do(NIGHT, "skip", "wait 4")
    full = mill.speaker.heard["rain.ogg"]
    mill.choose("Sounds")
    assert "look away" in repr(mill.display.menu)
    assert "drowns" not in repr(mill.reply)
    mill.press("ok")
    mill.choose("The miller drowns")
    mill.press("ok")
    mill.do("wait 3")
    assert mill.speaker.heard == pytest.approx({"rain.ogg": 0.4 * full, "splash.wav": full})
    assert "splash.wav" not in mill.hears("wait 15")


@pytest.mark.parametrize("hush", ["pause", "set mute=yes"])
def test_a_hush_ends_a_sound_and_refuses_another(mill, hush):
    mill.do(NIGHT, "skip", "wait 1")
    mill.music.play_sound("The miller drowns")
    assert (mill.hears("wait 1", hush), mill.music.sound) == ([], None)
    with pytest.raises(Refusal, match="muted, paused"):
        mill.music.play_sound("The miller drowns")


def test_a_broken_sound_costs_one_word_and_is_offered_no_more(mill):
    mill.put("splash.wav", content=b"bad")
    mill.do(NIGHT, "skip", "wait 1")
    mill.music.play_sound("The miller drowns")
    assert (mill.hears(), mill.notices) == (["rain.ogg"], [str(FAULT)])
    assert (mill.music.sounds, mill.music.faults) == ([], ["splash.wav"])
