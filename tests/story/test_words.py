"""The words follow the voice, and dictation, with a stand-in for the model."""

import pytest

from tests.support.speech import DIE
from votive.voice.recordings import Recordings


def heard(night):
    return [(line.words, line.by_ear) for line in night.table.story]


def test_words_appear_when_they_are_ready_and_play_does_not_wait(night, writer):
    writer.says("The well is dry.")
    night.do("character who=Ann name=Ines", "set language=de")
    night.say("seat1")
    night.expect("transcribing=1 speaker=Bo")
    night.do("wait 0", "words")
    night.expect("transcribing=0 text~'The well is dry'")
    assert heard(night) == [("The well is dry.", True)]
    assert [(job["language"], job["names"]) for job in writer.jobs] == [("de", ["Ines", "Ann", "Bo", "Cy"])]


def names_for_a_take(night, writer):
    night.do("wait 2")
    night.say("burn")
    night.do("wait 1")
    return writer.jobs[-1]["names"][3:]


def test_a_known_name_stays_with_its_game_until_it_is_forgotten(night, writer):
    night.do("known-name text=vessary", "known-name text=Vessary", "known-name text=glimmerwick")
    night.restart()
    assert names_for_a_take(night, writer) == ["Vessary", "glimmerwick"]
    night.do("known-name text=vessary forget=yes")
    assert "not been taught" in night.refuse("known-name text=Vessary forget=yes")
    assert names_for_a_take(night, writer) == ["glimmerwick"]
    night.do("new ten-candles players=Ann,Bo,Cy", "snuff", "wait 10")
    assert names_for_a_take(night, writer) == []


def test_a_name_that_an_amendment_corrected_is_known_from_then_on(night, writer):
    writer.says("Jivoren has a key to Dover.")
    names_for_a_take(night, writer)
    night.do("amend line=1 text='Siobhan has the key to Dover.'")
    assert names_for_a_take(night, writer) == ["Siobhan"]


def test_the_adventure_s_public_names_are_known_and_its_secret_ones_are_not(night, writer, tmp_path):
    (file := tmp_path / "mill.md").write_text(
        "# The Mill\n\nNight falls on Vessary. All sleep.\n\n## Characters\n\n- Bryony Tack: A miller.\n\n"
        "## Foes\n\n- Old Thripp: He waits.\n\n## GM notes\n\nThe killer is Halvard.\n"
    )
    night.do(f"add-adventure file={file}", "new ten-candles players=Ann,Bo,Cy adventure='The Mill'")
    night.do("snuff", "wait 10")
    assert names_for_a_take(night, writer) == ["Bryony Tack", "Vessary", "Tack"]


def test_words_by_ear_never_replace_typed_ones(night, writer):
    night.say("seat1")
    night.do("amend line=1 text=Typed", "wait 1")
    assert heard(night) == [("Typed", False)]


def test_a_take_with_no_words_in_it_is_listened_to_once(night, writer):
    writer.says("")
    night.say("seat1")
    night.do("wait 1")
    night.restart()
    night.do("wait 1")
    assert (heard(night), len(writer.jobs)) == ([("", False)], 1)


def test_takes_wait_over_a_restart_while_the_process_dies(night, writer):
    writer.starts(DIE)
    night.say("seat1")
    night.do("wait 1")
    night.restart()
    night.expect("transcribing=1")
    writer.starts(None)
    writer.says("At last.")
    night.do("wait 1", "wait 1")
    assert heard(night) == [("At last.", True)]


def test_words_that_come_after_an_undo_return_with_the_redo(night, writer):
    writer.says("First.")
    night.say("seat1")
    night.do("undo", "wait 1", "redo")
    assert heard(night) == [("First.", True)]


def test_without_a_model_the_voice_is_kept_and_nothing_is_transcribing(night):
    night.say("seat1")
    night.do("wait 1")
    night.expect("transcribing=0")
    assert [(line.waiting, line.voice_seconds) for line in night.table.story] == [(True, 1.0)]


def test_a_scenes_title_is_dictated_and_its_sound_is_not_kept(night, writer, mocker):
    writer.says("The Mill.")
    night.choose("Story", "Name the scene")
    stored = mocker.spy(Recordings, "add_take")
    night.say("burn")
    night.do("wait 1", "press ok")
    assert night.display.view.scene_title == "The Mill"
    assert (stored.call_count, night.sounds()) == (0, 0)
    assert not list(night.options.data.glob("drafts/*"))


def test_a_name_is_dictated_on_the_letter_wheel(night, writer):
    writer.says("Marguerite.")
    night.choose("Games", "New game")
    night.press("ok", "next")
    night.choose("Add a name")
    night.say("burn")
    night.do("wait 1", "press ok")
    assert "Marguerite" in [row.label for row in night.display.menu.rows]


@pytest.mark.parametrize(("card", "listens"), [("Virtue", True), ("Brink", False)])
def test_a_secret_is_never_dictated(night, writer, card, listens):
    night.choose("Cards", "Write on a card")
    night.fill("Card", card)
    night.press("ok", "ok")
    assert night.do("pin burn down")["listening"] is listens
    night.do("wait 0.1", "pin burn up", "press prev", "press ok")
    assert night.display.menu.wheel
    assert night.do("pin burn down")["listening"] is listens


def test_dictation_that_hears_nothing_leaves_the_text_alone(night, writer):
    writer.says("")
    night.do("scene-title text=Kept")
    night.choose("Story", "Name the scene")
    night.say("burn")
    night.do("wait 0")
    night.expect("notice~'no words'")
    assert night.display.menu.rows[0].value == "Kept"


def test_dictation_can_be_called_off(night, writer):
    writer.starts(DIE)
    night.choose("Story", "Name the scene")
    night.say("burn")
    night.press("back")
    night.expect("transcribing=0")
    assert not list(night.options.data.glob("drafts/*"))
