"""Words as pixels. Outline fonts crumble at seven pixels high, so the small letters are drawn in font.txt."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from statistics import fmean
from typing import TypeAlias

from font_source_serif_pro import font_files_ttf
from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont

from votive.typeset import breaks, font_files
from votive.typeset.direction import with_direction
from votive.typeset.runs import Run, runs_of

# A picture as its columns from left to right. Bit 0 of a column is its top pixel.
Strip: TypeAlias = tuple[int, ...]

LINE = 9  # A blank row, seven for a capital, and one for a descender.
SPACE: Strip = (0, 0)
_LOOKALIKES = str.maketrans("‘’“”„–—−\xa0", '\'\'"""--- ')


class _Type(Struct, frozen=True):
    font: str
    size: int
    height: int
    baseline: int


_SMALL = _Type(font_files_ttf["SourceSerifPro"], size=10, height=LINE, baseline=8)
_LARGE = _Type(font_files_ttf["SourceSerifProSemibold"], size=16, height=2 * LINE, baseline=14)


@lru_cache(maxsize=512)
def small(text: str) -> Strip:
    return _line(text.translate(_LOOKALIKES), _SMALL)


def large(text: str) -> Strip:
    """Two lines high."""
    return _line(text, _LARGE)


def inverted(strip: Strip) -> Strip:
    return tuple(column ^ ((1 << LINE) - 1) for column in (0, *strip, 0))


def clipped(text: str, width: int) -> Strip:
    if _width(text) <= width:
        return small(text)
    return small(breaks.longest_start(text, width - _width("…") - 1, _width) + "…")


@lru_cache(maxsize=128)
def wrapped(text: str, width: int) -> tuple[Strip, ...]:
    text = " ".join(re.findall(r"[\S\xa0]+", text))  # French keeps its “?” by a hard space.
    return tuple(map(small, with_direction(list(breaks.wrap(text, width, _width)))))


def _width(text: str) -> int:
    return len(small(text))


def _line(text: str, style: _Type) -> Strip:
    """Our own letters are set one by one, a pixel apart. Other fonts' may join, so they come as a run."""

    def own_font(letter: str) -> str | None:
        return style.font if letter in _pixel_font() or font_files.ours_has(style.font, letter) else None

    glyphs: list[Strip] = []
    for run in runs_of(text, own_font):
        glyphs += [_glyph(letter, style) for letter in run.text] if run.is_own else [_borrowed(run, style)]
    return tuple(chain.from_iterable((*glyph, 0) for glyph in glyphs))[:-1]


@lru_cache(maxsize=1024)
def _glyph(letter: str, style: _Type) -> Strip:
    if drawn := _pixel_font().get(letter):
        if style is _SMALL:
            return drawn
        if letter == " ":
            return SPACE * 2
        if not (letter.isalnum() or letter.isascii()):  # Signs such as ▸, which the serif lacks.
            return tuple(column << 5 for column in drawn)
    # By Pillow, which hints for one bit, and spares a table with no screen from loading pygame.
    font = ImageFont.truetype(style.font, style.size, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("1", (2 * style.size, style.height))
    ImageDraw.Draw(image).text((style.size // 2, style.baseline), letter, fill=1, font=font, anchor="ls")
    left, _, right, _ = image.getbbox() or (0, 0, 0, 0)
    return tuple(
        sum(1 << y for y in range(style.height) if image.getpixel((x, y))) for x in range(left, right)
    )


@lru_cache(maxsize=256)
def _borrowed(run: Run, style: _Type) -> Strip:
    """From an installed font: moved, and if need be squeezed, so that no mark is cut off."""
    rows, width, ascent = _bitmap(run, style.height if run.is_emoji else style.size)
    while len(rows) > style.height:  # Merging the two most alike rows loses less than smaller type would.
        y = min(range(len(rows) - 1), key=lambda y: (rows[y] ^ rows[y + 1]).bit_count())
        rows[y : y + 2] = [rows[y] | rows[y + 1]]
    top = max(0, min(style.baseline - ascent, style.height - len(rows)))
    return tuple(sum((row >> x & 1) << y for y, row in enumerate(rows, top)) for x in range(width)) or SPACE


def _bitmap(run: Run, size: int) -> tuple[list[int], int, int]:
    """Its ink as rows of bits, their width, and how many are above the baseline.

    An emoji's darker parts, such as a face's eyes, are left unlit.
    """
    from votive.typeset import raster  # It loads pygame, which our own letters do not need.

    image, ascent = raster.render(run, size, (255, 255, 255), smooth=False)
    ink = image.get_bounding_rect(128)
    pixels = {(x, y): image.get_at((ink.x + x, ink.y + y)) for x in range(ink.w) for y in range(ink.h)}
    greys = {place: pixel.grayscale().r for place, pixel in pixels.items() if pixel.a >= 128}
    rows, dark = [0] * ink.height, 0.85 * fmean(greys.values() or [0])
    for (x, y), grey in greys.items():
        rows[y] |= (grey >= dark) << x
    return rows, ink.width, ascent - ink.top


@cache
def _pixel_font() -> dict[str, Strip]:
    glyphs = {" ": SPACE}
    for band in files(__package__).joinpath("font.txt").read_text("utf-8").split("\n\n"):
        letters, *rows = (line.split() for line in band.splitlines())
        for letter, *art in zip(letters, *rows, strict=True):
            glyphs[letter] = tuple(
                sum(2 << y for y, pixel in enumerate(column) if pixel == "#")
                for column in zip(*art, strict=True)
            )
    return glyphs
