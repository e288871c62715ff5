"""Writing on cards: the right card, for the right person, and never over someone's words for good."""

import pytest

from votive.core.action import GM, GUEST, Action, player
from votive.core.refusal import Refusal

ANN, BO, CY = map(player, ("Ann", "Bo", "Cy"))
RITUAL = "new ten-candles players=Ann,Bo,Cy rules=published guided=yes"


def do(rig, actor, verb, **args):
    rig.table.do(Action(verb, args, actor))


def read(rig, reader, holder, kind):
    seat = next(seat for seat in rig.table.view(reader).seats if seat.name == holder)
    return next(card.text for card in seat.cards if card.id == kind)


@pytest.mark.parametrize(("steps", "kinds"), [(2, ["virtue", "vice"]), (6, ["moment"]), (8, ["brink"])])
def test_the_set_up_opens_the_cards_that_it_asks_for(rig, steps, kinds):
    rig.do(RITUAL, *["next"] * steps)
    boxes = [field for field in rig.table.offer("cards", {}, ANN).fields if field.kind == "text"]
    assert [box.key for box in boxes if not box.rare] == kinds
    assert rig.table.offer("card", {}).fields[0].value == kinds[0]


def test_a_virtue_and_a_vice_are_saved_together_each_for_its_neighbour(rig):
    rig.do(RITUAL)
    do(rig, ANN, "cards", virtue="Kind", vice="Vain")
    assert (read(rig, CY, "Cy", "virtue"), read(rig, BO, "Bo", "vice")) == ("Kind", "Vain")


def test_a_neighbour_s_brink_reaches_them_though_play_has_begun_and_is_refused_after_a_roll(rig):
    rig.do(RITUAL, "skip")
    do(rig, ANN, "cards", who="all", brink="Arson")
    assert (read(rig, BO, "Bo", "brink"), read(rig, ANN, "Ann", "brink")) == ("Arson", "")
    rig.do("roll who=Ann")
    with pytest.raises(Refusal, match="no longer being passed"):
        do(rig, ANN, "cards", who="all", brink="Theft")


@pytest.mark.parametrize(
    ("verb", "args"), [("cards", {"brink": "Theft"}), ("card", {"kind": "brink", "text": "Theft"})]
)
def test_replacing_someone_s_card_warns_without_showing_it_and_can_be_taken_back(rig, verb, args):
    rig.do(RITUAL)
    do(rig, ANN, "cards", brink="Arson")
    offer = rig.table.offer(verb, {"who": "Bo", **args}, GM)
    assert "Bo's Brink is written already" in offer.warning
    assert "Arson" not in repr(offer)
    do(rig, GM, verb, who="Bo", **args)
    assert read(rig, ANN, "Bo", "brink") == ""
    with pytest.raises(Refusal):
        do(rig, CY, "restore-card")
    do(rig, BO, "restore-card")
    assert [read(rig, actor, "Bo", "brink") for actor in (ANN, BO, GM, GUEST)] == ["Arson", "Arson", "", ""]
    rig.do("restore-card")
    assert read(rig, BO, "Bo", "brink") == "Theft"


def test_replacing_or_emptying_one_s_own_card_asks_first_and_can_be_taken_back(rig):
    rig.do("new ten-candles players=Ann")
    do(rig, ANN, "cards", vice="Vain")
    for text in ("Idle", ""):
        assert "Ann's Vice is written already" in rig.table.offer("cards", {"vice": text}, ANN).warning
        do(rig, ANN, "cards", vice=text)
        assert read(rig, ANN, "Ann", "vice") == text
        do(rig, ANN, "restore-card")
        assert read(rig, ANN, "Ann", "vice") == "Vain"


