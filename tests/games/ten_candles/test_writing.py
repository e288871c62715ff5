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
