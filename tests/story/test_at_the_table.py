"""What the table is offered: listening, remembering, reading back, the epilogue and the chronicle."""

from tests.support.audio import until
from votive.features.keepsake import Keepsake
from votive.features.sound.player import Player


def labels(night):
    return [row.label for row in night.display.menu.rows]


def watch_the_speaker(night, monkeypatch):
    played = []
    monkeypatch.setattr(night.device.parts.find(Player), "play", lambda _, names: played.extend(names))
    return played


def takes(night):
    return [line.voice for line in night.table.story]


def test_the_truths_are_read_by_scene_and_any_take_plays(night, monkeypatch):
    played = watch_the_speaker(night, monkeypatch)
    night.say("seat1")
    night.do("truth text=Wrong", "strike", "close", "scene-title text=Cellar", "remember text=Dust")
    night.choose("Look up", "Truths so far")
    assert [(row.kind, row.label) for row in night.display.menu.rows] == [
        ("heading", "Truths before scene 2"),
        ("quote", "Kept as a voice."),
        ("struck", "Wrong"),
        ("heading", "Scene 2: Cellar"),
        ("quote", "Dust"),
    ]
    night.press("ok", "prev", "prev", "ok")
    assert played == takes(night)[:1]


def test_erasing_a_voice_asks_first_and_leaves_the_line(night, writer):
    night.say("seat1")
    night.choose("Truths so far")
    night.do("wait 1", "hold burn", "press back")
    assert night.sounds() == 1
    night.do("hold burn", "press ok")
    assert night.sounds() == 0
    assert [(line.words, line.voice_seconds) for line in night.table.story] == [("", None)]


def test_a_line_is_amended_from_the_reader_by_dictation(night, writer):
    writer.says("They hate the light, and fear it.")
    night.do("truth", "truth")
    night.choose("Truths so far")
    night.press("prev", "roll")
    night.say("burn")
    night.do("wait 1", "press ok")
    assert [line.words for line in night.table.story] == ["They hate the light, and fear it.", ""]


def test_the_epilogue_shows_each_line_that_stands_and_ends_in_black(night):
    night.say("seat1")
    night.do("amend line=1 text=First", "truth text=Struck", "strike", "truth text=Old", "truth")
    night.do("truth text=New replaces=2", *["snuff"] * 9, "wait 60")
    night.choose("Play the epilogue")
    seen = []
    for _ in range(40):
        seen += [(drift.who, drift.words)] if (drift := night.device.display.drift) and drift.words else []
        night.do("wait 0.5")
    assert list(dict.fromkeys(seen)) == [("", "Ten Candles"), ("Ann", "First"), ("The GM", "New")]
    assert night.device.display.blackout


def test_any_button_stops_the_epilogue_and_a_night_with_no_story_has_none(night):
    night.do(*["snuff"] * 9, "hold ok")
    assert "Play the epilogue" not in labels(night)
    night.do("hold back", "remember text='A long, long night it was, and nobody saw the end of it.'")
    night.choose("Play the epilogue")
    night.press("seat2")
    assert night.display.menu
    assert not night.display.drift


def test_the_menu_after_the_end_saves_the_chronicle(night):
    night.do("truth text='The well is dry.'", *["snuff"] * 9, "wait 60")
    night.choose("Take tonight home", "Save it")
    until(lambda: "0001.html" in night.do("show")["notice"])
    assert "The well is dry." in (night.options.data / "chronicles" / "0001.html").read_text()


def test_a_save_that_failed_is_not_announced_or_opened_by_a_later_quiet_one(night):
    night.do(*["snuff"] * 9)
    night.leap(60)
    (in_the_way := night.options.data / "chronicles").write_text("")
    night.choose("Take tonight home", "Save it")
    until(lambda: "cannot be saved" in night.do("show")["notice"])
    in_the_way.unlink()
    night.do("next-table players=Cy")
    until(lambda: not night.part(Keepsake)._writing, lambda: night.do("show"))
    assert ((in_the_way / "0001.html").exists(), "0001.html" in night.reply["notice"]) == (True, False)
