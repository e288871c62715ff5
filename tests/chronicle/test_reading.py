"""The chronicle reads as the story that was told, in every game."""

import pytest

from tests.support import nights
from tests.support.glass import says
from votive import games
from votive.chronicle import scenes
from votive.chronicle.snapshot import Snapshot
from votive.core.action import Action, player
from votive.features.oled.mock_bus import MockBus

PAGES = ("html", "markdown")


def story(rig):
    """Each scene's heading, with its story in order."""
    told = scenes.of(Snapshot(rig.table.record()).chronicle)
    return [
        (each.chapter, [line.words or line.story for line in (*each.truths, *each.story)]) for each in told
    ]


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@pytest.fixture
def night(rig):
    rig.do("new ten-candles players=Ann,Bo,Zoë")
    nights.write_cards(rig)
    return rig


NIGHTS = {
    "ten-candles": (
        (
            "Virtue burns",
            "My hands do not shake",
            "Wren has failed",
            "I call on every",
            "Scene 2",
            "has fuel",
        ),
        ("begins.", "And we are alive", "Kept secret", "not kept"),
    ),
    "claus-manor": (
        ("new Trouble", "I scrub my hands", "Someone notices", "Tobbin becomes", "a ninth reindeer"),
        ("The stable burns", "is offered", "owed"),
    ),
    "10acity-lite": (
        ("takes a wound", "It closes a door", "kills Okonkwo", "Tell my sister", "Adaeze joins"),
        ("stress is restored",),
    ),
    "candle-in-the-dark": (
        ("by daylight", "The Duke comes", "scholar goes down", "his guest book", "The Duke goes down"),
        ("is fresh",),
    ),
}


@pytest.mark.parametrize("game", games.catalog())
def test_each_told_line_stands_with_its_beat_and_nothing_is_clutter(rig, export, game):
    nights.play_script(rig, game)
    wanted, clutter = NIGHTS[game]
    for text in (export.parse(export("html")).text, export("markdown")):
        assert in_order(text, *wanted)
        assert [words for words in clutter if words in text] == []


def test_cards_with_nothing_on_them_are_left_out(rig, export):
    rig.do("new ten-candles players=Ann,Bo")
    assert not any("The characters" in export(format) for format in PAGES)
    rig.do("card who=Ann kind=vice text=Proud")
    for text in (export.parse(export("html")).text, export("markdown")):
        assert [text.count(card) for card in ("Vice", "Virtue", "Moment", "Brink")] == [1, 0, 0, 0]
    rig.do("new 10acity-lite players=Ann tags=2")
    assert "The characters" not in export("html")


def test_a_brink_that_succeeded_stays_in_its_scene_after_the_reveal(night, export):
    night.do(
        "fix-stack who=Ann cards=brink", "dice" + " 2" * 10 + " 6" * 10, "roll who=Ann", "brink", "accept"
    )
    night.do("kill who=Ann", "kill who=Bo", "kill who=Zoë")
    before = story(night)
    night.do("reveal")
    assert story(night) == before
    assert "Marit Hale is driven to the Brink, and comes through." in dict(before)["Scene 1"]
    assert "comes through.* “I saw you cut the lifeboat loose”" in export("markdown")


@pytest.mark.parametrize("meanwhile", [[], ["close"], ["close", "snuff"]])
def test_a_candle_that_is_set_back_never_went_out(night, export, meanwhile):
    night.do(*["snuff", "close"] * 3, "remember text=Before", "snuff", "truth text=Salt", *meanwhile)
    night.do("fix-candles candles=7")
    night.headless.reply("close")
    night.do("remember text=After")
    assert [chapter for chapter, _ in story(night)] == [f"Scene {number}" for number in (1, 2, 3, 4)]
    assert story(night)[-1][1] == ["Before", "Salt", "After"]
    assert [line["kind"] for line in export.lines].count("snuff") == 3
    assert [chapter["title"] for chapter in export.json["chapters"]].count("Scene 4") == 1


