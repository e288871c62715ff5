"""Screens for reading: a page to read aloud, and the lantern."""

import math

from msgspec.structs import replace
from pygame import Rect

from votive.core.buttons import PAUSE
from votive.core.display import Display
from votive.core.view import LIGHTS
from votive.screen import captions
from votive.screen.art import candles
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import margins, seen_from_front, take, take_foot, unit_of
from votive.screen.drawing.canvas import Art, art
from votive.screen.drawing.marks import Mark, turned_to
from votive.screen.drawing.paint import CREAM, Size, mix, oval, shade, shape
from votive.screen.scene import Scene

LAMPLIGHT = (244, 184, 112)
INK = (46, 20, 6)
_LONG = 150  # Characters in a prompt that make it a page.
_FLAME = tuple(
    (0.7 * x * ((1 + y) / 2) ** 0.7 + 0.22 * math.sin(y * 3.4) * (y - 1) / 2, y)
    for x, y in oval((0, 0), 1, 1)
)


def is_page(display: Display) -> bool:
    view = display.view
    long = len(view.prompt) > _LONG or "\n" in view.prompt
    return view.stage == "setup" and long and not (display.paused or display.menu or view.title_page)


def page(display: Display, size: Size) -> Scene:
    """The words get nearly all the room, and the candles a strip. Flat, the far side has the headline."""
    view, unit, lying = display.view, unit_of(size), display.settings.layout == "flat"
    box = margins(size, unit)
    foot = captions.take_footer(box, unit, 2 if size[1] > size[0] else 1)
    words = captions.footer(display, foot, unit)
    if lying:
        across = seen_from_front(take(box, 44 * unit), 2, size)
        gist = captions.gist(replace(display, notice=""), across, unit)
        words += turned_to(gist, 2)
        sky = take(box, 34 * unit)
        stands = candles.row(sky)
    else:
        words += captions.header(view, Rect(*box.topleft, box.width * 3 // 10, round(26 * unit)), unit)
        sky = take(box, min(88 * unit, box.height * 0.2)).inflate(-box.width * 4 // 10, 0)
        stands = candles.group(sky)
    warning = captions.warning(display, take_foot(box, 26 * unit * bool(display.warning)), unit)
    if display.notice:
        words += captions.alert(display.notice, take_foot(box, 30 * unit), 19 * unit, view.mood.accent)
    box.inflate_ip(min(-round(36 * unit), round(820 * unit) - box.width), 0)
    title = lettering.fit(view.headline, box.width, box.height // 4, 40 * unit, least=0.4)
    gap = round(10 * unit)
    room = box.height - title.height - gap * 2
    body = lettering.passage(view.prompt.splitlines(), box.width, room, 26 * unit, gap // 2)
    tall = title.height + gap + sum(block.height + gap // 2 for block in body)
    take(box, max(0, box.height - tall) * 0.4)
    words += title.marks(take(box, title.height), mix(view.mood.accent, CREAM, 0.35))
    take(box, gap)
    ragged = sum(len(block.lines) for block in body) > 3
    if ragged:
        box.inflate_ip(max(block.width for block in body) - box.width, 0)
    for block in body:
        words += block.marks(take(box, block.height), CREAM, "left" if ragged else "centre")
        take(box, gap // 2)
    return Scene(sky, stands, words=words, warning=warning, hold=captions.hold_track(foot, unit))


def lantern(display: Display, size: Size) -> Scene:
    """Dark words for the lit screen: the step's, while people write, or else only how to put it out."""
    view = display.view
    if not view.writing:
        bare = replace(view, title="", chapter="", scene_title="", headline="", prompt="")
        pause = tuple(sign for sign in display.signs if sign.buttons == (PAUSE,))
        display = replace(display, view=bare, hints=display.hints[:1], signs=pause)
    scene = page(replace(display, view=replace(display.view, meters=())), size)
    scene = Scene(scene.sky, (), words=_inked(scene.marks), hold=scene.hold)
    counted = _candles(scene.sky, view.lights.lit, size) if view.writing else []
    return replace(scene, words=[*scene.words, *counted])


def _inked(marks: list[Mark]) -> list[Mark]:
    lines = (mark for mark in marks if mark.art.paint is fonts.line)
    return [replace(mark, art=Art(fonts.line, (*mark.art.arguments[:-1], INK))) for mark in lines]


def _candles(sky: Rect, lit: int, size: Size) -> list[Mark]:
    """A small flame for each that is lit, since the steps count them."""
    side = max(3, min(sky.height * 3 // 4, round(26 * unit_of(size)), sky.width // LIGHTS))
    marks = []
    for number in range(LIGHTS):
        area = Rect(sky.centerx + (number - LIGHTS // 2) * side, sky.centery - side // 2, side, side)
        colour = (150, 56, 8) if number < lit else shade(LAMPLIGHT, 0.8)
        marks.append(Mark(art(shape, _FLAME, side, colour, number < lit), area))
    return marks
