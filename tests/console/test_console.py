"""The buttons and the menu, which know no game."""

import pytest

from tests.support import race_to_thirty
from tests.support.rig import Rig
from votive.cli import plain_text
from votive.core.part import Part
from votive.features.pins.mock_header import MockHeader
from votive.storage import journal_format

NEW = "new ten-candles players=Ann,Bo,Cy"


@pytest.fixture
def race(tmp_path):
    with Rig(tmp_path, catalog={race_to_thirty.GAME.id: race_to_thirty.GAME}) as rig:
        yield rig


def test_a_game_that_the_device_has_never_seen_plays_by_menu_and_text(race):
    race.choose("Games", "New game")
    race.press("roll")
    race.do("skip", "dice 7 10")
    race.press("seat2")
    race.choose("Throw")
    race.fill("Double or nothing", "Yes")
    race.press("ok")
    assert race.facts["scores"] == {"Player 2": 7, "Player 1": 20}
    text = plain_text.table(race.display, buttons=True)
    assert "Player 1 throws 10 and has 20." in text
    assert "Player 2: Score 7/30" in text
    assert "[bold=yes]" in race.do("help")["text"]
    race.hold("back")
    assert race.display.notice == "Undone: Player 1 throws 10 and has 20."


def test_a_tap_stays_a_tap_while_a_commit_stalls_for_two_seconds(rig, mocker):
    rig.do(NEW, "stack who=Bo order=moment,vice,virtue", "pin seat2 down")
    commit = journal_format.insert

    def slow_card(file, entries):
        stall.side_effect = commit
        rig.clock.elapsed += 0.1
        rig.part(MockHeader).drive("seat2", False)
        rig.clock.elapsed += 1.9
        commit(file, entries)

    stall = mocker.patch.object(journal_format, "insert", side_effect=slow_card)
    rig.do("fix-hope who=Ann hope=1")
    assert rig.clock.elapsed == pytest.approx(2)
    rig.expect("roll.who=Bo players.Bo.stack=moment,vice,virtue,brink")


def test_a_hold_shows_what_it_is_about_to_do(rig):
    rig.do(NEW, "dice 1", "roll who=Bo", "pin seat2 down", "wait 0.6")
    assert rig.display.holding.does == "Burn Bo's Virtue"


def test_a_gesture_that_can_do_nothing_says_why_and_an_empty_seat_is_silent(rig):
    rig.do(NEW, "press seat5")
    assert rig.display.notice == ""
    rig.hold("seat1")
    assert "Ann's Virtue is on top" in rig.display.notice
    rig.do("wait 30")
    assert rig.display.notice == ""


def test_the_selection_skips_the_dead_and_ignores_seats(rig):
    rig.do(NEW, "kill who=Bo", "press next", "press seat1")
    rig.expect("selected=Cy roll.who=Ann")
    rig.do("kill who=Cy")
    rig.expect("selected=Ann")


def test_a_menu_left_alone_closes(rig):
    rig.do(NEW, "hold ok", "wait 30")
    assert rig.display.menu
    rig.do("wait 30")
    assert rig.display.menu is None


def test_the_cursor_stays_on_its_row_when_the_game_moves_under_it(rig):
    rig.do(NEW, "hold ok")
    rig.point_at("A character dies")
    rig.do("dice 6 1", "roll who=Ann")
    assert rig.display.menu.rows[rig.display.menu.cursor].label == "A character dies"


def test_a_form_that_can_no_longer_be_done_closes_and_says_why(rig):
    rig.do(NEW)
    rig.choose("A character dies")
    rig.do(*["snuff"] * 10)
    assert "the game is over" in rig.display.notice
    assert rig.display.menu.title == "Menu"


def test_a_doubled_tap_does_not_submit_real_dice_unread(rig):
    rig.do(
        NEW,
        "set real_dice=yes dice_entry=counts",
        "pin roll down",
        "wait 0.1",
        "pin roll up",
        "wait 0.1",
        "press roll",
    )
    rig.expect("roll=null")
    rig.press("roll")
    assert "No count was changed." in rig.display.menu.lines
    rig.expect("roll=null")
    rig.press("ok")
    rig.expect("roll.success=false")


def test_resuming_gives_a_recap_and_new_ends_a_pause(rig):
    rig.do(NEW, "dice 6 2 2 2 2 2 2 2 2 2", "roll who=Bo", "hold prev", "hold back")
    rig.expect("paused=true roll.who=Bo")
    rig.hold("ok")
    assert rig.display.notice == "Scene 1. Last: Bo succeeds with one six."
    rig.do("hold next", NEW)
    rig.expect("paused=false")


