"""Last messages at the table, by buttons alone."""

from array import array
from itertools import groupby

import pytest
from pygame import mixer

from tests.support.audio import (
    add_line,
    as_wav,
    holds_sound,
    leave_message,
    messages,
    peak,
    tone,
    until,
    voices,
    write_take,
)
from votive.core import limits
from votive.core.display import Hint
from votive.features.sound.player import Player
from votive.features.sound.speaker import VOICE_CHANNEL, Speaker
from votive.voice import recordings, wav
from votive.voice.microphone import RealMicrophone

FIRST, SECOND = tone(1, pitch=300), tone(2, pitch=500)


@pytest.fixture
def night(rig):
    rig.do("new ten-candles players=Ann,Bo,Cy")
    return rig


def rows(rig):
    return [row.label for row in rig.display.menu.rows]


def a_voice_plays():
    return mixer.Channel(VOICE_CHANNEL).get_busy()


def record(rig, row, samples):
    rig.point_at(row)
    said = write_take(rig.options.data.parent / "said.wav", samples)
    rig.do("pin ok down", "wait 0.1", "pin ok up", f"hear {said}", "press seat3")


def heard(rig, player):
    """Without the silence in which the button that stops it was pressed."""
    return [samples[: -wav.RATE // 10] for samples in messages(rig, player)]


def reach_the_ritual(rig):
    rig.choose("Games", "New game")
    for _ in range(40):
        if rig.display.view.last_messages == "record":
            return
        rig.press("ok")
    pytest.fail("the ritual never asked for messages")


def reach_the_end(rig):
    rig.do(*["snuff"] * 10, "wait 5")


def test_a_retake_never_takes_the_place_of_the_kept_message_when_the_clock_has_gone_back(night):
    first = leave_message(night, "Bo", tone(1))
    leave_message(night, "Bo", FIRST, retake=True)
    night.table.erase(first)
    night.restart(after=-3600)
    leave_message(night, "Bo", SECOND, retake=True)
    assert messages(night, "Bo") == [FIRST, SECOND]


def test_record_retake_and_choose(night):
    night.choose("Last messages", "Bo")
    record(night, "Record", FIRST)
    assert (rows(night), heard(night, "Bo")) == (["Listen", "Record again", "Erase"], [FIRST])
    record(night, "Record again", SECOND)
    assert (rows(night)[night.display.menu.cursor], heard(night, "Bo")) == (
        "Listen to the new take",
        [FIRST, SECOND],
    )
    night.choose("Keep the earlier take")
    assert heard(night, "Bo") == [FIRST]
    record(night, "Record again", SECOND)
    night.choose("Keep the new take")
    night.press("back")
    assert [row.value for row in night.display.menu.rows] == ["No message", "0:02", "No message"]
    night.restart()
    assert (heard(night, "Bo"), holds_sound(night.options.data, FIRST)) == ([SECOND], [])


def test_the_real_microphone_records_one_with_the_ambience_silent(loud_rig):
    rig, turn = loud_rig, loud_rig.device.loop.turn
    rig.choose("Last messages", "Bo", "Record")
    until(
        lambda: any(path.stat().st_size > wav.BYTES_A_SECOND for path in rig.options.data.glob("drafts/*")),
        turn,
    )
    until(lambda: rig.display.menu.level, turn)
    assert not mixer.get_busy(), "the ambience would be recorded"
    rig.press("seat3")
    until(lambda: rig.display.menu.rows, turn)
    assert [round(peak(each), 1) for each in messages(rig, "Bo")] == [0.5]


def test_a_message_waits_for_a_line_that_is_being_told_and_each_keeps_its_own_voice(night, tmp_path):
    night.do("set listen=yes")
    night.choose("Last messages", "Bo")
    night.do("pin talk down", f"hear {write_take(tmp_path / 'line.wav', FIRST)}", "press ok")
    night.do("pin talk up", "wait 0.1", f"hear {write_take(tmp_path / 'message.wav', SECOND)}", "press seat3")
    (line,), (message,) = voices(night), messages(night, "Bo")
    assert (line[: len(FIRST)], SECOND.tobytes() in message.tobytes()) == (FIRST, True)


def test_a_message_ends_by_itself_at_the_limit(night):
    night.choose("Last messages", "Bo", "Record")
    night.do("wait 200")
    assert [len(each) for each in messages(night, "Bo")] == [limits.RECORDING_SECONDS * wav.RATE]


def test_one_that_a_power_cut_stopped_is_kept_and_the_earlier_one_still_counts(night):
    leave_message(night, "Ann", FIRST)
    game, owner = night.table.journal.id, recordings.owner_key("Ann")
    with night.switched_off():
        write_take(night.options.data / f"drafts/{game}.{'a' * 16}.{owner}.wav", SECOND)
    assert (messages(night, "Ann"), list(night.options.data.glob("drafts/*"))) == ([FIRST, SECOND], [])


def test_a_long_listen_does_not_count_as_leaving_the_menu_alone(loud_rig):
    leave_message(loud_rig, "Ann", tone(1) * 170)
    loud_rig.choose("Last messages", "Ann", "Listen")
    until(a_voice_plays, loud_rig.device.loop.turn)
    loud_rig.do("wait 60")
    assert a_voice_plays()
    loud_rig.press("back")
    assert not a_voice_plays()
    assert rows(loud_rig)[0] == "Listen"


def test_erasing_asks_first(night):
    leave_message(night, "Ann", FIRST)
    night.choose("Last messages", "Ann", "Erase")
    night.press("back")
    assert messages(night, "Ann")
    night.press("ok", "ok")
    assert (messages(night, "Ann"), rows(night)) == ([], ["Record"])


def test_the_message_of_a_player_who_has_left_is_played_and_can_be_erased_even_after_the_end(night, mocker):
    name = leave_message(night, "Bo", FIRST)
    night.do("leave who=Bo")
    reach_the_end(night)
    play = mocker.patch("votive.features.sound.player.Player.play")
    night.hold("ok")
    assert play.call_args.args[1] == [name]
    mocker.stop(play)
    night.choose("Last messages", "Bo")
    assert rows(night) == ["Listen", "Erase"]
    night.choose("Erase")
    night.press("ok")
    assert holds_sound(night.options.data, FIRST) == []


def test_the_message_of_a_player_whose_joining_is_undone_goes_once_that_cannot_be_redone(night):
    night.do("join name=Di")
    leave_message(night, "Di", FIRST)
    night.do("undo", "redo")
    assert messages(night, "Di") == [FIRST]
    night.do("undo", "snuff")
    assert holds_sound(night.options.data, FIRST) == []


@pytest.mark.parametrize("interruption", ["pause", "new ten-candles players=Ann"])
def test_an_interruption_ends_the_take_and_keeps_it_in_its_own_game(night, interruption):
    night.choose("Last messages", "Ann", "Record")
    night.do(interruption, "show")
    assert night.display.menu is None
    assert [each.owner for each in night.on_disk(1).journal.recordings.details.values()] == [
        recordings.owner_key("Ann")
    ]
    assert bool(messages(night, "Ann")) == (interruption == "pause")


def test_a_missing_microphone_is_explained_each_time_and_the_menu_stays(loud_rig, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(tmp_path / "unplugged"))
    loud_rig.choose("Last messages", "Ann")
    for _ in range(2):
        loud_rig.choose("Record")
        until(lambda: loud_rig.display.menu.rows, loud_rig.device.loop.turn)
        assert ("No microphone" in loud_rig.display.notice, rows(loud_rig)) == (True, ["Record"])


def test_when_the_ritual_asks_a_seat_or_roll_goes_straight_there(loud_rig):
    reach_the_ritual(loud_rig)
    assert Hint.tap("roll", "record") in loud_rig.display.hints
    loud_rig.press("seat2")
    assert loud_rig.display.menu.title == "Bo's last message"
    loud_rig.press("back", "roll")
    assert rows(loud_rig) == ["Ann", "Bo", "Cy"]


def test_talk_puts_nothing_in_the_open_story_while_the_ritual_asks_for_sealed_messages(rig):
    rig.do("set listen=yes")
    reach_the_ritual(rig)
    rig.say("talk")
    assert rig.table.story == ()


def test_holding_ok_at_the_end_plays_them_in_seat_order_in_darkness_even_when_muted(loud_rig, played):
    rig = loud_rig
    rig.do("set mute=yes volume=10")
    for name, level in (("Cy", 3_000), ("Ann", 1_000), ("Bo", 2_000)):
        leave_message(rig, name, array("h", [level]) * (wav.RATE // 2))
    reach_the_end(rig)
    rig.hold("ok")
    assert rig.display.blackout
    assert not rig.device.console.menus.may_ask
    until(lambda: rig.device.console.menus.may_ask, lambda: rig.do("wait 0.5"))
    assert rig.display.blackout
    rig.device.parts.close()
    held = [level for level, run in groupby(array("h", played.read_bytes())) if level and len([*run]) > 9_000]
    assert held == [1_000, 2_000, 3_000]


@pytest.mark.parametrize(
    ("gesture", "wakes_menu"),
    [("press seat1", True), ("hold ok", True), ("undo", False)],
)
def test_a_button_or_an_undo_stops_them(loud_rig, gesture, wakes_menu):
    with loud_rig.table.editing() as journal:
        journal.recordings.add_message("a" * 16, recordings.owner_key("Ann"), b"damaged" * 9_000, 0)
    leave_message(loud_rig, "Bo", tone(1) * 170)
    reach_the_end(loud_rig)
    loud_rig.hold("ok")
    speaker = loud_rig.device.parts.find(Speaker)
    until(lambda: not speaker.has_room, loud_rig.device.loop.turn)  # The breath, and then Bo.
    assert "damaged" in loud_rig.display.notice
    loud_rig.do(gesture)
    assert not a_voice_plays()
    assert (bool(loud_rig.display.menu), loud_rig.display.blackout) == (wakes_menu, False)


def test_no_take_is_made_over_a_voice_that_is_playing(loud_rig):
    rig = loud_rig
    leave_message(rig, "Bo", tone(1) * 170)
    add_line(rig, tone(1) * 60)
    reach_the_end(rig)
    rig.do("set listen=yes")
    until(lambda: rig.part(RealMicrophone).ready, rig.device.loop.turn)
    rig.hold("ok")
    assert not rig.do("pin talk down")["listening"]
    rig.do("wait 1.5", "pin talk up")
    assert (rig.part(Player).playing, bool(rig.display.menu)) == (False, True)
    rig.choose("Look up", "The story so far")
    rig.press("ok")
    assert not rig.do("pin talk down")["listening"]
    assert "Nothing spoken is kept just now" in rig.do("wait 1.5", "pin talk up")["notice"]


def test_without_messages_holding_ok_at_the_end_opens_the_menu(loud_rig):
    reach_the_end(loud_rig)
    loud_rig.hold("ok")
    assert not any("messages" in label for label in rows(loud_rig))


def test_headless_mode_says_why_it_does_not_play(rig):
    rig.do("new ten-candles players=Ann")
    leave_message(rig, "Ann", FIRST)
    reach_the_end(rig)
    rig.hold("ok")
    assert "Headless mode makes no sound" in rig.display.notice
    assert rig.display.menu


def test_other_games_offer_no_messages(rig):
    rig.do("new claus-manor players=Ann", "hold ok")
    assert not any("messages" in label for label in rows(rig))


def test_of_two_that_restores_have_brought_together_the_later_counts_and_is_called_the_new_one(night):
    owner = recordings.owner_key("Ann")
    with night.table.editing() as journal:
        for made, samples in enumerate((FIRST, SECOND)):
            sound = as_wav(samples)
            journal.recordings.add(
                f"{made:016}",
                recordings.Recording(len(sound), owner=owner, made=made),
                lambda sound=sound: sound,
            )
    assert messages(night, "Ann") == [SECOND, FIRST]
    night.choose("Last messages", "Ann", "Keep the new take")
    assert messages(night, "Ann") == [SECOND]
