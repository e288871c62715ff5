"""A view, an offer or a hint is worked out once for each change."""

import pytest

from votive.console.main_menu import MainMenu
from votive.core.action import player
from votive.core.game import Game
from votive.core.part import Part
from votive.table.table import Table


class Frames(Part):
    polls = animates = True

    def __init__(self, clock):
        self.count, self._due = 0, clock.now()

    def step(self, now):
        if now >= self._due:
            self.count, self._due = self.count + 1, self._due + 1 / 30

    def next_deadline(self):
        return self._due


@pytest.mark.parametrize("submenus", [None, (), ("Settings",)], ids=["play", "menu", "settings"])
def test_a_table_at_rest_works_nothing_out_again(rig, mocker, submenus):
    rig.do("new ten-candles players=Ann,Bo", "dice 6 1", "roll who=Ann")
    if submenus is not None:
        rig.choose(*submenus)
    rig.do("wait 5")
    rig.table.view(player("Bo"))
    spies = [mocker.spy(Game, "show"), mocker.spy(Table, "check"), mocker.spy(Table, "offer")]
    rig.device.loop.wait(10)
    rig.table.view(player("Bo"))
    assert [spy.call_count for spy in spies] == [0, 0, 0]


def test_an_open_menu_is_not_built_again_for_each_frame(rig, mocker):
    rig.do("new ten-candles players=Ann,Bo")
    rig.choose()
    rig.device.parts.add(frames := Frames(rig.clock))
    built = mocker.spy(MainMenu, "menu")
    rig.device.loop.wait(5)
    assert frames.count >= 149
    assert built.call_count < frames.count / 8


def test_a_page_that_opens_between_turns_is_on_the_next_frame(rig):
    class Opening(Frames):
        def step(self, now):
            super().step(now)
            pages.append(rig.device.loop.display.menu)
            if len(pages) == 3:
                rig.device.context.open_menu()

    pages = []
    rig.do("new ten-candles players=Ann,Bo", "wait 30")
    rig.device.parts.add(Opening(rig.clock))
    rig.device.loop.wait(0.3)
    assert not any(pages[:3])
    assert all(pages[4:])


def test_the_hint_to_speak_a_truth_is_worked_out_once(rig, mocker):
    rig.do("new ten-candles players=Ann,Bo", "set listen=yes", "snuff", "wait 30")
    check = mocker.spy(Table, "check")
    rig.device.loop.wait(10)
    assert (rig.display.hints[0].does, check.call_count) == ("speak", 0)


def test_hints_follow_the_selected_player(rig):
    rig.do("new ten-candles players=Ann,Bo")
    assert rig.display.hints[0].does == "Ann rolls"
    rig.press("next")
    assert rig.display.hints[0].does == "Bo rolls"


def test_nothing_is_remembered_past_the_end_of_the_minute(rig):
    first = rig.table.memo(rig.clock.now)
    rig.clock.elapsed += 1
    assert rig.table.memo(rig.clock.now) == first
    rig.clock.elapsed += 60
    assert rig.table.memo(rig.clock.now) == rig.clock.now()


def test_a_hint_does_not_depend_on_the_dice_that_are_queued(rig):
    rig.do("new ten-candles players=Ann,Bo", "dice 10", "remember text=Rain")
    assert rig.display.hints[0].does == "Ann rolls"
    assert "not on a d6" in rig.refuse("roll who=Ann")