def test_seats_can_wait_for_the_gms_call(rig):
    rig.do(NEW, "set call_rolls=yes", "press seat1")
    rig.expect("roll=null")
    rig.do("dice 6 1", "press back", "press seat2", "press seat1", "dice 6", "hold seat2")
    rig.expect("roll.who=Bo players.Bo.stack=vice,moment,brink")


def test_settings_and_names_are_remembered(rig):
    rig.do(NEW)
    rig.choose("Settings", "Brightness")
    rig.press("prev", "prev", "ok")
    rig.restart()
    assert rig.display.settings.brightness == 5
    rig.choose("Games", "New game")
    assert rig.display.menu.rows[1].value == "Ann, Bo, Cy"


def test_text_can_be_spelled_and_rubbed_out(rig):
    rig.do(NEW)
    rig.choose("Players", "A player joins")
    rig.press("next", "ok")
    rig.choose("E", "x")
    rig.press("back")
    rig.choose("d", "Done")
    rig.press("ok", "ok")
    assert list(rig.facts["players"])[-1] == "Ed"


def test_a_bug_in_an_output_is_shown_once_and_play_goes_on(rig, caplog):
    class Broken(Part):
        def show(self, display, now):
            raise ZeroDivisionError

    rig.do(NEW)
    rig.device.loop.add(Broken())
    assert "Broken" in rig.display.notice
    rig.do("press seat1", "snuff")
    rig.expect("candles=9")
    assert len(caplog.records) == 1


def test_a_bug_in_an_action_changes_nothing(rig, mocker):
    rig.do(NEW, "dice 6")
    mocker.patch("votive.games.ten_candles.dice.judge", side_effect=KeyError)
    reply = rig.headless.reply("roll who=Ann")
    assert "inside Votive" in reply["error"]
    assert (reply["queued"], reply["facts"]["roll"]) == (1, None)


def tap(rig, button):
    rig.do(f"pin {button} down", "wait 0.1", f"pin {button} up")


@pytest.mark.parametrize(("gap", "roller"), [(1.39, "Ann"), (1.4, "Bo")])
@pytest.mark.parametrize("start", [0.3, 7.7, 1234.1])
def test_the_lock_lasts_a_second_and_a_half_exactly(rig, start, gap, roller):
    rig.do(NEW, f"wait {start}", "dice 6")
    tap(rig, "seat1")
    rig.do(f"wait {gap}")
    tap(rig, "seat2")
    rig.expect(f"roll.who={roller}")


def test_an_empty_seat_does_nothing_at_all(rig):
    rig.press("seat1")
    assert rig.display.menu is None
    rig.do(NEW, "snuff", "undo", "press seat6")
    assert rig.display.notice.startswith("Undone")
    rig.do(*["snuff"] * 10, "wait 60", "press seat6", "hold seat6")
    assert rig.display.blackout


def test_a_doubled_last_tap_does_not_open_the_menu_in_the_dark(rig):
    rig.do(NEW, *["snuff"] * 10, "undo", "hold ok")
    rig.choose("A candle went out")
    tap(rig, "ok")
    rig.do("wait 0.1", "press ok")
    assert (rig.display.view.stage, rig.display.menu) == ("dark", None)
    rig.press("ok")
    assert rig.display.menu


@pytest.mark.parametrize("path", [(), ("Settings",), ("A character dies",)])
@pytest.mark.parametrize("button", ["seat1", "burn"])
def test_a_button_with_no_use_in_the_menu_says_so(rig, path, button):
    rig.do(NEW)
    rig.choose(*path)
    rig.press(button)
    assert rig.display.notice == "The menu is open. Go back to close it."


def test_the_selection_cannot_drift_unseen_during_truths(rig):
    rig.do(NEW, "snuff", "press next")
    rig.expect("selected=Ann")
    assert "nobody to select" in rig.display.notice


def test_the_menu_does_not_close_under_a_finger_and_turn_it_into_an_undo(rig):
    rig.do(NEW, "snuff", "hold ok", "wait 42", "hold back")
    rig.expect("candles=9")
    assert rig.display.menu is None


def test_an_old_success_is_still_old_after_an_undo(rig):
    rig.do(NEW, "dice 6 1", "roll who=Ann", "wait 61", "accept", "undo", "hold seat1")
    assert rig.display.menu.title == "Are you sure?"


