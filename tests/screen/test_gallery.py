from typing import get_args

import click
import pygame
import pytest

from scripts.gallery import render as gallery
from tests.screen.displays import mean_level, pixels
from votive import games
from votive.core.view import Interlude, Meter, View
from votive.screen.picture import screenshot


@pytest.fixture(scope="module")
def shots():
    return {name: display for section in gallery.collect().values() for name, display in section.items()}


def test_the_scripts_reach_every_game_stage_die_meter_and_menu(shots):
    views = [display.view for display in shots.values()]
    menus = [display.menu for display in shots.values() if display.menu]
    assert {view.title for view in views} >= {game.title for game in games.catalog().values()}
    assert {view.stage for view in views} == set(get_args(View.__annotations__["stage"]))
    assert {die.role for view in views for die in view.dice} == {
        kind.role for view in views for kind in view.mood.dice
    }
    meters = [meter for view in views for holder in (view, *view.seats) for meter in holder.meters]
    assert {meter.style for meter in meters} == set(get_args(Meter.__annotations__["style"]))
    kinds = {display.interlude.kind for display in shots.values() if display.interlude}
    assert kinds == set(get_args(Interlude.__annotations__["kind"]))
    for form in ("editing", "wheel", "banner", "level", "qr", "inline"):
        assert any(getattr(menu, form) for menu in menus), form
    for state in (
        "notice",
        "warning",
        "holding",
        "paused",
        "guttering",
        "blackout",
        "suspense",
        "quiet",
        "lantern",
    ):
        assert any(getattr(display, state) for display in shots.values()), state


def test_a_real_game_darkens_to_nothing_and_a_button_still_wakes_the_menu(shots):
    names = ("first-scene", "three-candles", "last-stand", "the-dark", "blackout", "menu-in-the-dark")
    *night, woken = (mean_level(pixels(screenshot(shots[name], (800, 480)))) for name in names)
    assert night == sorted(night, reverse=True)
    assert (night[0] <= 0.12, night[-1], woken > 0.01) == (True, 0, True)


def test_the_index_lists_each_size_in_both_layouts(shots, tmp_path):
    gallery.render({"A & B": {"welcome": shots["welcome"]}}, tmp_path)
    page, files = (tmp_path / "index.html").read_text(encoding="utf-8"), list(tmp_path.glob("*.png"))
    assert sorted(pygame.image.load(file).get_size() for file in files) == sorted(gallery.SIZES * 2)
    assert all(f'src="{file.name}"' in page for file in files)


def test_a_script_that_a_game_refuses_says_where():
    with pytest.raises(click.ClickException, match="“accept” was refused"):
        gallery.play("new ten-candles players=Ann,Bo\naccept")
