"""The players' places, and the foes' beside them."""

import math
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from pygame import Rect

from votive.core.buttons import SEATS
from votive.core.display import Display
from votive.core.inputs import KEY_NAMES
from votive.core.language import tr
from votive.core.view import Colour, Seat, View
from votive.screen import meters
from votive.screen.art import frost
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import take, take_foot
from votive.screen.drawing.canvas import art
from votive.screen.drawing.marks import Mark
from votive.screen.drawing.paint import CREAM, EMBER, QUIET, clamp, glow, mix, plate, rule, shade, shape

# In type sizes of the small print.
_NAME, _WRAPPED_NAME, _ROW, _LEGEND, _MARGIN = 1.65, 2.45, 1.28, 1.0, 0.45
_PLAIN_WIDTH, _METER_WIDTH, _FIGURE_WIDTH, _LETTER, _FROST = 5.4, 7.4, 2.9, 0.45, 1.3
_SIDES, _FROSTY_SIDES = 1.3, 2.3 * _FROST  # Both of a seat's margins together.
_POINTER = ((-0.9, 0.55), (0, -0.6), (0.9, 0.55))


class Place(Struct, frozen=True):
    seat: Seat
    area: Rect
    marks: tuple[Mark, ...]
    facing: int = 0


class Grid(Struct, frozen=True, order=True):
    columns: int
    rows: int
    size: int
    name_height: int
    lines: int  # For the words under a name.
    height: int  # Of one place.


class _Needs(Struct, frozen=True):
    name: float  # In letters.
    words: int
    meters: int


def foes(view: View) -> list[Seat]:
    return [other for other in view.others if other.meters or other.caption]


