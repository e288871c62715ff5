"""Nothing grave happens at the buttons by accident."""

import pytest

NEW = "new ten-candles players=Ann,Bo"


def double_tap(rig, button):
    rig.do(*[f"pin {button} down", "wait 0.08", f"pin {button} up", "wait 0.12"] * 2, "wait 2")


def test_a_doubled_tap_does_not_answer_the_question_that_it_opened(rig):
    rig.do(NEW, "hold ok")
    double_tap(rig, "ok")
    rig.expect("candles=10")
    rig.press("ok")
    rig.expect("candles=9")


@pytest.mark.parametrize("leaving", [("press back",), ("hold back",), ("wait 44",)])
def test_an_undo_just_after_the_menu_closed_asks_first_and_names_the_move(rig, leaving):
    rig.do(NEW, "kill who=Bo", "hold ok", *leaving, "hold back")
    assert rig.display.menu.lines == ("The dark takes Bo.",)
    rig.expect("players.Bo.alive=false")
    rig.press("ok")
    rig.expect("players.Bo.alive=true")


def test_an_undo_asks_nothing_later_nor_after_a_move_from_the_menu(rig):
    rig.do(NEW, "snuff", "hold ok", "press back", "wait 10", "hold back")
    rig.expect("candles=10")
    rig.choose("A candle went out")
    rig.do("press ok", "hold back")
    rig.expect("candles=10")


def test_real_dice_that_were_touched_ask_nothing(rig):
    rig.do(NEW, "set real_dice=yes", "press roll", "press next", "press roll")
    rig.expect("roll.sixes=1")


def test_an_attack_whose_target_has_gone_says_so_and_asks_before_it_takes_another(rig):
    rig.do("new candle-in-the-dark players=Ann,Bo", "foe name=Wolf")
    rig.choose("Attack")
    rig.do("fix-counters who=Wolf life=0")
    assert "Wolf" in rig.display.menu.lines[0]
    rig.press("roll")
    assert rig.display.menu.title == "Are you sure?"
    rig.expect("roll=null")


def test_a_form_keeps_the_choice_that_it_showed_when_the_game_would_start_on_another(rig):
    rig.do("new 10acity-lite players=Ann,Bo", "foe name=Rat rating=5", "foe name=Wolf rating=5", "hold seat1")
    shown = rig.display.menu.rows[0]
    rig.do("foe name=Bear rating=5")
    assert rig.display.menu.rows[0] == shown


def test_changing_whose_numbers_they_are_brings_up_that_one_s_own(rig):
    rig.do("new candle-in-the-dark players=Ann,Bo")
    rig.choose("Corrections", "Set the counters")
    rig.fill("Life", 1)
    rig.press("back", "next")
    assert [row.value for row in rig.display.menu.rows[:2]] == ["Bo", "3"]


def test_games_begun_together_by_the_same_players_look_different(rig):
    rig.do(NEW, NEW, NEW)
    (field,) = rig.table.offer("open", {}).fields
    assert len({choice.label for choice in field.choices}) == 2
