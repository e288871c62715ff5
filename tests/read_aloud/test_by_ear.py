"""What is read out, and what never is."""

import pytest

from tests.read_aloud.listener import Listener
from tests.support.audio import tone, write_take
from votive.console.form_dialog import FormDialog
from votive.features.phones.seating.dialogs import JOIN, JoinCode
from votive.features.wifi.dialogs import HotspotCode
from votive.features.wifi.nearby import Nearby
from votive.features.wifi.password import PasswordPicker
from votive.features.wifi.radio import Hotspot

RITUAL = ("These things are true", "The world is dark", "we are alive")
PRIVATE = "This page is private, so it is not read aloud."


@pytest.mark.long
def test_a_night_is_played_from_the_first_start_to_the_end_by_ear_alone(rig):
    ann = Listener(rig)
    ann.do("hold burn", "press ok")
    ann.choose("Ten Candles")
    for _ in range(400):
        if ann.hears("Come back to the light"):
            break
        if ann.hears("The last light goes out"):
            ann.do("wait 30", "press ok")
        elif ann.hears("Add a name"):
            ann.choose("Add a name", "A.", "b.", "Next name", "C.", "y.", "Done")
        elif ann.hears("Keep your voices?"):
            ann.choose("No")
        elif ann.hears("Write it"):
            ann.choose("Skip the rest")
        elif ann.hears("order Ab's stack"):
            ann.do("press ok")
        elif ann.heard:
            ann.go_on()
        else:
            ann.do("wait 20", "press back")
    rig.expect("phase=ended seats=Ab,Cy")
    assert ann.hears("Come back to the light")
    assert all(f"Scene {number} begins." in ann.everything for number in ("one", "five", "ten"))
    assert not any(line in ann.everything for line in RITUAL)


@pytest.mark.parametrize(
    "hold", [("hold burn",), ("key b down", "wait 1.5", "key b up"), ("touch 400 100 hold=yes",)]
)
@pytest.mark.parametrize("after_a_night", [False, True])
def test_a_hold_on_the_title_switches_it_on_and_off_and_says_so(rig, hold, after_a_night):
    if after_a_night:
        rig.do("new ten-candles players=Ann", "kill who=Ann")
        rig.restart()
    ann = Listener(rig)
    ann.do(*hold)
    assert ann.everything.startswith("Reading aloud is on. Votive.")
    assert rig.table.settings.read_aloud
    ann.do(*hold)
    assert ann.everything.endswith("Reading aloud is off.")
    assert ann.do("new ten-candles players=Ann", "press roll") == ""


def test_the_result_waits_for_the_dice_and_is_said_once_even_if_it_is_the_same(ann):
    for _ in range(2):
        ann.do("dice 6 2 2 2 2 2 2 2 2 2", "pin roll down", "wait 0.1")
        assert ann.do("pin roll up") + ann.do("wait 0.8") == ""
        assert ann.do("wait 0.4").startswith("Ann succeeds with one six. The GM narrates.")
        assert ann.do("wait 200") == ""
        assert ann.do("press ok").startswith("The roll stands.")


@pytest.mark.parametrize("roll", ["press roll", "roll who=Ann"])
def test_an_invitation_to_tell_is_said_once_and_never_cuts_off_its_own_big_moment(ann, roll):
    ann.do("set listen=yes", "fix-stack who=Ann cards=brink", "dice" + " 2" * 10 + " 6" * 10, roll, "wait 3")
    ann.transcript.clear()
    ann.do("hold burn" if roll == "press roll" else "brink", "wait 1")
    assert "Ann is driven to the Brink." in ann.everything
    assert ann.do("wait 40") == ""
    assert ann.everything.count("Ann, tell it for the chronicle.") == 1


def test_a_page_that_is_turned_back_to_is_read_again(ann, rig):
    ann.do("kill who=Ann", "kill who=Bo", "wait 60")
    rig.choose("Come back to the light")
    assert "Say your own name." in ann.do("press ok")
    assert "The story is over." in ann.do("press back")


