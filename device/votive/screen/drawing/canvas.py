"""Drawing in the layout's own coordinates, whichever way the screen is turned.

Turning or dimming a whole frame is slow, so each sprite is turned and dimmed once, when first needed.
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec

import pygame
from pygame import Rect, Surface

from votive.core.view import Colour
from votive.screen.drawing.paint import BLACK, WHITE, Point, Size, dark, shade

P = ParamSpec("P")


class Art(NamedTuple):
    """A sprite, named by the call that paints it."""

    paint: Callable[..., Surface]
    arguments: tuple[Any, ...]


def art(paint: Callable[P, Surface], *arguments: P.args, **_: P.kwargs) -> Art:
    return Art(paint, arguments)


class Sprites:
    """The most recently used art, up to a budget of bytes, and one whole backdrop."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._kept: OrderedDict[tuple[Art, int, int], Surface] = OrderedDict()
        self.backdrop: tuple[object, Surface] | None = None

    def get(self, wanted: Art, turns: int, grey: int) -> Surface:
        key = (wanted, turns, grey)
        if (sprite := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
            return sprite
        if (opposite := self._kept.get((wanted, (turns + 2) % 4, grey))) is not None:
            sprite = pygame.transform.flip(opposite, True, True)
        else:
            sprite = _finished(wanted.paint(*wanted.arguments), turns, grey)
        self._kept[key] = sprite
        self.used += _weight(sprite)
        while self.used > self.budget:
            self.used -= _weight(self._kept.popitem(last=False)[1])
        return sprite


class Canvas:
    def __init__(
        self,
        surface: Surface,
        sprites: Sprites,
        turns: int = 0,
        level: float = 1.0,
        said: list[str] | None = None,
    ) -> None:
        self.said = [] if said is None else said  # The texts that are in sight so far.
        self._surface = surface
        self._sprites = sprites
        self.turns = turns % 4  # Quarter turns, clockwise.
        self.level = level
        self._grey = round(level * 255)
        self.size = turned_size(surface.get_size(), turns)

    def turned(self, turns: int) -> "Canvas":
        """The same surface, as seen from another side of the table."""
        return Canvas(self._surface, self._sprites, self.turns + turns, self.level, self.said)

    def flipped(self) -> "Canvas":
        return self.turned(2)

    def dimmer(self, level: float) -> "Canvas":
        return Canvas(self._surface, self._sprites, self.turns, self.level * level, self.said)

    def begin(self, scenery: object, paint: Callable[[], None]) -> None:
        """Start a frame with what `paint` draws on black, or with a copy while `scenery` is the same."""
        key, kept = (scenery, self.turns, self._grey, self.size), self._sprites.backdrop
        if kept and kept[0] == key:
            self._surface.blit(kept[1], (0, 0))
            return
        self._surface.fill(BLACK)
        paint()
        size = self._surface.get_size()
        copy = kept[1] if kept and kept[1].get_size() == size else dark(*size)
        copy.blit(self._surface, (0, 0))
        self._sprites.backdrop = (key, copy)

    def put(self, picture: Art, centre: Point, opacity: float = 1.0) -> None:
        if opacity > 0:
            sprite = self._sprites.get(picture, self.turns, self._grey)
            sprite.set_alpha(min(255, round(opacity * 255)))
            self.lay(sprite, centre)

    def put_askew(self, picture: Art, centre: Point, degrees: float) -> None:
        sprite = self._sprites.get(picture, self.turns, self._grey)
        self.lay(pygame.transform.rotate(sprite, degrees), centre)

    def shine(self, light: Art, centre: Point) -> None:
        self.lay(self._sprites.get(light, self.turns, self._grey), centre, pygame.BLEND_RGB_ADD)

    def lay(self, sprite: Surface, centre: Point, blend: int = 0) -> None:
        """Draw a sprite that is already turned and dimmed."""
        x, y = round(centre[0]), round(centre[1])
        across, down = self.size
        width, height = sprite.get_size()
        if self.turns == 0:
            corner = (x - width // 2, y - height // 2)
        elif self.turns == 1:
            corner = (down - y + width // 2 - width, x - height // 2)
        elif self.turns == 2:
            corner = (across - x + width // 2 - width, down - y + height // 2 - height)
        else:
            corner = (y - width // 2, across - x + height // 2 - height)
        self._surface.blit(sprite, corner, None, blend)

    def fill(self, colour: Colour, area: Rect) -> None:
        whole = self._surface.get_rect()
        self._surface.fill(
            shade(colour, self.level), seen_from_front(area, self.turns, whole.size).clip(whole)
        )

    def fade(self, level: float) -> None:
        """Darken everything drawn so far, as embers do: plain dimming would turn the flames grey."""
        if level < 1:
            self._surface.fill(
                [round(255 * level**power) for power in (0.8, 1.15, 1.6)], None, pygame.BLEND_RGB_MULT
            )

    def wash(self, colour: Colour, part: float) -> None:
        """Blend everything drawn so far towards one colour."""
        if part >= 1:
            self._surface.fill(colour)
        else:
            self._surface.fill(shade(WHITE, 1 - part), None, pygame.BLEND_RGB_MULT)
            self._surface.fill(shade(colour, part), None, pygame.BLEND_RGB_ADD)


def seen_from_front(area: Rect, turns: int, size: Size) -> Rect:
    """Where an area of a turned canvas lies on a surface of this size."""
    width, height = turned_size(size, turns)
    for _ in range(turns):
        area = Rect(height - area.bottom, area.left, area.height, area.width)
        width, height = height, width
    return area


def turned_size(size: Size, turns: int) -> Size:
    return (size[1], size[0]) if turns % 2 else size


def _finished(sprite: Surface, turns: int, grey: int) -> Surface:
    if grey < 255:
        sprite.fill((grey, grey, grey), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.rotate(sprite, -90 * turns) if turns else sprite


def _weight(sprite: Surface) -> int:
    return sprite.get_pitch() * sprite.get_height() + 1024  # Tiny sprites cost their bookkeeping.
