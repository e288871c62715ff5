"""A candle's body, from the side and from above. Their edges are drawn large and scaled down."""

import math
from functools import cache

import pygame
from pygame import Surface

from votive.core.view import Colour, Mood
from votive.screen.drawing.paint import (
    WHITE,
    Point,
    add,
    chance,
    clear,
    ease,
    glow,
    mix,
    multiply,
    oval,
    ramp,
    scaled,
    shade,
    waver,
    whole,
)

# Margins of a pillar's sprite, in candle widths, above the wick's foot and below the candle's.
HEADROOM = FOOTROOM = 0.3
_WICK = (26, 14, 8)


def pillar(width: int, height: int, seed: int, mood: Mood, fire: float, ambient: float) -> Surface:
    """`fire` is the candle's own light, and `ambient` what reaches it from the others."""
    size = whole(width * 1.7, height + width * (HEADROOM + FOOTROOM))
    middle, top = size[0] / 2, width * HEADROOM
    cold, surface = _tints(mood)

    def colour_at(part: float) -> Colour:
        depth = max(0.0, part * size[1] - top) / width
        return mix(shade(cold, ambient * (1 - 0.6 * part)), _lit_through(cold, surface, depth, part), fire)

    zoom = 3 if width < 50 else 2
    sheet = scaled(_relief((size[0] * zoom, size[1] * zoom), width * zoom, height * zoom, seed), *size)
    multiply(sheet, ramp(colour_at, size))
    multiply(sheet, ramp(_roundness, size, across=True))
    inner = shade(mix(mood.flame, mood.wax, 0.35), 0.5 * fire)
    add(sheet, glow(round(width * 1.25), round(width * 1.7), inner, 2), (middle, top + width * 0.2))
    # Its head is lit already, and is enlarged only to have the bowl and the wick drawn on it.
    head = sheet.subsurface(0, 0, size[0], min(size[1], round(top * 1.7)))
    large = pygame.transform.scale_by(head, zoom)
    foot, girth = (middle * zoom, top * zoom), width * zoom
    _bowl(large, foot, girth, seed, mood, fire, ambient)
    _wick(large, foot, girth, seed, mix(shade(mood.wax, ambient * 0.6), _WICK, fire))
    pygame.transform.smoothscale(large, head.get_size(), head)
    return sheet


def disc(width: int, seed: int, mood: Mood, fire: float, ambient: float) -> Surface:
    """The same candle from above: a skirt of spilt wax, a glowing rim, and the molten pool."""
    girth = width * 2
    sheet = clear(girth * 1.6, girth * 1.6)
    middle = (girth * 0.8, girth * 0.8)

    def tone(depth: float, level: float) -> Colour:
        cold = shade(_cold(mood), ambient * (1.2 - depth * 0.3))
        return shade(mix(cold, _lit_through(*_tints(mood), depth, 0), fire), level)

    pygame.draw.polygon(sheet, tone(2.4, 0.9), _blob(middle, girth * 0.62, seed + 7, 0.07))
    for drip in range(3):
        way = pygame.Vector2(girth, 0).rotate(120 * drip + 110 * chance(seed, drip))
        reach, bead = 0.04 + 0.08 * chance(seed, drip, 2), girth * (0.06 + 0.03 * chance(seed, drip, 3))
        for step in range(9):
            place = way * (0.46 + reach * step / 8) + middle
            pygame.draw.circle(sheet, tone(0.9 + step / 9, 1), place, bead * (0.8 + step / 30))
    for step in range(32):
        inward = step / 31
        rim = 0.62 * ease(inward, 0, 0.16) - 0.7 * ease(inward, 0.2, 0.36) + 0.4 * ease(inward, 0.4, 1)
        outline = _blob(middle, girth * (0.53 - 0.47 * inward), seed, 0.022 * (1 - inward))
        pygame.draw.polygon(sheet, tone(1.3 * (1 - rim), 0.95), outline)
    add(sheet, glow(girth, girth, shade(mix(mood.flame, WHITE, 0.3), 0.08 * fire), 2), middle)
    pygame.draw.circle(sheet, mix(shade(mood.wax, ambient), _WICK, fire), middle, girth * 0.04)
    return scaled(sheet, width * 1.6, width * 1.6)


def _cold(mood: Mood) -> Colour:
    """Dead wax, by the light of the others."""
    return mix(mood.wax, mood.flame, 0.5)


def _tints(mood: Mood) -> tuple[Colour, Colour]:
    """Of the light that comes through the wax, and of that which falls on it."""
    return _cold(mood), mix(mood.wax, mood.flame, 0.4)


def _lit_through(through: Colour, surface: Colour, depth: float, part: float) -> Colour:
    """Wax passes red light furthest, so the glow deepens as it fades."""
    near = math.exp(-depth * 0.85)
    falling = 0.2 * (1 - 0.7 * part) * (1 - near)
    return (
        round(through[0] * near**0.75 + surface[0] * falling),
        round(through[1] * near**1.1 + surface[1] * falling),
        round(through[2] * near**1.5 + surface[2] * falling),
    )


@cache
def _roundness(across: float) -> Colour:
    """The shading of a column, from 0 at the left of its sprite to 1 at the right."""
    out = min(1.0, abs((across - 0.5) * 3.4 + 0.06) / 1.12)
    return shade(WHITE, 0.5 + 0.5 * math.sqrt(1 - out * out))


