"""A picture for each big moment, made of light: a star, a cracked card, and two wreaths."""

import math

import pygame
from pygame import Rect, Surface, Vector2

from votive.core.view import Colour
from votive.screen.art import flame
from votive.screen.drawing.canvas import Art, Canvas, art
from votive.screen.drawing.paint import (
    EMBER,
    WHITE,
    add,
    blurred,
    chance,
    dark,
    ease,
    glow,
    mix,
    oval,
    scaled,
    shade,
    star,
    stepped,
    waver,
)

KINDS = ("hope", "brink", "martyr", "death")
_SIDE = 480  # Each is painted this large, and scaled.
_MIDDLE = Vector2(_SIDE / 2, _SIDE / 2)
_BLUE, _GOLD, _ASH, _FIRE = (110, 180, 255), (255, 186, 70), (150, 146, 144), (255, 150, 40)
_TURNING = 0.9  # Seconds for the card to turn over.


def draw(canvas: Canvas, kind: str, area: Rect, age: float, time: float) -> None:
    side, (x, y) = max(4, min(area.size)), area.center
    risen = canvas.dimmer(stepped(ease(age, -0.1, 1.0), 8))
    breath = stepped(0.85 + 0.15 * waver(time * 0.8, 5), 12)
    if kind == "hope":
        risen.shine(art(glow, side * 2, round(side * 1.3), shade(_BLUE, 0.3 * breath), 9), (x, y))
        y += round(side * 0.12 * (1 - ease(age, -1.5, 1.5)))
    elif kind == "brink":
        risen.shine(art(glow, side * 2, round(side * 1.2), shade((255, 50, 16), 0.26 * breath), 5), (x, y))
    elif kind == "martyr":
        risen.shine(art(glow, side * 2, round(side * 1.3), shade(_GOLD, 0.24 * breath), 7), (x, y))
        height = side * 0.5 * ease(age, 0.3, 1.3)
        flame.draw(canvas, (x, y + side * 0.19), height, _FIRE, 0.4 * waver(time * 1.7, 3))
    else:
        flame.smoke(risen, (x, y + side * 0.22), side * 0.2, 2.4 + 0.3 * waver(time * 0.25, 1), 4)
    turn = -math.cos(math.pi * ease(age, 0, _TURNING))
    if figure := canvas.sprites.ready(_figure(kind, side, face_up=turn >= 0)):
        if kind != "brink":
            risen.shine(figure, (x, y))
        elif turn < 1:
            canvas.shine_narrowed(figure, (x, y), abs(turn))
        else:
            canvas.shine(figure, (x, y))


def _figure(kind: str, side: int, face_up: bool) -> Art:
    if kind == "hope":
        return art(_star, side)
    if kind == "brink":
        return art(_card, side, face_up)
    return art(_wreath, side, _GOLD if kind == "martyr" else _ASH, kind == "martyr")


def _star(side: int) -> Surface:
    sheet = dark(_SIDE, _SIDE)
    for rays, waist, reach, turn, level in ((4, 0.1, 0.27, 45, 0.6), (4, 0.11, 0.49, 0, 1.0)):
        points = [_MIDDLE + Vector2(point).rotate(turn) * reach * _SIDE for point in star(rays, waist)]
        pygame.draw.polygon(sheet, shade(mix(_BLUE, WHITE, 0.4), level * 0.85), points)
    add(sheet, blurred(sheet, 16), (_MIDDLE.x, _MIDDLE.y))
    add(sheet, glow(_SIDE // 2, _SIDE // 2, (150, 170, 190), 8), (_MIDDLE.x, _MIDDLE.y))
    for mote in range(14):
        place = _MIDDLE + Vector2(_SIDE * (0.24 + 0.22 * chance(mote, 1)), 0).rotate(mote * 137.5)
        size = 12 + round(16 * chance(mote, 2))
        add(sheet, glow(size, size, shade(mix(_BLUE, WHITE, 0.5), 0.9), 8), (place.x, place.y))
    return scaled(sheet, side, side)


def _card(side: int, face_up: bool) -> Surface:
    """Its back is plain. Its face is split from top to bottom, with fire behind."""
    sheet, card = dark(_SIDE, _SIDE), Rect(0, 0, _SIDE * 0.6, _SIDE * 0.86)
    card.center = sheet.get_rect().center
    pygame.draw.rect(sheet, (30, 8, 4), card, border_radius=22)
    pygame.draw.rect(sheet, shade(EMBER, 0.75), card, 5, 22)
    pygame.draw.rect(sheet, shade(EMBER, 0.35), card.inflate(-36, -36), 3, 10)
    if face_up:
        fire = dark(_SIDE, _SIDE)
        asides = (34, 2, 26, -22, 10, -30, -8, -40)
        crack = [Vector2(card.centerx + x, card.top + card.height * at / 7) for at, x in enumerate(asides)]
        gapes = [Vector2(2 + 11 * math.sin(math.pi * at / 7), 0) for at in range(8)]
        left, right = ([at + gape * way for at, gape in zip(crack, gapes, strict=True)] for way in (-1, 1))
        for at, way in ((2, 1), (3, -1), (4, 1), (5, -1)):
            branch = [
                crack[at] + Vector2(x * way, y * way) for x, y in ((0, 0), (36, 22), (58, 14), (92, 44))
            ]
            pygame.draw.lines(fire, shade(EMBER, 0.8), False, branch, 4)
        pygame.draw.polygon(fire, (255, 150, 60), left + right[::-1])
        haze = scaled(fire, _SIDE / 10, _SIDE / 10)
        add(haze, blurred(haze, 3), haze.get_rect().center)
        for light in (fire, scaled(haze, _SIDE, _SIDE)):
            add(sheet, light, card.center)
    askew = pygame.transform.rotozoom(sheet.subsurface(card.inflate(60, 60)), -6, 1)
    return scaled(askew, askew.get_width() * side / _SIDE, askew.get_height() * side / _SIDE)


def _wreath(side: int, colour: Colour, rays: bool) -> Surface:
    sheet = dark(_SIDE, _SIDE)
    for ray in range(-3, 4) if rays else ():
        way = Vector2(0, -_SIDE).rotate(ray * 11)
        ends = (_MIDDLE + way * 0.3, _MIDDLE + way * (0.49 - 0.07 * (ray % 2) - 0.018 * abs(ray)))
        pygame.draw.line(sheet, shade(colour, 0.6), *ends, 4)
    for hand in (-1, 1):
        stem = [_MIDDLE + Vector2(0, _SIDE * 0.37).rotate(hand * (step * 14 - 8)) for step in range(11)]
        pygame.draw.lines(sheet, shade(colour, 0.6), False, stem, 4)
        for step, foot in enumerate(stem[1:], 1):
            along = (foot - stem[step - 1]).normalize()
            for splay in (0,) if step == 10 else (-36, 30):
                way, length = along.rotate(splay * hand), _SIDE * (0.135 - 0.004 * step)
                leaf = [
                    foot + way * length * (1 + x) / 2 + way.rotate(90) * length * 0.17 * y * abs(y) ** 0.5
                    for x, y in oval((0, 0), 1, 1, 20)
                ]
                pygame.draw.polygon(sheet, shade(colour, 0.6 + 0.4 * chance(step, splay, hand)), leaf)
    return scaled(sheet, side, side)
