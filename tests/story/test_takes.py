"""Hold, speak, let go."""

import pytest

from tests.support.audio import as_wav, peak, read_take, tone, write_take
from tests.support.glass import says
from votive.core.action import Action
from votive.core.buttons import Edge
from votive.features.oled.mock_bus import MockBus
from votive.features.story.spoken_lines import MOVED_ON
from votive.storage.journal_file import JournalFile
from votive.voice import codec, wav
from votive.voice.microphone import FAULTS


def voices(night):
    return [(line.who, line.voice_seconds) for line in night.table.story]


def take_of(night, number):
    return night.table.recordings.sound(night.table.story[number - 1].voice)


@pytest.mark.parametrize("button", ["seat1", "burn", "talk"])
def test_letting_go_ends_the_turn_and_keeps_the_voice(night, button):
    night.say(button, 2)
    night.expect("speaker=Bo listening=false")
    assert voices(night) == [("Ann", 2.0)]
    night.restart()
    assert voices(night) == [("Ann", 2.0)]


def test_a_take_has_all_that_was_said_while_held_and_nothing_else(night, tmp_path):
    before, said = write_take(tmp_path / "a.wav", tone(1, pitch=100)), write_take(tmp_path / "b.wav", tone(1))
    night.do(f"hear {before}", "pin seat1 down", f"hear {said}", "pin seat1 up", f"hear {before}")
    assert read_take(take_of(night, 1)) == tone(1)


def test_a_short_truth_is_neither_a_tap_nor_too_short_for_a_hold(night):
    night.say("seat1", 0.7)
    assert voices(night) == [("Ann", 0.7)]


def test_a_tap_ends_the_turn_with_no_take(night):
    night.press("seat1")
    assert (voices(night), night.sounds()) == ([("Ann", None)], 0)


def test_a_bounce_after_letting_go_does_not_end_the_next_turn(night):
    night.say("burn")
    night.do("pin ok down", "wait 0.1", "pin ok up")
    night.expect("speaker=Bo")


def test_with_listening_off_a_hold_keeps_nothing(night):
    night.do("set listen=no", "pin seat1 down")
    night.expect("listening=false")
    night.do("wait 2", "pin seat1 up")
    night.expect("speaker=Ann")
    assert night.sounds() == 0


def test_switching_listening_off_throws_away_the_take_under_way(night):
    night.do("pin seat1 down", "wait 2", "set listen=no")
    night.expect("listening=false")
    night.do("wait 2", "pin seat1 up")
    assert (voices(night), night.sounds()) == ([], 0)


def test_only_the_speakers_seat_listens(night):
    night.say("seat2", 1.5)
    night.expect("speaker=Ann notice~Ann")
    assert night.sounds() == 0


def test_in_a_scene_a_hold_still_burns_a_card(night):
    night.do("close", "dice 1 2 2 2 2 2 2 2 2 6", "roll who=Ann", "hold seat1")
    night.expect("players.Ann.stack=vice,moment,brink")
    assert night.sounds() == 0


def test_the_closing_line_is_no_take(night):
    night.do(*["truth"] * 8)
    night.say("burn", 1.5)
    night.expect("speaker=all")
    assert night.sounds() == 0


def test_open_truths_go_to_the_seat_that_is_held_and_burn_is_the_gms(night):
    night.do("new ten-candles players=Ann,Bo truths=open", "snuff")
    night.say("seat2")
    night.say("burn")
    assert voices(night) == [("Bo", 1.0), ("GM", 1.0)]


@pytest.mark.parametrize("layout", ["upright", "flat"])
def test_the_screen_and_the_oled_show_it_from_the_press_even_over_the_ritual(night, layout):
    night.do(f"set layout={layout}", "undo", "snuff", "pin seat1 down")
    night.expect("listening=true")
    night.do("words at=0.1")
    night.expect("text~'Listening to Ann'")
    assert says(night.part(MockBus), "Listening to Ann")


def test_a_pause_throws_the_take_away(night):
    night.do("pin seat1 down", "wait 2", "hold next")
    night.expect("paused=true listening=false")
    night.do("resume", "pin seat1 up")
    night.expect("speaker=Ann")
    assert night.sounds() == 0


def test_another_hand_cannot_cut_a_speaker_off(night):
    night.do("pin seat1 down", "press ok", "hold back", "hold ok", "pin seat1 up")
    assert [who for who, seconds in voices(night) if seconds] == ["Ann"]
    night.expect("speaker=Bo")


def test_a_take_ends_after_a_minute(night):
    night.do("pin seat1 down", "wait 3600")
    night.expect("listening=false speaker=Bo")
    night.do("pin seat1 up")
    assert voices(night) == [("Ann", 60.0)]


@pytest.mark.parametrize("meanwhile", ["pass", "close", "undo"])
@pytest.mark.parametrize("button", ["seat1", "burn", "talk"])
def test_words_spoken_while_the_turn_moves_are_kept_and_never_given_to_another(night, meanwhile, button):
    sound = write_take(night.options.data.parent / "said.wav", tone(1))
    night.do(f"pin {button} down", f"hear {sound}", meanwhile, f"pin {button} up")
    assert night.reply["notice"] == str(MOVED_ON)
    assert [(line.kind, line.who, line.voice_seconds) for line in night.table.story] == [
        ("story", "Ann", 1.0)
    ]