def test_an_end_that_is_set_back_never_came(night, export):
    night.do("fix-candles candles=1", "remember text=Before", "snuff", "fix-candles candles=1")
    assert story(night)[-1] == ("Scene 10", ["Before"])
    assert [who["fate"] for who in export.json["players"]] == [""] * 3


def test_a_moment_in_the_wrong_hand_is_taken_back(night):
    night.do("fix-stack who=Ann cards=moment,brink", "dice 6" + " 2" * 9, "roll who=Ann moment=yes")
    assert "Marit Hale finds hope." in story(night)[0][1]
    night.do("reassign who=Bo")
    assert "Marit Hale finds hope." not in story(night)[0][1]


def test_the_manor_tells_troubles_and_the_twists_that_stood_once_each(rig, export):
    rig.do("new claus-manor players=Ann,Bo", "dice 6 3", "spirit who=Ann", "risk who=Bo skill=yes")
    rig.do("trouble who=Ann name=Bells", "offer-twist for=Bo text=Fire", "veto-twist")
    rig.do("offer-twist for=Bo text=Flood", "accept-twist", "veto-twist")
    rig.do(
        "offer-twist for=Bo text=Snow", "accept-twist", "reword-twist text=Sleet", "dice 1", "spirit who=Ann"
    )
    rig.do("accept-twist", "dice 3 3", "risk who=Bo skill=yes", "offer-twist for=Ann text=Fog", "veto-twist")
    assert story(rig)[0][1][1:] == ["Ann has a new Trouble: Bells.", "Bo accepts a Twist: “Sleet.”"]
    for format in PAGES:
        assert [export(format).count(twist) for twist in ("Fire", "Flood", "Snow", "Fog", "Sleet")] == [
            0,
            0,
            0,
            0,
            1,
        ]


def test_a_folk_tale_that_the_gm_undoes_leaves_the_story_and_an_earlier_one_stays(rig):
    def tales():
        return [line for _, lines in story(rig) for line in lines if "folk tale" in line]

    rig.do("new claus-manor players=Ann,Bo spirit=5", "dice 6 6", "spirit who=Bo", "recast who=Bo")
    rig.do("adjust who=Bo spirit=5")
    assert len(tales()) == 1
    rig.do("spirit who=Bo", "adjust who=Bo owed=0")
    assert len(tales()) == 2
    rig.do("adjust who=Bo spirit=5")
    assert len(tales()) == 1


def test_a_flaw_leaves_the_story_with_the_roll_that_was_not_theirs(rig):
    rig.do("new candle-in-the-dark players=Ann,Bo", *["check who=Ann difficulty=9 dice=5 flaw=2"] * 2)
    assert str(story(rig)).count("Ann is hindered") == 2
    rig.do("reassign who=Bo")
    assert str(story(rig)).count("Ann is hindered") == 1
    rig.do("check who=Ann difficulty=9 dice=5", "reassign who=Bo")
    assert str(story(rig)).count("Ann is hindered") == 1


def test_a_manor_that_has_ended_owes_no_troubles(rig, export):
    rig.do("new claus-manor players=Ann spirit=3", "dice 6 6 6", "spirit", "spirit")
    assert "Troubles owed" in export("html")
    rig.do("spirit")
    assert export.json["finished"]
    assert not any("Troubles owed" in export(format) for format in (*PAGES, "json"))


@pytest.mark.parametrize(
    ("game", "first", "second"),
    [("claus-manor", "Tobbin", "Little Enid"), ("10acity-lite", "Okonkwo", "Adaeze")],
)
def test_a_players_earlier_character_stays_in_the_cast_and_the_fates(rig, export, game, first, second):
    nights.play_script(rig, game)
    lives = {who["character"]: who["fate"] for who in export.json["players"] if who["name"] == "Bo"}
    assert list(lives) == [second, first]
    assert first in lives[first]
    assert first not in lives[second]
    for text in (export.parse(export("html")).text, export("markdown")):
        cast, fates = text.split("The characters")[1], text.split("How they fared")[1]
        assert in_order(cast, first, second, NIGHTS[game][0][0])
        assert in_order(fates, first, second)


