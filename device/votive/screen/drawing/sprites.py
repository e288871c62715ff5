"""Art is painted once and kept, within a budget of memory."""

import math
from collections import OrderedDict
from collections.abc import Callable, Container, Hashable, Iterable
from typing import Any

import pygame
from msgspec import Struct
from pygame import Surface


class Art(Struct, frozen=True, cache_hash=True):
    """A sprite, named by the call that paints it."""

    paint: Callable[..., Surface]
    arguments: tuple[Any, ...]


class _Cache:
    """The most recently used sprites."""

    def __init__(self) -> None:
        self.used = 0
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()

    def find(self, key: Hashable) -> Surface | None:
        if (sprite := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return sprite

    def add(self, key: Hashable, sprite: Surface, budget: int, pinned: Container[Hashable] = ()) -> Surface:
        self._kept[key] = sprite
        self.used += _weight(sprite)
        while self.used > budget and (oldest := next((old for old in self._kept if old not in pinned), None)):
            self.used -= _weight(self._kept.pop(oldest))
        return sprite


class Sprites:
    """Each sprite as it is drawn: dimmed and turned.

    Wax, dice and emblems take a millisecond or more to paint. So their originals are kept too. Ask `ready`
    before drawing one, and draw what it returns: that lets a frame defer some of them to the next.
    """

    def __init__(self, budget: int) -> None:
        """`budget` is in bytes. The originals get as much again, or what those in sight need."""
        self.budget = budget
        self.paints_left = math.inf  # How many more originals this frame may paint.
        self.deferred = 0  # How many it has done without.
        self._finished, self._originals = _Cache(), _Cache()
        self._in_sight: set[Art] = set()

    def get(self, wanted: Art, turns: int, grey: int) -> Surface:
        key = (wanted, turns, grey)
        if (sprite := self._finished.find(key)) is not None:
            return sprite
        original = self._originals.find(wanted)
        sprite = wanted.paint(*wanted.arguments) if original is None else original.copy()
        if grey < 255:
            sprite.fill((grey, grey, grey), special_flags=pygame.BLEND_RGB_MULT)
        if turns:
            sprite = pygame.transform.rotate(sprite, -90 * turns)
        return self._finished.add(key, sprite, self.budget)

    def new_scene(self, in_sight: Iterable[Art]) -> None:
        """Until the next scene, these originals and any asked of `ready` are never evicted."""
        self._in_sight = set(in_sight)

    def ready(self, slow: Art, stand_ins: Iterable[Art] = ()) -> Art | None:
        """`slow`, if it is painted or this frame may paint it. Otherwise the first painted stand-in."""
        self._in_sight.add(slow)
        if self._originals.find(slow) is not None:
            return slow
        if self.paints_left > 0:
            self.paints_left -= 1
            self._originals.add(slow, slow.paint(*slow.arguments), self.budget, self._in_sight)
            return slow
        self.deferred += 1
        return next((each for each in stand_ins if self._originals.find(each) is not None), None)


def _weight(sprite: Surface) -> int:
    return sprite.get_pitch() * sprite.get_height() + 1024  # Tiny sprites cost their bookkeeping.