def _blob(centre: Point, radius: float, seed: int, wobble: float) -> list[Point]:
    points = []
    for corner in range(48):
        angle = corner * math.tau / 48
        reach = radius * (1 + wobble * (math.sin(3 * angle + seed) + 0.6 * math.sin(5 * angle + seed * 5)))
        points.append((centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)))
    return points


def _lip(across: float, seed: int) -> float:
    """How far the near rim hangs below the wick's foot, in candle widths."""
    curve = math.sqrt(max(0.0, 1 - across * across))
    return 0.11 * curve + 0.05 * waver(across * 1.6 + 4, seed) * math.sqrt(curve)


def _relief(size: tuple[int, int], girth: int, tall: int, seed: int) -> Surface:
    """The shape in greys: a column, the puddle at its foot, and drips that stand proud of it."""
    sheet = clear(*size, tint=(120, 120, 120))
    middle, top = size[0] / 2, girth * HEADROOM
    foot, half = top + tall, girth / 2
    for spill in range(5):
        centre = (middle + (spill / 2 - 1) * girth * 0.42, foot + girth * 0.1 * chance(seed, spill, 1))
        across = girth * (0.2 + 0.2 * chance(seed, spill, 2))
        pygame.draw.polygon(sheet, (150, 150, 150), oval(centre, across, girth * 0.11))
        pygame.draw.polygon(
            sheet, WHITE, oval((centre[0], centre[1] - girth * 0.03), across * 0.9, girth * 0.08)
        )
    steps = [step / 10 - 1 for step in range(21)]
    outline = [(middle + half * x, top + girth * _lip(x, seed)) for x in steps]
    outline += [(middle - half * x * 1.03, foot + girth * 0.1 * math.sqrt(1 - x * x)) for x in steps]
    pygame.draw.polygon(sheet, (205, 205, 205), outline)
    drips = [(-0.96, 0.6), (0.96, 0.8), *((chance(seed, drip, 4) * 1.6 - 0.8, 0.75) for drip in range(4))]
    for number, (across, longest) in enumerate(drips):
        length = tall * (0.1 + longest * chance(seed, number, 5) ** 1.8)
        start = (middle + half * across, top + girth * (_lip(across, seed) + 0.06))
        _drip(sheet, start, length, girth * (0.05 + 0.03 * chance(seed, number, 6)), seed + number)
    rim = [(x, y + girth * 0.03) for x, y in outline[:21]]
    pygame.draw.lines(sheet, WHITE, False, rim, max(2, girth // 12))
    return sheet


def _drip(sheet: Surface, start: Point, length: float, radius: float, seed: int) -> None:
    """A thread of wax that is thick where it leaves the rim, and ends in a bead."""
    count = max(4, round(length / radius / 1.5))
    course = []
    for step in range(count + 1):
        down = length * step / count
        swell = 0.62 + 0.5 * ease(down, length - radius * 5, length) + 0.6 * (1 - ease(down, 0, radius * 3))
        x = start[0] + radius * 0.3 * waver(down / radius / 6, seed)
        course.append((x, start[1] + down, radius * swell))
    for grey, right, lower, part in ((160, 0.25, 0.45, 1.05), (226, 0, 0, 1), (255, -0.2, -0.15, 0.55)):
        left_side = [(x + half * (right - part), y + half * lower) for x, y, half in course]
        right_side = [(x + half * (right + part), y + half * lower) for x, y, half in reversed(course)]
        pygame.draw.polygon(sheet, (grey, grey, grey), left_side + right_side)
        for x, y, half in (course[0], course[-1]):
            pygame.draw.circle(sheet, (grey, grey, grey), (x + half * right, y + half * lower), half * part)


def _wick(sheet: Surface, foot: Point, girth: int, seed: int, colour: Colour) -> None:
    (x, y), lean = foot, (chance(seed, 9) - 0.5) * 0.14 * girth
    bends = [(x, y + girth * 0.03), (x + lean * 0.2, y - girth * 0.14), (x + lean, y - girth * 0.27)]
    pygame.draw.lines(sheet, colour, False, bends, max(2, girth // 18))


def _bowl(
    sheet: Surface, centre: Point, girth: int, seed: int, mood: Mood, fire: float, ambient: float
) -> None:
    """The far rim, and the molten pool within it."""
    x, y = centre
    steps = [step / 10 - 1 for step in range(21)]
    near = [(x + girth * across / 2, y + girth * _lip(across, seed)) for across in steps]
    far = [(x - girth * across / 2, y - girth * _lip(across, seed + 31)) for across in steps]
    cold = shade(_cold(mood), ambient)
    wall, pool = mix(mood.wax, mood.flame, 0.55), mix(mix(mood.wax, mood.flame, 0.3), WHITE, 0.22)
    pygame.draw.polygon(sheet, mix(shade(cold, 0.6), shade(wall, 0.8), fire), near + far)
    add(
        sheet,
        glow(round(girth * 0.95), round(girth * 0.26), shade(pool, 0.5 * fire), 1),
        (x, y + girth * 0.01),
    )
    pygame.draw.lines(
        sheet, mix(shade(cold, 1.15), mix(wall, pool, 0.6), fire), False, near, max(2, girth // 30)
    )