@pytest.mark.parametrize(
    ("verb", "args"), [("restore-card", {}), ("cards", {"who": "all", "brink": "Arson"})]
)
def test_no_other_player_can_change_a_brink_that_its_holder_wrote(rig, verb, args):
    rig.do(RITUAL)
    do(rig, ANN, "cards", brink="Arson")
    rig.do("skip")
    do(rig, BO, "cards", brink="Theft")
    with pytest.raises(Refusal, match=r"No card of yours|Only Bo or the GM"):
        do(rig, ANN, verb, **args)
    assert read(rig, BO, "Bo", "brink") == "Theft"


def test_a_character_with_no_name_of_its_own_follows_its_player_s(rig):
    rig.do("new ten-candles players=Ann,Bo")
    shown = {field.key: field.answer for field in rig.table.offer("character", {}, ANN).fields}
    do(rig, ANN, "character", **shown | {"concept": "A nurse"})
    rig.do("rename who=Ann name=Anna", "kill who=Anna")
    assert rig.table.view().headline == "The dark takes Anna."


def test_a_latecomer_is_warned_before_writing_over_the_ritual_s_cards(rig):
    rig.do(RITUAL)
    do(rig, CY, "cards", vice="Vain")
    rig.do("join name=Di")
    assert "Ann's Vice" in rig.table.offer("cards", {"vice": "Idle"}, player("Di")).warning
    assert not rig.table.offer("card", {"kind": "virtue", "text": "Kind"}, CY).warning


def test_a_brink_written_over_at_the_table_is_no_longer_its_author_s_to_read(rig):
    rig.do(RITUAL)
    do(rig, ANN, "cards", brink="Arson")
    rig.do("card who=Bo kind=brink text=Theft")
    assert read(rig, ANN, "Bo", "brink") == ""


def test_the_buttons_ask_before_they_replace_a_card(rig):
    rig.do("new ten-candles players=Ann", "card who=Ann kind=virtue text=Kind")
    rig.choose("Cards", "Write on a card")
    rig.press("ok", "prev", "ok", "ok", "roll", "roll")
    assert (rig.display.menu.title, read(rig, GUEST, "Ann", "virtue")) == ("Are you sure?", "Kind")
    rig.press("ok")
    assert read(rig, GUEST, "Ann", "virtue") == "A"


@pytest.mark.parametrize(
    ("verb", "args"), [("cards", {"brink": "Arson"}), ("card", {"kind": "brink", "text": "Arson"})]
)
def test_saving_one_s_own_brink_unchanged_changes_nothing(rig, verb, args):
    rig.do(RITUAL)
    do(rig, ANN, "cards", brink="Arson")
    rig.do("skip")
    notes = dict(rig.table.notes)
    do(rig, BO, verb, who="Bo", **args)
    assert (rig.table.notes, read(rig, ANN, "Bo", "brink")) == (notes, "Arson")


@pytest.mark.parametrize(
    "typed", ["dawn comes", "when dawn comes", "When… dawn comes", "I'll find hope when dawn comes"]
)
def test_a_moment_reads_once_however_much_of_its_opening_was_typed(rig, typed):
    rig.do("new ten-candles players=Ann", f'card kind=moment text="{typed}"')
    assert read(rig, GUEST, "Ann", "moment") == "I will find hope when dawn comes"


def test_the_closing_line_s_button_says_so(rig):
    rig.do("new ten-candles players=Ann", "fix-candles candles=3", "snuff", "truth")
    assert rig.table.offer("truth", {}, ANN).submit == "Say the closing line"


def test_a_last_stand_with_only_the_absent_alive_says_how_to_go_on(rig):
    rig.do(
        "new ten-candles players=Ann,Bo rules=published",
        "fix-candles candles=1",
        "away who=Bo",
        "kill who=Ann",
    )
    assert "Bring one back" in rig.display.view.prompt


def test_a_seat_names_no_card_until_the_stacks_are_ordered(rig):
    rig.do("new ten-candles players=Ann,Bo guided=yes safety=yes")
    captions = set()
    while (view := rig.table.view()).headline != "Order your stacks.":
        captions.add(view.seats[0].caption)
        rig.do("next")
    assert (captions, view.seats[0].caption) == ({""}, "Virtue")
