"""A Meter as a label and a figure: tokens, a bar, a clock, or a plain number when there is no room."""

import math

import pygame
from pygame import Rect, Surface

from votive.core.view import Colour, Meter
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.canvas import art
from votive.screen.drawing.marks import Mark
from votive.screen.drawing.paint import (
    BLOOD,
    CREAM,
    QUIET,
    Point,
    clamp,
    clear,
    oval,
    scaled,
    shade,
    shape,
    star,
)

_MOST_TOKENS = 12
_PITCH = 0.76  # Of the type size.
_DIAL = 1.3  # Likewise.
_TURN = [math.tau * step / 40 for step in range(40)]
_TOKENS: dict[str, list[Point]] = {
    "pips": oval((0, 0), 0.68, 0.68),
    "creep": star(6, 0.45),
    "sparks": star(4, 0.34),
    "slashes": [(0.7, -1), (0.28, 0.1), (-0.7, 1), (-0.28, -0.1)],
    "drops": [(0.9 * math.sin(t) * math.sin(t / 2), -math.cos(t)) for t in _TURN],
    "hearts": [
        (math.sin(t) ** 3 * 0.95, (2.3 * math.cos(3 * t) + 5 * math.cos(2 * t) - 13 * math.cos(t)) / 16 - 0.1)
        for t in _TURN
    ],
}
_COLOURS = {"hearts": (236, 84, 76), "drops": BLOOD, "slashes": (240, 150, 120), "sparks": (170, 220, 255)}


def is_tally(meter: Meter) -> bool:
    """Whether a few tokens say it all, with nothing at all for none."""
    return meter.style in ("sparks", "drops", "slashes") and not meter.most and 0 <= meter.value <= 4


def natural_width(meter: Meter, size: int) -> int:
    return fonts.width(meter.label, "regular", size) + size // 2 + _figure_width(meter, size)


