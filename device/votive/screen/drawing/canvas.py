"""Drawing in the layout's own coordinates, whichever way the screen is turned.

Turning or dimming a whole frame is slow, so each sprite is turned and dimmed once, when first needed.
A canvas only lists its strokes. `strokes.py` puts them on a surface.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeAlias

import pygame
from msgspec import Struct, field
from msgspec.structs import replace
from pygame import Rect, Surface

from votive.core.view import Colour
from votive.screen.drawing.boxes import seen_from_front, turned_size
from votive.screen.drawing.paint import WHITE, Point, Size, dark, scaled, shade
from votive.screen.drawing.sprites import Art as Art
from votive.screen.drawing.sprites import Sprites
from votive.screen.drawing.strokes import Box, Stroke, extent, play

P = ParamSpec("P")


def art(paint: Callable[P, Surface], *arguments: P.args, **_: P.kwargs) -> Art:
    return Art(paint, arguments)


class _Layer(Struct):
    shows: object
    view: tuple[int, float, Size]  # The canvas's turns, level and size.
    complete: bool  # None of its art was deferred.
    strokes: list[Stroke]
    said: list[str]


Layers: TypeAlias = dict[str, _Layer]  # By name. They are kept from one frame's canvas to the next.


class Canvas(Struct):
    surface_size: Size
    sprites: Sprites
    layers: Layers
    turns: int = 0  # Quarter turns, clockwise.
    level: float = 1.0
    strokes: list[Stroke] = field(default_factory=list)
    said: list[str] = field(default_factory=list)  # The texts that are in sight so far.

    @property
    def size(self) -> Size:
        return turned_size(self.surface_size, self.turns)

    def turned(self, turns: int) -> "Canvas":
        """The same surface, as seen from another side of the table."""
        return replace(self, turns=(self.turns + turns) % 4)

    def dimmer(self, level: float) -> "Canvas":
        return replace(self, level=self.level * level)

    def layer(
        self, name: str, shows: object, paint: Callable[[], None], *, all_at_once: bool = False
    ) -> None:
        """Call `paint`, or repeat the strokes that it last made if `shows` has not changed.

        With `all_at_once`, the old strokes also stay while any of the new art is deferred.
        """
        view, kept = (self.turns, self.level, self.size), self.layers.get(name)
        if not (kept and kept.complete and (kept.shows, kept.view) == (shows, view)):
            strokes, said, deferred = len(self.strokes), len(self.said), self.sprites.deferred
            paint()
            complete = self.sprites.deferred == deferred
            if complete or not (all_at_once and kept and kept.view == view):
                self.layers[name] = _Layer(shows, view, complete, self.strokes[strokes:], self.said[said:])
                return
            del self.strokes[strokes:], self.said[said:]
        self.strokes += kept.strokes
        self.said += kept.said

    def backdrop(self, shows: object, paint: Callable[[], None]) -> None:
        """A frame's first layer. It is redrawn under all that moves, so it is flattened into one sheet."""

        def flattened() -> None:
            paint()
            if area := extent(self.strokes).clip((0, 0), self.surface_size):
                sheet = dark(*area.size)
                play((each.moved(-area.left, -area.top) for each in self.strokes), sheet)
                self.strokes[:] = [Stroke(sheet, _box(area), opaque=True)]

        self.layer("backdrop", shows, flattened)

    def put(self, picture: Art, centre: Point, opacity: float = 1.0) -> None:
        if opacity > 0:
            self.lay(self._sprite(picture), centre, alpha=min(255, round(opacity * 255)))

    def put_askew(self, picture: Art, centre: Point, degrees: float) -> None:
        self.lay(pygame.transform.rotate(self._sprite(picture), degrees), centre)

    def shine(self, light: Art, centre: Point) -> None:
        """Add it to what is under it."""
        self.lay(self._sprite(light), centre, pygame.BLEND_RGB_ADD)

    def shine_narrowed(self, light: Art, centre: Point, part: float) -> None:
        sprite = self._sprite(light)
        width, height = turned_size(sprite.get_size(), self.turns)
        narrow = scaled(sprite, *turned_size((round(width * part), height), self.turns))
        self.lay(narrow, centre, pygame.BLEND_RGB_ADD)

    def lay(self, sprite: Surface, centre: Point, blend: int = 0, alpha: int = 255) -> None:
        """Draw a sprite that is already turned and dimmed."""
        width, height = turned_size(sprite.get_size(), self.turns)
        box = round(centre[0]) - width // 2, round(centre[1]) - height // 2, width, height
        self.strokes.append(Stroke(sprite, self._on_surface(box), blend, alpha))

    def fill(self, colour: Colour, area: Rect) -> None:
        self.strokes.append(Stroke(shade(colour, self.level), self._on_surface(_box(area))))

    def fade(self, level: float) -> None:
        """Darken everything drawn so far, as embers do: plain dimming would turn the flames grey."""
        if level < 1:
            red, green, blue = (round(255 * level**power) for power in (0.8, 1.15, 1.6))
            self._darken((red, green, blue))

    def wash(self, colour: Colour, part: float) -> None:
        """Blend everything drawn so far towards one colour."""
        whole = (0, 0, *self.surface_size)
        if part >= 1:
            self.strokes[:] = [Stroke(colour, whole, opaque=True)]
        else:
            self._darken(shade(WHITE, 1 - part))
            self.strokes.append(Stroke(shade(colour, part), whole, pygame.BLEND_RGB_ADD))

    def _darken(self, by: Colour) -> None:
        self.strokes.append(Stroke(by, _box(extent(self.strokes)), pygame.BLEND_RGB_MULT))

    def _sprite(self, picture: Art) -> Surface:
        return self.sprites.get(picture, self.turns, round(self.level * 255))

    def _on_surface(self, box: Box) -> Box:
        return _box(seen_from_front(Rect(box), self.turns, self.surface_size)) if self.turns else box


@contextmanager
def drawing_on(sheet: Surface) -> Iterator[Canvas]:
    """A canvas for making a sprite."""
    canvas = Canvas(sheet.get_size(), Sprites(0), {})
    yield canvas
    play(canvas.strokes, sheet)


def _box(area: Rect) -> Box:
    return area.left, area.top, area.width, area.height
