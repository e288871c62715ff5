"""One hold keeps a line at any moment, and big moments invite their teller."""

import pytest

from tests.support.audio import erase
from tests.support.glass import says
from tests.support.nights import tell
from tests.support.rig import Rig
from votive import games
from votive.app.config import Config
from votive.core.action import GM, GUEST
from votive.features.oled.mock_bus import MockBus
from votive.features.pins.config import Pins
from votive.features.story import tellers

SUCCESS, FAILURE = "dice 6 1 2 2 2 2 2 2 2", "dice" + " 2" * 9


@pytest.fixture
def scene(night):
    night.do("close")
    night.leap(10)
    return night


def told(rig):
    return [(line.who, line.kind) for line in rig.table.story]


def before_the_line(rig):
    """The Told that the latest line of the story was told of, if any."""
    moves = [move for _, move, _ in rig.table.record().retell() if move[-1].said]
    beat = moves[-1][-1].said.beat
    return None if beat is None else (moves[-1][beat].cue, moves[-1][beat].who)


@pytest.mark.parametrize("game", games.catalog())
def test_a_line_is_kept_in_any_game_and_outlasts_a_restart(tmp_path, game):
    with Rig(tmp_path / "data") as rig:
        facts = rig.do("set listen=yes", f"new {game} players=Ann,Bo")["facts"]
        rig.say("talk", 2)
        rig.restart()
        assert [(line.who, line.voice_seconds) for line in rig.table.story] == [("", 2.0)]
        assert rig.facts == facts


def test_it_changes_nothing_that_a_phone_or_the_screen_goes_by(scene):
    def table_as_seen():
        return scene.table.revision, scene.table.beat, scene.table.view(), scene.table.called_on

    scene.do(SUCCESS, "roll who=Ann", "call-on who=Bo", "wait 5")
    before = table_as_seen()
    scene.say("talk")
    assert (table_as_seen(), told(scene)) == (before, [("", "story")])
    scene.do("dice 6", "hold burn")
    scene.expect("players.Ann.stack=vice,moment,brink")


def test_undo_and_redo_do_what_they_would_have_and_the_line_stays(scene):
    scene.do(SUCCESS, "roll who=Ann")
    scene.say("talk")
    scene.hold("back")
    scene.expect("roll=null")
    scene.say("talk", 2)
    scene.do("redo")
    scene.expect("roll.who=Ann")
    scene.do("undo", "snuff")
    scene.restart()
    assert sorted(line.voice_seconds for line in scene.table.story) == [1.0, 2.0]


def test_an_open_menu_stays_open_and_a_secret_is_never_kept(scene):
    scene.choose("Cards")
    page = scene.display.menu
    scene.say("talk")
    assert (scene.display.menu, len(told(scene))) == (page, 1)
    scene.choose("Write on a card")
    scene.fill("Card", "Brink")
    while not scene.device.console.menus.top.text_box:
        scene.press("ok")
    scene.say("talk", 2)
    assert len(told(scene)) == scene.sounds() == 1


@pytest.mark.parametrize("command", ["set listen=no", "pause", "practice"])
def test_nothing_is_kept_while_the_table_does_not_listen(scene, command):
    scene.do(command, "pin talk down")
    scene.expect("listening=false")
    scene.do("wait 2", "pin talk up")
    assert (told(scene), scene.sounds()) == ([], 0)
    assert scene.reply["notice"] or scene.display.menu


def test_a_tap_keeps_nothing_and_says_to_hold(scene):
    scene.press("talk")
    scene.expect("notice~holding")
    assert scene.sounds() == 0


def test_it_can_have_a_pin(tmp_path):
    with Rig(tmp_path / "data", config=Config(pins=Pins(talk=14))) as rig:
        rig.do("set listen=yes", "new claus-manor players=Ann")
        rig.say("talk")
        assert len(told(rig)) == 1


def test_burn_tells_when_it_has_nothing_to_burn_but_a_short_try_gets_its_answer(scene):
    scene.hold("burn")
    scene.expect("notice~'roll first'")
    assert scene.sounds() == 0
    scene.say("burn", 3)
    assert told(scene) == [("", "story")]


@pytest.mark.parametrize("game", games.catalog())
def test_six_buttons_can_always_tell_from_the_menu(night, game):
    night.do(f"new {game} players=Ann,Bo", "hold ok")
    night.say("burn")
    assert (told(night), night.display.menu) == ([("", "story")], None)


def test_play_goes_on_while_someone_tells(scene):
    scene.do("kill who=Cy", "pin seat3 down", SUCCESS, "press seat1", "pin seat3 up")
    scene.expect("roll.who=Ann")
    assert (told(scene), before_the_line(scene)) == ([("Cy", "story")], ("death", "Cy"))


BRINK = ("fix-stack who=Bo cards=brink", FAILURE, "roll who=Bo", SUCCESS, "brink")
FOE = ("new candle-in-the-dark players=Ann,Bo", "foe name=Duke tier=heroic", "fix-counters who=Bo life=1")
BEATS = {
    "death": ("death", ["kill who=Bo"]),
    "Moment": ("roll", ["fix-stack who=Bo cards=moment,brink", SUCCESS, "roll who=Bo moment=yes"]),
    "Brink": ("roll", BRINK),
    "card": ("burn", ["fix-stack who=Bo cards=vice,moment", SUCCESS, "roll who=Bo", "dice 6", "burn"]),
    "failure": ("snuff", [FAILURE, "roll who=Bo", "accept"]),
    "folk tale": ("death", ["new claus-manor players=Ann,Bo spirit=5", "dice 6", "spirit who=Bo"]),
    "Trouble": ("", ["new claus-manor players=Ann,Bo", "dice 6", "spirit who=Bo", "trouble name=Bells"]),
    "wound": ("burn", ["new 10acity-lite players=Ann,Bo tags=1", "hurt who=Bo stress=10", "wound who=Bo"]),
    "down": ("death", [*FOE, "dice 10", "attack who=Duke target=Bo skill=melee dice=1 effect=9", "accept"]),
}


