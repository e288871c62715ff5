"""Fire and smoke, as light to add to the picture."""

import math
from functools import lru_cache

import pygame
from pygame import Surface, Vector3

from votive.core.view import Colour
from votive.screen.drawing.canvas import Canvas, art
from votive.screen.drawing.paint import (
    EMBER,
    WHITE,
    Point,
    add,
    blurred,
    clamp,
    dark,
    ease,
    glow,
    mix,
    multiply,
    ramp,
    scaled,
    shade,
    stepped,
    waver,
)

SMOKE_SECONDS = 6.0
_WIDE, _TALL = 40, 96
_FOOT = 0.88  # How far down its sprite a flame begins.
_CROWN = 96
_BLUE = (10, 44, 130)


def draw(canvas: Canvas, foot: Point, height: float, colour: Colour, lean: float) -> None:
    """A flame whose tip leans from -1 to 1."""
    step = max(1, round(height / 28))
    tall = round(height / step) * step
    if tall >= 3:
        centre = (foot[0], foot[1] - tall * (_FOOT - 0.5))
        canvas.shine(art(tongue, tall, colour, stepped(clamp(lean, -1, 1), 7)), centre)


def draw_from_above(canvas: Canvas, wick: Point, width: float, colour: Colour, angle: float) -> None:
    """Looking down into it: a round heart, and a tip that the draught pulls to one side."""
    step = max(1, round(width / 10))
    size = round(width / step) * step
    if size >= 3:
        bearing = round(math.degrees(angle) / 9) * 9 % 360
        canvas.shine(art(_crown, size, colour, bearing), wick)


def tongue(height: int, colour: Colour, lean: float) -> Surface:
    return scaled(_bent(colour, lean), height * 0.6, height)


def _crown(width: int, colour: Colour, bearing: int) -> Surface:
    return pygame.transform.rotozoom(_whole_crown(colour), -bearing, width / _CROWN * 2.2)


@lru_cache(maxsize=2)
def _whole_crown(colour: Colour) -> Surface:
    """With its wick in the middle and its tip to the right."""
    side = _CROWN * 2
    sheet = dark(side, side)
    for layer in range(12):
        inward = layer / 11
        tone = mix(shade(mix(colour, EMBER, 0.2), 0.5 + inward), (240, 232, 214), ease(inward, 0.2, 0.9))
        for step in range(25):
            along = step / 24
            centre = (
                side * (0.5 + 0.42 * along * (1 - 0.5 * inward)),
                side * (0.5 - 0.07 * along**2 * (1 - inward)),
            )
            pygame.draw.circle(sheet, tone, centre, side * 0.19 * (1 - 0.52 * inward) * (1 - along) ** 0.9)
    pygame.draw.circle(sheet, shade(mix(colour, EMBER, 0.5), 0.45), (side * 0.48, side / 2), side * 0.035)
    return scaled(blurred(sheet, 3), _CROWN, _CROWN)


def lick(height: int, colour: Colour, lean: float) -> Surface:
    """A soft, faint tongue. Many of them overlap into a sheet of fire, which is white where thickest."""
    sprite = scaled(_bent(colour, lean), height * 0.95, height)
    multiply(sprite, ramp(lambda down: shade((172, 84, 34), 1 - ease(down, 0.68, 0.86)), sprite.get_size()))
    return blurred(sprite, max(1, height / 36))


def smoke(canvas: Canvas, wick: Point, girth: float, age: float, seed: int) -> None:
    """A thread that rises from a dead wick, curls, and thins away."""
    ember = stepped(1 - ease(age, 0.3, 3.5), 8)
    canvas.shine(art(glow, round(girth * 0.4), round(girth * 0.4), shade(EMBER, ember), 14), wick)
    for puff in range(110):
        flown = puff / 110
        born = age - flown * 2.2
        strength = (1 - ease(born, 0.8, SMOKE_SECONDS - 2.2)) * (1 - flown) ** 0.7 * ease(born, 0, 0.2)
        if level := stepped(strength, 8):
            up = girth * 3.2 * flown
            curl = math.sin(flown * 11 - age * 2.6 + seed) * 0.34 + waver(born * 1.3, seed) * 0.6
            aside = girth * curl * flown**1.25
            size = max(3, round(girth * (0.12 + 0.4 * stepped(flown, 8) ** 1.5)))
            colour = shade((170, 165, 165), level * min(0.4, 0.065 * girth / size))
            place = (wick[0] + aside, wick[1] - up)
            canvas.shine(art(glow, size, size, colour, 1), place)


@lru_cache(maxsize=16)
def _bent(colour: Colour, lean: float) -> Surface:
    """Stretched sideways first, so that each row can slide by less than a pixel."""
    straight = _straight(colour)
    width, height = straight.get_size()
    sheet = dark(width * 1.44, height)
    for row in range(height):
        up = max(0.0, _FOOT - row / height)
        sheet.blit(straight, (width * (0.22 + 0.42 * lean * up * up), row), (0, row, width, 1))
    return scaled(sheet, height * 0.8, height)


@lru_cache(maxsize=2)
def _straight(colour: Colour) -> Surface:
    """A blue foot, a dim cone round the wick, a white heart and a coloured mantle."""
    sheet = dark(_WIDE, _TALL)
    heart, tip = mix(colour, (236, 232, 220), 0.9), mix(colour, shade(EMBER, 0.9), 0.2)
    for row in range(_TALL):
        up = (_FOOT - (row + 0.5) / _TALL) / (_FOOT - 0.03)
        if not 0 < up < 1:
            continue
        half = 0.27 * _WIDE * math.sin(math.pi * up**0.6) ** 0.95 + 0.4
        mantle = mix(mix(colour, WHITE, 0.08), tip, ease(up, 0.5, 1))
        heat = (1 - ease(up, 0.5, 0.95)) * ease(up, 0.08, 0.3)
        hollow, foot, fading = 1 - ease(up, 0.1, 0.34), 1 - ease(up, 0.02, 0.19), 1 - ease(up, 0.82, 1.02)
        edge, core = (Vector3(mix(each, _BLUE, foot)) for each in (mantle, mix(mantle, heart, heat)))
        for column in range(min(_WIDE // 2, math.ceil(half * 1.2))):
            out = (column + 0.5) / half
            level = fading * (1 - ease(out, 0.78, 1.18)) * (1 - 0.72 * hollow * (1 - ease(out, 0.1, 0.75)))
            red, green, blue = edge.lerp(core, 1 - ease(out, 0.3, 0.98)) * level
            pixel = round(red), round(green), round(blue)
            sheet.set_at((_WIDE // 2 + column, row), pixel)
            sheet.set_at((_WIDE // 2 - 1 - column, row), pixel)
    sheet = scaled(sheet, _WIDE * 6, _TALL * 2)
    add(sheet, glow(_WIDE * 6, _TALL * 2, shade(tip, 0.42), 2), (_WIDE * 3, _TALL))
    return sheet
