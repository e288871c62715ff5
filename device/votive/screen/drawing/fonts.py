"""One line of any text as pixels: our serif where it has the letters, a system font where it has not."""

import math
import re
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
from votive.typeset.letters import is_plain
from votive.typeset.runs import Run, runs_of
from votive.typeset.system_fonts import is_emoji

Face: TypeAlias = Literal["regular", "italic", "bold"]

LEADING = 1.24
_BASELINE = 0.93
# Not the TrueType files, in which built-up signs such as % and … run over the next letter.
_FILES: dict[Face, str] = {
    "regular": font_source_serif_pro.font_files_otf["SourceSerifPro"],
    "italic": font_source_serif_pro.font_files_otf["SourceSerifProIt"],
    "bold": font_source_serif_pro.font_files_otf["SourceSerifProSemibold"],
}
# Unicode's first word for a letter, and the ISO 15924 code that makes the shaper join or reorder it.
_SHAPED = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "SYRIAC": "Syrc",
    "THAANA": "Thaa",
    "NKO": "Nkoo",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "GURMUKHI": "Guru",
    "GUJARATI": "Gujr",
    "ORIYA": "Orya",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "KANNADA": "Knda",
    "MALAYALAM": "Mlym",
    "SINHALA": "Sinh",
    "THAI": "Thai",
    "LAO": "Laoo",
    "KHMER": "Khmr",
    "MYANMAR": "Mymr",
    "TIBETAN": "Tibt",
}
COMMON = frozenset(map(chr, range(32, 127))) | set("‘’“”‹›…·–—\u2009\u200a")  # Every face has these.
_PROBE_SIZE = 14
_CYRILLIC = re.compile("[Ѐ-ӿ]")


def line_height(size: int) -> int:
    return round(size * LEADING)


@lru_cache(maxsize=2048)
def width(text: str, face: Face, size: int) -> int:
    zoom = _zoom(size)
    return math.ceil(sum(_advance(run, size * zoom) for run in _runs(text, face)) / zoom)


def line(text: str, face: Face, size: int, colour: Colour) -> Surface:
    """Exactly `width` by `line_height` pixels, so that lines that are laid out apart stay apart."""
    zoom, across, down = _zoom(size), width(text, face, size), line_height(size)
    sheet = clear(across * zoom, down * zoom, colour)
    left = 0
    for run in _runs(text, face):
        if advance := _advance(run, size * zoom):
            drawn, top = _drawn(run, size * zoom, colour, round(size * _BASELINE) * zoom)
            if run.font not in _FILES.values():
                drawn, top = _within(drawn, top, down * zoom)
            sheet.blit(drawn, (left, top), special_flags=0 if is_emoji(run.font) else pygame.BLEND_RGBA_MAX)
            left += advance
    return scaled(sheet, across, down) if zoom > 1 else sheet


def _zoom(size: int) -> int:
    """SDL puts letters on whole pixels, which spoils the spacing of small type. So set it large."""
    return 3 if size < 15 else 2 if size < 26 else 1


def _runs(text: str, face: Face) -> list[Run]:
    """Each with its font's file."""
    if (text.isascii() and text.isprintable()) or all(_is_simple(each, face) for each in set(text)):
        return [Run(text, _FILES[face])]
    if face == "italic" and _CYRILLIC.search(text):  # The italic has none, and would slant only the commas.
        return _runs(text, "regular")
    runs = []
    for run in runs_of(text, lambda letter: _has(_FILES[face], letter) or _has(_FILES["regular"], letter)):
        if run.font:
            runs.append(run)
        else:  # The italic lacks some of the regular's letters.
            for found, same in groupby(run.text, key=lambda letter: _has(_FILES[face], letter)):
                runs.append(Run("".join(same), _FILES[face if found else "regular"]))
    return runs


@lru_cache(maxsize=1024)
def _is_simple(letter: str, face: Face) -> bool:
    return letter in COMMON or (
        is_plain(letter) and (letter.isprintable() or letter in "\u2009\u200a") and _has(_FILES[face], letter)
    )


def _advance(run: Run, size: int) -> int:
    return _emoji(run, size).get_width() if is_emoji(run.font) else _shaper(run, size).size(run.text)[0]


def _drawn(run: Run, size: int, colour: Colour, baseline: int) -> tuple[Surface, int]:
    """Its pixels, and how far down the line they start."""
    if is_emoji(run.font):
        picture = _emoji(run, size)
        picture.fill((max(colour),) * 3, special_flags=pygame.BLEND_RGB_MULT)  # As dim as the words.
        return picture, baseline - size * 5 // 6
    font = _shaper(run, size)
    return font.render(run.text, True, colour), baseline - font.get_ascent()


def _within(drawn: Surface, top: int, height: int) -> tuple[Surface, int]:
    """Vowel signs and tails reach further than Latin letters do. Move them into the line, or squeeze them."""
    ink = drawn.get_bounding_rect()
    drawn = drawn.subsurface(0, ink.top, drawn.get_width(), ink.height)
    if ink.height > height:
        return pygame.transform.smoothscale(drawn, (drawn.get_width(), height)), 0
    return drawn, max(0, min(top + ink.top, height - ink.height))


def _emoji(run: Run, size: int) -> Surface:
    from votive.typeset import ink

    image = ink.emoji(run, size)
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


def _shaper(run: Run, size: int) -> Font:
    if run.font in _FILES.values():
        return _font(run.font, size)
    script = unicodedata.name(run.text[0], "").partition(" ")[0]
    return _font(run.font, size, _SHAPED.get(script, ""), run.right_to_left)


@lru_cache(maxsize=2048)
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
def _font(path: str, size: int, script: str = "", right_to_left: bool = False) -> Font:
    pygame.font.init()
    font = Font(path, size)
    if hasattr(font, "set_direction"):  # Only pygame-ce can shape right to left.
        if script:
            font.set_script(script)
        if right_to_left:
            font.set_direction(pygame.DIRECTION_RTL)
    return font
