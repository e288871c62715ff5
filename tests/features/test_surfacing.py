import pytest

from votive.features.surfacing import EACH

WELL, ROPE, DOOR = "The well is dry", "The rope is cut", "The door is open"


@pytest.fixture
def scene(rig):
    rig.do("new ten-candles players=Ann,Bo,Cy", "snuff", f"truth text='{WELL}'", "truth")
    rig.do("truth text=Struck", "strike", f"truth text='{ROPE}'", "close")
    return rig


def surfacing(rig, turns):
    seen = []
    for _ in range(turns):
        seen.append((rig.display.truth.who, rig.display.truth.words))
        rig.do(f"wait {EACH}")
    return seen


def test_truths_that_stand_surface_in_turn_and_the_first_within_a_minute(scene):
    scene.do("wait 20")
    assert scene.display.truth is None
    scene.do("wait 25")
    assert surfacing(scene, 3) == [("Ann", WELL), ("Cy", ROPE), ("Ann", WELL)]


def test_this_scene_s_come_first_and_a_replaced_one_never(scene):
    scene.do("snuff", f"truth text='{DOOR}' replaces=1", "close", "wait 45")
    assert [words for _, words in surfacing(scene, 3)] == [DOOR, ROPE, DOOR]


@pytest.mark.parametrize("settings", ["layout=upright", "layout=flat", "reduced_motion=yes"])
def test_one_stays_in_sight_when_the_other_words_have_faded(scene, settings):
    scene.do(f"set {settings}", "wait 205")
    assert scene.do("words")["text"].splitlines() == [WELL, "Ann"]


def test_an_open_roll_keeps_its_verdict(scene):
    scene.do("dice 6" + " 3" * 8, "roll who=Bo", "wait 45", "words")
    scene.expect(f"text~'{WELL}' text~'Bo: {scene.display.view.verdict}'")


@pytest.mark.parametrize("line", ["press next", "pause", "roll who=Bo", "touch 400 1"])
def test_anything_sends_it_down_again(scene, line):
    scene.do("wait 45", line)
    assert scene.display.truth is None