def test_a_late_player_is_remembered_and_need_not_be_spelled_again(rig):
    rig.do(NEW, "join name=Di", NEW)
    rig.restart()
    rig.choose("Players", "A player joins")
    rig.press("next", "ok", "ok")
    assert list(rig.facts["players"]) == ["Ann", "Bo", "Cy", "Di"]


def test_a_pause_cannot_outlive_the_practice(rig):
    rig.do("practice", "pause")
    assert "Resume" in rig.refuse("practice")
    rig.do("resume", "practice")
    rig.expect("facts=null paused=false")


def test_looking_back_follows_moves_and_undos(rig):
    rig.do(NEW, "dice 6 6 6 2 2 2 2 2 2 2", "roll who=Ann")
    assert "3 thrown" in rig.do("read blame")["text"]
    rig.do("undo", "dice 6 6 6 6 6 6 6 6 6 2", "roll who=Bo")
    assert "9 thrown" in rig.do("read blame")["text"]
    assert "3 thrown" not in rig.reply["text"]


def test_a_bug_in_a_deadline_does_not_stop_time(rig):
    class Broken(Part):
        def next_deadline(self):
            raise ZeroDivisionError

    rig.device.loop.add(Broken())
    rig.do(NEW, "wait 1")
    assert "Broken" in rig.display.notice
    rig.press("seat2")
    rig.expect("roll.who=Bo")


def test_a_bug_in_a_games_facts_still_gets_a_reply(rig, mocker):
    rig.do(NEW)
    mocker.patch("votive.games.ten_candles.state.State.truths_left", new=property(lambda _: 1 / 0))
    assert rig.do("show")["facts"] == {"game": "ten-candles"}


def test_are_you_sure_does_nothing_once_the_game_has_moved_on(rig):
    rig.do(NEW, "dice 6 1", "roll who=Ann", "wait 61", "hold seat1")
    rig.do("dice 6 1", "roll who=Ann", "press ok")
    rig.expect("players.Ann.stack=virtue,vice,moment,brink")
    assert "moved on" in rig.display.notice


def test_a_release_that_arrives_during_a_slow_turn_is_a_tap_and_not_an_undo(rig):
    """It is queued while the loop handles its last batch of input, and a slow call then takes two seconds."""

    class Prompter(Part):
        armed = False

        def step(self, now):
            if self.armed:
                self.armed = False
                rig.device.loop.put(slow_call)

    def slow_call():
        rig.clock.elapsed += 0.1
        rig.part(MockHeader).drive("back", False)
        rig.clock.elapsed += 1.9

    rig.device.loop.add(prompter := Prompter())
    rig.do(NEW, "snuff", "pin back down")
    prompter.armed = True
    rig.do("show", "wait 2")
    rig.expect("candles=9")


def test_a_hold_that_ends_just_after_a_move_is_never_taken_for_a_double_tap(rig):
    rig.do(NEW, "dice 6 1")
    tap(rig, "seat1")
    rig.do("wait 0.1", "hold seat1")
    rig.expect("players.Ann.stack=vice,moment,brink")


def test_an_undo_closes_an_open_form_and_another_game_closes_the_menu(rig):
    rig.do(NEW, "fix-pool pool=5")
    rig.choose("A character dies")
    rig.do("undo")
    assert (rig.display.menu.title, "form closed" in rig.display.notice) == ("Menu", True)
    rig.do(NEW)
    assert rig.display.menu is None


def test_the_lantern_is_the_last_hint(rig):
    rig.do("new ten-candles players=Ann")
    assert (rig.display.hints[-1].gesture, rig.display.hints[-1].does) == ("Hold ROLL", "lantern")


def test_a_call_waits_for_its_roll_through_other_moves_and_a_restart(rig):
    rig.do(NEW, "set call_rolls=yes", "call", "fix-hope who=Ann hope=1")
    rig.restart()
    assert "already" in rig.refuse("call")
    assert (rig.table.roll_called, rig.table.called_on) == (True, "")
    rig.do("call-on who=Bo")
    assert (rig.table.roll_called, rig.table.called_on) == (True, "Bo")
    rig.press("seat2")
    assert not rig.table.roll_called


def test_a_change_of_language_in_the_practice_reaches_both_games(rig):
    def read():
        return rig.table.view().headline, [line.heading for line in rig.table.story]

    rig.do(NEW, "remember text=Rain", "set language=de")
    stored_game = read()
    rig.do("practice")
    practice = read()
    rig.do("practice", "set language=en", "read", "practice", "read", "set language=de")
    assert read() == practice
    rig.do("practice")
    assert read() == stored_game
