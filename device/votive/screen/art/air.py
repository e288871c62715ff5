"""What hangs in the air round the candles."""

import math

import pygame
from pygame import Rect, Surface

from votive.core.view import Colour, Mood
from votive.screen.drawing.canvas import Canvas, art
from votive.screen.drawing.paint import (
    WHITE,
    Size,
    add,
    chance,
    dark,
    glow,
    mix,
    scaled,
    shade,
    shape,
    star,
    stepped,
    waver,
)


def draw(canvas: Canvas, area: Rect, mood: Mood, time: float, taken: list[Rect]) -> None:
    """Nothing bright drifts over what is `taken` by wax or words."""
    unit = min(canvas.size) / 480
    if mood.air == "snow":
        _snow(canvas, area, unit, time, taken)
    elif mood.air == "stars":
        _stars(canvas, area, unit, mood, time, taken)
    elif mood.air == "mist":
        _mist(canvas, area, mood, time)


def _snow(canvas: Canvas, area: Rect, unit: float, time: float, taken: list[Rect]) -> None:
    for flake in range(56):
        near = (flake % 4 + 1) / 4
        down = (chance(flake, 1) + time * (0.015 + 0.04 * near)) % 1
        across = (chance(flake, 2) + time * 0.004 + 0.012 * math.sin(time * 0.7 + flake)) % 1
        level = stepped(min(1.0, 4 * (1 - down), 12 * down), 6) * (0.25 + 0.3 * near)
        size = max(3, round(unit * (3 + 6 * near)))
        place = (area.left + across * area.width, area.top + down * area.height)
        if Rect(place, (1, 1)).collidelist(taken) < 0:
            canvas.shine(art(glow, size, size, shade((200, 220, 255), level), 1), place)


def _stars(canvas: Canvas, area: Rect, unit: float, mood: Mood, time: float, taken: list[Rect]) -> None:
    colour = mix(mood.accent, WHITE, 0.55)
    for number in range(64):
        place = (
            area.left + chance(number, 3) * area.width,
            area.top + chance(number, 4) ** 1.4 * area.height,
        )
        if Rect(place, (1, 1)).collidelist(taken) >= 0:
            continue
        level = stepped(0.5 + 0.3 * waver(time * 0.6, number), 12)
        if number % 9 == 0:
            canvas.put(art(shape, _SPARKLE, max(3, round(unit * 11)), colour), place, level)
        size = max(3, round(unit * (3 + number % 3)))
        canvas.shine(art(glow, size, size, shade(colour, level), 2), place)


def _mist(canvas: Canvas, area: Rect, mood: Mood, time: float) -> None:
    colour = shade(mix(mood.accent, (150, 160, 190), 0.7), 0.2)
    size = (round(area.width * 0.42), round(min(area.height * 0.8, area.width * 0.14)))
    for number in range(6):
        across = (number / 6 + time * 0.006 * (1 + number % 3)) % 1 * 1.5 - 0.25
        down = 0.58 + 0.24 * chance(number, 5) + 0.03 * math.sin(time * 0.2 + number)
        canvas.shine(
            art(_bank, size, colour, number % 3),
            (area.left + across * area.width, area.top + down * area.height),
        )


def _bank(size: Size, colour: Colour, seed: int) -> Surface:
    sheet = dark(192, 64)
    for wisp in range(46):
        across = chance(wisp, seed, 1)
        down = 0.5 + (0.2 * waver(across * 4, seed) + 0.3 * (chance(wisp, seed, 2) - 0.5))
        length = 18 + round(40 * chance(wisp, seed, 3))
        add(sheet, glow(length, length // 3, shade(colour, 0.45), 1), (across * 192, down * 64))
    sheet.blit(glow(192, 64, WHITE, 0), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return scaled(sheet, *size)


_SPARKLE = tuple(star(4, 0.16))