@pytest.mark.parametrize("beat", BEATS)
def test_a_big_moment_invites_its_teller_who_holds_their_seat(scene, beat):
    cue, commands = BEATS[beat]
    facts = scene.do(*commands, "wait 35", "words")["facts"]
    scene.expect("text~'Bo tells it'")
    scene.say("seat2")
    assert (told(scene), before_the_line(scene)) == ([("Bo", "story")], (cue, "Bo"))
    assert scene.do("wait 10", "words")["facts"] == facts
    scene.expect("text!~'tell it' text!~'tells it'")


def test_nobody_is_invited_with_voices_off_and_the_seat_does_as_usual(scene):
    scene.do("set listen=no", *BEATS["card"][1], "wait 5", "words")
    scene.expect("text!~'tell it' text!~'tells it'")
    scene.hold("seat2")
    scene.expect("players.Bo.stack=")


def test_a_seat_that_has_work_to_do_gets_it_back_at_the_next_roll(scene):
    scene.do(SUCCESS, "roll who=Bo", "dice 6", "burn", SUCCESS, "roll who=Bo", "dice 6", "hold seat2")
    scene.expect("players.Bo.stack=moment,brink")
    assert told(scene) == []


def test_a_line_finds_its_beat_after_play_has_gone_on_a_little(scene):
    scene.do("kill who=Cy", "kill who=Bo", FAILURE, "roll who=Ann", "accept", "wait 20", "truth text=Salt")
    tell(scene, "seat3", "I go first.")
    assert [(line.words, line.heading) for line in scene.table.story] == [
        ("I go first.", "Scene 2"),
        ("Salt", "Truths before scene 3"),
    ]
    assert scene.lines()[0]["of_a_beat"]
    scene.do("close", f"wait {tellers.OPEN}")
    scene.say("seat2", 2)
    assert len(told(scene)) == 2


@pytest.mark.parametrize("button", ["seat1", "talk", "burn"])
def test_whoever_fails_and_speaks_first_tells_while_the_screen_asks_and_then_has_a_truth(scene, button):
    scene.do(FAILURE, "roll who=Ann", "accept", "wait 3")
    assert "tell it" in scene.device.display.interlude.lines[-1]
    assert says(scene.part(MockBus), "tell it")
    scene.say(button, 3)
    scene.say(button)
    assert told(scene) == [("Ann", "story"), ("Ann", "truth")]


def test_a_keyboard_is_told_the_key_that_tells_and_not_the_one_for_a_truth(scene):
    scene.do(FAILURE, "roll who=Bo", "wait 5", "key enter")
    assert scene.device.display.interlude.lines[-1].endswith("Hold T.")
    scene.do("wait 20")
    hints = {hint.does: hint.gesture for hint in scene.display.hints}
    assert (hints["speak"], hints["Bo tells it"]) == ("Hold T", "Hold 2")


def test_the_form_for_remembering_takes_a_voice_from_any_seat(scene):
    scene.choose("People and story", "Story", "Remember this")
    scene.say("seat2")
    assert (told(scene), scene.display.menu) == ([("Bo", "story")], None)


def test_once_the_ritual_has_begun_a_hold_is_a_truth(scene):
    scene.do(FAILURE, "roll who=Ann", "accept", "wait 15", "words")
    scene.expect("text!~'tell it' text!~'tells it'")
    scene.say("talk")
    assert told(scene) == [("Ann", "truth")]


def test_what_was_told_of_a_move_is_undone_and_redone_with_it(scene):
    scene.do("kill who=Cy")
    scene.say("seat3")
    scene.do("undo")
    scene.expect("notice~'told of it'")
    assert told(scene) == []
    scene.do("redo")
    assert told(scene) == [("Cy", "story")]
    scene.do("undo", "kill who=Bo")
    assert (told(scene), scene.sounds()) == ([], 0)


def test_a_line_whose_beat_is_undone_as_it_is_told_is_kept_alone(scene):
    scene.do("kill who=Cy", "pin seat3 down", "wait 2", "undo", "pin seat3 up", "snuff")
    assert (told(scene), before_the_line(scene)) == ([("Cy", "story")], None)


def test_a_line_follows_a_rename_and_goes_with_its_voice_unless_it_was_amended(scene):
    scene.do("kill who=Cy")
    scene.say("seat3")
    scene.say("talk")
    scene.do("rename who=Cy name=Cyrus", "amend line=1 text=Farewell")
    for line in scene.table.story:
        erase(scene, line.voice)
    assert [(line.who, line.words) for line in scene.table.story] == [("Cyrus", "Farewell")]


def test_its_words_are_written_down(night, writer):
    night.do("close")
    night.say("talk", 2)
    night.do("wait 1")
    assert [line.by_ear for line in night.table.story] == [True]


@pytest.mark.parametrize("by_ear", [False, True])
def test_a_truth_stands_under_its_own_speakers_name(night, by_ear):
    night.do("truth")
    tell(night, "seat2", "It is cold.") if by_ear else night.do("truth text='It is cold.'")
    for view in (night.display.view, night.table.view(GUEST), night.table.view(GM)):
        assert view.headline == "Cy is next."
        assert view.prompt == ("Bo, by ear: “It is cold.”" if by_ear else "Bo: “It is cold.”")
