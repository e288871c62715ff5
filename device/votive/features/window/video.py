"""Persuading SDL to find a real display."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

_DRIVER = "SDL_VIDEODRIVER"
_CARD = "SDL_KMSDRM_DEVICE_INDEX"
_LONGEST, _SHORTEST = 1920, 1080  # The picture is drawn in software, and 4K would be four times the work.
_UNSEEN = ("offscreen", "dummy", "evdev")
_MOST_OF_A_DESKTOP = 0.85  # The rest is for the title bar, and a taskbar or a dock.


def attempts(console: bool) -> list[dict[str, str]]:
    """The SDL variables to try in turn. Whatever the user has set is left alone."""
    if not console or os.environ.get(_DRIVER, "kmsdrm").lower() != "kmsdrm":
        return [{}]
    if _CARD in os.environ:
        return [{_DRIVER: "kmsdrm"}]
    # A Pi 5 numbers its HDMI and DSI cards differently from boot to boot.
    return [{_DRIVER: "kmsdrm"}, *({_DRIVER: "kmsdrm", _CARD: str(card)} for card in range(4))]


def magnified(size: tuple[int, int]) -> tuple[int, int]:
    """A window's size in real pixels. Windows is told that we scale, or it would stretch and blur them."""
    if sys.platform == "win32" and os.environ.get(_DRIVER) not in _UNSEEN:
        import ctypes

        ctypes.windll.user32.SetProcessDPIAware()
        scale = ctypes.windll.user32.GetDpiForSystem() / 96
        return round(size[0] * scale), round(size[1] * scale)
    return size


def window_size(wanted: tuple[int, int], desktop: tuple[int, int]) -> tuple[int, int]:
    return min(wanted[0], desktop[0]), min(wanted[1], round(desktop[1] * _MOST_OF_A_DESKTOP))


def console_size() -> tuple[int, int]:
    """The screen's own size, or if that is over 1080p, its largest mode that is not."""
    own = pygame.display.get_desktop_sizes()[0]
    modes = pygame.display.list_modes()
    offered = [own, *modes] if isinstance(modes, list) else [own]
    fitting = [size for size in offered if max(size) <= _LONGEST and min(size) <= _SHORTEST]
    return own if own in fitting else max(fitting, key=lambda size: size[0] * size[1], default=own)


def scale_up(size: tuple[int, int]) -> None:
    """Fill the screen from a surface of this size. SDL then gives touches and clicks in its pixels too."""
    os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
    with warnings.catch_warnings(action="ignore"):  # That it is slow with no graphics chip, which is timed.
        pygame.display.set_mode(size, pygame.FULLSCREEN | pygame.SCALED)


@contextmanager
def started(variables: dict[str, str]) -> Iterator[None]:
    """Start SDL's video for the making of a window, or raise `pygame.error`."""
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in _UNSEEN and driver not in before.get(_DRIVER, "").lower():
            raise pygame.error("there is no display")
        if driver == "x11":
            # X takes our pixels as they are; a detour through OpenGL only costs memory.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        elif driver == "KMSDRM":
            # Without it SDL flips pages asynchronously, which a Pi's kernel has refused more than once.
            os.environ.setdefault("SDL_RENDER_VSYNC", "1")
        yield
    except pygame.error:
        pygame.display.quit()
        raise
    finally:
        for name in variables:
            if name in before:
                os.environ[name] = before[name]
            else:
                del os.environ[name]
