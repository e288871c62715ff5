"""Colours, and the few strokes from which all the art is made."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import pygame
from pygame import Surface

from votive.core.view import Colour

Point: TypeAlias = tuple[float, float]
Size: TypeAlias = tuple[int, int]

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
CREAM = (255, 232, 196)
QUIET = (196, 164, 124)
FAINT = (128, 104, 78)
EMBER = (255, 104, 60)
BLOOD = (222, 52, 48)
_BROAD = 192  # A glow is faint, so with this many steps across it, no step is over a level or two.


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def ease(value: float, start: float = 0.0, end: float = 1.0) -> float:
    """From 0 at `start` to 1 at `end`, gently at both."""
    part = (value - start) / (end - start)
    return 0.0 if part <= 0 else 1.0 if part >= 1 else part * part * (3 - 2 * part)


def stepped(value: float, steps: int) -> float:
    """Rounded, so that a moving value needs only a few cached sprites."""
    return round(value * steps) / steps


def chance(first: int, second: int = 0, third: int = 0) -> float:
    """A number from 0 to 1 that looks random and is always the same for the same seeds."""
    return math.sin(first * 12.9898 + second * 78.233 + third * 37.719 + 1) * 43758.5453 % 1


_WANDERING = [chance(step) * 2 - 1 for step in range(1021)]


def waver(time: float, seed: int) -> float:
    """A smooth wandering between -1 and 1."""
    step, part = divmod(time + seed * 37, 1)
    at = int(step) % len(_WANDERING)
    before = _WANDERING[at - 1]
    return before + (_WANDERING[at] - before) * part * part * (3 - 2 * part)


def mix(one: Colour, other: Colour, part: float) -> Colour:
    """`part` is from 0, for all of `one`, to 1."""
    red, green, blue = one
    return (
        int(red + (other[0] - red) * part + 0.5),
        int(green + (other[1] - green) * part + 0.5),
        int(blue + (other[2] - blue) * part + 0.5),
    )


@lru_cache(maxsize=512)
def shade(colour: Colour, level: float) -> Colour:
    """A `level` above 1 brightens it."""
    red, green, blue = mix(BLACK, colour, level)
    return min(red, 255), min(green, 255), min(blue, 255)


def whole(width: float, height: float) -> Size:
    return max(1, round(width)), max(1, round(height))


def dark(width: float, height: float) -> Surface:
    """A black sheet, for light that is added to the picture."""
    return Surface(whole(width, height), 0, 32)


def clear(width: float, height: float, tint: Colour = BLACK) -> Surface:
    """A transparent sheet. `tint` is the colour that its edges blend with when it is scaled."""
    sheet = Surface(whole(width, height), pygame.SRCALPHA, 32)
    if tint != BLACK:
        sheet.fill((*tint, 0))
    return sheet


def scaled(sheet: Surface, width: float, height: float) -> Surface:
    return pygame.transform.smoothscale(sheet, whole(width, height))


def trimmed(sheet: Surface) -> Surface:
    """Without its empty margins, and with its middle where it was."""
    ink, (width, height) = sheet.get_bounding_rect(), sheet.get_size()
    if not ink:
        return sheet
    across, down = min(ink.left, width - ink.right), min(ink.top, height - ink.bottom)
    return sheet.subsurface(sheet.get_rect().inflate(-2 * across, -2 * down)).copy()


def blurred(sheet: Surface, radius: float) -> Surface:
    width, height = sheet.get_size()
    small = scaled(sheet, width / radius, height / radius)
    return scaled(scaled(small, small.get_width() * 2, small.get_height() * 2), width, height)


def ramp(colour_at: Callable[[float], Colour], size: Size, *, across: bool = False) -> Surface:
    """A gradient, downwards or across, from a function of 0 to 1."""
    steps = min(size[not across], 48)
    strip = clear(steps, 1) if across else clear(1, steps)
    for step in range(steps):
        strip.set_at((step, 0) if across else (0, step), colour_at(step / max(1, steps - 1)))
    smooth = scaled(strip, size[0], 1) if across else scaled(strip, 1, size[1])
    return pygame.transform.scale(smooth, size)


def multiply(sheet: Surface, by: Surface) -> None:
    sheet.blit(by, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)


def add(sheet: Surface, light: Surface, centre: Point) -> None:
    place = light.get_rect(center=(round(centre[0]), round(centre[1])))
    sheet.blit(light, place, special_flags=pygame.BLEND_RGB_ADD)


def oval(centre: Point, across: float, down: float, corners: int = 28) -> list[Point]:
    return [(centre[0] + across * x, centre[1] + down * y) for x, y in _circle(corners)]


@cache
def _circle(corners: int) -> list[Point]:
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def star(rays: int, waist: float) -> list[Point]:
    """An outline within the unit circle, with a ray pointing up."""
    reaches = ((math.pi * corner / rays, waist if corner % 2 else 1.0) for corner in range(rays * 2))
    return [(reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in reaches]


def shape(outline: Sequence[Point], size: int, colour: Colour, filled: bool = True) -> Surface:
    """A smooth-edged figure from an outline between -1 and 1."""
    big = size * 4
    sheet = clear(big, big, colour)
    points = [((x * 0.46 + 0.5) * big, (y * 0.46 + 0.5) * big) for x, y in outline]
    pygame.draw.polygon(sheet, colour, points, 0 if filled else max(4, big // 13))
    return scaled(sheet, size, size)


@lru_cache(maxsize=8)
def _falloff(focus: float) -> Surface:
    radius = 64
    sheet = dark(radius * 2, radius * 2)
    for ring in range(radius - 1, 0, -1):
        out = (ring - 1) / (radius - 2)
        level = round(255 * (1 - out * out) ** 2 / (1 + focus * out * out))
        pygame.draw.circle(sheet, (level, level, level), (radius, radius), ring)
    return scaled(sheet, radius, radius)


def glow(width: int, height: int, colour: Colour, focus: float = 6) -> Surface:
    """Light that fades to nothing at its edge. More `focus` gathers it in the middle."""
    sheet = _falloff(focus).copy()
    sheet.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    if min(width, height) < _BROAD:
        return scaled(sheet, width, height)
    return pygame.transform.scale(scaled(sheet, _BROAD, _BROAD), (width, height))


def rule(width: int, height: int, colour: Colour) -> Surface:
    """A line that fades out at both ends, as light."""
    return ramp(lambda x: shade(colour, abs(math.sin(math.pi * x)) ** 1.2), (width, height), across=True)


def plate(width: int, height: int, fill: Colour, edge: Colour, radius: int) -> Surface:
    """A rounded panel with a fine border."""
    sheet = clear(width, height)
    pygame.draw.rect(sheet, fill, sheet.get_rect(), border_radius=radius)
    pygame.draw.rect(sheet, edge, sheet.get_rect(), max(1, radius // 7), border_radius=radius)
    return sheet
