"""The picture on a real display: a window on a desktop, or the whole of a Pi's console."""

import logging
import math
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from votive.core.display import Display
from votive.core.language import tr
from votive.core.part import Part
from votive.features.context import Context
from votive.features.window import keys, pointer, video, x_server
from votive.features.window.backlight import Backlight
from votive.features.window.pace import Pace
from votive.screen.picture import Picture, icon

if TYPE_CHECKING:
    from votive.features.window.panel import Panel

log = logging.getLogger(__name__)

_CALM_FRAME, _RESTING_FRAME = 1 / 25, 0.5  # When only flames move, and when nothing does.
# SDL cannot wake the loop. Its events are fetched with each frame, and more often just after one has come.
_POLL, _QUICK_POLL, _QUICK_FOR = 1 / 16, 0.008, 1.0
_TAP_SECONDS = 0.2
_RESIZE_AFTER = 5.0  # Seconds with no input, before the picture may change its scale.
_LEAST_SCALED = 480  # Pixels on the shorter side. Any fewer would blur the words.
_RETRY = 3.0
_ARROW_STAYS = 3.0  # Seconds, in full screen, after the mouse has come to rest.
_PRESSES = (pygame.KEYDOWN, pygame.KEYUP, pygame.FINGERUP, pygame.MOUSEBUTTONUP)
_UNCOVERED = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class Window(Part):
    polls = animates = True

    def __init__(
        self,
        context: Context,
        size: tuple[int, int],
        *,
        fullscreen: bool = False,
        console: bool = False,
        panel: "Panel | None" = None,
        backlight: Backlight | None = None,
    ) -> None:
        """`size` is the whole window's. The panel takes its foot, and hides in full screen."""
        self._context, self._panel, self._backlight = context, panel, backlight
        self._console, self._fullscreen = console, fullscreen or console
        self._windowed = video.magnified(size)
        self._keyboard, self._pointer = keys.Keyboard(context, console=console), pointer.Pointer(context.put)
        self._display: Display | None = None
        self._picture = Picture()
        self._is_open = False
        self._lost = False  # The display has failed, and has shown no frame since.
        self._pace = Pace()
        self._scale = 1.0  # The Pace's scale when the display was opened.
        self._needs_flip = True  # The display needs all of the next frame.
        self._event_at = self._pressed_at = -math.inf  # SDL's latest event, and any button's latest press.
        self._now = 0.0
        self._next_frame = 0.0
        self._next_try: float | None = None
        self._last_fault = ""

    def open(self) -> bool:
        if self._is_open:
            return True
        fault = ""
        for variables in video.attempts(self._console):
            try:
                with video.started(variables):
                    pygame.display.set_caption("Votive")
                    pygame.display.set_icon(icon())
                    pygame.display.set_allow_screensaver(False)
                    self._set_mode()
                    self._keyboard.typist.begin()
            except pygame.error as error:
                fault = fault or str(error)
            else:
                self._is_open, self._last_fault = True, ""
                if self._backlight:
                    self._backlight.find()
                return True
        if fault != self._last_fault:
            log.warning("No screen yet: %s", fault)
        self._last_fault = fault
        return False

    def on_press(self, button: str, at: float) -> None:
        """On a slow machine, pause the flames, so that the release does not have to wait for a frame.

        This hook is only a way to hear of a press. The window is the first part, so it hears of all.
        """
        self._pressed_at = at
        if self._pace.is_slow and not self._picture.animating(at):
            self._next_frame = max(self._next_frame, at + _TAP_SECONDS)

    def show(self, display: Display, now: float) -> None:
        self._display = display
        self._picture.show(display, now)
        self._keyboard.typist.show(display)
        if self._panel:
            self._panel.show(display)
        if self._is_open:
            try:
                self._keyboard.typist.prepare()
                self._draw(now, due=now)
            except pygame.error as error:
                self._lose(error, now)

    def step(self, now: float) -> None:
        self._now = now
        if not self._is_open and not self._reopen(now):
            return
        try:
            events = pygame.event.get()
            for event in events:
                self._event_at = now
                self._handle(event)
            if self._is_open:
                self._show_or_hide_arrow()
            pressed = any(event.type in _PRESSES for event in events)  # If so, handle it before drawing.
            if self._is_open and now >= self._next_frame and not pressed:
                self._draw_due_frame(now)
        except pygame.error as error:
            self._lose(error, now)

    def next_deadline(self) -> float | None:
        if not self._is_open:
            return self._next_try
        quick = self._now < self._event_at + _QUICK_FOR and not self._pace.is_slow
        return min(self._next_frame, self._now + (_QUICK_POLL if quick else _POLL))

    def close(self) -> None:
        if self._backlight:
            self._backlight.close()
        self._is_open = False
        if not x_server.is_gone():
            pygame.display.quit()

    def _reopen(self, now: float) -> bool:
        if self._next_try is not None and now < self._next_try:
            return False
        due, self._next_try = self._next_try is not None, now + _RETRY
        return due and self.open()

    def _shut(self, now: float) -> None:
        self._cancel_presses()
        pygame.display.quit()
        self._is_open, self._next_try = False, now + _RETRY

    def _lose(self, error: pygame.error, now: float) -> None:
        self._shut(now)
        if not self._lost:
            self._lost = True
            log.warning("The screen was lost: %s", error)
            self._context.say(tr("The screen is not answering. Play goes on."))

    def _set_mode(self) -> None:
        desktop = pygame.display.get_desktop_sizes()[0]
        if self._fullscreen:
            self._fill_the_screen(video.console_size() if self._console else desktop)
        else:
            self._pace.allow(1)
            pygame.display.set_mode(video.window_size(self._windowed, desktop), pygame.RESIZABLE)
        self._scale = self._pace.step.scale
        self._show_or_hide_arrow()
        self._redraw()

    def _show_or_hide_arrow(self) -> None:
        wanted = not self._fullscreen or self._now < self._pointer.mouse_used_at + _ARROW_STAYS
        if wanted != pygame.mouse.get_visible():
            pygame.mouse.set_visible(wanted)

    def _fill_the_screen(self, size: tuple[int, int]) -> None:
        self._pace.allow(min(1, _LEAST_SCALED / min(size)))
        if (scale := self._pace.step.scale) < 1:
            try:
                video.scale_up((round(size[0] * scale), round(size[1] * scale)))
                return
            except pygame.error as error:
                log.info("The display cannot scale a smaller picture: %s", error)
                self._pace.stop_scaling()
        pygame.display.set_mode(size, pygame.FULLSCREEN)

    def _redraw(self) -> None:
        self._picture.dirty_rects.invalidate()
        if self._panel:
            self._panel.dirty_rects.invalidate()
        self._needs_flip, self._next_frame = True, self._now

    def _recreate(self) -> None:
        """A new window, since not every window manager will move and resize the old one."""
        self._shut(self._now)
        self.open()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self._context.stop()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11 and not self._console:
            if not self._fullscreen:
                self._windowed = _surface().get_size()
            self._fullscreen = not self._fullscreen
            self._recreate()
        elif event.type in keys.EVENTS:
            self._keyboard.handle(event, self._now)
        elif event.type in pointer.EVENTS:
            self._point(event)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._cancel_presses()
        elif event.type in _UNCOVERED:
            self._redraw()

    def _point(self, event: pygame.event.Event) -> None:
        strip = self._strip()
        if self._panel and getattr(event, "button", None) == pygame.BUTTON_LEFT:
            if event.type == pygame.MOUSEBUTTONUP:
                self._panel.release()
            elif strip.collidepoint(event.pos):
                self._panel.click((event.pos[0], event.pos[1] - strip.top))
        if self._display:
            picture = Rect(0, 0, strip.width, strip.top)
            self._pointer.handle(event, self._now, self._display, picture, _surface().get_size())

    def _cancel_presses(self) -> None:
        self._keyboard.cancel()
        self._pointer.lose(self._now)
        if self._panel:
            self._panel.cancel()

    def _strip(self) -> Rect:
        """Where the panel is. It has no height when there is none."""
        width, height = _surface().get_size()
        tall = min(self._panel.height(width), height // 2) if self._panel and not self._fullscreen else 0
        return Rect(0, height - tall, width, tall)

    def _draw_due_frame(self, now: float) -> None:
        due = self._next_frame
        self._draw(now, due)
        if self._pace.step.scale == self._scale:
            if self._picture.moving(now):
                self._pace.note(due, self._context.clock.now())
        elif self._is_idle(now):  # A new window releases every key, and is slow to paint.
            self._recreate()

    def _is_idle(self, now: float) -> bool:
        busy = self._keyboard.down or self._pointer.is_down or self._picture.animating(now)
        return not busy and now >= max(self._event_at, self._pressed_at) + _RESIZE_AFTER

    def _draw(self, now: float, due: float) -> None:
        surface, strip = _surface(), self._strip()
        above = surface.subsurface((0, 0, strip.width, strip.top))
        changed = self._picture.update(above, now, may_defer=self._pace.is_slow or not self._needs_flip)
        if self._panel and strip.height:
            drawn = self._panel.draw(surface.subsurface(strip), self._keyboard.down, now)
            changed += [area.move(strip.topleft) for area in drawn]
        if self._needs_flip:
            pygame.display.flip()
        elif changed:
            pygame.display.update(changed)
        self._needs_flip = self._lost = False
        if self._backlight:
            self._backlight.set(self._picture.backlight(now))
        frame = 1 / self._pace.step.rate
        if not self._picture.animating(now):
            frame = max(frame, _CALM_FRAME) if strip.height or self._picture.moving(now) else _RESTING_FRAME
        # Counted from when it was due, so that the rate holds. Frames that were missed are not made up.
        self._next_frame = max(due + frame, now + frame / 4)


def _surface() -> Surface:
    surface = pygame.display.get_surface()
    if surface is None:
        raise pygame.error("the window is gone")
    return surface
