"""Drawing only what has changed leaves the same pixels as drawing everything."""

import random

import pygame
import pytest
from msgspec.structs import replace

from tests.screen.displays import ROLL, SMALL, after, frame, pixels, scene
from votive.core.display import Drift, Holding, Menu, Row
from votive.core.settings import Settings
from votive.core.view import Die, Interlude, Mood
from votive.screen.art import solids, wax
from votive.screen.drawing import sprites
from votive.screen.drawing.canvas import Canvas
from votive.screen.drawing.paint import clear, dark
from votive.screen.drawing.strokes import DirtyRects, Stroke, play
from votive.screen.picture import Picture


def evening(settings):
    """Displays, each with the seconds for which it is shown."""
    base = scene(settings=settings)
    return [
        (base, 0.3),
        (replace(after(scene(dice=ROLL, settings=settings), 1, "burn", "roll", "gain"), suspense=True), 1),
        (after(scene(dice=ROLL, settings=settings), 1, "burn", "roll", "gain"), 3),
        (replace(base, holding=Holding("Undo", 4.3, 5)), 0.6),
        (after(scene(9, mood=Mood(air="snow"), settings=settings), 2, "snuff"), 1),
        (replace(base, menu=Menu("Menu", rows=(Row("Undo"),), cursor=0)), 0.3),
        (replace(base, interlude=Interlude("brink", "Ines is at the Brink.")), 1),
        (replace(base, quiet=True), 3),
        (replace(base, lantern=True), 1.4),
        (replace(base, drift=Drift(1, "The tide.", "Ines", "Scene 1")), 0.6),
        (replace(base, blackout=True), 9),
        (base, 0.3),
    ]


@pytest.mark.parametrize("settings", [Settings(), Settings(layout="flat", rotation=90)])
def test_every_frame_of_an_evening_is_as_if_drawn_whole(settings):
    partial, whole, surface, display_side, start = (
        Picture(),
        Picture(),
        dark(*SMALL),
        dark(*SMALL),
        0,
    )
    for display, seconds in evening(settings):
        partial.show(display, start)
        whole.show(display, start)
        for now in (start + seconds * step / 7 for step in range(7)):
            for area in partial.update(surface, now):
                display_side.blit(surface, area, area)
            whole._layers.clear()
            assert pixels(display_side) == frame(whole, now)
            assert partial.words == whole.words
        start += seconds


def test_any_strokes_in_any_order():
    chance, size = random.Random(1), (90, 60)

    def stroke():
        sprite = clear(chance.randint(1, 30), chance.randint(1, 30))
        sprite.fill([chance.randrange(256) for _ in range(4)])
        box = (chance.randint(-20, 90), chance.randint(-20, 60), *sprite.get_size())
        return chance.choice(
            [
                Stroke(sprite, box, alpha=chance.choice([90, 255])),
                Stroke(sprite, box, pygame.BLEND_RGB_ADD),
                Stroke((9, 90, 9), box, opaque=chance.random() < 0.5),
                Stroke((200, 150, 90), box, chance.choice([0, pygame.BLEND_RGB_MULT])),
            ]
        )

    pool, dirty_rects, surface, strokes = [stroke() for _ in range(80)], DirtyRects(), dark(*size), []
    for turn in range(400):
        strokes = [each for each in strokes if chance.random() > 0.1]
        for each in chance.choices(pool, k=60 if turn % 50 == 0 else 3):
            strokes.insert(chance.randint(0, len(strokes)), each)
        dirty_rects.draw(strokes, surface)
        play(strokes, whole := dark(*size))
        assert pixels(surface) == pixels(whole)


def shown(display):
    picture, surface = Picture(), dark(*SMALL)
    picture.show(display, 0)
    picture.update(surface, 0)
    return picture, surface


def test_at_rest_only_the_flames_are_drawn_and_a_still_picture_is_not_drawn_at_all():
    picture, surface = shown(scene())
    assert 0 < sum(area.width * area.height for area in picture.update(surface, 0.2)) < 0.2 * 480 * 320
    picture, surface = shown(scene(settings=Settings(reduced_motion=True)))
    assert picture.update(surface, 0.2) == []


def test_a_second_throw_and_a_menu_paint_no_tumbling_dice_or_wax_again(mocker):
    painters = [mocker.spy(wax, "pillar"), mocker.spy(solids, "tumbling")]
    picture, surface = shown(scene())

    def watch(display, start):
        picture.show(display, start)
        for step in range(30):
            picture.update(surface, start + step / 30)
        return [painter.call_count for painter in painters]

    painted = watch(after(scene(), 1, "roll"), 1)
    assert all(painted)
    assert watch(after(scene(), 2, "roll"), 2) == painted
    assert watch(replace(scene(), menu=Menu("Menu", rows=(Row("Undo"),))), 3) == painted


