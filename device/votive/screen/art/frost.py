"""Frost that climbs the two sides of a seat, and leaves the middle to the words."""

import pygame
from pygame import Surface, Vector2

from votive.screen.drawing.paint import Size, add, chance, dark, glow, scaled, shade

_ICE = (176, 212, 255)


def fern(size: Size, taken: float, mirrored: bool) -> Surface:
    """One side, as light. It reaches the top when the whole seat is `taken`."""
    width, height = size[0] * 3, size[1] * 3
    sheet, reach = dark(width, height), height * taken * 0.94
    add(
        sheet,
        glow(width, round(reach * 1.2), shade(_ICE, 0.1 + 0.14 * taken), 1),
        (width / 2, height - reach / 2),
    )
    thick, foot = max(2, width // 18), Vector2(width / 2, height)
    pygame.draw.line(sheet, shade(_ICE, 0.8), foot, foot - (0, reach), thick)
    count = max(2, round(reach / width * 3.6))
    for number in range(count):
        joint = foot - (0, reach * (number + 0.3) / count)
        for hand in (-1, 1):
            length = width * 0.56 * (1 - 0.7 * (number / count) ** 2) * (0.75 + 0.25 * chance(number, hand))
            way, colour = (
                Vector2(0, -length).rotate(58 * hand),
                shade(_ICE, 0.5 + 0.4 * chance(number, hand, 2)),
            )
            pygame.draw.line(sheet, colour, joint, joint + way, thick)
            pygame.draw.line(
                sheet, colour, joint + way * 0.55, joint + way * 0.55 - (0, length * 0.34), thick
            )
    return pygame.transform.flip(scaled(sheet, *size), mirrored, False)
