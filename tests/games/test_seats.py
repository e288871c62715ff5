"""Players who are renamed, move, come late and leave, and what follows them."""

import pytest

from tests.support.audio import leave_message, tone
from tests.support.rig import Rig
from votive import games
from votive.app.config import Config
from votive.chronicle.snapshot import Snapshot
from votive.core.action import Action, player
from votive.features.pins.config import Pins

NEW = "new ten-candles players=Ann,Bo,Cy"
SWAP = ("rename who=Ann name=X", "rename who=Bo name=Ann", "rename who=X name=Bo")


def knows(rig, name, secret):
    return secret in repr((rig.table.view(player(name)), rig.table.pages(player(name))))


@pytest.mark.parametrize("game", games.catalog())
def test_every_change_of_seats_outlasts_a_restart_and_can_be_undone(rig, game):
    before = rig.do(f"new {game} players=Ann,Bo,Cy", "character who=Ann name=Ines")["facts"]
    changes = ("join name=Di after=Ann", "reseat who=Cy after=GM", "rename who=Ann name=Anna", "leave who=Bo")
    rig.do(*changes)
    rig.restart()
    assert [(seat.name, seat.character) for seat in rig.table.view().seats] == [
        ("Cy", ""),
        ("Anna", "Ines"),
        ("Di", ""),
    ]
    assert rig.do(*["undo"] * len(changes))["facts"] == before
    rig.expect("seats=Ann,Bo,Cy")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("rename who=Ann name=bo", "already at the table"),
        ("rename who=Ann name=Ann", "Choose a new name"),
        ("rename who=Ann name=gm", "reserved"),
        ("rename who=Ann name=A,B", "comma"),
        ("reseat who=Bo after=Bo", "after themselves"),
        ("reseat who=Bo after=Ann", "sits there already"),
        ("join name=Di after=Zed", "Zed"),
        ("end", "still alive"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(rig, line, reason):
    rig.do(NEW)
    assert reason in rig.refuse(line)


def test_the_tenth_seat_plays_and_there_is_no_eleventh(tmp_path):
    with Rig(tmp_path, config=Config(pins=Pins(seat10=14))) as rig:
        rig.do("new ten-candles players=A,B,C,D,E,F,G,H,I", "join name=J", "press seat10")
        rig.expect("roll.who=J")
        assert "All 10 seats" in rig.refuse("join name=K")


@pytest.mark.parametrize("game", games.catalog())
def test_a_player_who_leaves_while_away_is_away_no_longer(rig, game):
    rig.do(f"new {game} players=Ann,Bo", "away who=Bo", "leave who=Bo")
    assert "Nobody has stepped away" in rig.refuse("return")


def test_the_last_player_cannot_leave(rig):
    rig.do("new ten-candles players=Ann")
    assert "last one" in rig.refuse("leave who=Ann")


def test_a_secret_stays_with_its_holder_and_its_author_when_names_are_swapped(rig):
    rig.do(NEW)
    rig.table.do(Action("card", {"who": "Ann", "kind": "brink", "text": "The cellar"}, player("Ann")))
    rig.do(*SWAP)
    assert [name for name in ("Ann", "Bo", "Cy") if knows(rig, name, "The cellar")] == ["Bo"]


@pytest.mark.parametrize("going", ["leave who=Di", "undo", "rename who=Di name=Dee"])
def test_a_newcomer_inherits_nothing_from_a_namesake(rig, going):
    rig.do(NEW, "join name=Di", "character who=Di name=Ines", "card who=Di kind=brink text=Cellar")
    assert knows(rig, "Di", "Cellar")
    rig.do(going, "join name=Di")
    assert not knows(rig, "Di", "Cellar")
    assert rig.table.view().seats[-1].character == ""


def test_the_chronicle_uses_the_latest_names_and_keeps_a_leaver_and_their_message(rig):
    rig.do(NEW, "snuff", "truth text=Rain.", "truth text=Hail.")
    leave_message(rig, "Ann", tone(1))
    rig.do(*SWAP, "leave who=Bo")
    assert [line.who for line in rig.table.story] == ["Bo", "Ann"]
    rig.do("kill who=Ann", "kill who=Cy")
    players = {each.name: each.message_seconds for each in Snapshot(rig.table.record()).chronicle.players}
    assert players == {"Ann": None, "Cy": None, "Bo": pytest.approx(1)}


def test_the_selection_and_the_gm_s_call_follow_the_person(rig):
    rig.do(NEW, "press next")
    rig.table.do(Action("call-on", {"who": "Bo"}))
    rig.do("reseat who=Bo after=GM", "rename who=Bo name=Bob")
    rig.expect("selected=Bob")
    assert rig.table.called_on == "Bob"


def test_a_leaver_s_open_roll_is_accepted(rig):
    rig.do(NEW, "dice 6 1 2 2 2 2 2 2 2 2", "roll who=Ann", "leave who=Ann")
    rig.expect("roll=null pool=9")


def test_a_player_is_moved_by_buttons_alone(rig):
    rig.do(NEW)
    rig.choose("Players", "Move a player")
    rig.fill("Who moves", "Cy")
    rig.fill("Sits after", "The GM (seat 1)")
    rig.press("roll")
    rig.expect("seats=Cy,Ann,Bo")


def test_with_nobody_alive_at_the_table_it_says_how_to_end_the_game(rig):
    rig.do(f"{NEW} rules=published", "away who=Cy", "kill who=Ann", "kill who=Bo")
    assert "End the game" in rig.table.view().prompt
    rig.do("wait 30")
    rig.choose("End the game")
    rig.do("press ok", "wait 1", "press ok")
    rig.expect("phase=ended")


@pytest.mark.parametrize("game", games.catalog())
def test_every_form_lists_the_players_as_they_sit(rig, game):
    rig.do(f"new {game} players=Ann,Bo,Cy", "reseat who=Cy after=GM")
    fields = [field for offer in rig.table.offers() for field in offer.fields]
    orders = {tuple(choice.value for choice in field.choices) for field in fields}
    assert {order for order in orders if sorted(order) == ["Ann", "Bo", "Cy"]} == {("Cy", "Ann", "Bo")}
