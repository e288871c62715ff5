"""Art is painted once and kept, within a budget of memory."""

import math
from collections import OrderedDict
from collections.abc import Callable, Container, Hashable, Iterable
from typing import Any, NamedTuple

import pygame
from pygame import Surface


class Art(NamedTuple):
    """A sprite, named by the call that paints it."""

    paint: Callable[..., Surface]
    arguments: tuple[Any, ...]


class _Shelf:
    """The most recently used sprites."""

    def __init__(self) -> None:
        self.used = 0
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()

    def find(self, key: Hashable) -> Surface | None:
        if (sprite := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return sprite

    def add(self, key: Hashable, sprite: Surface, budget: int, spared: Container[Hashable] = ()) -> Surface:
        self._kept[key] = sprite
        self.used += _weight(sprite)
        while self.used > budget and (oldest := next((old for old in self._kept if old not in spared), None)):
            self.used -= _weight(self._kept.pop(oldest))
        return sprite


class Sprites:
    """Most art is quick to paint. Of the slow kind, the original is kept too, to be dimmed and turned."""

    def __init__(self, budget: int) -> None:
        """`budget` is in bytes. Originals get a third as much again, or what the expected ones need."""
        self.budget = budget
        self.allowance = math.inf  # How many more originals this frame may paint.
        self.put_off = 0  # How many it has had to do without.
        self._finished, self._originals = _Shelf(), _Shelf()
        self._expected: set[Art] = set()
        self._in_sight: set[Art] = set()

    @property
    def used(self) -> int:
        return self._finished.used

    def get(self, wanted: Art, turns: int, grey: int) -> Surface:
        key = (wanted, turns, grey)
        if (sprite := self._finished.find(key)) is not None:
            return sprite
        if (opposite := self._finished.find((wanted, (turns + 2) % 4, grey))) is not None:
            sprite = pygame.transform.flip(opposite, True, True)
        else:
            original = self._originals.find(wanted)
            sprite = wanted.paint(*wanted.arguments) if original is None else original.copy()
            if grey < 255:
                sprite.fill((grey, grey, grey), special_flags=pygame.BLEND_RGB_MULT)
            if turns:
                sprite = pygame.transform.rotate(sprite, -90 * turns)
        return self._finished.add(key, sprite, self.budget)

    def new_scene(self) -> None:
        self._in_sight.clear()

    def expect(self, slow: Iterable[Art]) -> None:
        """Name the slow art that soon may be in sight. Like that which is, none of it is thrown out."""
        self._expected = set(slow)

    def is_painted(self, slow: Art) -> bool:
        return self._originals.find(slow) is not None

    def paint(self, slow: Art) -> None:
        spared = self._expected | self._in_sight
        self._originals.add(slow, slow.paint(*slow.arguments), self.budget // 3, spared)

    def ready(self, slow: Art, stand_ins: Iterable[Art] = ()) -> Art | None:
        """`slow`, if it is painted or there is time to paint it. Otherwise the first stand-in that is."""
        self._in_sight.add(slow)
        if self.is_painted(slow):
            return slow
        if self.allowance > 0:
            self.allowance -= 1
            self.paint(slow)
            return slow
        self.put_off += 1
        return next(filter(self.is_painted, stand_ins), None)


def _weight(sprite: Surface) -> int:
    return sprite.get_pitch() * sprite.get_height() + 1024  # Tiny sprites cost their bookkeeping.
