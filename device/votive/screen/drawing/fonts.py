"""One line of any text as pixels: our serif where it has the letters, a system font where it has not."""

import math
import re
from functools import lru_cache, partial
from typing import Literal, TypeAlias

import pygame
from font_source_serif_pro import font_files_otf
from pygame import Surface

from votive.core.view import Colour
from votive.screen.drawing.paint import clear, scaled
from votive.typeset import font_files, raster
from votive.typeset.runs import Run, runs_of

Face: TypeAlias = Literal["regular", "italic", "bold"]

LEADING = 1.24
_BASELINE = 0.93
# Not the TrueType files, in which built-up signs such as % and … run over the next letter.
_FILES: dict[Face, str] = {
    "regular": font_files_otf["SourceSerifPro"],
    "italic": font_files_otf["SourceSerifProIt"],
    "bold": font_files_otf["SourceSerifProSemibold"],
}
_CYRILLIC = re.compile("[Ѐ-ӿ]")


def line_height(size: int) -> int:
    return round(size * LEADING)


@lru_cache(maxsize=2048)
def width(text: str, face: Face, size: int) -> int:
    zoom = _zoom(size)
    return math.ceil(sum(raster.width(run, size * zoom) for run in _runs(text, face)) / zoom)


def line(text: str, face: Face, size: int, colour: Colour) -> Surface:
    """Exactly `width` by `line_height` pixels, so that lines that are laid out apart stay apart."""
    zoom, across, down = _zoom(size), width(text, face, size), line_height(size)
    sheet = clear(across * zoom, down * zoom, colour)
    left = 0
    for run in _runs(text, face):
        drawn, ascent = raster.render(run, size * zoom, colour)
        top = round(size * _BASELINE) * zoom - ascent
        if not run.is_own:
            drawn, top = _within(drawn, top, down * zoom)
        blend = 0 if run.is_emoji else pygame.BLEND_RGBA_MAX
        sheet.blit(drawn, (left, top), special_flags=blend)
        left += drawn.get_width()
    return scaled(sheet, across, down) if zoom > 1 else sheet


def _zoom(size: int) -> int:
    """SDL puts letters on whole pixels, which spoils the spacing of small type. So set it large."""
    return 3 if size < 15 else 2 if size < 26 else 1


def _runs(text: str, face: Face) -> list[Run]:
    if face == "italic" and _CYRILLIC.search(text):  # The italic has none, and would slant only the commas.
        face = "regular"
    return runs_of(text, partial(_own_font, face))


@lru_cache(maxsize=1024)
def _own_font(face: Face, letter: str) -> str | None:
    """The italic lacks some of the regular's letters. SDL makes up any kind of space that a font lacks."""
    paths = (_FILES[face], _FILES["regular"])
    return next((path for path in paths if letter.isspace() or font_files.ours_has(path, letter)), None)


def _within(drawn: Surface, top: int, height: int) -> tuple[Surface, int]:
    """Vowel signs and tails reach further than Latin letters do. Move them into the line, or squeeze them."""
    ink = drawn.get_bounding_rect()
    drawn = drawn.subsurface(0, ink.top, drawn.get_width(), ink.height)
    if ink.height > height:
        return pygame.transform.smoothscale(drawn, (drawn.get_width(), height)), 0
    return drawn, max(0, min(top + ink.top, height - ink.height))
