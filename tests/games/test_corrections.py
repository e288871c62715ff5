"""A correction to what is already so is an ordinary move, so a script can set a number blindly."""

import pytest


@pytest.mark.parametrize(
    ("game", "before", "correction"),
    [
        ("ten-candles", (), "fix-hope who=Ann hope=0"),
        ("ten-candles", (), "fix-pool pool=10"),
        ("ten-candles", (), "fix-candles candles=10"),
        ("claus-manor", (), "adjust who=Ann spirit=1"),
        ("10acity-lite", (), "fix-character who=Ann stress=10"),
        ("10acity-lite", (), "fix-scene scene=1"),
        ("10acity-lite", ("foe name=Boss rating=5",), "fix-foe foe=Boss hp=1"),
        ("10acity-lite", ("task name=Door points=3",), "fix-task task=Door progress=0"),
        ("candle-in-the-dark", (), "fix-counters who=Ann life=3"),
        ("candle-in-the-dark", (), "fix-defences who=Ann block=0"),
        (
            "candle-in-the-dark",
            ("build who=Ann", "build-advantages name1=Spies", "build-finish"),
            "fix-used used=",
        ),
    ],
)
def test_setting_what_is_already_so_is_one_move_that_changes_no_fact(rig, game, before, correction):
    rig.do(f"new {game} players=Ann,Bo", *before)
    facts, headline = rig.facts, rig.display.view.headline
    rig.do(correction)
    assert rig.facts == facts
    assert rig.display.view.aside
    assert rig.display.view.aside not in rig.display.view.headline
    rig.do("undo")
    assert (rig.facts, rig.display.view.headline) == (facts, headline)
