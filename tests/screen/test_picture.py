from itertools import pairwise
from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from tests.screen.displays import LAYOUTS, ROLL, SIZES, SMALL, after, frame, mean_level, pixels, scene
from votive.core.display import Holding, Menu, Row
from votive.core.settings import Settings
from votive.core.view import PLAIN, Die, DieKind, Lights, Meter, Mood, Seat
from votive.screen.art import solids
from votive.screen.drawing.paint import dark
from votive.screen.picture import Picture, screenshot

THE_END = scene(0, stage="dark", dice=())


def showing(*displays):
    """A picture that was shown each of these, the last at time 100."""
    picture = Picture()
    for display in displays:
        picture.show(display, 100)
    return picture


def shot(display, size=SMALL):
    return pixels(screenshot(display, size))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", SIZES)
def test_ten_candles_keep_the_room_dark(size, layout):
    assert 0.02 < mean_level(shot(scene(settings=Settings(layout=layout)), size)) <= 0.12


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_candle_that_dies_darkens_the_picture(layout):
    levels = [mean_level(shot(scene(lit, settings=Settings(layout=layout)))) for lit in range(11)]
    assert all(darker < lighter for darker, lighter in pairwise(levels))


def test_every_step_of_brightness_shows():
    levels = [mean_level(shot(scene(settings=Settings(brightness=step)))) for step in range(1, 11)]
    assert all(darker < lighter for darker, lighter in pairwise(levels))


def test_the_end_fades_to_exactly_nothing_and_rests():
    picture = showing(THE_END, replace(THE_END, blackout=True))
    assert mean_level(frame(picture, 100)) > mean_level(frame(picture, 104)) > 0
    assert picture.backlight(100) > picture.backlight(104) > 0
    assert not any(frame(picture, 110))
    assert (picture.backlight(110), picture.moving(110)) == (0, False)
    assert not any(shot(replace(THE_END, blackout=True)))


def test_a_menu_in_the_dark_is_as_bright_as_any():
    menu = Menu("Menu", rows=(Row("Undo"),), cursor=0)
    picture = showing(THE_END, replace(THE_END, blackout=True))
    picture.show(replace(THE_END, menu=menu), 200)
    assert max(frame(picture, 200)) == max(shot(replace(scene(), menu=menu))) > 180
    assert picture.backlight(200) > 0.5


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("cue", ["roll", "burn", "snuff", "truth", "harm"])
def test_an_undo_in_mid_animation_lands_on_the_settled_picture(cue, layout):
    settings = Settings(layout=layout)
    before, moved = scene(settings=settings), scene(9 if cue == "snuff" else 10, dice=ROLL, settings=settings)
    picture = showing(before, after(moved, 1, cue))
    assert frame(picture, 100.4) != frame(showing(moved), 100.4)
    picture.show(after(before, 2), 100.4)
    assert frame(picture, 100.4) == frame(showing(before), 100.4)


@pytest.mark.parametrize(
    ("cue", "lit", "seconds"), [("roll", 9, 1), ("burn", 9, 4), ("snuff", 8, 6), ("kindle", 10, 2)]
)
def test_each_animation_ends_in_time(cue, lit, seconds):
    moved = scene(lit, dice=ROLL)
    picture, settled = showing(scene(9), after(moved, 1, cue)), showing(moved)
    moments = [100 + seconds * step / 12 for step in range(13)]
    *playing, last = (frame(picture, now) == frame(settled, now) for now in moments)
    assert last
    assert not any(playing[1:4])


def test_a_kept_die_lies_still():
    kept = scene(dice=(Die(6, 6, mark="hit", kept=True),))
    assert frame(showing(scene(), after(kept, 1, "roll")), 100.2) == frame(showing(kept), 100.2)


def test_a_notice_does_not_restart_the_dice():
    rolled = after(scene(dice=ROLL), 1, "roll")
    picture = showing(scene(), rolled)
    picture.show(replace(rolled, notice="Wait."), 102)
    assert frame(picture, 102.1) == frame(showing(replace(rolled, notice="Wait.")), 102.1)


def test_flames_live():
    picture = showing(scene())
    assert frame(picture, 100) != frame(picture, 100.2)
    assert picture.moving(100)


def test_with_reduced_motion_nothing_moves():
    calm = scene(9, dice=ROLL, mood=Mood(air="snow"), settings=Settings(reduced_motion=True))
    picture = showing(scene(), after(calm, 1, "roll", "burn", "snuff"))
    assert frame(picture, 100.1) == frame(picture, 101.3) == shot(calm)
    assert not picture.moving(100.1)


