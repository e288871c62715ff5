"""The whole picture, from a Display and the time."""

import math

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from votive.core.display import Display
from votive.core.view import LIGHTS, Mood, Told
from votive.screen import layout
from votive.screen.art import air, candles, card, flame, tray
from votive.screen.drawing import lettering
from votive.screen.drawing.canvas import Canvas, Sprites, art, turned_size
from votive.screen.drawing.paint import BLACK, BLOOD, Size, clamp, dark, ease, glow, scaled, shade, stepped

FADE_SECONDS = 8.0
_PULSE_SECONDS = 1.4
_SMALLEST = 240  # A smaller picture is drawn this large and scaled down.


class Picture:
    def __init__(self, size: Size) -> None:
        self.sprites = Sprites(0)
        self._size = size
        self._display: Display | None = None
        self._scene: layout.Scene | None = None
        self._cues: tuple[Told, ...] = ()
        self._cued_at = -math.inf
        self._lit_before = 0
        self._blackout_at = math.inf

    def show(self, display: Display, now: float) -> None:
        before, self._display, self._scene = self._display, display, None
        if not display.blackout or display.menu:
            self._blackout_at = math.inf
        elif self._blackout_at == math.inf:
            self._blackout_at = now if before else -math.inf
        lit_before = before.view.lights.lit if before else 0
        if before and display.beat.serial != before.beat.serial:
            self._cues = display.beat.cues
            self._cued_at = now if self._cues else -math.inf
            self._lit_before = lit_before
        elif display.view.lights.lit != lit_before:
            self._lit_before = display.view.lights.lit

    def draw(self, surface: Surface, now: float) -> None:
        """Fill `surface`, whatever its size is now."""
        width, height = surface.get_size()
        if self._display is None or self.is_black(now) or not width * height:
            surface.fill(BLACK)
        elif min(width, height) < _SMALLEST:
            zoom = _SMALLEST / min(width, height)
            larger = dark(min(width * zoom, 4096), min(height * zoom, 4096))
            self._paint(larger, self._display, now)
            surface.blit(scaled(larger, width, height), (0, 0))
        else:
            self._paint(surface, self._display, now)

    def is_black(self, now: float) -> bool:
        return now >= self._blackout_at + FADE_SECONDS

    def moving(self, now: float) -> bool:
        """Whether the next frame will differ from this one."""
        display = self._display
        if display is None or self.is_black(now):
            return False
        if display.holding or display.blackout:
            return True
        alive = display.view.lights.lit > 0 or display.view.mood.air != "still"
        return not display.settings.reduced_motion and (alive or now < self._cued_at + flame.SMOKE_SECONDS)

    def backlight(self, now: float) -> float:
        """How bright a backlight should be, from 0 to 1."""
        if self._display is None:
            return 0.5
        level = (0.1 + 0.09 * self._display.settings.brightness) * _gloom(self._display)
        return math.ceil(level * self._fade(now) * 50) / 50

    def _fade(self, now: float) -> float:
        return 1 - ease(clamp((now - self._blackout_at) / FADE_SECONDS))

    def _paint(self, surface: Surface, display: Display, now: float) -> None:
        settings, view = display.settings, display.view
        level = 0.34 + 0.66 * ((settings.brightness - 1) / 9) ** 0.55
        canvas = Canvas(surface, self.sprites, settings.rotation // 90, level)
        if self._scene is None or self._size != surface.get_size():
            self._size = surface.get_size()
            self._scene = layout.compose(display, turned_size(self._size, settings.rotation // 90))
            self.sprites.budget = max(8_000_000, 6 * self._size[0] * self._size[1])
        scene = self._scene
        time, age = (0, math.inf) if settings.reduced_motion else (now, now - self._cued_at)
        cues = {told.cue for told in self._cues}
        before = self._lit_before if age < flame.SMOKE_SECONDS else view.lights.lit
        change = candles.Change(before, age, flare=bool(cues & {"truth", "scene"}))
        behind = canvas.dimmer(scene.candlelight)
        candles.draw(behind, scene.stands, display, time, change)
        air.draw(behind, scene.sky, view.mood, time, [stand.outline for stand in scene.stands])
        burning = None if display.menu else next((told for told in self._cues if told.cue == "burn"), None)
        if burning:
            canvas.fade(card.shadow(age))
        ink = canvas.dimmer(_gloom(display))
        thrown = "roll" in cues or any(told.thrown for told in self._cues)
        tray.draw(ink, scene.spots, age if thrown else math.inf)
        for side in (ink, ink.flipped()) if scene.mirrored else (ink,):
            self._pulse(side, scene, view.mood, age)
            lettering.draw(side, scene.marks)
            _hold(side, display, scene.hold, now)
        if burning:
            card.draw(canvas, scene.sky, burning.card, age, scene.mirrored)
        canvas.fade(self._fade(now))

    def _pulse(self, canvas: Canvas, scene: layout.Scene, mood: Mood, age: float) -> None:
        """A seat glows for a moment when something happens to it."""
        if age >= _PULSE_SECONDS:
            return
        level = stepped(math.sin(math.pi * clamp(age / _PULSE_SECONDS) ** 0.6), 5)
        colours = {"gain": mood.accent, "harm": BLOOD, "death": BLOOD}
        touched = {told.who: colours[told.cue] for told in self._cues if told.cue in colours}
        for seat, area, _ in scene.places:
            if level and seat.name in touched:
                canvas.shine(art(glow, *area.size, shade(touched[seat.name], 0.6 * level), 1), area.center)


def screenshot(display: Display, size: Size) -> Surface:
    """The picture once everything has settled, with any hold half done."""
    if display.holding:
        display = replace(display, holding=replace(display.holding, since=-1, fires=1))
    picture, surface = Picture(size), dark(*size)
    picture.show(display, 0)
    picture.draw(surface, 0)
    return surface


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