def test_the_wax_in_sight_is_never_evicted_to_make_room_for_dice(mocker):
    pillar = mocker.spy(wax, "pillar")
    mocker.patch.object(sprites, "_weight", return_value=10**9)
    picture, surface = shown(scene())
    picture.show(scene(dice=ROLL), 1)
    picture.update(surface, 1)
    picture.show(replace(scene(), paused=True), 2)
    picture.update(surface, 2)
    assert pillar.call_count == 10


@pytest.mark.parametrize("calm", [False, True])
def test_in_a_hurry_new_candles_come_over_a_few_frames_and_the_words_at_once(calm, mocker):
    settings = Settings(reduced_motion=calm)
    pillar, other = mocker.spy(wax, "pillar"), scene(mood=Mood(wax=(90, 200, 90)), settings=settings)
    picture, surface = shown(scene(settings=settings))
    picture.show(other, 1)
    counts = [pillar.call_count]
    while len(counts) == 1 or picture.animating(1):
        picture.update(surface, 1, may_defer=True)
        counts.append(pillar.call_count)
        assert other.view.headline in picture.words
        assert 0 <= counts[-1] - counts[-2] <= 2
        assert len(counts) < 12
    assert pixels(surface) == frame(shown(other)[0], 1)


@pytest.mark.parametrize("settings", [Settings(), Settings(layout="flat", reduced_motion=True)])
def test_a_hurried_evening_paints_little_in_a_frame_and_always_catches_up(settings, mocker):
    hurried, whole, surface, start = Picture(), Picture(), dark(*SMALL), 0
    paint = mocker.spy(hurried.sprites._originals, "add")
    for display, seconds in evening(settings):
        hurried.show(display, start)
        whole.show(display, start)
        for step in range(12):
            paint.reset_mock()
            hurried.update(surface, now := start + seconds * step / 12, may_defer=True)
            assert paint.call_count <= (2 if step else 0)
        for _ in range(10):
            hurried.update(surface, now, may_defer=True)
        assert pixels(surface) == frame(whole, now)
        start += seconds


def test_an_unforeseen_throw_loses_no_die_from_sight_and_shows_no_wrong_face(mocker):
    picture, surface = shown(scene(dice=()))
    put, askew = mocker.spy(Canvas, "put"), mocker.spy(Canvas, "put_askew")
    picture.show(after(scene(dice=ROLL), 1, "roll"), 1)
    for step in range(20):
        mocker.resetall()
        picture.update(surface, 1 + step / 20, may_defer=True)
        drawn = [call.args[1:] for call in put.call_args_list if call.args[3:] != (0,)]
        drawn += [call.args[1:] for call in askew.call_args_list]
        dice = [(art, place) for art, place, *_ in drawn if art.paint in (solids.tumbling, solids.resting)]
        assert len(dice) >= len(ROLL) or step < 4  # They are thrown one after another.
        faces = {place[0]: art.arguments[0].face for art, place in dice if art.paint is solids.resting}
        assert (
            faces.items() <= {spot.centre[0]: spot.die.face for spot in picture._scenes[False].spots}.items()
        )
    assert len(faces) == len(ROLL)


def test_a_candle_that_dies_unforeseen_keeps_its_wax_until_the_new_is_painted(mocker):
    picture, surface = shown(scene())
    put = mocker.spy(Canvas, "put")
    picture.show(scene(9), 1)
    picture.update(surface, 1, may_defer=True)
    assert picture.animating(1)
    assert sum(call.args[1].paint is wax.pillar for call in put.call_args_list) == 10


def test_dice_at_rest_give_way_to_unforeseen_ones_all_at_once():
    picture, surface = shown(scene(dice=ROLL, settings=Settings(reduced_motion=True)))
    pool = scene(dice=(Die(6, None),) * 9, settings=Settings(reduced_motion=True))
    tray = pygame.Rect(0, 140, 480, 40)
    seen = [pixels(surface.subsurface(tray))]
    picture.show(pool, 1)
    for _ in range(5):
        picture.update(surface, 1, may_defer=True)
        seen.append(pixels(surface.subsurface(tray)))
    assert seen[0] == seen[1] != seen[-1]
    assert len(set(seen)) == 2


def test_dragging_the_window_s_edge_does_not_keep_the_candles_of_every_size():
    picture, _ = shown(scene())
    for width in range(900, 1300, 10):
        picture.update(dark(width, width * 9 // 16), 0)
    assert picture.sprites._originals.used <= picture.sprites.budget