def test_a_hold_shows_its_progress():
    held = replace(scene(settings=Settings(reduced_motion=True)), holding=Holding("Undo", 100, 101))
    picture = showing(held)
    assert mean_level(frame(picture, 100.3)) < mean_level(frame(picture, 100.9))
    assert picture.moving(100.3)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_screen_shows_the_same_picture_turned_clockwise(rotation, layout):
    def burning(rotation, size):
        display = scene(dice=ROLL, settings=Settings(rotation=rotation, layout=layout))
        display = replace(display, holding=Holding("Undo", 101, 102))
        surface = dark(*size)
        showing(display, after(display, 1, "burn")).draw(surface, 101.4)
        return surface

    straight = pygame.transform.rotate(burning(0, (481, 320)), -rotation)
    assert pixels(burning(rotation, straight.get_size())) == pixels(straight)


def test_everything_that_a_display_says_shows():
    base, mara = scene(), Seat("Mara", meters=(Meter("Life", 2, 3),))
    menu = Menu("Menu", rows=(Row("A", "1"), Row("B", "2")), cursor=0)
    styles = get_args(Meter.__annotations__["style"])
    menus = [{}, {"cursor": 1}, {"editing": True}, {"wheel": True}, {"banner": "Ad"}, {"lines": ("Why?",)}]
    menus += [{"level": 0.2}, {"level": 0.8}, {"qr": "http://votive.local/"}]
    tables = [{"selected": None}, {"hints": ()}, {"notice": "No."}, {"warning": "No."}, {"paused": True}]
    displays = [
        base,
        *(
            scene(stage=stage, headline="Go.", dice=())
            for stage in ("play", "setup", "ritual", "finale", "dark")
        ),
        *(scene(mood=Mood(air=air)) for air in ("snow", "stars", "mist")),
        *(scene(seats=(Seat("Mara", meters=(Meter("Life", 2, 3, style),)),)) for style in styles),
        *(scene(seats=(replace(mara, standing=standing),)) for standing in ("away", "out")),
        scene(seats=(replace(mara, spotlit=True),)),
        scene(seats=(), others=(mara,)),
        scene(lights=Lights(10, "Stress")),
        scene(aside="Noted."),
        scene(scene_title="The car deck"),
        *(scene(dice=(Die(sides, face),)) for sides in (6, 10) for face in (None, *range(1, sides + 1))),
        *(scene(dice=(Die(6, 2, mark=mark),)) for mark in ("hit", "lost")),
        *(replace(base, **change) for change in (*tables, {"guttering": 1})),
        *(replace(base, menu=replace(menu, **change)) for change in menus),
    ]
    seen = {}
    for display in displays:
        assert seen.setdefault(hash(shot(display)), display) is display


@pytest.mark.parametrize("sides", [6, 10])
def test_roles_differ_by_more_than_colour(sides):
    pips = get_args(DieKind.__annotations__["pip"])
    assert len({pixels(solids.resting(Die(sides, 4), replace(PLAIN, pip=pip), 50, 0)) for pip in pips}) == 5


@pytest.mark.parametrize("pip", get_args(DieKind.__annotations__["pip"]))
def test_a_die_whose_face_nobody_entered_has_no_pips(pip):
    def inked(face):
        sprite = solids.resting(Die(6, face), replace(PLAIN, pip=pip, ink=(0, 0, 255)), 60, 0)
        return len(pygame.mask.from_threshold(sprite, (0, 0, 200), (60, 60, 110)).connected_components(4))

    assert (inked(None), inked(2)) == (0, 2)


@pytest.mark.parametrize("size", [(16, 16), (16, 4096), (4096, 16), (240, 240), (4096, 240), (4096, 4096)])
def test_any_size_has_a_picture(size):
    picture = screenshot(scene(dice=ROLL), size)
    assert picture.get_size() == size
    assert any(pixels(picture))


def test_a_long_night_keeps_the_cache_within_its_budget():
    picture, surface = Picture(), dark(*SMALL)
    picture.show(scene(), 0)
    fullest = 0
    for move in range(400):
        picture.show(after(scene(headline=f"Move {move}. " * 9), move, "roll"), move * 108)
        picture.draw(surface, move * 108 + 0.3)
        fullest = max(fullest, picture.sprites._finished.used)
    assert 0.9 * picture.sprites.budget < fullest <= picture.sprites.budget
