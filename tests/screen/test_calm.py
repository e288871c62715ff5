"""One thing large at a time: the flat layout, a question, and a burning card."""

import pytest
from msgspec.structs import replace

from tests.touch.hand import tap
from votive.core.display import Menu, Row
from votive.screen import layout
from votive.screen.drawing import fonts
from votive.screen.targets import targets

PANEL = (800, 480)


def lines(display, size=PANEL):
    marks = layout.compose(display, size).marks
    return [(mark.art.arguments[0], mark) for mark in marks if mark.art.paint is fonts.line]


@pytest.mark.parametrize(("who", "side"), [("Ann", 0), ("Bo", 2)])
def test_flat_a_roll_s_words_face_the_roller_and_only_the_pause_is_there_twice(rig, who, side):
    rig.do("set layout=flat", "new ten-candles players=Ann,Bo", "dice 6 1" + " 3" * 8, f"roll who={who}")
    written = [(text, mark.facing) for text, mark in lines(rig.display) if text != "Virtue"]
    texts = [text for text, _ in written]
    assert {text for text in texts if texts.count(text) > 1} == {"pause"}
    assert {(rig.display.view.prompt, side), (f"{who}: {rig.display.view.verdict}", 2 - side)} <= set(written)


def test_flat_the_far_side_reads_whose_truth_it_is(rig):
    rig.do("set layout=flat", "new ten-candles players=Ann,Bo", "snuff", "wait 30")
    assert ("Ann speaks a truth.", 2) in [(text, mark.facing) for text, mark in lines(rig.display)]


@pytest.mark.parametrize("players", range(1, 11))
@pytest.mark.parametrize("line", ["touch 400 240", "press next"])
def test_flat_undo_is_a_finger_away_from_every_seat(rig, players, line):
    names = ",".join(f"P{number}" for number in range(players))
    rig.do("set layout=flat", f"new ten-candles players={names}", "fix-candles candles=9", line)
    found = targets(rig.display, PANEL)
    (undo,) = (each for each in found if each.label == "undo")
    assert undo.area.inflate(88, 88).collidelist([each.area for each in found if "seat" in each.button]) == -1
    tap(rig, "undo")
    rig.expect("candles=10")


@pytest.mark.parametrize("size", [(480, 320), PANEL, (1920, 1080), (480, 800)])
@pytest.mark.parametrize("arrangement", ["upright", "flat"])
def test_a_question_stands_still_while_its_sentence_changes(rig, size, arrangement):
    rig.do(f"set layout={arrangement}")
    rows, places = tuple(Row(label) for label in ("This", "That", "Neither")), []
    for cursor, sentence in enumerate(("", "It is short.", "It goes on for a good while longer. " * 5)):
        display = replace(rig.display, menu=Menu("Which?", (sentence,), rows, cursor))
        written = dict(lines(display, size))
        assert sentence.strip() in [mark.says for mark in layout.compose(display, size).marks]
        assert written["Which?"].area.height > 1.4 * written["This"].area.height
        places.append([written[text].area for text in ("Which?", "This", "That", "Neither")])
    assert places[0] == places[1] == places[2]


@pytest.mark.parametrize(
    ("writing", "burns"), [("card who=Bo kind=virtue text=Patient", "Patient"), ("show", "Virtue")]
)
def test_a_card_burns_with_its_own_words(rig, writing, burns):
    rig.do("new ten-candles players=Ann,Bo", writing, "dice 1" + " 3" * 9 + " 6", "roll who=Bo", "burn")
    assert rig.do("words at=0.3")["text"].splitlines()[-1] == burns


def test_a_sign_on_two_lines_has_its_gesture_over_what_it_does(rig):
    rig.do("set layout=flat", "new ten-candles players=Ann,Bo", "press next")
    assert "Hold OK · menu" in dict(lines(rig.display))
    small = dict(lines(rig.display, (480, 320)))
    assert small["Hold OK"].area.bottom <= small["menu"].area.top
