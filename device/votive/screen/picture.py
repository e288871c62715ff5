"""The whole picture, from a Display and the time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from votive.core.display import Display
from votive.core.view import LIGHTS, Mood, Told
from votive.screen import layout
from votive.screen.art import air, candles, card, flame, tray
from votive.screen.drawing import lettering
from votive.screen.drawing.canvas import Canvas, Sprites, art, turned_size
from votive.screen.drawing.paint import BLACK, BLOOD, Size, clamp, dark, glow, scaled, shade, stepped
from votive.screen.timeline import Timeline

_PULSE_SECONDS = 1.4
_SMALLEST = 240  # A smaller picture is drawn this large and scaled down.


class Picture:
    def __init__(self, size: Size) -> None:
        self.sprites = Sprites(0)
        self._size = size
        self._display: Display | None = None
        self._scene: layout.Scene | None = None
        self._timeline = Timeline()
        self.words: list[str] = []  # Every text in sight in the latest frame.

    def show(self, display: Display, now: float) -> None:
        self._display, self._scene = display, None
        self._timeline.show(display, now)

    def draw(self, surface: Surface, now: float) -> None:
        """Fill `surface`, whatever its size is now."""
        width, height = surface.get_size()
        if self._display is None or self.is_black(now) or not width * height:
            surface.fill(BLACK)
            self.words = []
        elif min(width, height) < _SMALLEST:
            zoom = _SMALLEST / min(width, height)
            larger = dark(min(width * zoom, 4096), min(height * zoom, 4096))
            self._paint(larger, self._display, now)
            surface.blit(scaled(larger, width, height), (0, 0))
        else:
            self._paint(surface, self._display, now)

    def is_black(self, now: float) -> bool:
        return self._fade(now) == 0

    def moving(self, now: float) -> bool:
        """Whether the next frame will differ from this one."""
        display = self._display
        if display is None or self.is_black(now):
            return False
        if display.holding or display.blackout:
            return True
        alive = display.view.lights.lit > 0 or display.view.mood.air != "still"
        return not display.settings.reduced_motion and (
            alive or now < self._timeline.moved_at + flame.SMOKE_SECONDS
        )

    def backlight(self, now: float) -> float:
        """How bright a backlight should be, from 0 to 1."""
        if self._display is None:
            return 0.5
        level = (0.1 + 0.09 * self._display.settings.brightness) * _gloom(self._display)
        return math.ceil(level * self._fade(now) * 50) / 50

    def _fade(self, now: float) -> float:
        return 1 - self._timeline.blackout.level(now)

    def _paint(self, surface: Surface, display: Display, now: float) -> None:
        settings, view = display.settings, display.view
        level = 0.34 + 0.66 * ((settings.brightness - 1) / 9) ** 0.55
        canvas = Canvas(surface, self.sprites, settings.rotation // 90, level)
        if self._scene is None or self._size != surface.get_size():
            self._size = surface.get_size()
            self._scene = layout.compose(display, turned_size(self._size, settings.rotation // 90))
            self.sprites.budget = max(8_000_000, 6 * self._size[0] * self._size[1])
        scene = self._scene
        self.words, timeline = canvas.said, self._timeline
        time, then = (0, 1e12) if settings.reduced_motion else (now, now)
        cues, age = timeline.cues(then), then - timeline.lit_at
        before = timeline.lit_before if age < flame.SMOKE_SECONDS else view.lights.lit
        change = candles.Change(before, age, flare=any(told.cue in ("truth", "scene") for told, _ in cues))
        behind = canvas.dimmer(scene.candlelight)
        candles.draw(behind, scene.stands, display, time, change)
        air.draw(behind, scene.sky, view.mood, time, [stand.outline for stand in scene.stands])
        burning = None if display.menu else next((each for each in cues if each[0].cue == "burn"), None)
        if burning:
            canvas.fade(card.shadow(burning[1]))
        ink = canvas.dimmer(_gloom(display))
        tray.draw(ink, scene.spots, timeline.dice_age(then), timeline.verdict_age(then))
        lettering.draw(ink, lettering.both_ways(scene.marks) if scene.mirrored else scene.marks)
        for side in (ink, ink.flipped()) if scene.mirrored else (ink,):
            self._pulse(side, scene, view.mood, cues)
            _hold(side, display, scene.hold, now)
        if burning:
            card.draw(canvas, scene.sky, burning[0].card, burning[1], scene.mirrored)
        canvas.fade(self._fade(now))

    def _pulse(self, canvas: Canvas, scene: layout.Scene, mood: Mood, cues: list[tuple[Told, float]]) -> None:
        """A seat glows for a moment when something happens to it."""
        colours = {"gain": mood.accent, "harm": BLOOD, "death": BLOOD}
        touched = {told.who: (colours[told.cue], age) for told, age in cues if told.cue in colours}
        for seat, area, _ in scene.places:
            colour, age = touched.get(seat.name, (BLACK, math.inf))
            if level := stepped(math.sin(math.pi * clamp(age / _PULSE_SECONDS) ** 0.6), 5):
                canvas.shine(art(glow, *area.size, shade(colour, 0.6 * level), 1), area.center)


class Still(NamedTuple):
    surface: Surface
    words: list[str]


def still(shown: Sequence[tuple[float, Display]], size: Size, now: float) -> Still:
    """The frame at `now`, after each Display was shown at its time. Any hold is half done."""
    picture, surface = Picture(size), dark(*size)
    for at, display in shown:
        half_done = display.holding and replace(display.holding, since=now - 1, fires=now + 1)
        picture.show(replace(display, holding=half_done), at)
    picture.draw(surface, now)
    return Still(surface, picture.words)


def screenshot(display: Display, size: Size) -> Surface:
    """The picture once everything has settled."""
    return still([(0, display)], size, 0).surface


def icon() -> Surface:
    return pygame.transform.smoothscale(flame.tongue(96, Mood().flame, 0.3, 0), (64, 64))


def _gloom(display: Display) -> float:
    """Words and dice dim with the candles, but never past reading."""
    view = display.view
    if display.menu or view.stage == "setup" or view.lights.meaning:
        return 1.0
    return 0.74 + 0.26 * clamp(view.lights.lit / LIGHTS)


def _hold(canvas: Canvas, display: Display, track: Rect, now: float) -> None:
    """A fuse that burns along under the words."""
    if holding := display.holding:
        accent = display.view.mood.accent
        done = clamp((now - holding.since) / max(holding.fires - holding.since, 0.001))
        burnt = Rect(track.left, track.top, round(track.width * done), track.height)
        canvas.fill(shade(accent, 0.2), track)
        canvas.fill(accent, burnt)
        canvas.shine(art(glow, track.height * 14, track.height * 7, accent, 8), burnt.midright)