def test_a_bug_in_letting_go_costs_only_that_take(night, mocker):
    broken = mocker.patch("votive.features.story.spoken_lines.SpokenLines._keep_truth", side_effect=KeyError)
    night.say("seat1")
    mocker.stop(broken)
    night.say("seat1", 2)
    assert (voices(night), night.sounds()) == ([("Ann", 2.0)], 1)


def test_a_new_game_throws_the_take_away(night):
    night.do("pin burn down", "wait 2", "new ten-candles players=Di,Ed", "snuff", "pin burn up")
    assert (voices(night), night.sounds()) == ([], 0)


def test_a_take_belongs_to_its_move_through_undo_redo_and_striking(night):
    night.say("seat1", 1)
    night.do("undo", "redo")
    assert voices(night) == [("Ann", 1.0)]
    night.do("strike")
    night.say("seat1", 2)
    assert [(line.struck, line.voice_seconds) for line in night.table.story] == [(True, 1.0), (False, 2.0)]
    night.do("undo", "truth")
    assert voices(night) == [("Ann", 1.0), ("Ann", None)]


def test_a_silent_take_is_kept_with_a_warning(night):
    night.hold("seat1")
    assert night.reply["notice"] == str(FAULTS["silent"])
    assert voices(night) == [("Ann", 1.5)]


def test_a_disk_that_refuses_the_take_still_ends_the_turn_and_says_so(night):
    (night.options.data / "drafts").write_text("in the way")
    night.say("seat1")
    assert night.reply["notice"] == str(FAULTS["disk"])
    assert voices(night) == [("Ann", None)]


def test_a_take_keeps_its_draft_for_as_long_as_its_game_cannot_be_saved(night, mocker):
    mocker.patch.object(JournalFile, "_update", side_effect=OSError("No space left on device"))
    night.say("seat1")
    assert not night.do("truth")["saved"]
    assert len([*night.options.data.glob("drafts/*")]) == 1
    mocker.stopall()
    assert night.do("truth", "truth")["saved"]
    assert (voices(night)[0], [*night.options.data.glob("drafts/*")]) == (("Ann", 1.0), [])


def test_after_a_kill_a_draft_that_was_let_go_of_is_kept_and_an_unfinished_one_goes(night):
    night.table.do(Action("truth", voice="a" * 16))
    game = night.table.journal.id
    with night.switched_off():
        for name in ("a" * 16, "b" * 16):
            write_take(night.options.data / f"drafts/{game}.{name}..wav", tone(1))
    assert (voices(night), night.sounds()) == ([("Ann", 1.0)], 1)


def test_a_take_that_is_finished_after_another_game_has_begun_goes_to_its_own(night, tmp_path):
    night.do("pin seat1 down", f"hear {write_take(tmp_path / 'a.wav', tone(1))}")
    night.device.console.feed(Edge("seat1", False, night.clock.now(), "pins"))
    night.table.do(Action("new", {"game": "claus-manor", "players": "Di"}))
    night.do("show")
    assert (night.table.recordings.details, night.on_disk(1).story()[0].voice_seconds) == ({}, 1.0)


def test_a_whisper_is_made_loud_enough_to_play(night, tmp_path):
    whisper = write_take(tmp_path / "whisper.wav", tone(1, peak=0.08))
    night.do("pin burn down", f"hear {whisper}", "pin burn up")
    assert peak(read_take(take_of(night, 1))) > 0.4


def test_hear_takes_any_rate_or_an_mp3_and_names_a_bad_file(night, tmp_path):
    header = bytearray(wav.header(32_000))
    header[24:32] = (16_000).to_bytes(4, "little") + (32_000).to_bytes(4, "little")
    (tmp_path / "16k.wav").write_bytes(header + tone(1).tobytes()[:32_000])
    before = night.clock.now()
    night.do(f"hear {tmp_path}/16k.wav")
    assert night.clock.now() - before == pytest.approx(1, abs=0.01)
    (tmp_path / "a.mp3").write_bytes(*codec.as_mp3([(as_wav(tone(1)), 48)]))
    night.do("pin seat1 down", f"hear {tmp_path}/a.mp3", "pin seat1 up")
    assert (voices(night), round(peak(read_take(take_of(night, 1))), 1)) == ([("Ann", 1.0)], 0.5)
    (tmp_path / "notes.wav").write_text("not a sound")
    assert "notes.wav" in night.refuse(f"hear {tmp_path}/notes.wav")
    assert "gone.wav" in night.refuse(f"hear {tmp_path}/gone.wav")
    assert "\x1b" not in night.refuse(f"hear {tmp_path}/\x1b[2J.wav")


@pytest.mark.parametrize(
    ("changes", "speaker"),
    [
        (["rename who=Ann name=Anna", "rename who=Bo name=Ann"], "Anna"),
        (["reseat who=Cy after=GM"], "Ann"),
        (["leave who=Ann"], "Ann"),
    ],
)
def test_a_take_stays_its_speaker_s_though_the_seats_change_as_they_speak(night, tmp_path, changes, speaker):
    said = write_take(tmp_path / "a.wav", tone(1))
    night.do("pin seat1 down", f"hear {said}", *changes, "pin seat1 up")
    assert voices(night) == [(speaker, 1.0)]
