"""A card that catches at one corner and burns away.

Each pixel has a moment at which the fire reaches it, kept as one byte. Those bytes are a
paletted picture, so a frame of scorch or embers is one change of palette.
"""

from functools import lru_cache
from random import Random

import pygame
from pygame import Rect, Surface

from votive.core.view import Colour
from votive.screen.art import flame
from votive.screen.drawing import lettering
from votive.screen.drawing.canvas import Canvas, art, drawing_on
from votive.screen.drawing.marks import draw_marks
from votive.screen.drawing.paint import (
    BLACK,
    EMBER,
    WHITE,
    Size,
    add,
    blurred,
    chance,
    dark,
    ease,
    glow,
    mix,
    multiply,
    plate,
    ramp,
    scaled,
    shade,
    shape,
    star,
    stepped,
    waver,
    whole,
)

BURN_SECONDS = 3.2
_CATCHES, _ILLEGIBLE, _GONE = 0.45, 1.6, 2.7
_PAPER, _INK = (226, 178, 112), (52, 26, 12)
_FIRE = (255, 140, 36)
_TONGUES = 30
_ROW = 4  # Pixels between the places where a tongue may stand.
# The fire's front, in moments: it starts a little before the first and ends after the last.
_WARNING, _LAST, _BEHIND = 10, 250, 256
_GLOWING, _SCORCHING = 10, 56  # Moments ahead of the front.


def draw(canvas: Canvas, area: Rect, title: str, age: float) -> None:
    if not 0 < age < BURN_SECONDS:
        return
    tall = min(area.height * 0.66, area.width * 0.42, 420)
    place = Rect((0, 0), whole(tall * 1.5, tall))
    place.center = (area.centerx, round(area.centery + tall * 0.14 * (2 - ease(age, -0.3, 0.4))))
    front = round((age - _CATCHES) / (_GONE - _CATCHES) * _LAST) - _WARNING
    if age < _GONE:
        level = stepped(canvas.level * (0.4 + 0.6 * ease(age, 0, 0.2)), 24)
        canvas.lay(_burnt(title, place.size, canvas.turns, front, level), place.center)
    if age < _ILLEGIBLE:
        canvas.said.append(title)
    for number, (x, column) in enumerate(_columns(place.size)):
        y = next((row * _ROW for row, moment in enumerate(column) if moment <= front), None)
        if y is not None and (dying := 1 - ease(front - column[0], -8, 14)):
            height = tall * stepped((0.4 + 0.26 * waver(age * 8, number)) * dying, 12)
            if height >= 3:
                tongue = art(flame.lick, round(height), _FIRE, stepped(waver(age * 4 + x / tall, 30), 2))
                canvas.shine(tongue, (place.left + x, place.top + y - height * 0.26))
    _sparks(canvas, place, age)


def shadow(age: float) -> float:
    """How bright the candles stay behind a card, so that the fire in front is the one to watch."""
    return 1 - 0.6 * ease(age, 0, 0.3) * (1 - ease(age, _GONE - 0.3, BURN_SECONDS))


def uncovered(age: float) -> float:
    """How much shows of whatever the card lies on."""
    return ease(age, _GONE - 0.3, BURN_SECONDS)


