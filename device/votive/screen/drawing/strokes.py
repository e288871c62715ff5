"""A frame as a list of strokes, so that only the places where it differs from the last need drawing."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from pygame import BLEND_RGB_MULT, Rect, Surface

from votive.core.view import Colour
from votive.screen.drawing.paint import BLACK

Box: TypeAlias = tuple[int, int, int, int]  # Unlike a Rect, it can be in a set.


class Stroke(Struct, frozen=True, cache_hash=True):
    """One blit or fill. Equal strokes leave equal pixels."""

    source: Surface | Colour
    box: Box
    blend: int = 0
    alpha: int = 255
    opaque: bool = False  # It hides all that is in its box.

    def moved(self, across: int, down: int) -> "Stroke":
        left, top, width, height = self.box
        return replace(self, box=(left + across, top + down, width, height))


def play(strokes: Iterable[Stroke], surface: Surface) -> None:
    for stroke in strokes:
        source, box, blend = stroke.source, stroke.box, stroke.blend
        if not isinstance(source, Surface):
            surface.fill(source, surface.get_clip().clip(box), blend)
        elif stroke.alpha == 255:
            surface.blit(source, box, None, blend)
        else:
            source.set_alpha(stroke.alpha)
            surface.blit(source, box, None, blend)
            source.set_alpha(255)


def extent(strokes: Sequence[Stroke]) -> Rect:
    boxes = [stroke.box for stroke in strokes]
    return Rect(boxes[0]).unionall(boxes) if boxes else Rect(0, 0, 0, 0)


class DirtyRects:
    """Keeps a surface up to date by redrawing only where its strokes have changed."""

    def __init__(self) -> None:
        self._size = (0, 0)
        self._drawn: Sequence[Stroke] = ()

    def invalidate(self) -> None:
        """Redraw everything next time. Call this if anything else has drawn on the surface."""
        self._size = (0, 0)

    def draw(self, strokes: Sequence[Stroke], surface: Surface) -> list[Rect]:
        """Make the surface show these strokes on black, and return the areas that were drawn."""
        whole, same = surface.get_rect(), self._size == surface.get_size()
        areas = _covering(_differences(self._drawn, strokes), whole) if same else [whole]
        self.invalidate()  # In case a stroke fails halfway.
        boxes = [Rect(stroke.box) for stroke in strokes]
        for area in areas:
            surface.set_clip(area)
            inside = area.collidelistall(boxes)
            if not (inside and strokes[inside[0]].opaque and boxes[inside[0]].contains(area)):
                surface.fill(BLACK, area, BLEND_RGB_MULT)  # A plain fill bypasses the CPU's cache.
            play((strokes[index] for index in inside), surface)
        surface.set_clip(None)
        self._drawn, self._size = strokes, whole.size
        return areas


def _differences(old: Sequence[Stroke], new: Sequence[Stroke]) -> Iterable[Stroke]:
    """The strokes that have come or gone. If the rest have changed their order, it is all of them."""
    changed = set(old).symmetric_difference(new)
    in_order = [each for each in old if each not in changed] == [each for each in new if each not in changed]
    return changed if in_order else (*old, *new)


def _covering(strokes: Iterable[Stroke], whole: Rect) -> list[Rect]:
    """Areas that cover the strokes and do not overlap."""
    areas: list[Rect] = []
    for area in filter(None, (whole.clip(stroke.box) for stroke in strokes)):
        while (index := area.collidelist(areas)) >= 0:
            area.union_ip(areas.pop(index))
        areas.append(area)
    return areas
