"""One run of text as pixels. SDL_ttf joins and orders the letters within it."""

from functools import lru_cache

import pygame
from pygame import Surface
from pygame.font import Font

from votive.core.view import Colour
from votive.typeset.runs import Run


def width(run: Run, size: int) -> int:
    across, down = _font_of(run, size).size(run.text)
    return across * size // down if run.is_emoji else across


def render(run: Run, size: int, colour: Colour, *, smooth: bool = True) -> tuple[Surface, int]:
    """Its pixels, and how many rows of them are above the baseline. Emoji are as bright as `colour`."""
    if not (across := width(run, size)):  # SDL refuses to draw it.
        return Surface((0, 0), pygame.SRCALPHA), 0
    font = _font_of(run, size)
    if not run.is_emoji:
        drawn = font.render(run.text, smooth, colour)
        if not smooth:  # It has a colour key instead of alpha.
            drawn, keyed = Surface(drawn.get_size(), pygame.SRCALPHA), drawn
            drawn.blit(keyed, (0, 0))
        return drawn, font.get_ascent()
    picture = pygame.transform.smoothscale(font.render(run.text, True, "white"), (across, size))
    picture.fill((max(colour),) * 3, special_flags=pygame.BLEND_RGB_MULT)
    return picture, size * 5 // 6


def _font_of(run: Run, size: int) -> Font:
    return _font(run.font, size, "" if run.is_own else _script(run.text), run.right_to_left)


def _script(text: str) -> str:
    """Its ISO 15924 code, such as Arab. SDL joins no letters unless it is told this."""
    from uharfbuzz import Buffer

    buffer = Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    return buffer.script or ""


@lru_cache(maxsize=32)
def _font(path: str, size: int, script: str, right_to_left: bool) -> Font:
    pygame.font.init()
    font = Font(path, size)
    if hasattr(font, "set_direction"):  # Upstream pygame cannot shape text.
        if script:
            font.set_script(script)
        if right_to_left:
            font.set_direction(pygame.DIRECTION_RTL)
    return font