def _sparks(canvas: Canvas, place: Rect, age: float) -> None:
    size = max(4, place.height // 14)
    for spark, (x, y, leaves) in enumerate(_spark_sources(place.size)):
        flown = age - leaves
        if 0 < flown < 0.9 and (
            level := stepped((1 - flown / 0.9) * (1 - ease(age, _GONE, BURN_SECONDS)), 5)
        ):
            aside = waver(flown * 3, spark) * flown * 0.25
            spot = (place.left + x + aside * place.height, place.top + y - flown * place.height * 0.8)
            canvas.shine(art(glow, size, size, shade(mix(EMBER, (255, 220, 130), level), level), 12), spot)


def _columns(size: Size) -> list[tuple[int, bytes]]:
    """Where each tongue stands, and the moments down the card there."""
    width, moments = size[0], _moments(size)
    places = (int((number + 0.5) / _TONGUES * width) for number in range(_TONGUES))
    return [(x, moments[x :: width * _ROW]) for x in places]


@lru_cache(maxsize=1)
def _spark_sources(size: Size) -> list[tuple[int, int, float]]:
    """Where each spark leaves the card, and when."""
    (width, height), moments = size, _moments(size)
    places = ((int(chance(spark, 1) * width), int(chance(spark, 2) * height)) for spark in range(60))
    pace = (_GONE - _CATCHES) / _LAST
    return [(x, y, _CATCHES + (moments[y * width + x] + _WARNING) * pace) for x, y in places]


def _burnt(title: str, size: Size, turns: int, front: int, level: float) -> Surface:
    """The card when the fire has reached the moment `front`."""
    face, moments = _turned(title, size, turns)
    window = slice(_BEHIND - front, _BEHIND - front + 256)
    sheet, embers = dark(*face.get_size()), dark(*face.get_size())
    for layer, palette in zip((sheet, embers), _palettes(level), strict=True):
        moments.set_palette(palette[window])
        layer.blit(moments, (0, 0))
    sheet.blit(face, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    sheet.blit(embers, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    sheet.set_colorkey(BLACK)
    return sheet


@lru_cache(maxsize=1)
def _turned(title: str, size: Size, turns: int) -> list[Surface]:
    """The card's face, and its moments as a paletted picture."""
    upright = (_face(title, size), pygame.image.frombytes(_moments(size), size, "P"))
    return [pygame.transform.rotate(each, -90 * turns) for each in upright]


@lru_cache(maxsize=16)
def _palettes(level: float) -> tuple[list[Colour], list[Colour]]:
    """The scorch to multiply by and the glow to add, by distance ahead of the fire. Black is a hole."""
    scorch, embers = [BLACK] * _BEHIND, [BLACK] * _BEHIND
    for ahead in range(_SCORCHING):
        browning = mix(mix((26, 16, 14), (150, 88, 40), ease(ahead, 8, 22)), WHITE, ease(ahead, 16, 55))
        scorch.append(mix((6, 6, 6), browning, level))
        heat = mix((255, 214, 110), (220, 52, 6), ease(ahead, 0, 4)) if ahead else (190, 70, 10)
        embers.append(shade(heat, level * (1 - ease(ahead, 3, _GLOWING))))
    return scorch + scorch[-1:] * 320, embers + [BLACK] * 320


@lru_cache(maxsize=1)
def _moments(size: Size) -> bytes:
    sheet = ramp(lambda down: shade(WHITE, 0.4 * (1 - down)), size)
    middle = sheet.get_rect().center
    add(sheet, ramp(lambda across: shade(WHITE, 0.27 * across), size, across=True), middle)
    for cells, depth in ((4, 0.2), (11, 0.09), (30, 0.04)):
        add(sheet, _noise(size, cells, shade(WHITE, depth)), middle)
    return pygame.image.tobytes(sheet, "RGBA")[::4]


def _face(title: str, size: Size) -> Surface:
    width, height = size
    sheet = dark(width, height)
    sheet.fill(_PAPER)
    add(sheet, _noise(size, 24, (12, 10, 8)), sheet.get_rect().center)
    frame = sheet.get_rect().inflate(-height // 7, -height // 7)
    pygame.draw.rect(sheet, mix(_PAPER, _INK, 0.55), frame, max(1, height // 110), height // 30)
    for y in (0.22, 0.78):
        ornament = shape(star(4, 0.3), max(2, height // 9), mix(_PAPER, _INK, 0.7))
        sheet.blit(ornament, ornament.get_rect(center=(width // 2, round(height * y))))
    box = Rect(0, 0, frame.width - height // 10, height * 36 // 100)
    box.center = (width // 2, height // 2)
    with drawing_on(sheet) as canvas:
        draw_marks(canvas, lettering.fit(title, *box.size, height * 0.27, "italic", 0.35).marks(box, _INK))
    multiply(sheet, ramp(lambda down: shade(WHITE, 0.72 + 0.28 * down), size))
    multiply(sheet, plate(width, height, WHITE, shade(WHITE, 0.7), height // 16))
    return sheet


def _noise(size: Size, cells: int, most: Colour) -> Surface:
    across = round(cells * 1.5)
    greys = bytes(grey for grey in Random(cells).randbytes(across * cells) for _ in "RGBX")
    grid = dark(across, cells)
    grid.blit(pygame.image.frombytes(greys, (across, cells), "RGBX"), (0, 0))
    sheet = scaled(blurred(scaled(grid, cells * 9, cells * 6), 2), *size)
    sheet.fill(most, special_flags=pygame.BLEND_RGB_MULT)
    return sheet
