"""Fitting words into boxes: wrap, then shrink, then cut short, and never spill."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from votive.core.view import Colour
from votive.screen.drawing import fonts
from votive.screen.drawing.canvas import art
from votive.screen.drawing.fonts import Face
from votive.screen.drawing.marks import Mark
from votive.typeset import breaks
from votive.typeset.direction import with_direction
from votive.typeset.letters import is_plain

Align: TypeAlias = Literal["left", "centre", "right"]

# Type comes in a few sizes, so that few fonts are ever open.
_SIZES = (*range(9, 16), *(round(16 * 1.1**step) for step in range(36)))
_SPACES = re.compile("[ \t\r\n]+")
_PAUSES = (re.compile("(?<=[.;:?!”]) "), re.compile("(?<=,) "))
_BESIDE_A_MARK = re.compile(" (?=[:;?!»])|(?<=«) ")  # French has these, and no line may end at one.
_APOSTROPHE = re.compile(r"(?<=\w)'")


class Block(Struct, frozen=True):
    """Lines that are known to fit."""

    lines: tuple[str, ...] = ()
    face: Face = "regular"
    size: int = 1
    says: str = ""
    shortened: bool = False

    @property
    def height(self) -> int:
        return len(self.lines) * fonts.line_height(self.size)

    @property
    def width(self) -> int:
        return max((fonts.width(line, self.face, self.size) for line in self.lines), default=0)

    @property
    def cut(self) -> bool:
        return not self.lines or self.shortened

    def marks(self, box: Rect, colour: Colour, align: Align = "centre") -> list[Mark]:
        """The lines, midway down the box."""
        step = fonts.line_height(self.size)
        top = box.top + (box.height - self.height) // 2
        marks = []
        for row, line in enumerate(self.lines):
            width = fonts.width(line, self.face, self.size)
            left = box.left + (box.width - width) * ("left", "centre", "right").index(align) // 2
            area = Rect(left, top + row * step, width, step)
            drawn = art(fonts.line, line, self.face, self.size, colour)
            marks.append(Mark(drawn, area, says="" if row else self.says))
        return marks


def type_size(wanted: float) -> int:
    return _SIZES[max(0, bisect(_SIZES, wanted) - 1)]


def write(
    text: str, box: Rect, size: float, colour: Colour, face: Face = "regular", align: Align = "centre"
) -> list[Mark]:
    return fit(text, box.width, box.height, size, face).marks(box, colour, align)


@lru_cache(maxsize=256)
def fit(
    text: str,
    width: int,
    height: int,
    size: float,
    face: Face = "regular",
    least: float = 0.6,
    even: bool = False,
) -> Block:
    """The largest setting of `text` that fits, down to `least` of the wanted size."""
    plain = _SPACES.sub(" ", text).strip(" ")
    text = _BESIDE_A_MARK.sub("\xa0", _APOSTROPHE.sub("’", plain))
    largest = type_size(min(size, (height + 0.49) / fonts.LEADING))
    sizes = [each for each in reversed(_SIZES) if min(largest, size * least) <= each <= largest]
    rows = 0
    for each in sizes:
        rows = height // fonts.line_height(each)
        if each != sizes[-1] and is_plain(text) and len(text) * each * 0.36 > width * rows:
            continue  # It cannot fit, so skip the measuring.
        measure = partial(fonts.width, face=face, size=each)
        lines = list(islice(breaks.wrap(text, width, measure), max(0, rows) + 1))
        fits = len(lines) <= rows and all(measure(line) <= width for line in lines)
        if fits and (each == sizes[-1] or breaks.splits_no_word(text, lines)):
            broken = _balanced(text, lines, width, measure, each) if even else lines
            return Block(with_direction(broken), face, each, plain)
    if rows < 1 or width < sizes[-1]:
        return Block((), face, largest)
    *kept, last = (breaks.longest_start(line, width, measure) for line in lines[:rows])
    kept.append(breaks.longest_start(last, width - measure("…"), measure) + "…")
    return Block(with_direction(kept), face, each, " ".join(kept), shortened=True)


def headline(
    text: str, width: int, height: int, size: float, face: Face = "regular", lines: int = 2
) -> Block:
    """Evenly broken, and a little smaller where that keeps it to this many lines."""
    largest = fit(text, width, height, size, face, 0.2, True)
    smaller = (
        fit(text, width, height, each, face, 0.2, True)
        for each in reversed(_SIZES)
        if size * 0.74 <= each <= largest.size
    )
    return next((block for block in smaller if len(block.lines) <= lines), largest)


def heading(
    text: str, width: int, height: int, size: float, face: Face = "bold", least: float = 0.6
) -> Block:
    """In spaced capitals, or as it is where those would not fit."""
    block = fit(spaced(text), width, height, size, face, least)
    return fit(text, width, height, size, face, least) if block.cut else replace(block, says=text)


def paragraphs(
    texts: Sequence[str],
    width: int,
    height: int,
    size: float,
    smallest: float,
    gap: int,
    face: Face = "regular",
    even: bool = False,
) -> list[Block]:
    """All in the largest size that fits, with a gap under each. Failing that, each is cut to its share."""
    for each in reversed(_SIZES):
        if smallest <= each <= size and sum(map(len, texts)) * each * each * 0.4 < width * height:
            blocks = [fit(text, width, height, each, face, 1, even) for text in texts]
            if sum(block.height + gap for block in blocks) <= height and not any(b.shortened for b in blocks):
                return blocks
    return [fit(text, width, height // len(texts) - gap, smallest, face, 1) for text in texts]


def passage(texts: Sequence[str], width: int, height: int, size: float, gap: int) -> list[Block]:
    """Paragraphs, which run together if they would be too small apart."""
    texts = [text for text in texts if text.strip()]
    apart = paragraphs(texts, width, height, size, size * 0.55, gap, even=True)
    return [fit(" ".join(texts), width, height, size, least=0.3)] if any(b.cut for b in apart) else apart


def spaced(text: str) -> str:
    """Capitals with air between them, for titles."""
    if not is_plain(text):  # Letters that join or combine cannot be parted.
        return text
    return "\u200a".join(text.upper()).replace("\u200a \u200a", "\u2009 \u2009")


def stack(blocks: Sequence[tuple[Block, Colour]], box: Rect, gap: int) -> list[Mark]:
    """Blocks one under another, midway down the box."""
    present = [(block, colour) for block, colour in blocks if block.lines]
    top = box.top + (box.height - sum(block.height + gap for block, _ in present) + gap) // 2
    marks = []
    for block, colour in present:
        marks += block.marks(Rect(box.left, top, box.width, block.height), colour)
        top += block.height + gap
    return marks


def _balanced(text: str, lines: list[str], width: int, measure: Callable[[str], int], size: int) -> list[str]:
    """Break a short paragraph where a reader would pause, or else evenly."""
    if len(lines) == 2:
        middle = (len(text) // 3, len(text) * 2 // 3 + 1)
        for pause in (found for kind in _PAUSES for found in kind.finditer(text, *middle)):
            halves = [text[: pause.start()], text[pause.end() :]]
            if all(measure(half) <= width for half in halves):
                return halves
    if 2 <= len(lines) <= 3:
        widths = [measure(line) for line in lines]
        even = list(breaks.wrap(text, min(max(widths), sum(widths) // len(lines) + size * 3), measure))
        if len(even) == len(lines) and breaks.splits_no_word(text, even):
            return even
    return lines
