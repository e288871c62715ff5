"""The title, and the questions that begin a night."""

import pytest

from tests.support.audio import tone, write_take
from tests.support.rig import Rig, as_on_a_table
from votive import games
from votive.features import night

DAY = 86_400


def begin(rig, *, game="Ten Candles", adventure="The Salt Stair", rules=("Published",), voices="Yes"):
    rig.choose("Begin a night", game, adventure)
    rig.do("type Ann,Bo", "key enter")
    rig.choose("Done", *rules, "As long", "Our own dice", voices, *["Go on"] * (voices == "Yes"))


def finish(rig):
    rig.do("skip", "skip", "skip", *["snuff"] * 9, "close", "kill who=Ann", "kill who=Bo")
    rig.expect("phase=ended")


def cursor(rig):
    menu = rig.display.menu
    return menu.rows[menu.cursor].label


def test_each_page_asks_one_thing_and_says_a_sentence_about_each_answer(rig):
    rig.press("ok")
    asked = {}
    while rig.facts is None:
        menu = rig.display.menu
        if menu.title == "Who is playing?":
            rig.do("type Ann", "key enter")
        for _ in rig.display.menu.rows:
            asked.setdefault(menu.title, []).append(" ".join(rig.display.menu.lines))
            rig.press("next")
        rig.press("ok")
    assert list(asked) == [
        *("Which game?", "Which adventure?", "Who is playing?", "Which rules?"),
        *("How long do you have?", "Whose dice?", "Keep your voices?", "Say something"),
    ]
    assert all(all(lines) for lines in asked.values())
    assert all(len(set(asked[title])) == len(asked[title]) for title in asked if title != "Who is playing?")
    assert "only while someone holds" in asked["Keep your voices?"][0]
    assert "this device" in asked["Keep your voices?"][0]


@pytest.mark.parametrize("game", games.catalog().values(), ids=games.catalog())
def test_every_game_begins_with_the_safety_step(rig, game):
    begin(rig, game=game.title, adventure="A story", rules=["Published"] * (game.id == games.HEADLINE))
    assert (rig.facts["game"], rig.display.view.chapter) == (game.id, "Before we begin")
    assert (rig.table.settings.listen, rig.table.settings.real_dice) == (True, True)


def test_back_goes_back_one_question_and_keeps_the_players(rig):
    rig.choose("Begin a night", "Ten Candles", "A story")
    rig.do("type Ann,Bo", "key enter")
    rig.choose("Done", "Published")
    rig.press("back", "back", "back")
    rig.choose("The Salt Stair")
    assert [row.value for row in rig.display.menu.rows[:3]] == ["", "1", "2"]


def test_answers_that_are_abandoned_do_not_touch_the_game_in_play(rig):
    rig.do("new ten-candles players=Ann,Bo")
    before = rig.table.settings
    rig.choose("Games", "Begin a night", "Something different", "Ten Candles", "A story", "Done")
    rig.choose("Streamlined", "3 hours", "Let a candle", "Our own dice")
    rig.hold("back")
    assert (rig.display.menu, rig.table.game_number, rig.table.settings) == (None, 1, before)


def test_an_answer_that_is_gone_back_over_is_forgotten(rig):
    rig.choose("Begin a night", "Ten Candles", "A story", "Add one", "Done", "Streamlined")
    rig.choose("3 hours", "Let a candle")
    rig.press("back", "back")
    rig.choose("As long", "Votive", "No")
    assert (rig.table.game_number, rig.table.settings.burn_down) == (1, False)


def test_nobody_can_go_on_with_no_player_or_a_bad_name(rig):
    rig.choose("Begin a night", "Ten Candles", "A story")
    assert "Done" not in [row.label for row in rig.display.menu.rows]
    assert [hint.does for hint in rig.display.hints] == ["choose", "move", "go back"]
    rig.press("roll")
    assert (rig.display.menu.title, "needs a player" in rig.display.notice) == ("Who is playing?", True)
    rig.do("type GM", "key enter", "press ok")
    assert (rig.display.menu.title, "reserved" in rig.display.notice) == ("Who is playing?", True)


