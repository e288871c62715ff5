import subprocess
import sys

import pytest

from tests.support.needs import ROOT
from votive.features.sound.player import loudness
from votive.features.sound.soundscape import DESERTED_AFTER, SAMPLE, Soundscape


class Ear:
    """It stands for the speaker, the player, and an empty folder of music."""

    files = ()

    def __init__(self):
        self.effects, self.gains, self.loops, self.cuts, self.playing = [], [], {}, 0, False

    def effect(self, name, gain):
        self.effects.append(name)
        self.gains.append(gain)

    def cut_effects(self):
        self.cuts += 1

    def loop(self, name, gain):
        self.loops[name] = gain

    def play(self, *_):
        pass

    @property
    def hum(self):
        return sum(self.loops.values())


def listen(rig):
    ear = Ear()
    rig.device.loop.add(Soundscape(ear, ear, ear))
    return ear


@pytest.fixture
def ear(rig):
    rig.do("new ten-candles players=Ann,Bo")
    ear = listen(rig)
    rig.do("wait 5")
    return ear


def test_a_roll_clatters_differently_each_time_and_a_burn_sounds_with_its_reroll(rig, ear):
    rig.do("dice 6 1 2 2 2 2 2 2 2 2", "roll who=Ann", "burn")
    assert ear.effects == ["many-dice-2", "burn", "die-2"]
    rig.do("roll who=Bo")
    assert ear.effects[-1] == "many-dice-1"


def test_a_call_for_a_roll_makes_no_sound_and_no_fault(rig, ear, caplog):
    rig.do("call-on who=Bo", "wait 2")
    assert (ear.effects, caplog.text) == ([], "")


def test_real_dice_get_a_soft_note_and_no_clatter(rig, ear):
    rig.do("set real_dice=yes", "roll who=Ann sixes=1 ones=0")
    assert ear.effects == [SAMPLE]


def test_undo_redo_and_resume_make_no_sound_and_drop_what_was_to_come(rig, ear):
    rig.do("dice 6 2 2 2 2 2 2 2 2 2", "stack who=Ann order=moment,vice,virtue", "roll who=Ann moment=yes")
    heard = list(ear.effects)
    rig.do("undo", "wait 3", "redo", "wait 3")
    assert (ear.effects, ear.cuts) == (heard, 2)
    assert "gain" not in heard
    rig.do("undo", "dice 6 2 2 2 2 2 2 2 2 2", "roll who=Ann moment=yes", "wait 3")
    assert ear.effects[-1] == "gain"
    late = listen(rig)
    rig.do("wait 3")
    assert late.effects == []


def test_the_ambience_thins_with_each_candle_and_ends_in_silence(rig, ear):
    hums = [ear.hum]
    for _ in range(10):
        rig.do("snuff", "wait 5")
        hums.append(ear.hum)
    assert hums == sorted(set(hums), reverse=True)
    assert hums[-1] == 0
    assert ear.effects.count("snuff") >= 9


def test_the_ambience_fades_and_never_jumps(rig, ear):
    before = ear.hum
    rig.do("pause", "wait 0.05")
    assert 0 < ear.hum < before


def test_pause_mute_and_a_voice_each_silence_everything(rig, ear):
    full = ear.hum
    for silence, restore in (
        ("pause", "resume"),
        ("set mute=yes", "set mute=no"),
        ("set volume=0", "set volume=6"),
    ):
        rig.do(silence, "wait 1")
        assert ear.hum == 0
        rig.do(restore, "wait 5")
        assert ear.hum == full > 0
    ear.playing, ear.effects = True, []
    rig.do("wait 1", "roll who=Ann", "wait 1")
    assert (ear.hum, ear.effects) == (0, [])


def test_a_change_of_volume_plays_a_sample_at_the_new_volume(rig, ear):
    rig.do("set volume=3", "set brightness=2", "set mute=yes", "roll who=Ann")
    assert (ear.effects, ear.gains) == ([SAMPLE], [loudness(3)])


def test_it_is_silent_before_any_game_and_once_the_table_is_deserted(rig):
    ear = listen(rig)
    rig.do("wait 5")
    assert ear.hum == 0
    rig.do("new ten-candles players=Ann", f"wait {DESERTED_AFTER - 10}")
    assert ear.hum > 0
    rig.do("wait 20", "wait 5")
    assert ear.hum == 0


def test_headless_play_never_loads_the_mixer(tmp_path):
    script = (
        "import sys; from tests.support.rig import Rig\n"
        "with Rig(sys.argv[1]) as rig: rig.do('new ten-candles players=Ann', 'press roll')\n"
        "assert 'votive.features.sound.player' in sys.modules and 'pygame' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True, cwd=ROOT)


def test_what_a_roll_comes_to_is_heard_only_with_the_verdict(rig, ear):
    rig.do("stack who=Ann order=moment,vice,virtue", "dice 6", "roll who=Ann moment=yes", "wait 0.9")
    assert ear.effects == ["many-dice-2"]
    rig.do("wait 2")
    assert ear.effects[1:] == ["burn", "gain"]