def test_a_character_with_no_name_stays_too(rig, export):
    rig.do("new claus-manor players=Ann,Bo spirit=5", "dice 6", "spirit who=Bo", "recast who=Bo")
    assert [who["standing"] for who in export.json["players"] if who["name"] == "Bo"] == ["in", "out"]


def test_a_new_sheet_after_going_down_is_a_new_character(rig, export):
    nights.play_script(rig, "candle-in-the-dark")
    rig.do(f"sheet who=Bo file={nights.SCRIPTS}/../../scenarios/sheets/mercenary.toml")
    lives = [who["character"] for who in export.json["players"] if who["name"] == "Bo"]
    assert lives == ["Hesk the mercenary", "Oriel the scholar"]


def test_a_post_keeps_its_paragraphs_and_only_its_start_is_the_headline(night, export):
    paragraphs = ["I open the door.", "It is cold. " * 30 + "Very.", "I go in."]
    typed = f"{paragraphs[0]}\r\n\r\n\r\n  {paragraphs[1]}\n{paragraphs[2]}\n"
    night.table.do(Action("remember", {"text": typed}, player("Ann")))
    assert night.table.view().headline == "Ann: “I open the door…”"
    assert export.lines[-1]["words"].split("\n\n") == paragraphs
    assert "\n\n".join(paragraphs) in export("markdown")
    assert all(f">{paragraph}</p>" in export("html") for paragraph in paragraphs)
    night.choose("Look up", "The story so far")
    night.do("words")
    night.expect("text~'door. It is cold'")
    assert says(night.part(MockBus), "door. It")


def test_a_death_is_still_the_fate_of_a_player_who_has_gone_home(night, export):
    night.do("kill who=Bo", "kill who=Zoë", "revive who=Zoë", "away who=Bo", "away who=Zoë")
    assert [each["fate"] for each in export.json["players"]] == ["", "The dark takes Brother Osk.", ""]
    night.do("fix-candles candles=1", "snuff")
    assert [each["fate"] for each in export.json["players"]] == [
        "Marit Hale lasts until the last light.",
        "The dark takes Brother Osk.",
        "Wren lasts until the last light.",
    ]


@pytest.mark.parametrize(
    ("game", "adventure", "names", "roll"),
    [
        ("10acity-lite", "The Lighthouse That Walked", ("Bryony Tack", "Big Sal"), "act difficulty=5"),
        ("candle-in-the-dark", "The Wolf They Hanged", ("Thimble", "Gregor Hale"), "check difficulty=5"),
        ("claus-manor", "The Thirteenth Place", ("Pim", "Tansy"), "spirit"),
    ],
)
def test_the_story_opens_with_the_ready_made_character_who_was_played(rig, game, adventure, names, roll):
    rig.do(f'new {game} players=Ann adventure="{adventure}"', "skip")
    rig.do(*(f'play-as character="{name}"' for name in names), roll)
    assert story(rig)[0][1][0].endswith(f" {names[1]}.")


def test_a_character_whom_the_narrator_revives_wakes_in_the_story(rig):
    rig.do("new 10acity-lite players=Ann,Bo", "foe name=Wolf rating=5", "hurt who=Ann stress=10")
    rig.do(*["finish foe=Wolf who=Ann"] * 2, "fix-character who=Ann stress=3")
    assert story(rig)[0][1][-2:] == ["Wolf kills Ann.", "Ann wakes."]
    rig.expect("players.Ann.status=up players.Ann.stress=3")
    rig.do("undo")
    rig.expect("players.Ann.status=dead")
