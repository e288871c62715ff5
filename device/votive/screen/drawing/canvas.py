"""Drawing in the layout's own coordinates, whichever way the screen is turned.

Turning or dimming a whole frame is slow, so each sprite is turned and dimmed once, when first needed.
A canvas only lists its strokes. `strokes.py` puts them on a surface.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, ParamSpec

import pygame
from pygame import Rect, Surface

from votive.core.view import Colour
from votive.screen.drawing.paint import WHITE, Point, Size, blacken, dark, scaled, shade
from votive.screen.drawing.sprites import Art as Art
from votive.screen.drawing.sprites import Sprites
from votive.screen.drawing.strokes import Box, Stroke, extent, play

P = ParamSpec("P")

_FEW = 3  # Strokes that are not worth flattening: one candle and its light.


def art(paint: Callable[P, Surface], *arguments: P.args, **_: P.kwargs) -> Art:
    return Art(paint, arguments)


class _Kept(NamedTuple):
    shows: object
    view: tuple[int, float, Size]  # The canvas's turns, level and size.
    done: bool  # None of its art was put off.
    strokes: list[Stroke]
    said: list[str]


class Layers:
    """What a canvas keeps from one frame to the next."""

    def __init__(self) -> None:
        self.kept: dict[str, _Kept] = {}
        self._backdrop = dark(1, 1)

    def backdrop(self, size: Size, screen: Size) -> Surface:
        """A black sheet, cut from one that is used again and again. It grows by thirds, so seldom."""
        held = self._backdrop.get_size()
        if size[0] > held[0] or size[1] > held[1]:
            steps = (math.ceil(side / 3) for side in screen)
            self._backdrop = dark(*map(_rounded_up, map(max, size, held), steps))
        sheet = self._backdrop.subsurface((0, 0), size)
        blacken(sheet)
        return sheet


class Canvas:
    def __init__(self, size: Size, sprites: Sprites, layers: Layers, turns: int = 0) -> None:
        """`size` is the surface's, before any turning."""
        self.strokes: list[Stroke] = []
        self.said: list[str] = []  # The texts that are in sight so far.
        self._whole = Rect((0, 0), size)
        self._sprites, self._layers = sprites, layers
        self._face(turns, 1.0)

    def turned(self, turns: int) -> "Canvas":
        """The same surface, as seen from another side of the table."""
        return self._view(self.turns + turns, self.level)

    def flipped(self) -> "Canvas":
        return self.turned(2)

    def dimmer(self, level: float) -> "Canvas":
        return self._view(self.turns, self.level * level)

    def layer(
        self, name: str, shows: object, paint: Callable[[], None], *, all_at_once: bool = False
    ) -> None:
        """What `paint` draws, which is not asked again for as long as `shows` is the same.

        With `all_at_once`, the layer stays as it was while any of its new art is put off.
        """
        view, kept = (self.turns, self.level, self.size), self._layers.kept.get(name)
        if not (kept and kept.done and (kept.shows, kept.view) == (shows, view)):
            strokes, said, put_off = len(self.strokes), len(self.said), self._sprites.put_off
            paint()
            done = self._sprites.put_off == put_off
            if done or not (all_at_once and kept and kept.view == view):
                self._layers.kept[name] = _Kept(shows, view, done, self.strokes[strokes:], self.said[said:])
                return
            del self.strokes[strokes:], self.said[said:]
        self.strokes += kept.strokes
        self.said += kept.said

    def begin(self, scenery: object, paint: Callable[[], None]) -> None:
        """Start a frame with a layer that is flattened into one sheet, since it lies under all that moves."""

        def flattened() -> None:
            paint()
            if len(self.strokes) > _FEW and (area := extent(self.strokes).clip(self._whole)):
                sheet = self._layers.backdrop(area.size, self._whole.size)
                play((each.moved(-area.left, -area.top) for each in self.strokes), sheet)
                self.strokes[:] = [Stroke(sheet, _box(area), opaque=True)]

        self.layer("backdrop", scenery, flattened)

    def ready(self, slow: Art, stand_ins: Iterable[Art] = ()) -> Art | None:
        """Ask this before drawing art that is slow to paint, and draw what it returns."""
        return self._sprites.ready(slow, stand_ins)

    def put(self, picture: Art, centre: Point, opacity: float = 1.0) -> None:
        if opacity > 0:
            sprite = self._sprites.get(picture, self.turns, self._grey)
            self.strokes.append(
                Stroke(sprite, self._place(sprite, centre), 0, min(255, round(opacity * 255)))
            )

    def put_askew(self, picture: Art, centre: Point, degrees: float) -> None:
        sprite = self._sprites.get(picture, self.turns, self._grey)
        self.lay(pygame.transform.rotate(sprite, degrees), centre)

    def shine(self, light: Art, centre: Point) -> None:
        sprite = self._sprites.get(light, self.turns, self._grey)
        self.strokes.append(Stroke(sprite, self._place(sprite, centre), pygame.BLEND_RGB_ADD))

    def shine_narrowed(self, light: Art, centre: Point, part: float) -> None:
        sprite = self._sprites.get(light, self.turns, self._grey)
        width, height = turned_size(sprite.get_size(), self.turns)
        narrow = scaled(sprite, *turned_size((round(width * part), height), self.turns))
        self.strokes.append(Stroke(narrow, self._place(narrow, centre), pygame.BLEND_RGB_ADD))

    def lay(self, sprite: Surface, centre: Point, edition: object = None) -> None:
        """Draw a sprite that is already turned and dimmed. `edition` names what it holds just now."""
        self.strokes.append(Stroke(sprite, self._place(sprite, centre), edition=edition))

    def fill(self, colour: Colour, area: Rect) -> None:
        place = seen_from_front(area, self.turns, self._whole.size)
        self.strokes.append(Stroke(shade(colour, self.level), _box(place)))

    def fade(self, level: float) -> None:
        """Darken everything drawn so far, as embers do: plain dimming would turn the flames grey."""
        if level < 1:
            red, green, blue = (round(255 * level**power) for power in (0.8, 1.15, 1.6))
            self._darken((red, green, blue))

    def wash(self, colour: Colour, part: float) -> None:
        """Blend everything drawn so far towards one colour."""
        if part >= 1:
            self.strokes[:] = [Stroke(colour, _box(self._whole), opaque=True)]
        else:
            self._darken(shade(WHITE, 1 - part))
            self.strokes.append(Stroke(shade(colour, part), _box(self._whole), pygame.BLEND_RGB_ADD))

    def _darken(self, by: Colour) -> None:
        self.strokes.append(Stroke(by, _box(extent(self.strokes)), pygame.BLEND_RGB_MULT))

    def _face(self, turns: int, level: float) -> None:
        self.turns = turns % 4  # Quarter turns, clockwise.
        self.level = level
        self._grey = round(level * 255)
        self.size = turned_size(self._whole.size, turns)

    def _view(self, turns: int, level: float) -> "Canvas":
        if (turns, level) == (self.turns, self.level):
            return self
        view = Canvas(self._whole.size, self._sprites, self._layers)
        view.strokes, view.said = self.strokes, self.said
        view._face(turns, level)
        return view

    def _place(self, sprite: Surface, centre: Point) -> Box:
        x, y = round(centre[0]), round(centre[1])
        across, down = self.size
        width, height = sprite.get_size()
        if self.turns == 0:
            return x - width // 2, y - height // 2, width, height
        if self.turns == 1:
            return down - y + width // 2 - width, x - height // 2, width, height
        if self.turns == 2:
            return across - x + width // 2 - width, down - y + height // 2 - height, width, height
        return y - width // 2, across - x + height // 2 - height, width, height


@contextmanager
def drawing_on(sheet: Surface) -> Iterator[Canvas]:
    """A canvas for making a sprite."""
    canvas = Canvas(sheet.get_size(), Sprites(0), Layers())
    yield canvas
    play(canvas.strokes, sheet)


def seen_from_front(area: Rect, turns: int, size: Size) -> Rect:
    """Where an area of a turned canvas lies on a surface of this size."""
    width, height = turned_size(size, turns)
    for _ in range(turns):
        area = Rect(height - area.bottom, area.left, area.height, area.width)
        width, height = height, width
    return area


def turned_size(size: Size, turns: int) -> Size:
    return (size[1], size[0]) if turns % 2 else size


def _rounded_up(length: int, step: int) -> int:
    return math.ceil(length / step) * step


def _box(area: Rect) -> Box:
    return area.left, area.top, area.width, area.height
