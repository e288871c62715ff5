"""The whole picture, from a Display and the time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from votive.core.display import Display
from votive.core.view import Mood
from votive.screen import animation, drift, layout, reading
from votive.screen.art import candles, flame
from votive.screen.drawing.boxes import turned_size
from votive.screen.drawing.canvas import Canvas, Layers
from votive.screen.drawing.marks import draw_marks
from votive.screen.drawing.paint import Size, dark, ease, scaled, shade
from votive.screen.drawing.sprites import Sprites
from votive.screen.drawing.strokes import DirtyRects, play
from votive.screen.scene import Scene
from votive.screen.timeline import Timeline

_SLOW_AT_ONCE = 2  # Candles or dice that one frame paints, if it may defer the rest.
_SMALLEST = 240  # A smaller picture is drawn this large and scaled down.


class Picture:
    def __init__(self) -> None:
        self.sprites = Sprites(0)
        self.dirty_rects = DirtyRects()
        self._layers: Layers = {}
        self._size = (0, 0)
        self._display: Display | None = None
        self._scenes: dict[bool, Scene] = {}  # By whether it is the lantern's.
        self._is_new = False  # The next frame is the first of its Display.
        self._flames_at = 0.0
        self._timeline = Timeline()
        self.words: list[str] = []  # Every text in sight in the latest frame.

    def show(self, display: Display, now: float) -> None:
        self._display, self._scenes, self._is_new = display, {}, True
        self._timeline.show(display, now)

    def draw(self, surface: Surface, now: float) -> None:
        """Fill `surface`, whatever its size is now."""
        self.dirty_rects.invalidate()
        self.update(surface, now)

    def update(self, surface: Surface, now: float, *, may_defer: bool = False) -> list[Rect]:
        """Draw only what has changed since the last frame on this surface, and return those areas.

        With `may_defer`, a Display's first frame paints no new wax or dice and does not move the flames,
        so that a press is answered sooner. The next few frames paint what is missing.
        """
        width, height = surface.get_size()
        words_only, self._is_new = may_defer and self._is_new, False
        self.sprites.paints_left = 0 if words_only else _SLOW_AT_ONCE if may_defer else math.inf
        self.sprites.deferred = 0
        self._flames_at = self._flames_at if words_only else now
        if self._display is None or self.is_black(now) or not width * height:
            self.words = []
            return self.dirty_rects.draw((), surface)
        if min(width, height) >= _SMALLEST:
            return self.dirty_rects.draw(self._paint((width, height), self._display, now).strokes, surface)
        zoom = _SMALLEST / min(width, height)
        larger = dark(min(width * zoom, 4096), min(height * zoom, 4096))
        play(self._paint(larger.get_size(), self._display, now).strokes, larger)
        self.dirty_rects.invalidate()
        return [surface.blit(scaled(larger, width, height), (0, 0))]

    def is_black(self, now: float) -> bool:
        return self._fade(now) == 0

    def moving(self, now: float) -> bool:
        """Whether the next frame will differ from this one."""
        display = self._display
        if display is None or self.is_black(now):
            return False
        alive = (
            display.view.lights.lit or display.view.mood.air != "still" or display.interlude or display.drift
        )
        return self.animating(now) or (bool(alive) and not _is_still(display))

    def animating(self, now: float) -> bool:
        """Whether anything moves but the flames and the air."""
        display, timeline = self._display, self._timeline
        if display is None or self.is_black(now):
            return False
        fading = display.blackout or timeline.lantern.moving(now) or timeline.quiet.moving(now)
        if fading or display.holding or self.sprites.deferred:
            return True
        return now < timeline.latest() + flame.SMOKE_SECONDS and not _is_still(display)

    def backlight(self, now: float) -> float:
        """How bright a backlight should be, from 0 to 1."""
        if self._display is None:
            return 0.5
        level = (0.1 + 0.09 * self._display.settings.brightness) * animation.ink_level(self._display)
        level += (1 - level) * self._timeline.lantern.level(now)
        return min(50, math.ceil(level * self._fade(now) * 50)) / 50

    def _fade(self, now: float) -> float:
        return 1 - self._timeline.blackout.level(now)

    def _scene(self, display: Display, *, lantern: bool) -> Scene:
        if lantern not in self._scenes:
            size = turned_size(self._size, display.settings.rotation // 90)
            self._scenes[lantern] = (reading.lantern if lantern else layout.compose)(display, size)
            if not lantern:
                self.sprites.new_scene(candles.bodies(self._scenes[lantern].stands, display.view))
        return self._scenes[lantern]

    def _paint(self, size: Size, display: Display, now: float) -> Canvas:
        settings = display.settings
        if self._size != size:
            self._size, self._scenes = size, {}
        self.sprites.budget = max(5_000_000, size[0] * size[1] * 5 // 2)
        lamp = self._timeline.lantern.level(now)
        brightness = ((settings.brightness - 1) / 9) ** 0.55
        canvas = Canvas(size, self.sprites, self._layers, settings.rotation // 90)
        self.words = canvas.said
        dimmed = canvas.dimmer(0.34 + 0.66 * brightness)
        if display.drift:
            ages = self._timeline.drift_ages(animation.time_of(display, now))
            drift.draw(
                dimmed, display.drift, display.view.mood.accent, *ages, lying=settings.layout == "flat"
            )
        elif lamp < 1:
            scene = self._scene(display, lantern=False)
            animation.Painter(dimmed, display, scene, self._timeline, now).draw(self._flames_at)
        if lamp > 0:
            canvas.wash(shade(reading.LAMPLIGHT, 0.8 + 0.2 * brightness), lamp)
            if lamp > 0.5:
                self.words.clear()
            if display.lantern:
                scene = self._scene(display, lantern=True)
                draw_marks(canvas, scene.words, ease(lamp, 0.5, 1))
                animation.draw_hold(canvas, display, scene, reading.INK, now)
        canvas.fade(self._fade(now))
        return canvas


class Still(NamedTuple):
    surface: Surface
    words: list[str]


def still(shown: Sequence[tuple[float, Display]], size: Size, now: float) -> Still:
    """The frame at `now`, after each Display was shown at its time. Any hold is half done."""
    picture, surface = Picture(), dark(*size)
    for at, display in shown:
        half_done = display.holding and replace(display.holding, since=now - 1, fires=now + 1)
        picture.show(replace(display, holding=half_done), at)
    picture.draw(surface, now)
    return Still(surface, picture.words)


def screenshot(display: Display, size: Size) -> Surface:
    """The picture once everything has settled."""
    return still([(0, display)], size, 0).surface


def icon() -> Surface:
    return pygame.transform.smoothscale(flame.tongue(96, Mood().flame, 0.3), (64, 64))


def _is_still(display: Display) -> bool:
    return display.settings.reduced_motion or display.lantern
