"""An adventure's characters and foes, from its text to the first blow."""

import json

import pytest
from click.testing import CliRunner

from tests.support.needs import ROOT
from tests.touch import hand
from votive import games
from votive.adventures import reader
from votive.cli.adventure import check
from votive.core.action import GM, Action, player
from votive.core.documents import entries
from votive.core.refusal import Refusal
from votive.games.candle_in_the_dark import creation

OURS = sorted((ROOT / "assets/adventures").glob("*/*.md"))
LIGHTHOUSE = 'new 10acity-lite players=Ann,Bo adventure="The Lighthouse That Walked"', "skip"
WOLF = 'new candle-in-the-dark players=Ann,Bo adventure="The Wolf They Hanged"', "skip"
MANOR = 'new claus-manor players=Ann,Bo adventure="The Thirteenth Place"', "skip"
STAIR = 'new ten-candles players=Ann,Bo adventure="The Salt Stair"', "skip"
FOES = ("Brass crab", "Salvage", "Thripp", "Roake", "Lisle")


def names(rig):
    return [seat.character for seat in rig.table.view().seats]


def written(tmp_path, characters="", foes=""):
    path = tmp_path / "mill.md"
    path.write_text(f"# The Mill\n\nIt turns.\n\n## Characters\n\n{characters}\n\n## Foes\n\n{foes}\n")
    return path


def play(rig, game, path):
    rig.do(f"add-adventure file={path}", f'new {game} players=Ann,Bo adventure="The Mill"', "skip")


@pytest.mark.parametrize(
    ("text", "numbers", "prose"),
    [
        ("Rating 4, 1 hit point each. They bite.", {"rating": 4, "hp": 1}, "They bite."),
        ("RATING: 4; HP: 12; Armour 2", {"rating": 4, "hp": 12, "armor": 2}, ""),
        ("Stats: 3 dice, and 5 hit points, with dynamite.", {"dice": 3, "hp": 5}, "With dynamite."),
        ("Rating 14, 2 hp.", {"hp": 2}, "Rating 14."),
        ("She had 3 hit points once. Rating 2d6.", {}, "She had 3 hit points once. Rating 2d6."),
        ("Rating 4. Rating 9, when cornered.", {"rating": 4}, "Rating 9, when cornered."),
    ],
)
def test_what_is_not_plainly_a_number_in_range_stays_prose(text, numbers, prose):
    entry = entries.read("Ghoul", text, games.catalog()["10acity-lite"].ready_made.foe)
    assert (entry.numbers, entry.prose) == (numbers, prose)


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.name)
def test_each_of_ours_is_read_whole(path):
    code = path.stem.partition(".")[2] or "en"
    result = CliRunner().invoke(check, [str(path), "--game", path.parent.name, "--language", code])
    assert (result.exit_code, result.stderr) == (0, "")
    ready = games.catalog()[path.parent.name].ready_made
    cast = entries.read_all(reader.read(path.read_text(), "").adventure().characters, ready.character)
    assert len(cast) == (5 if path.parent.name == "ten-candles" else 4)
    assert all(each.prose and bool(each.lists) == bool(ready.character.lists) for each in cast.values())


def test_check_says_what_stays_prose_and_which_sheet_is_not_legal(tmp_path):
    path = written(
        tmp_path,
        "- Ida: Lamia. Body 4, reason 4, spirit 4.\n- Jo: Lamia. Body 4.",
        "- Ghoul: Heroic, life 300, block 2.",
    )
    result = CliRunner().invoke(check, [str(path)])
    assert "Ready to play in Candle in the Dark" in result.stdout
    assert "Ghoul: heroic, block 2" in result.stdout
    assert "Ghoul: “Life 300” was not read as numbers, and stays prose." in result.stderr
    assert "Ida comes with no sheet. This sheet has 2 faults." in result.stderr
    assert (
        "Jo comes with no sheet. Give a score to precision, intelligence, charisma and will" in result.stderr
    )
    assert "--game takes" in str(CliRunner().invoke(check, [str(path), "--game", "chess"]).exception)


def test_an_illegal_sheet_gives_only_the_name_and_the_form_says_so(rig, tmp_path):
    play(rig, "candle-in-the-dark", written(tmp_path, "- Ida: Lamia. Body 4, reason 4, spirit 4."))
    assert "no sheet" in " ".join(rig.table.offer("play-as", {}).remarks)
    rig.do("play-as who=Ann character=Ida")
    assert (names(rig), rig.table.record().state.cast["Ann"].sheet) == (["Ida", ""], None)


