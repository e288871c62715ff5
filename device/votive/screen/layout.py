"""Where everything goes. A Scene is worked out once for each Display, and drawn many times."""

from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from votive.core.display import Display
from votive.screen import captions, menus, seats
from votive.screen.art import candles, tray
from votive.screen.drawing import lettering
from votive.screen.drawing.lettering import Mark, take
from votive.screen.drawing.paint import CREAM, EMBER, Size, mix


class Scene(NamedTuple):
    sky: Rect  # The candles' room, where the air moves and cards burn.
    stands: tuple[candles.Stand, ...]
    spots: tuple[tray.Spot, ...]
    places: tuple[seats.Place, ...]
    words: list[Mark]
    hold: Rect
    mirrored: bool  # Words and seats are drawn again for the far side of the table.
    candlelight: float = 1.0

    @property
    def marks(self) -> list[Mark]:
        return [*(mark for place in self.places for mark in place.marks), *self.words]


def compose(display: Display, size: Size) -> Scene:
    if display.view.stage == "dark" and not display.view.lights.meaning:
        display = replace(display, view=replace(display.view, seats=(), others=(), meters=()))
    scene = (_flat if display.settings.layout == "flat" else _upright)(display, size)
    if display.menu:
        return _under_menu(scene, display, size)
    return scene._replace(candlelight=0.5) if display.paused else scene


def _unit(width: int, height: int) -> float:
    """One pixel of an 800x480 panel. Small screens keep their type a little larger than to scale."""
    unit = min(width / 500, height / 480)
    return unit if unit >= 1 else float(unit**0.72)


def _take_foot(box: Rect, height: float) -> Rect:
    tall = min(round(height), box.height)
    box.height -= tall
    return Rect(box.left, box.bottom, box.width, tall)


def _margins(size: Size, unit: float) -> Rect:
    return Rect((0, 0), size).inflate(-2 * round(14 * unit), -2 * round(5 * unit))


def _upright(display: Display, size: Size) -> Scene:
    view, unit = display.view, _unit(*size)
    box, tall = _margins(size, unit), size[1] > size[0]
    gauge = bool(view.lights.meaning)
    words = captions.header(display, take(box, round((42 if tall else 26) * unit)), unit)
    foot = _take_foot(box, (44 if tall else 28) * unit)
    words += captions.footer(display, foot, unit)
    whole = box.height
    places: tuple[seats.Place, ...] = ()
    if shown := seats.shown(view):
        largest = (18 if gauge else 16) * unit
        plan = seats.grid(shown, box.width, round(whole * (0.36 if gauge else 0.24)), largest)
        places = seats.arrange(view, display.selected, _take_foot(box, plan.height * plan.rows), largest)
        _take_foot(box, 6 * unit)
    if gauge:
        sky = take(box, min(round(box.height * 0.4) // 8 * 8, round(whole * 0.3)))
        words += captions.meaning(view, take(box, round(24 * unit)), unit)
    else:
        sky = take(box, round(whole * (0.4 if tall else 0.42 if size[1] < 400 else 0.46)))
        if not tall:
            sky = sky.union(sky.move(0, -round(10 * unit)))  # The tallest flames stand between the captions.
        take(box, round(5 * unit))
    spots: tuple[tray.Spot, ...] = ()
    if view.dice and not display.paused:
        share = 0.46 if tall or len(view.dice) > 20 else 0.42
        spots = tray.arrange(view.dice, view.mood, take(box, round(box.height * share)), 62 * unit)
    words += captions.story(display, box.inflate(min(0, round(900 * unit) - box.width), 0), unit)
    return Scene(sky, candles.group(sky), spots, places, words, captions.hold_track(foot, unit), False)


def _flat(display: Display, size: Size) -> Scene:
    """Only the near side is laid out. The far side is the same, turned about the middle."""
    view, unit = display.view, _unit(*size) * 0.86
    box, wide = _margins(size, unit), size[0] > size[1] * 1.15
    near, whole = box.copy(), box.height
    foot = _take_foot(near, 25 * unit)
    words = captions.footer(display, foot, unit)
    reading = view.stage == "setup"
    words += captions.story(
        display, _take_foot(near, whole * (0.22 if reading else 0.155 if wide else 0.115)), unit
    )
    if wide:
        sky = box.inflate(0, -2 * (box.bottom - near.bottom))
        side = Rect(0, sky.top, round(box.width * (0.27 if view.lights.meaning else 0.225)), sky.height)
        side.right = box.right
        sky.inflate_ip(-2 * side.width, 0)
        words += captions.sidebar(display, side, unit)
    else:
        side = _take_foot(near, whole * (0.15 if view.lights.meaning else 0.105))
        words += captions.header(display, _take_foot(near, 24 * unit), unit)
        words += captions.meaning(view, _take_foot(near, 18 * unit * bool(view.lights.meaning)), unit)
        sky = box.inflate(0, -2 * (box.bottom - near.bottom))
    places = seats.arrange(view, display.selected, side, 17 * unit)
    stands = candles.ring(sky)
    inset = stands[0].girth * 3.3
    middle = Rect(0, 0, round((sky.width - inset) * 0.8), round((sky.height - inset) * 0.72))
    middle.center = sky.center
    spots = () if display.paused else tray.arrange(view.dice, view.mood, middle, 64 * unit)
    if view.stage == "ritual" and not spots and not display.paused:
        speaker = _take_foot(middle, middle.height // 2)
        words += lettering.write(view.verdict, speaker, 44 * unit, mix(view.mood.accent, CREAM, 0.3))
    return Scene(sky, stands, spots, places, words, captions.hold_track(foot, unit), True)


def _under_menu(scene: Scene, display: Display, size: Size) -> Scene:
    """The menu takes the place of everything but the candles, which sink and dim to make way."""
    assert display.menu
    width, height = size
    half = Rect(0, 0, width, height)
    if scene.mirrored:
        half = (
            Rect(width // 2, 0, width // 2, height)
            if width > height
            else Rect(0, height // 2, width, height // 2)
        )
    unit = _unit(*half.size)
    box = _margins(half.size, unit).move(half.topleft)
    foot = _take_foot(box, (44 if half.height > half.width else 28) * unit)
    words = captions.footer(display, foot, unit)
    if display.warning:
        words += captions.alert(display.warning, take(box, round(28 * unit)), 17 * unit, EMBER)
    accent = display.view.mood.accent
    if display.notice:
        words += captions.alert(display.notice, _take_foot(box, 48 * unit), 19 * unit, accent)
    take(box, round(6 * unit) + max(0, box.height - round(620 * unit)) // 2)
    listed = menus.marks(display.menu, box, unit, accent)
    sky, stands = scene.sky, scene.stands
    if not scene.mirrored:
        sky = sky.move(0, foot.top - round(8 * unit) - sky.bottom)
        stands = candles.group(sky)
    covered = scene.mirrored or any(mark.area.bottom > sky.top for mark in listed)
    hold = captions.hold_track(foot, unit)
    return Scene(sky, stands, (), (), words + listed, hold, scene.mirrored, 0.09 if covered else 0.5)