def test_a_doubled_tap_does_not_agree_to_keep_voices(rig):
    rig.choose("Begin a night", "Claus Manor", "A story", "Add one", "Done", "As long")
    rig.do(*["pin ok down", "wait 0.08", "pin ok up", "wait 0.12"] * 2, "wait 2")
    assert (rig.display.menu.title, rig.table.settings.listen) == ("Keep your voices?", False)


def test_the_microphone_test_shows_the_level_and_keeps_no_sound(rig, tmp_path):
    rig.choose("Begin a night", "Claus Manor", "A story", "Add one", "Done", "As long", "Votive", "Yes")
    assert (rig.display.menu.title, rig.display.menu.level) == ("Say something", 0)
    rig.do(f"hear {write_take(tmp_path / 'voice.wav', tone(2))}")
    assert rig.display.menu.title == "Votive can hear you"
    assert not list(rig.options.data.rglob("*.wav"))


def test_a_second_night_begins_in_two_presses_with_the_same_answers(rig):
    begin(rig)
    finish(rig)
    rig.restart(after=7 * DAY)
    assert (rig.display.view.headline, rig.display.blackout) == ("Votive", False)
    rig.press("ok")
    assert cursor(rig) == "Same as last time"
    assert all(each in rig.display.menu.lines[0] for each in ("Salt Stair", "Published", "Bo", "Voices are"))
    rig.press("ok")
    rig.expect("phase=setup rules=published players.Bo.alive=true")
    assert "The Salt Stair" in rig.do("read")["text"]


def test_new_names_can_be_typed_from_the_title_of_an_ended_game(rig):
    begin(rig)
    finish(rig)
    rig.restart()
    rig.press("ok")
    rig.choose("Something different", "Claus Manor", "A story")
    rig.do("type Cy", "key enter")
    rig.choose("Done", "As long", "Votive", "No")
    rig.expect("seats=Ann,Bo,Cy")


def test_each_question_starts_on_the_last_answer(rig):
    begin(rig, voices="No")
    rig.choose("Games", "Begin a night", "Something different")
    offered = []
    while rig.table.game_number == 1:
        offered.append(cursor(rig))
        rig.press("ok")
    assert offered == [
        *("Ten Candles", "The Salt Stair", "Done", "Published"),
        *("As long as it takes", "Our own dice", "No, keep none"),
    ]


def test_the_full_form_starts_on_the_last_rules_but_a_typed_game_does_not(rig):
    rig.do("new ten-candles players=Ann rules=published")
    rig.choose("Games", "New game")
    rig.press("roll")
    rig.expect("rules=published")
    rig.do("new ten-candles players=Ann")
    rig.expect("rules=streamlined")


def test_last_time_is_not_offered_once_its_adventure_has_gone(rig, tmp_path):
    (file := tmp_path / "mill.md").write_text("# Mill\n\nThe wheel turns.")
    rig.do(f"add-adventure file={file}", "review-adventure adventure=Mill")
    rig.do("new claus-manor players=Ann adventure=Mill", "delete-adventure adventure=Mill")
    rig.choose("Games", "Begin a night")
    assert rig.display.menu.title == "Which game?"


def test_a_game_goes_straight_on_after_a_power_cut_and_waits_at_the_title_on_another_day(tmp_path):
    with Rig(tmp_path, features=as_on_a_table(night)) as rig:
        rig.do("new ten-candles players=Ann,Bo", "dice 6", "roll who=Ann")
        rig.restart(after=600)
        assert rig.display.view.chapter == "Scene 1"
        rig.restart(after=DAY)
        assert [hint.does for hint in rig.display.hints[:2]] == ["Continue", "Begin a night"]
        rig.press("seat2")
        rig.do(*["pin ok down", "wait 0.08", "pin ok up", "wait 0.12"] * 2, "wait 2")
        assert rig.display.view.chapter == "Scene 1"
        rig.expect("roll.who=Ann")


@pytest.mark.parametrize("button", ["seat1", "burn"])
def test_holding_to_speak_a_truth_with_voices_off_offers_to_keep_them(rig, button):
    rig.do("new ten-candles players=Ann,Bo", "snuff", "wait 30", f"hold {button}")
    rig.choose("Yes", "Go on")
    assert (rig.table.settings.listen, rig.display.menu) == (True, None)
    rig.expect("truths_left=9")