def test_an_entry_may_take_several_lines_and_gear_has_its_numbers(rig, tmp_path):
    ida = "- Ida: A miller.\n  - Look: Floury.\n  - Tags: lifting, herbs (+1 healing)\n"
    ida += "  - Gear: a flare gun (3 uses, +2 damage), rope\n- Jo: A carter.\n  - Look: Muddy."
    play(rig, "10acity-lite", written(tmp_path, ida, "- Ghoul: 3 dice, 4 hp."))
    assert [each.value for each in rig.table.offer("play-as", {}).fields[1].choices] == ["Ida", "Jo"]
    rig.do("play-as who=Ann character=ida", "foe name=ghoul", 'foe name="Ghoul 2" rating=3')
    state = rig.table.record().state
    sheet, gun = state.party["Ann"], state.party["Ann"].gear["Flare gun"]
    assert (sheet.tags, gun.left, gun.damage) == ({"Lifting": 0, "Herbs": 1}, 3, 2)
    assert [(name, foe.dice, foe.rating, foe.hp) for name, foe in state.foes.items()] == [
        ("Ghoul", 3, 0, 4),
        ("Ghoul 2", 0, 3, 4),
    ]


@pytest.mark.parametrize(
    ("begin", "first", "second"),
    [
        (LIGHTHOUSE, "Bryony Tack", "Big Sal"),
        (WOLF, "Thimble", "Gregor Hale"),
        (MANOR, "Pim", "Tansy"),
        (STAIR, "Kit Lorne", "Ilse Varga"),
    ],
)
def test_one_player_has_each_character_and_may_change_their_mind(rig, begin, first, second):
    rig.do(*begin, f'play-as who=Bo character="{second}"')
    alone = rig.table.view().seats[1].cards
    rig.do(*begin)
    rig.table.do(Action("play-as", {"character": first}, player("Bo")))
    assert "Bo plays" in rig.refuse(f'play-as who=Ann character="{first}"')
    with pytest.raises(Refusal, match="Only Bo"):
        rig.table.do(Action("play-as", {"who": "Bo", "character": second}, player("Ann")))
    rig.do(f'play-as who=Bo character="{second}"', f'play-as who=Ann character="{first}"')
    rig.restart()
    assert (names(rig), rig.table.view().seats[1].cards) == ([first, second], alone)
    assert any(card.text for card in alone)


@pytest.mark.parametrize(("begin", "name"), [(LIGHTHOUSE, "Big Sal"), (WOLF, "Thimble"), (MANOR, "Pim")])
def test_undo_takes_back_the_name_with_the_sheet(rig, begin, name):
    rig.do(*begin)
    before = rig.table.view().seats
    rig.do(f'play-as who=Ann character="{name}"', "undo")
    assert rig.table.view().seats == before


def test_a_character_in_play_is_not_replaced_and_no_adventure_means_no_choice(rig):
    rig.do(*LIGHTHOUSE, "act who=Ann difficulty=5")
    assert "in play already" in rig.refuse('play-as who=Ann character="Big Sal"')
    rig.do("new 10acity-lite players=Ann")
    assert "come with an adventure" in rig.refuse("play-as who=Ann character=Pim")


@pytest.mark.parametrize("name", ["Madame Sorrel", "Gregor Hale", "Sister Odile", "Thimble"])
def test_our_sheets_are_legal_and_spend_every_point(rig, name):
    rig.do(*WOLF, f'play-as who=Ann character="{name}"')
    sheet = rig.table.record().state.cast["Ann"].sheet
    budgets = [each for step in creation.STEPS for each in step(sheet) if isinstance(each, creation.Budget)]
    assert [each.spent for each in budgets] == [each.allowed for each in budgets]
    assert creation.faults(sheet) == []


def test_a_foe_fights_with_its_own_numbers_and_any_can_be_overridden(rig):
    rig.do(*WOLF, 'foe name="Captain Roake" life=5', 'fix-defences who="Captain Roake" block=1')
    rig.do("dice 5 5 5", 'attack who="Captain Roake" target=Ann skill=firearms')
    rig.expect('roll.dice=3 roll.result=7 "foes.Captain Roake.life=5"')


