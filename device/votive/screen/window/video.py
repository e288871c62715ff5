"""Persuading SDL to find a real display."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

_DRIVER = "SDL_VIDEODRIVER"
_CARD = "SDL_KMSDRM_DEVICE_INDEX"
_UNSEEN = ("offscreen", "dummy", "evdev")


def attempts(console: bool) -> list[dict[str, str]]:
    """The SDL variables to try in turn. Whatever the user has set is left alone."""
    if not console or os.environ.get(_DRIVER, "kmsdrm").lower() != "kmsdrm":
        return [{}]
    if _CARD in os.environ:
        return [{_DRIVER: "kmsdrm"}]
    # A Pi 5 numbers its HDMI and DSI cards differently from boot to boot.
    return [{_DRIVER: "kmsdrm"}, *({_DRIVER: "kmsdrm", _CARD: str(card)} for card in range(4))]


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