def marks(meter: Meter, box: Rect, size: int, accent: Colour, level: float = 1.0) -> list[Mark]:
    """The label at the left of the box, and the figure at the right."""
    colour = shade(_COLOURS.get(meter.style, accent), level)
    if box.width < min(size * 4.6, natural_width(meter, size)):
        return _terse(meter, box, size, colour, level)
    label = min(fonts.width(meter.label, "regular", size), box.width * 6 // 10)
    room = box.width - label - size // 3
    count = _token_count(meter)
    under: list[Mark] = []
    if meter.style == "clock":
        wide = min(_figure_width(meter, size), max(room, box.width // 2))
        shown = _clock(meter, Rect(box.right - wide, box.top, wide, box.height), size, colour, level)
    elif count and room / count >= size * 0.5:
        pitch = max(1, int(min(size * _PITCH, room / count)))
        shown = [tokens(meter, pitch, (box.right - pitch * count, box.centery), colour)]
    else:
        number = lettering.fit(_number(meter), max(room, box.width // 2), box.height, size, "bold")
        shown = number.marks(box, shade(CREAM, level), "right")
        long = min(room - number.width - size // 3, size * 7)
        if meter.most > 0:
            area = Rect(box.right - number.width - size // 3 - long, 0, long, max(2, size * 3 // 10))
            area.centery = box.centery + size // 14
            if long < size * 2.5:  # It goes under the words.
                thick = max(1, size // 8)
                area = Rect(box.left, box.bottom - thick, box.width, thick)
            (under if long < size * 2.5 else shown).append(bar(area, meter.value / meter.most, colour))
    left = min((mark.area.left for mark in shown), default=box.right)
    words = Rect(box.left, box.top, left - box.left - size // 4, box.height)
    name = lettering.fit(meter.label, *words.size, size)
    return [*under, *(() if name.cut else name.marks(words, shade(QUIET, level), "left")), *shown]


def tokens(meter: Meter, pitch: int, left_middle: tuple[int, int], colour: Colour | None = None) -> Mark:
    count = _token_count(meter)
    area = Rect(left_middle[0], left_middle[1] - pitch // 2 + pitch // 12, pitch * count, pitch)
    return Mark(art(_row, meter.style, meter.value, count, pitch, colour or _COLOURS[meter.style]), area)


def bar(area: Rect, full: float, colour: Colour) -> Mark:
    return Mark(art(_bar, area.size, clamp(full), colour), area)


def figure(meter: Meter, box: Rect, size: int, accent: Colour, level: float) -> list[Mark]:
    """Without its label, in the middle of the box."""
    colour, count = shade(_COLOURS.get(meter.style, accent), level), _token_count(meter)
    if count and box.width / count >= size * 0.6:
        pitch = int(min(size * 0.9, box.width / count))
        return [tokens(meter, pitch, (box.centerx - pitch * count // 2, box.centery), colour)]
    number = lettering.fit(str(meter.value), *box.size, size, "bold")
    long = min(box.width - number.width - size // 3, size * 4)
    if meter.style != "bar" or meter.most <= 0 or long < size:
        return _terse(meter, box, size, colour, level)
    area = Rect(box.centerx - (long + size // 3 + number.width) // 2, 0, long, max(2, size * 3 // 10))
    area.centery = box.centery + size // 14
    beside = Rect(area.right + size // 3, box.top, number.width, box.height)
    return [bar(area, meter.value / meter.most, colour), *number.marks(beside, shade(CREAM, level))]


def _terse(meter: Meter, box: Rect, size: int, colour: Colour, level: float) -> list[Mark]:
    """One token, or the label's initial, and the value."""
    if meter.style == "clock":
        return _clock(meter, box, size, colour, level)
    number = lettering.fit(str(meter.value), box.width, box.height, size, "bold")
    room = min(size, box.width - number.width)
    sign = Rect(box.centerx - (room + number.width) // 2, box.top, room, box.height)
    value = number.marks(Rect(sign.right, box.top, number.width, box.height), shade(CREAM, level))
    if meter.style in ("bar", "pips"):
        return [*lettering.write(meter.label[:1], sign, size, colour), *value]
    return [Mark(art(_row, meter.style, 1, 1, max(1, room * 5 // 6), colour), sign), *value]


def _clock(meter: Meter, box: Rect, size: int, colour: Colour, level: float) -> list[Mark]:
    """The dial in the middle of the box, and its count too where there is room."""
    across = max(1, min(round(size * _DIAL), *box.size))
    count = fonts.width(_number(meter), "bold", size) + size // 3
    wide = across + count if across + count <= box.width else across
    area = Rect(box.centerx - wide // 2, box.centery - across // 2, across, across)
    dial = Mark(art(_dial, meter.value, meter.most, across, colour), area)
    if wide == across:
        return [dial]
    number = lettering.fit(_number(meter), count, box.height, size, "bold")
    return [dial, *number.marks(Rect(area.right, box.top, count, box.height), shade(CREAM, level), "right")]


def _bar(size: tuple[int, int], full: float, colour: Colour) -> Surface:
    width, height = size[0] * 2, size[1] * 2
    sheet = clear(width, height)
    pygame.draw.rect(sheet, shade(colour, 0.22), (0, 0, width, height), border_radius=height)
    if full:
        pygame.draw.rect(sheet, colour, (0, 0, max(height, width * full), height), border_radius=height)
    return scaled(sheet, *size)


def _dial(value: int, most: int, across: int, colour: Colour) -> Surface:
    """Its segments fill clockwise from the top."""
    radius = across * 2
    sheet = clear(radius * 2, radius * 2)

    def rim(turn: float) -> Point:
        return radius * (1 + math.sin(math.tau * turn)), radius * (1 - math.cos(math.tau * turn))

    for place in range(most):
        arc = [rim((place + step / 16) / most) for step in range(17)]
        pygame.draw.polygon(sheet, colour if place < value else shade(colour, 0.3), [(radius, radius), *arc])
    for place in range(most):
        pygame.draw.line(sheet, (0, 0, 0, 0), (radius, radius), rim(place / most), max(4, radius // 8))
    return scaled(sheet, across, across)


def _token_count(meter: Meter) -> int:
    count = meter.most or meter.value
    countable = meter.style not in ("bar", "clock") and (meter.most or meter.style != "pips")
    return count if countable and 0 <= meter.value <= count <= _MOST_TOKENS else 0


def _number(meter: Meter) -> str:
    return f"{meter.value}/{meter.most}" if meter.most else str(meter.value)


def _figure_width(meter: Meter, size: int) -> int:
    if meter.style == "clock":
        return round(size * _DIAL) + size // 3 + fonts.width(_number(meter), "bold", size)
    if count := _token_count(meter):
        return round(count * size * _PITCH)
    return fonts.width(_number(meter), "bold", size) + (size * 4 if meter.most else 0)


def _row(style: str, value: int, count: int, pitch: int, colour: Colour) -> Surface:
    sheet = clear(pitch * count, pitch)
    full, empty = (
        shape(_TOKENS[style], pitch, colour),
        shape(_TOKENS[style], pitch, shade(colour, 0.42), False),
    )
    for place in range(count):
        sheet.blit(full if place < value else empty, (place * pitch, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return sheet