@pytest.mark.parametrize("begin", [LIGHTHOUSE, WOLF])
def test_no_foe_is_named_until_the_gm_asks_for_the_list(rig, begin):
    rig.do(*begin)
    ann = player("Ann")
    seen = [
        rig.table.offers(ann),
        rig.table.pages(ann),
        rig.table.view(ann),
        rig.table.pages(),
        rig.do("help"),
    ]
    rig.choose(*["Foes and nights"] * (begin == WOLF), "Bring in a foe")
    seen += [rig.display, json.dumps(hand.targets(rig))]
    assert [foe for foe in FOES if foe in repr(seen)] == []
    assert any(foe in repr(rig.table.offer("foe", {}, GM)) for foe in FOES)


class Fingers:
    """Touches by what the screen says, unhurriedly, and counts."""

    def __init__(self, rig):
        self.rig, self.count = rig, 0

    def __call__(self, *labels, hold=False):
        for label in labels:
            (hand.hold if hold else hand.tap)(self.rig, label)
            self.rig.do("wait 4")
            self.count += 1

    def answer(self, label):
        """The first touch on a row may only point at it."""
        asked = self.rig.display.menu.title
        self(label)
        if self.rig.display.menu and self.rig.display.menu.title == asked:
            self(label)

    def begin(self, game, adventure):
        self("ok")
        if self.rig.display.menu.title != "Which game?":
            self("Begin a night")
        self.answer(game)
        self.answer(adventure)
        self("Add one unnamed", "Add one unnamed", "Done")
        for label in ("As long", "Votive", "No"):
            self.answer(label)
        while not self.rig.display.menu:
            self("ok")


def test_from_the_title_to_the_first_blow_in_10acity_lite_with_nothing_typed(rig):
    touch = Fingers(rig)
    touch.begin("10acity Lite", "The Lighthouse")
    assert "steeplejack" in rig.display.menu.lines[0]
    touch("Big Sal")
    assert ("brawling" in rig.display.menu.lines[0].lower(), names(rig)) == (True, ["", ""])
    touch("Big Sal", "Bryony Tack")
    assert (rig.display.menu, names(rig)) == (None, ["Big Sal", "Bryony Tack"])
    touch("ok", hold=True)
    touch("Bring in a foe", "Name", "Major Thripp", "roll")
    touch("seat1", hold=True)
    rig.do("dice 10 2 3")
    touch("Tags", "Brawling", "Done", "Gear", "Far-carrying", "Done", "roll", "ok")
    assert rig.facts["foes"] == {"Major Thripp's cannon": {"hp": 5}}
    rig.do("dice 10 2 3")
    touch("seat1", hold=True)
    touch("roll")
    assert len(rig.table.view().dice) == 3


def test_from_the_title_to_the_first_blow_in_candle_in_the_dark_with_nothing_typed(rig):
    touch = Fingers(rig)
    touch.begin("Candle in the Dark", "The Wolf")
    touch.answer("Gregor Hale")
    touch.answer("Thimble")
    assert (rig.display.menu, names(rig)) == (None, ["Gregor Hale", "Thimble"])
    touch("burn", hold=True)
    touch("Name", "Captain Roake", "roll")
    touch("seat1", hold=True)
    rig.do("dice 7 1 1 1 1 1")
    touch("roll")
    rig.expect("roll.dice=6 roll.result=11 roll.difficulty=10")
    touch("ok")
    assert rig.facts["foes"] == {"Captain Roake": {"life": 3, "scratches": 1}}


def test_the_round_goes_back_to_a_choice_and_asks_the_rest_only_of_someone_new(rig):
    touch = Fingers(rig)
    touch.begin("Claus Manor", "The Thirteenth")
    touch.answer("Pim")
    assert "Pim" not in [row.label for row in rig.display.menu.rows]
    touch("back")
    touch.answer("Tansy")
    touch("Someone of my own")
    assert (names(rig), rig.display.menu.title) == (["Tansy", ""], "Player 2, what is your character called?")


def test_ten_candles_offers_them_once_the_scene_is_set_and_keeps_who_they_are(rig):
    rig.choose("Begin a night", "Ten Candles", "The Salt Stair")
    rig.do("type Ann", "key enter")
    rig.choose("Done", "Streamlined", "As long", "Votive", "No")
    while not rig.display.menu:
        rig.press("ok")
    rig.choose("Bram Tolley")
    (seat,) = rig.table.view().seats
    assert (rig.display.menu, seat.character) == (None, "Bram Tolley")
    assert "the real miners" in repr(seat.cards)
