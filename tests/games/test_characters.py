"""The other games tell their story of the characters too."""

from pathlib import Path

import pytest

from votive.core.action import GUEST

SHEETS = Path(__file__).parents[1] / "scenarios" / "sheets"


def lines(rig):
    return [told for _, move, _ in rig.table.record().retell() for told in move if told.text]


@pytest.mark.parametrize(
    ("game", "roll"),
    [
        ("claus-manor", "risk who=Ann skill=yes"),
        ("10acity-lite", "act who=Ann difficulty=5"),
        ("candle-in-the-dark", "check who=Ann skill=stealth dice=2 effect=1 difficulty=8"),
    ],
)
def test_a_roll_is_told_of_the_character_or_else_the_player(rig, game, roll):
    rig.do(f"new {game} players=Ann,Bo", roll)
    assert rig.table.view().headline.startswith("Ann ")
    rig.do("character who=Ann name=Ines", "away who=Bo")
    view = rig.table.view(GUEST)
    assert view.headline.startswith("Ines ")
    assert [(seat.name, seat.character) for seat in view.seats] == [("Ann", "Ines"), ("Bo", "")]
    assert [told.who for told in lines(rig) if told.cue == "roll"] == ["Ann"]


@pytest.mark.parametrize(
    ("game", "dying"),
    [
        ("claus-manor", ("adjust who=Ann spirit=5", "dice 6", "spirit who=Ann")),
        (
            "10acity-lite",
            ("foe name=Wolf rating=5 hp=5", "hurt who=Ann stress=10", *["finish who=Ann foe=Wolf"] * 2),
        ),
    ],
)
def test_a_death_takes_the_screen_and_the_next_character_has_their_own_name(rig, game, dying):
    rig.do(f"new {game} players=Ann,Bo", "character who=Ann name=Ines", *dying)
    assert (rig.display.interlude.kind, rig.display.interlude.headline[:5]) == ("death", "Ines ")
    rig.do("recast who=Ann")
    assert rig.table.view().seats[0].character == ""
    rig.do("character who=Ann name=Pia")
    rig.restart()
    assert rig.table.view().seats[0].character == "Pia"
    (death,) = (told.text for told in lines(rig) if told.cue == "death")
    assert "Ines" in death
    rig.do("undo")
    assert rig.table.view().seats[0].character == "Ines"


def test_a_servants_seat_shows_their_worst_trouble(rig):
    rig.do("new claus-manor players=Ann", "dice 6", "spirit who=Ann", "trouble who=Ann name=Jingles")
    assert rig.table.view().seats[0].detail == "Jingles"


def test_a_sheet_names_its_character_until_the_table_says_otherwise(rig):
    def name():
        return rig.table.view().seats[0].character

    rig.do("new candle-in-the-dark players=Ann", "character who=Ann name=Ines")
    rig.do(f"sheet who=Ann file={SHEETS / 'scholar.toml'}")
    assert name() == "Oriel the scholar"
    rig.do("character who=Ann name=Oriel", f"sheet who=Ann file={SHEETS / 'scholar.toml'}")
    assert name() == "Oriel"
    rig.do(f"sheet who=Ann file={SHEETS / 'mercenary.toml'}")
    assert name() not in ("", "Ines", "Oriel")


def test_a_player_going_down_takes_the_screen_and_a_common_foe_does_not(rig):
    rig.do("new candle-in-the-dark players=Ann", "character who=Ann name=Ines", "foe name=Guard")
    rig.do("dice 10", "attack who=Ann target=Guard skill=brawl dice=1 effect=5", "accept")
    assert (rig.table.view().others, rig.display.interlude) == ((), None)
    rig.do("foe name=Wolf", "fix-counters who=Ann life=1")
    rig.do("dice 10", "attack who=Wolf target=Ann skill=brawl dice=1 effect=5", "accept")
    assert rig.display.interlude.headline == "Ines goes down in the dark."


@pytest.mark.parametrize(
    ("game", "onward"), [("10acity-lite", "end-scene"), ("candle-in-the-dark", "new-night")]
)
def test_each_scene_has_its_own_title(rig, game, onward):
    rig.do(f"new {game} players=Ann", "scene-title text=Docks", onward)
    assert rig.table.view().scene_title == ""
    rig.do("undo")
    assert rig.table.view().scene_title == "Docks"


@pytest.mark.parametrize("shown", [True, False])
def test_a_warning_gives_the_odds_only_to_a_table_that_wants_them(rig, shown):
    rig.do(
        "new claus-manor players=Ann spirit=5", f"set show_odds={shown}", "dice 2", "risk who=Ann skill=yes"
    )
    rig.hold("seat1")
    (warning,) = rig.display.menu.lines
    assert ("%" in warning) == shown
