"""Suspense, big moments, quiet and the lantern, as they are drawn."""

from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from tests.screen.displays import LAYOUTS, ROLL, SMALL, after, mean_level, pixels, scene
from votive.core.display import Menu
from votive.core.settings import Settings
from votive.core.view import Interlude
from votive.screen import layout
from votive.screen.drawing import fonts
from votive.screen.picture import Picture, still

PANEL = (800, 480)
KINDS = get_args(Interlude.__annotations__["kind"])
BRINKS = tuple(f"Player {number}: “I have seen you take the last of the water.”" for number in range(9))
ROLLED = after(scene(dice=ROLL), 1, "roll")


def withheld(display):
    return replace(display, view=replace(display.view, headline="", prompt=""), suspense=True)


def seen(now, *shown, size=SMALL):
    """The pixels and the words, where a plain scene was up long before what is `shown`."""
    surface, words = still([(-99, replace(scene(), settings=shown[0][1].settings)), *shown], size, now)
    return pixels(surface), words


def during(whole, count, arrangement="upright"):
    display = scene(interludes=(whole,), settings=Settings(layout=arrangement))
    return replace(display, interlude=replace(whole, lines=whole.lines[:count]))


@pytest.mark.parametrize("now", [0.3, 0.99, 3])
def test_in_the_suspense_no_die_is_marked(now):
    unmarked = after(scene(dice=tuple(replace(die, mark="") for die in ROLL)), 1, "roll")
    assert seen(now, (0, withheld(ROLLED))) == seen(now, (0, withheld(unmarked)))


def test_the_verdict_eases_in():
    shown = (0, withheld(ROLLED)), (1, ROLLED)
    assert ROLLED.view.headline not in seen(1, *shown)[1]
    assert ROLLED.view.headline in seen(1.15, *shown)[1]
    assert seen(1.15, *shown)[0] != seen(1.15, (-9, ROLLED))[0]
    assert seen(1.5, *shown) == seen(1.5, (-9, ROLLED))


def test_a_tap_lands_the_dice_at_once():
    assert seen(0.5, (0, withheld(ROLLED)), (0.1, ROLLED)) == seen(0.5, (-9, ROLLED))


@pytest.mark.parametrize("cue", ["burn", "gain", "harm"])
def test_what_follows_the_roll_waits_for_the_verdict(cue):
    cued = after(ROLLED, 1, "roll", cue)
    assert seen(0.6, (0, withheld(cued))) == seen(0.6, (0, withheld(ROLLED)))
    assert seen(2.6, (0, withheld(cued)), (2, cued)) != seen(2.6, (0, withheld(ROLLED)), (2, ROLLED))


def test_a_card_that_pays_for_the_roll_burns_at_once():
    burnt = withheld(after(scene(dice=ROLL, seats=()), 1, "burn", "roll"))
    assert "Vice" in seen(0.3, (0, burnt))[1]


@pytest.mark.parametrize("arrangement", LAYOUTS)
def test_each_big_moment_has_its_own_look_and_only_its_own_words(arrangement):
    shots = [
        seen(9, (0, during(Interlude(kind, "It is so.", ("And so.",)), 1, arrangement))) for kind in KINDS
    ]
    assert len({picture for picture, _ in shots}) == len(KINDS)
    assert all(sorted(words) == ["And so.", "It is so."] for _, words in shots)


@pytest.mark.parametrize("arrangement", LAYOUTS)
@pytest.mark.parametrize(
    "whole", [Interlude("reveal", "The Brinks", BRINKS), Interlude("brink", "Ines", BRINKS[:2])]
)
def test_lines_come_one_at_a_time_and_the_earlier_ones_stay_put(whole, arrangement):
    earlier = []
    for count in range(len(whole.lines) + 1):
        marks = [
            mark for mark in layout.compose(during(whole, count, arrangement), PANEL).marks if not mark.facing
        ]
        assert {mark.says for mark in marks} - {""} == {whole.headline, *whole.lines[:count]}
        assert all(mark in marks for mark in earlier)
        earlier = marks