def test_a_typed_roll_s_reply_has_its_result(ann):
    assert ann.do("dice 2 2 2 2 2 2 2 2 2 2", "roll who=Bo").startswith("Bo fails")
    assert ann.do("wait 10") == ""


def test_it_is_silent_while_the_players_say_the_ritual_and_then_names_the_speaker(ann):
    assert ann.do("dice 2 2 2 2 2 2 2 2 2 2", "press roll", "press ok") == "Nine candles burn."
    assert ann.do("wait 4") == ""
    assert ann.do("wait 4").startswith("Ann speaks a truth.")


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_the_ritual_lines_are_never_read(ann, rig, language):
    ann.do(f"set language={language}", "snuff", *["truth"] * 9, "kill who=Ann", "kill who=Bo", "wait 30")
    assert len(lines := rig.table.view().ritual_lines) == 3
    assert not any(line.rstrip(".") in ann.everything for line in lines)


def test_a_menu_reads_its_row_and_then_only_the_value_that_changes(ann, rig):
    rig.choose("Settings")
    assert ann.do("press next") == "Volume: 6."
    assert ann.do("press ok", "press next") == "7."


def test_a_press_that_does_nothing_is_told_what_would_each_time(ann):
    for _ in range(5):
        assert ann.do("press ok") == "No roll is open. Roll first. ROLL: Ann rolls. Hold OK: menu."


def test_closing_the_menu_says_where_the_game_stands(ann):
    assert "Ten candles burn." in ann.do("hold ok", "press back")
    assert ann.do("press next").startswith("Bo. Virtue.")


def test_nothing_is_read_while_a_voice_is_recorded(ann, rig, tmp_path):
    ann.do("set listen=yes", "snuff", "wait 20", "pin talk down", "wait 0.1")
    rig.table.notices.say("The lid is open.")
    assert ann.do(f"hear {write_take(tmp_path / 'said.wav', tone(1.5))}") == ""
    ann.do("pin talk up", "wait 1")
    assert "Bo speaks a truth." in ann.everything


@pytest.mark.long
@pytest.mark.parametrize(
    "path", [("Look up", "GM notes"), ("Games", "Read an adventure", "The Salt Stair")], ids=str
)
def test_the_gm_s_notes_are_not_read(ann, rig, path):
    ann.do('new ten-candles players=Ann adventure="The Salt Stair"', "skip")
    rig.choose(*path)
    assert "Players, look away." in rig.reply["spoken"][1]
    ann.transcript.clear()
    ann.do("press ok", "press next", "press ok", "press next", "press next")
    assert rig.display.menu.rows
    said = [sentence for _, each in ann.transcript for sentence in each]
    assert [each for each in said if not each.startswith(("OK:", "PREV, NEXT:", "BACK:"))] == [PRIVATE]


@pytest.mark.parametrize(("verb", "args"), [("add-limit", {}), ("card", {"who": "Ann", "kind": "brink"})])
def test_a_secret_that_is_typed_is_not_read_back(ann, rig, verb, args):
    ann.do("new ten-candles players=Ann safety=yes", "skip")
    menus = rig.device.console.menus
    menus.open(FormDialog(menus, verb, args, focus="text"))
    ann.do("type Spiders", "key enter", "key down", "key up")
    assert "Spiders" in str(rig.display.menu)
    rig.table.notices.say("“Spiders” is too long.")
    ann.do("wait 1", "key space")
    assert "Spiders" not in ann.everything


def test_no_password_or_link_s_key_is_read(ann, rig):
    menus = rig.device.console.menus
    for page in (
        HotspotCode(menus, Hotspot("Hall", "hunter"), print),
        JoinCode(menus, "http://table/join/hunter", JOIN),
        PasswordPicker(menus, Nearby(b"Hall", "wpa-psk", 50), "hunter", print),
    ):
        menus.close()
        menus.open(page)
        assert PRIVATE in ann.do("wait 1")
    menus.top.choose([row.label for row in rig.display.menu.rows].index("Show"))
    assert ann.do("press next", "press ok") == ""
    assert "hunter" in rig.display.menu.banner
    assert "hunter" not in ann.everything
