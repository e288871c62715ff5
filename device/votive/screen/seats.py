"""The players' places, and the foes' beside them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pygame import Rect

from votive.core.view import Colour, Seat, View
from votive.screen import meters
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.canvas import art
from votive.screen.drawing.lettering import Mark
from votive.screen.drawing.paint import CREAM, EMBER, QUIET, clamp, glow, mix, plate, rule, shade, shape

# In type sizes of the small print.
_NAME, _WRAPPED_NAME, _ROW, _MARGIN = 1.65, 2.3, 1.28, 0.6
_PLAIN_WIDTH, _METER_WIDTH, _TERSE_WIDTH = 5.4, 7.6, 2.7
_POINTER = ((-0.9, 0.55), (0, -0.6), (0.9, 0.55))


class Place(NamedTuple):
    seat: Seat
    area: Rect
    marks: tuple[Mark, ...]


class Grid(NamedTuple):
    columns: int
    rows: int
    abreast: int  # Meters side by side in one place.
    size: int
    name_height: int
    height: int  # Of one place.


def shown(view: View) -> tuple[Seat, ...]:
    return (*view.seats, *(other for other in view.others if other.meters or other.caption))


def grid(seats: Sequence[Seat], width: int, height: int, largest: float) -> Grid:
    """The arrangement that allows the largest type. Meters lose their labels only as a last resort."""
    needs = {
        (bool(_status(seat)) or _inline(seat), 0 if _inline(seat) else len(seat.meters)) for seat in seats
    }
    longest = max((len(seat.name) for seat in seats), default=0)
    return _best_grid(len(seats) or 1, frozenset(needs or {(False, 0)}), longest, width, height, largest)


@lru_cache(maxsize=8)
def _best_grid(
    count: int, needs: frozenset[tuple[bool, int]], longest: int, width: int, height: int, largest: float
) -> Grid:
    most = max(gauges for _, gauges in needs)
    ways = [(abreast, _METER_WIDTH, 1.0) for abreast in range(1, max(1, min(most, 3)) + 1)]
    ways += [(abreast, _TERSE_WIDTH, 0.8) for abreast in range(2, most + 1)]
    options = []
    for rows, (abreast, each, merit) in product(range(1, count + 1), ways):
        columns = math.ceil(count / rows)
        wide = max(_PLAIN_WIDTH, each * abreast * bool(most), min(longest / 4, 9))
        across = min(largest, width / columns / wide)
        name = _NAME if longest * across * 0.52 < width / columns - across else _WRAPPED_NAME
        under = _ROW * max(captioned + math.ceil(gauges / abreast) for captioned, gauges in needs) + _MARGIN
        room = min(across, height / rows / (name + under))
        size = lettering.type_size(room)
        tall = min(height // rows, round((name + under) * size))
        named = max(fonts.line_height(size), tall - round(under * size))
        found = Grid(columns, rows, abreast, size, named, tall)
        legible = room >= 9.5 or (merit < 1 and room >= 7)
        options.append((legible, min(room, size) * merit**3, -rows, -abreast, found))
    return max(options)[-1]


def arrange(view: View, selected: str | None, area: Rect, largest: float) -> tuple[Place, ...]:
    seats = shown(view)
    plan = grid(seats, area.width, area.height, largest)
    longest = max((len(seat.name) for seat in seats), default=0)
    width = min(area.width // plan.columns, round(plan.size * max(11.5 * plan.abreast, longest * 0.7)))
    top = area.centery - plan.height * plan.rows // 2
    places = []
    for number, seat in enumerate(seats):
        row, column = divmod(number, plan.columns)
        in_row = min(plan.columns, len(seats) - row * plan.columns)
        cell = (
            area.centerx - width * in_row // 2 + width * column,
            top + row * plan.height,
            width,
            plan.height,
        )
        player = number < len(view.seats)
        drawn = _marks(seat, cell, plan, view.mood.accent, player, player and seat.name == selected)
        places.append(Place(seat, Rect(cell), drawn))
    return tuple(places)


def _status(seat: Seat) -> str:
    return "Away" if seat.standing == "away" else seat.caption


def _inline(seat: Seat) -> bool:
    return len(seat.meters) == 1 and meters.is_tally(seat.meters[0])


@lru_cache(maxsize=48)
def _marks(
    seat: Seat, cell: tuple[int, int, int, int], plan: Grid, accent: Colour, player: bool, selected: bool
) -> tuple[Mark, ...]:
    size, area = plan.size, Rect(cell)
    level = {"in": 1.0, "away": 0.56, "out": 0.5}[seat.standing]
    marks = _ground(seat, area, size, accent, player, selected)
    inside = area.inflate(-round(size * (1.3 if area.width > size * 7 else 0.6)), 0)
    row = fonts.line_height(size)
    named = Rect(inside.left, area.top + size // 5, inside.width, plan.name_height)
    named.bottom = min(named.bottom, area.bottom)
    ink = mix(accent, CREAM, 0.35) if seat.spotlit else CREAM if player else mix(EMBER, CREAM, 0.4)
    face: fonts.Face = "bold" if seat.spotlit or selected else "regular"
    name = lettering.fit(seat.name, named.width, named.height, size * 1.34, face, 0.58)
    marks += name.marks(named, shade(ink, level))
    if seat.standing == "out":
        strike = Rect(0, 0, min(name.width + size, area.width), max(1, size // 12))
        strike.center = (named.centerx, named.centery + size // 8)
        marks.append(Mark(art(rule, *strike.size, shade(QUIET, 0.7)), strike, light=True))
    top = named.bottom
    if (_status(seat) or _inline(seat)) and top + row <= area.bottom:
        marks += _caption(seat, Rect(inside.left, top, inside.width, row), size, level)
        top += row
    gap = size if inside.width > size * 5 * plan.abreast else size // 3
    each = (inside.width + gap) // plan.abreast
    widest = max((meters.natural_width(meter, size) for meter in seat.meters), default=0)
    for number, meter in enumerate(() if _inline(seat) else seat.meters):
        line, column = divmod(number, plan.abreast)
        box = Rect(0, top + line * row, min(each - gap, widest), row)
        spare = plan.abreast - min(plan.abreast, len(seat.meters))
        box.centerx = inside.left + column * each + (each * (1 + spare) - gap) // 2
        if box.bottom <= area.bottom:
            marks += meters.marks(meter, box, size, accent, level)
    return tuple(marks)


def _ground(seat: Seat, area: Rect, size: int, accent: Colour, player: bool, selected: bool) -> list[Mark]:
    """What lies behind the words."""
    marks = []
    inside = area.inflate(-size // 3, -2)
    if not player:
        marks.append(Mark(art(plate, *inside.size, (16, 5, 3), shade(EMBER, 0.3), size // 2), inside))
    for meter in seat.meters:
        if meter.style == "creep" and meter.most > 0 and meter.value > 0:
            taken = clamp(meter.value / meter.most)
            marks.append(Mark(art(meters.creep, inside.size, taken, accent), inside, light=True))
    if seat.spotlit:
        marks.append(Mark(art(glow, *area.size, shade(accent, 0.24), 1.5), area, light=True))
    if player:
        line = Rect(inside.left, area.top, inside.width, max(1, size // 9 if selected else size // 18))
        marks.append(Mark(art(rule, *line.size, shade(accent, 1 if selected else 0.26)), line, light=True))
    if selected:
        pointer = Rect(0, 0, size * 2 // 3, size * 2 // 3)
        pointer.center = (area.centerx, area.top - size // 8)
        marks.append(Mark(art(shape, _POINTER, pointer.width, accent), pointer))
    return marks


def _caption(seat: Seat, box: Rect, size: int, level: float) -> list[Mark]:
    tally = seat.meters[0] if _inline(seat) and seat.meters[0].value else None
    pitch = min(size, box.width // 2 // tally.value) if tally else 0
    beside = pitch * tally.value + size // 4 if tally else 0
    block = lettering.fit(_status(seat), box.width - beside, box.height, size, "italic", 0.8)
    words = Rect(box.centerx - (block.width + beside) // 2, box.top, block.width, box.height)
    marks = block.marks(words, shade(QUIET, level))
    if tally and pitch:
        marks.append(meters.tokens(tally, pitch, (words.right + size // 4, box.centery)))
    return marks
