"""A frame as a list of strokes, so that only the places where it differs from the last need drawing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from pygame import Rect, Surface

from votive.core.view import Colour
from votive.screen.drawing.paint import blacken

Box: TypeAlias = tuple[int, int, int, int]  # Unlike a Rect, it can be in a set.

_MOST_PATCHES = 24  # Any more cost more to find than to draw as one.


class Stroke(NamedTuple):
    """One blit or fill. Equal strokes leave equal pixels."""

    source: Surface | Colour
    box: Box
    blend: int = 0
    alpha: int = 255
    edition: object = None  # Tells apart the pictures that one surface holds in turn.
    opaque: bool = False

    def moved(self, across: int, down: int) -> "Stroke":
        left, top, width, height = self.box
        return self._replace(box=(left + across, top + down, width, height))


def play(strokes: Iterable[Stroke], surface: Surface) -> None:
    for source, box, blend, alpha, _, _ in strokes:
        if not isinstance(source, Surface):
            surface.fill(source, surface.get_clip().clip(box), blend)
        elif alpha == 255:
            surface.blit(source, box, None, blend)
        else:
            source.set_alpha(alpha)
            surface.blit(source, box, None, blend)
            source.set_alpha(255)


def extent(strokes: Sequence[Stroke]) -> Rect:
    boxes = [stroke.box for stroke in strokes]
    return Rect(boxes[0]).unionall(boxes) if boxes else Rect(0, 0, 0, 0)


class Retoucher:
    """Keeps one surface up to date. Nothing else may draw on it, unless `forget` is called."""

    def __init__(self) -> None:
        self._size = (0, 0)
        self._drawn: Sequence[Stroke] = ()

    def forget(self) -> None:
        self._size = (0, 0)

    def draw(self, strokes: Sequence[Stroke], surface: Surface) -> list[Rect]:
        """Make the surface show these strokes on black, and return the areas that were drawn."""
        whole, same = surface.get_rect(), self._size == surface.get_size()
        patches = _patches(_differences(self._drawn, strokes), whole) if same else [whole]
        self.forget()  # In case a stroke fails halfway.
        boxes = [Rect(stroke.box) for stroke in strokes] if patches else []
        for patch in patches:
            surface.set_clip(patch)
            over = [strokes[index] for index in patch.collidelistall(boxes)]
            for bare in _outside(over[0].box, patch) if over and over[0].opaque else (patch,):
                blacken(surface, bare)
            play(over, surface)
        surface.set_clip(None)
        self._drawn, self._size = strokes, whole.size
        return patches


def _outside(box: Box, patch: Rect) -> Iterable[Rect]:
    """The strips of `patch` that lie round the box."""
    if (inside := patch.clip(box)) == patch:
        return ()
    above = Rect(patch.left, patch.top, patch.width, inside.top - patch.top)
    below = Rect(patch.left, inside.bottom, patch.width, patch.bottom - inside.bottom)
    left = Rect(patch.left, inside.top, inside.left - patch.left, inside.height)
    right = Rect(inside.right, inside.top, patch.right - inside.right, inside.height)
    return filter(None, (above, below, left, right))


def _differences(old: Sequence[Stroke], new: Sequence[Stroke]) -> Iterable[Stroke]:
    """The strokes that have come or gone. If the rest have changed their order, it is all of them."""
    if len(old) == len(new):  # As in most frames. It is quicker, and at worst finds too many.
        return [each for pair in zip(old, new, strict=True) if pair[0] != pair[1] for each in pair]
    changed = set(old).symmetric_difference(new)
    in_order = [each for each in old if each not in changed] == [each for each in new if each not in changed]
    return changed if in_order else (*old, *new)


def _patches(strokes: Iterable[Stroke], whole: Rect) -> list[Rect]:
    """A few areas that cover the strokes. Two are joined where that adds little to draw."""
    patches: list[Rect] = []
    for box in sorted({stroke.box for stroke in strokes}, key=lambda box: (-box[2] * box[3], box)):
        if not (patch := whole.clip(box)):
            continue
        for index in patch.collidelistall(patches):
            joined = patch.union(patches[index])
            if _area(joined) <= _area(patch) + _area(patches[index]):
                patches[index] = joined
                break
        else:
            if len(patches) < _MOST_PATCHES:
                patches.append(patch)
            else:
                min(patches, key=lambda other: _area(other.union(patch)) - _area(other)).union_ip(patch)
    if len(patches) > 1 and sum(map(_area, patches)) > _area(all_of_them := patches[0].unionall(patches)):
        return [all_of_them]
    return patches


def _area(rect: Rect) -> int:
    return rect.width * rect.height
