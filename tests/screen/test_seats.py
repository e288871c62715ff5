import pytest

from tests.screen.displays import LAYOUTS, SIZES, SMALL, scene
from votive.core.settings import Settings
from votive.core.view import Lights, Meter, Seat
from votive.screen import layout
from votive.screen.art import frost
from votive.screen.drawing.boxes import seen_from_front

PANEL = (800, 480)


def composed(arrangement, **changes):
    return layout.compose(scene(settings=Settings(layout=arrangement), **changes), PANEL)


def sizes(marks):
    """The type size of each text."""
    return {mark.says: mark.art.arguments[2] for mark in marks if mark.says}


@pytest.mark.parametrize("arrangement", LAYOUTS)
@pytest.mark.parametrize("count", [2, 8])
def test_a_seat_has_the_character_large_the_player_small_and_the_card_s_words(arrangement, count):
    seats = (Seat("Marta", "Vice", character="Ines", detail="Proud"),) * count
    shown = sizes(composed(arrangement, seats=seats).places[0].marks)
    assert shown["Ines"] > shown["Marta"]
    assert "Vice · Proud" in shown


@pytest.mark.parametrize("count", range(1, 11))
def test_lying_flat_each_name_is_at_an_edge_that_it_faces_in_order_round_the_table(count):
    places = composed("flat", seats=tuple(Seat(f"P{number}") for number in range(count))).places
    assert [place.seat.name for place in places] == [f"P{number}" for number in range(count)]
    assert len({place.facing for place in places}) == min(count, 4)
    order = [(place.facing, -place.area.centerx) for place in places]
    assert order == sorted(order)
    for place in places:
        area = seen_from_front(place.area, place.facing, PANEL)
        assert (area.bottom - PANEL[1], area.left, area.top, area.right - PANEL[0])[place.facing] == 0
        assert {mark.facing for mark in place.marks} == {place.facing}


@pytest.mark.parametrize("arrangement", LAYOUTS)
def test_frost_keeps_out_of_the_words(arrangement):
    seat = Seat(
        "Jasper", "Owes a Trouble", (Meter("Spirit", 6, 6, "creep"),), detail="He cannot stop singing."
    )
    for place in composed(arrangement, seats=(seat,) * 4).places:
        ferns = [mark.area for mark in place.marks if mark.art.paint is frost.fern]
        assert len(ferns) == 2
        assert all(mark.area.collidelist(ferns) < 0 for mark in place.marks if not mark.light)


@pytest.mark.parametrize("arrangement", LAYOUTS)
def test_meters_are_named_at_one_seat_and_a_foe_is_in_sight(arrangement):
    meters = (Meter("Life", 2, 3, "hearts"), Meter("Blood", 1, 3, "drops"))
    seats = tuple(Seat(name, meters=meters, spotlit=name == "Bo") for name in ("Ann", "Bo", "Cy"))
    table = composed(arrangement, seats=seats, others=(Seat("Wight", "Common"),), lights=Lights(9, "Lives"))
    assert [place.seat.name for place in table.places if "Blood" in sizes(place.marks)] == ["Bo"]
    assert "Wight" in sizes(table.marks)


@pytest.mark.parametrize(("arrangement", "least"), [("upright", 23), ("flat", 17)])
def test_a_page_of_an_adventure_is_whole_and_large(arrangement, least):
    page = ("The engines stopped on the sixth day, and nobody came up from below. " * 7)[:450].strip()
    assert sizes(composed(arrangement, stage="setup", prompt=page, dice=()).marks)[page] >= least


@pytest.mark.parametrize("players", [4, 5, 9])
def test_the_smallest_screen_names_each_of_the_watched_seat_s_meters(players):
    meters = (
        Meter("Life", 2, 3, "hearts"),
        Meter("Blood", 1, 3, "drops"),
        Meter("Scratches", 0, 3, "slashes"),
    )
    seats = tuple(Seat(f"P{number}", meters=meters, spotlit=number == 1) for number in range(players))
    place = layout.compose(scene(seats=seats, lights=Lights(9, "Lives")), SMALL).places[1]
    assert " ".join(sizes(place.marks)).split() == ["P1", "Life", "Blood", "Scratches"]


@pytest.mark.parametrize("arrangement", LAYOUTS)
@pytest.mark.parametrize("size", SIZES)
def test_frost_leaves_room_for_a_seat_s_words(size, arrangement):
    seat = Seat("Jasper", "Owes 1 Trouble", (Meter("Spirit", 4, 6, "creep"),), spotlit=True)
    display = scene(seats=(seat,) * 4, lights=Lights(9, "Spirit"), settings=Settings(layout=arrangement))
    for place in layout.compose(display, size).places:
        assert set(sizes(place.marks)) == {"Jasper", "Owes 1 Trouble", "Spirit"}