@pytest.mark.parametrize("kind", ["reveal", "death"])
def test_lines_that_are_too_long_to_share_a_page_each_get_their_turn(kind):
    whole = Interlude(kind, "The Brinks", tuple(f"{number} {'It was so. ' * 90}End." for number in range(3)))
    for count, line in enumerate(whole.lines, 1):
        assert line in {mark.says for mark in layout.compose(during(whole, count), PANEL).marks}


def test_the_last_candle_burns_through_the_last_death_and_dies_in_its_own_moment():
    death, candle = Interlude("death", "Ines dies."), Interlude("last-candle", "It goes out.")
    ended = after(scene(0, stage="dark", interludes=(death, candle)), 1, "snuff")
    shown = [(-9, scene(1)), (0, replace(ended, interlude=death)), (3, replace(ended, interlude=candle))]

    def aflame(now):
        surface = still([each for each in shown if each[0] <= now], SMALL, now).surface
        return pygame.mask.from_threshold(surface, (255, 240, 130), (20, 30, 110)).count() > 0

    assert [aflame(now) for now in (2.9, 3.7, 5.4)] == [True, True, False]


def test_a_big_moment_lying_flat_reads_from_both_sides():
    marks = layout.compose(during(Interlude("death", "Ines dies."), 0, "flat"), PANEL).marks
    assert {mark.facing for mark in marks if mark.art.paint is fonts.line} == {0, 2}


@pytest.mark.parametrize("arrangement", LAYOUTS)
def test_quiet_leaves_the_candles_and_a_warning_and_ends_at_once(arrangement):
    awake = replace(scene(settings=Settings(layout=arrangement)), warning="Not saved.")
    quiet = (0, replace(awake, quiet=True))
    assert awake.view.headline in seen(1, quiet)[1]
    picture, words = seen(5, quiet)
    assert (words, mean_level(picture) > 0.02) == (["Not saved."], True)
    assert seen(5, quiet, (5, awake)) == seen(5, (0, awake))


@pytest.mark.parametrize("arrangement", LAYOUTS)
@pytest.mark.parametrize("brightness", [1, 10])
@pytest.mark.parametrize("writing", [False, True])
def test_the_lantern_eases_up_to_a_reading_light(arrangement, brightness, writing):
    lit = replace(
        scene(writing=writing, settings=Settings(layout=arrangement, brightness=brightness)), lantern=True
    )
    (rising, _), (settled, words) = (seen(now, (0, lit)) for now in (0.5, 2))
    assert 0.12 < mean_level(rising) < 0.45 <= mean_level(settled)
    assert "ROLL Mara rolls" in words
    assert ({lit.view.headline, lit.view.prompt, "Hold OK menu"} <= set(words)) == writing


def test_the_lantern_turns_the_backlight_up_and_then_rests():
    picture, dim = Picture(), scene(1, settings=Settings(brightness=1))
    picture.show(dim, 0)
    picture.show(replace(dim, lantern=True), 0)
    assert picture.backlight(0) < picture.backlight(0.6) < picture.backlight(2) == 1
    assert (picture.moving(0.6), picture.moving(2)) == (True, False)


@pytest.mark.parametrize(
    "change", [{"lantern": True}, {"quiet": True}, {"interlude": Interlude("hope", "Hope.")}]
)
def test_reduced_motion_skips_the_easing(change):
    shown = (0, replace(scene(settings=Settings(reduced_motion=True)), **change))
    assert seen(0, shown) == seen(9, shown)


@pytest.mark.parametrize("arrangement", LAYOUTS)
def test_an_inline_menu_takes_only_the_headline_s_place(arrangement):
    plain = scene(settings=Settings(layout=arrangement))
    asking = replace(plain, menu=Menu("Did it succeed?", ("Look for a six.",), inline=True))
    before, asked = layout.compose(plain, PANEL), layout.compose(asking, PANEL)
    assert (asked.stands, asked.places, asked.candlelight) == (before.stands, before.places, 1)
    assert {mark.says for mark in asked.news} - {""} == {"Did it succeed?", "Look for a six."}
