"""One line of any text as pixels: our serif where it has the letters, a system font where it has not."""

import math
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Literal, TypeAlias

import font_source_serif_pro
import pygame
from pygame import Surface
from pygame.font import Font

from votive.core.view import Colour
from votive.screen.drawing.paint import clear, scaled

Face: TypeAlias = Literal["regular", "italic", "bold"]

LEADING = 1.24
_BASELINE = 0.93
# Not the TrueType files, in which built-up signs such as % and … run over the next letter.
_FILES: dict[Face, str] = {
    "regular": font_source_serif_pro.font_files_otf["SourceSerifPro"],
    "italic": font_source_serif_pro.font_files_otf["SourceSerifProIt"],
    "bold": font_source_serif_pro.font_files_otf["SourceSerifProSemibold"],
}
_SYSTEM_FONTS = (
    *("dejavusans", "notosanscjksc", "notosanscjkjp", "notosanssymbols2", "notosanssymbols"),
    *("segoeui", "segoeuisymbol", "microsoftyahei", "malgungothic", "nirmalaui", "arialunicode"),
    *("arialunicodems", "droidsansfallback", "wenquanyimicrohei", "freeserif"),
)
# Unicode's first word for a letter, and the ISO 15924 code that makes the shaper join or reorder it.
_SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml"}
_PROBE_SIZE = 14


def line_height(size: int) -> int:
    return round(size * LEADING)


@lru_cache(maxsize=2048)
def width(text: str, face: Face, size: int) -> int:
    zoom = _zoom(size)
    return math.ceil(sum(font.size(run)[0] for font, run in _runs(text, face, size * zoom)) / zoom)


def line(text: str, face: Face, size: int, colour: Colour) -> Surface:
    """Exactly `width` by `line_height` pixels, so that lines that are laid out apart stay apart."""
    zoom, across, down = _zoom(size), width(text, face, size), line_height(size)
    sheet = clear(across * zoom, down * zoom, colour)
    left = 0
    for font, run in _runs(text, face, size * zoom):
        if advance := font.size(run)[0]:
            place = (left, round(size * _BASELINE) * zoom - font.get_ascent())
            sheet.blit(font.render(run, True, colour), place, special_flags=pygame.BLEND_RGBA_MAX)
            left += advance
    return scaled(sheet, across, down) if zoom > 1 else sheet


def _zoom(size: int) -> int:
    """SDL puts letters on whole pixels, which spoils the spacing of small type. So set it large."""
    return 3 if size < 15 else 2 if size < 26 else 1


def _runs(text: str, face: Face, size: int) -> list[tuple[Font, str]]:
    if text.isascii() and text.isprintable():
        return [(_font(_FILES[face], size), text)]
    letters = [letter for letter in text if letter.isprintable() or letter in "\u2009\u200a"]
    sources = [_source(letter, face) for letter in letters]
    for at in range(1, len(letters) - 1):
        if letters[at] == " " and sources[at - 1] == sources[at + 1]:
            sources[at] = sources[at - 1]  # Keeps right-to-left words in their order.
    runs = groupby(zip(sources, letters, strict=True), key=lambda pair: pair[0])
    return [
        (_font(path, size, script), "".join(letter for _, letter in run)) if path else _gap(size)
        for (path, script), run in runs
    ]


def _gap(size: int) -> tuple[Font, str]:
    return _font(_FILES["regular"], size), "◊"


@lru_cache(maxsize=2048)
def _source(letter: str, face: Face) -> tuple[str, str]:
    """The file of a font that has this letter, if any has, and the script to shape it as."""
    for path in (_FILES[face], _FILES["regular"]):
        if _has(path, letter):
            return path, ""
    script = unicodedata.name(letter, "").partition(" ")[0]
    for name in (f"notoserif{script.lower()}", f"notosans{script.lower()}", *_SYSTEM_FONTS):
        if (found := _installed(name)) and _has(found, letter):
            return found, _SHAPED.get(script, "")
    return "", ""


@lru_cache(maxsize=128)
def _installed(name: str) -> str | None:
    return pygame.font.match_font(name) if name in pygame.font.get_fonts() else None


def _has(path: str, letter: str) -> bool:
    """SDL cannot be asked, so see whether the font draws what it draws for a non-character."""
    try:
        font = _font(path, _PROBE_SIZE)
        ours, missing = (
            pygame.image.tobytes(font.render(f" {each}", True, "white"), "RGBA")
            for each in (letter, "\ufdd0")
        )
    except (pygame.error, OSError, ValueError):
        return False
    return ours != missing


@lru_cache(maxsize=24)
def _font(path: str, size: int, script: str = "") -> Font:
    pygame.font.init()
    font = Font(path, size)
    if script and hasattr(font, "set_direction"):  # Only pygame-ce can shape right to left.
        font.set_script(script)
        if script in ("Arab", "Hebr"):
            font.set_direction(pygame.DIRECTION_RTL)
    return font