def grid(
    seats: Sequence[Seat], width: int, height: int, largest: float, *, alone: bool = False, least: int = 0
) -> Grid:
    """The arrangement that allows the largest type, in places at least `least` tall.

    With `alone`, each seat has all that room to itself.
    """
    needs = [
        _Needs(
            len(seat.character) + 1 + len(seat.name) * 0.7 if seat.character else len(seat.name),
            len(_words(seat)) + 3 * _inline(seat),
            0 if _inline(seat) else len(seat.meters),
        )
        for seat in seats
    ]
    count = 1 if alone else len(seats)
    longest, most = max(need.name for need in needs), max(need.meters for need in needs)
    wide = max(_PLAIN_WIDTH, _METER_WIDTH if most == 1 else _FIGURE_WIDTH * most, min(longest / 4, 9))
    sides = _FROSTY_SIDES if any(map(_has_frost, seats)) else _SIDES
    wide += sides - _SIDES
    options = []
    for rows in range(1, min(count, max(1, height // max(1, least))) + 1):
        columns = math.ceil(count / rows)
        across = max(1, min(largest, width / columns / wide))
        each = width / columns / across - sides
        name = _NAME if longest * 0.56 < each else _WRAPPED_NAME
        legend = _LEGEND * (each < _METER_WIDTH * most)
        for lines in (2, 1) if any(need.words * _LETTER > each * 1.1 for need in needs) else (1,):
            under = _MARGIN + max(
                _ROW * (lines * bool(need.words) + bool(need.meters)) + legend * (need.meters > 1)
                for need in needs
            )
            room = min(across, height / rows / (name + under))
            size = lettering.type_size(room)
            tall = min(height // rows, round((name + under) * size))
            named = max(fonts.line_height(size), tall - round(under * size))
            tall = max(tall, min(least, height // rows))
            options.append(
                (room * (1.1 if lines == 2 else 1), -rows, Grid(columns, rows, size, named, lines, tall))
            )
    return max(options)[-1]


def arrange(
    display: Display, seats: Sequence[Seat], area: Rect, largest: float, least: int = 0
) -> list[Place]:
    if not seats:
        return []
    plan = grid(seats, area.width, area.height, largest, least=least)
    width = min(area.width // plan.columns, plan.size * 20)
    top = area.centery - plan.height * plan.rows // 2
    places = []
    for number, seat in enumerate(seats):
        row, column = divmod(number, plan.columns)
        left = area.centerx - width * min(plan.columns, len(seats) - row * plan.columns) // 2 + width * column
        places.append(place(display, seat, Rect(left, top + row * plan.height, width, plan.height), plan))
    return places


def place(display: Display, seat: Seat, cell: Rect, plan: Grid) -> Place:
    """Meters are named at only one player's seat at a time: the one to watch."""
    view = display.view
    player = any(seat is each for each in view.seats)
    selected = player and seat.name == display.selected
    watched = seat.spotlit or not player or (selected and not any(each.spotlit for each in view.seats))
    box = (cell.left, cell.top, cell.width, cell.height)
    key = str(KEY_NAMES[SEATS[view.seats.index(seat)]]) if player and display.input == "keys" else ""
    marks = _marks(seat, _words(seat), key, box, plan, view.mood.accent, player, selected, watched)
    return Place(seat, cell, marks)


def in_brief(view: View, box: Rect, largest: float) -> list[Mark]:
    """The foes along one line, each with its first meter. If they are too many, the one in play is kept."""
    size = lettering.type_size(min(largest, box.height / _ROW))
    listed = sorted(foes(view), key=lambda foe: not foe.spotlit)[: box.width // (size * 8)]
    marks: list[Mark] = []
    for number, foe in enumerate(listed):
        each, gauge = min(box.width // len(listed), size * 14), size * 7 // 2 if foe.meters else 0
        face: fonts.Face = "bold" if foe.spotlit else "regular"
        name = lettering.fit(foe.name, each - gauge - size, box.height, size, face, 0.75)
        middle = box.centerx + each * (2 * number + 1 - len(listed)) // 2
        area = Rect(middle - (name.width + gauge) // 2, box.top, name.width, box.height)
        marks += name.marks(area, shade(mix(EMBER, CREAM, 0.4), 1 if foe.standing == "in" else 0.5))
        for meter in foe.meters[:1]:
            marks += meters.figure(
                meter, Rect(area.right + size // 3, box.top, gauge, box.height), size, EMBER, 1
            )
    return marks


def _words(seat: Seat) -> str:
    if seat.standing == "away":
        # Translators: Under the name of a player who has left the table for now.
        return tr("Away")
    return " · ".join(filter(None, (seat.caption, seat.detail)))


def _has_frost(seat: Seat) -> bool:
    return any(meter.style == "creep" for meter in seat.meters)


def _inline(seat: Seat) -> bool:
    return len(seat.meters) == 1 and meters.is_tally(seat.meters[0])


@lru_cache(maxsize=48)
def _marks(
    seat: Seat,
    words: str,  # Given, so that the cache follows the language.
    key: str,
    cell: tuple[int, int, int, int],
    plan: Grid,
    accent: Colour,
    player: bool,
    selected: bool,
    watched: bool,
) -> tuple[Mark, ...]:
    size, area = plan.size, Rect(cell)
    level = {"in": 1.0, "away": 0.56, "out": 0.5}[seat.standing]
    frosty = _has_frost(seat) and area.width > size * 7
    margin = _FROSTY_SIDES if frosty else _SIDES if area.width > size * 9 or not player else 0.5
    inside = area.inflate(-round(size * margin), 0)
    take(inside, min(size // 5, max(0, area.height - plan.name_height)))
    ink = mix(accent, CREAM, 0.35) if seat.spotlit else CREAM if player else mix(EMBER, CREAM, 0.4)
    face: fonts.Face = "bold" if seat.spotlit or selected else "regular"
    named = take(inside, plan.name_height)
    cap = min(named.height, size * 5 // 4) if key else 0
    room = Rect(named.left + cap * 5 // 4, named.top, named.width - cap * 5 // 4, named.height)
    marks = _name(seat, room, size, face, shade(ink, level), level)
    if key and marks:
        left = min(mark.area.left for mark in marks) - cap * 5 // 4
        marks += _key_cap(key, Rect(left, marks[0].area.centery - cap // 2, cap, cap).clamp(named), accent)
    row = fonts.line_height(size)
    if seat.meters and not _inline(seat):
        said = _caption(
            seat, words, take(inside, min(row * plan.lines, inside.height - row) * bool(words)), size, level
        )
        marks += said + _meters(seat, inside, size, accent, level, watched)
    else:
        marks += _caption(seat, words, take(inside, row * plan.lines), size, level)
    reach = max(
        (abs(edge - area.centerx) for mark in marks for edge in (mark.area.left, mark.area.right)), default=0
    )
    area.inflate_ip(min(0, max(reach * 2 + round(size * margin), size * 12) - area.width), 0)
    return (*_ground(seat, area, size, accent, player, selected, frosty), *marks)


def _key_cap(key: str, area: Rect, accent: Colour) -> list[Mark]:
    outline = art(plate, *area.size, shade(accent, 0.05), shade(accent, 0.4), area.height // 4)
    return [Mark(outline, area), *lettering.write(key, area, area.height * 0.7, shade(accent, 0.85), "bold")]


def _name(seat: Seat, box: Rect, size: int, face: fonts.Face, ink: Colour, level: float) -> list[Mark]:
    """The character, with the player small beside or beneath."""
    marks, small = [], lettering.type_size(size * 0.88)
    if seat.character and box.height >= size * 2.2:
        marks = lettering.write(
            seat.name, take_foot(box, fonts.line_height(small)), small, shade(QUIET, level * 0.85)
        )
    beside = seat.name if seat.character and not marks else ""
    player = lettering.fit(
        beside, box.width * 2 // 5, min(box.height, fonts.line_height(small)), small, least=0.75
    )
    extra = player.width + size // 2 if beside else 0
    name = lettering.fit(seat.character or seat.name, box.width - extra, box.height, size * 1.34, face, 0.58)
    area = Rect(box.centerx - (name.width + extra) // 2, box.top, name.width, box.height)
    lowered = min(round((name.size - player.size) * 0.31), (box.height - player.height) // 2)
    after = Rect(area.right + size // 2, box.top + lowered, player.width, box.height)
    marks = [*name.marks(area, ink), *player.marks(after, shade(QUIET, level * 0.85)), *marks]
    if seat.standing == "out":
        strike = Rect(0, 0, name.width + size // 2, max(1, size // 12))
        strike.center = (area.centerx, area.centery + size // 8)
        marks.append(Mark(art(rule, *strike.size, shade(QUIET, 0.7)), strike, light=True))
    return marks


def _meters(seat: Seat, box: Rect, size: int, accent: Colour, level: float, named: bool) -> list[Mark]:
    """Side by side. Their labels go beside them if there is room, and otherwise beneath."""
    count, line = len(seat.meters), take(box, fonts.line_height(size))
    widths = [meters.natural_width(meter, size) + size for meter in seat.meters]
    labelled = named and (count == 1 or line.width + size >= _METER_WIDTH * size * count)
    if not labelled:
        widths = [size * (8 if count == 1 else 5)] * count
    squeeze = min(1.0, (line.width + size * labelled) / sum(widths))
    left, marks, cells = line.centerx - round(sum(widths) * squeeze / 2), [], []
    for meter, width in zip(seat.meters, widths, strict=True):
        cells.append(cell := Rect(left, line.top, int(width * squeeze), line.height))
        left = cell.right
        if labelled:
            marks += meters.marks(meter, cell.inflate(-size, 0), size, accent, level)
        else:
            marks += meters.figure(meter, cell.inflate(-size // 3, 0), size, accent, level)
    if named and not labelled:
        small = lettering.type_size(size * 0.82)
        under = take(box, max(size * 1.1, fonts.line_height(small)))
        marks += _legend(seat, cells, under, size * 0.82, shade(QUIET, level))
    return marks


def _legend(seat: Seat, cells: Sequence[Rect], box: Rect, size: float, ink: Colour) -> list[Mark]:
    """Each meter's label under its figure. If one is too long for that, they share the line between them."""
    places = [Rect(cell.left, box.top, cell.width, box.height) for cell in cells]
    labels = [lettering.fit(each.label, *at.size, size) for each, at in zip(seat.meters, places, strict=True)]
    if any(label.cut for label in labels):
        box = box.inflate(size, 0)  # Into the seat's margins.
        together = lettering.fit("\u2002".join(meter.label for meter in seat.meters), *box.size, size)
        if not together.cut:
            return together.marks(box, ink)
    placed = zip(labels, places, strict=True)
    return [mark for label, at in placed if not label.cut for mark in label.marks(at, ink)]


def _ground(
    seat: Seat, area: Rect, size: int, accent: Colour, player: bool, selected: bool, frosty: bool
) -> list[Mark]:
    """What lies behind the words."""
    marks = []
    inside = area.inflate(-size // 3, -2)
    if not player:
        marks.append(Mark(art(plate, *inside.size, (16, 5, 3), shade(EMBER, 0.3), size // 2), inside))
    for meter in seat.meters:
        if frosty and meter.style == "creep" and meter.most > 0 and meter.value > 0:
            taken, wide = clamp(meter.value / meter.most), int(size * _FROST) - 1
            for mirrored, left in ((False, inside.left), (True, inside.right - wide)):
                side = Rect(left, inside.top, wide, inside.height)
                marks.append(Mark(art(frost.fern, side.size, taken, mirrored), side, light=True))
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


def _caption(seat: Seat, text: str, box: Rect, size: int, level: float) -> list[Mark]:
    tally = seat.meters[0] if _inline(seat) and seat.meters[0].value else None
    pitch = min(size, box.width // 2 // tally.value) if tally else 0
    beside = pitch * tally.value + size // 4 if tally else 0
    block = lettering.fit(text, box.width - beside, box.height, size, "italic", 0.85)
    first = min(box.height, fonts.line_height(size))
    words = Rect(box.centerx - (block.width + beside) // 2, box.top, block.width, max(first, block.height))
    marks = block.marks(words, shade(QUIET, level))
    if tally and pitch:
        marks.append(meters.tokens(tally, pitch, (words.right + size // 4, box.top + first // 2)))
    return marks
