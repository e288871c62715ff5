"""Rows laid side by side: the letters as a keyboard or a wheel, and short values as a grid."""

from collections.abc import Sequence

from pygame import Rect

from votive.core.display import Menu
from votive.core.view import Colour
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import finger, take
from votive.screen.drawing.canvas import art
from votive.screen.drawing.lettering import Block
from votive.screen.drawing.marks import Mark, Target, touchable
from votive.screen.drawing.paint import CREAM, QUIET, plate, shade

_TALLEST = 1.4  # In fingers.


def letters(menu: Menu, box: Rect, unit: float, accent: Colour) -> list[Mark]:
    """In the wheel's order, so that PREV and NEXT walk along the keys. A word takes two keys' room."""
    spans = [1 if len(row.label) <= 2 else 2 for row in menu.rows]
    if box.width < 10 * finger(unit):  # A narrow screen needs its margins for one more key.
        box = box.inflate(2 * round(14 * unit), 0)
    most = max(2, box.width // finger(unit))
    roomy = (
        columns
        for columns in range(min(most, 10), most)
        if len(_lines(spans, columns)) * (box.width // columns) <= box.height
    )
    return _keys(menu, spans, next(roomy, most), box, unit, accent)


def wheel(menu: Menu, box: Rect, unit: float, accent: Colour) -> list[Mark]:
    """One line of letters, with the cursor's in the middle."""
    count, cursor = len(menu.rows), menu.cursor or 0
    tall = min(box.height, round(76 * unit))
    box = take(box, round(96 * unit))

    def spoke(offset: int) -> tuple[Block, Rect]:
        label = menu.rows[(cursor + offset) % count].label
        size = (34 if offset else 52) * unit * (1 if len(label) == 1 else 0.62)
        block = lettering.fit(label, box.width // 2, tall, size, "regular" if offset else "bold")
        width = max(block.width + round(22 * unit), round((42 if offset else 68) * unit))
        return block, Rect(box.centerx - width // 2, box.centery - tall // 2, width, tall)

    block, middle = spoke(0)
    backing = art(plate, *middle.size, shade(accent, 0.13), shade(accent, 0.7), round(10 * unit))
    found = [Mark(backing, middle), *block.marks(middle, CREAM)]
    for way, most in ((1, count // 2), (-1, (count - 1) // 2)):
        last = middle
        for distance in range(1, most + 1):
            block, area = spoke(way * distance)
            area.left = last.right if way > 0 else last.left - area.width
            if not box.contains(area):
                break
            found += block.marks(area, shade(QUIET, max(0.35, 1.08 - 0.11 * distance)))
            last = area
    return found


def values(menu: Menu, box: Rect, unit: float, accent: Colour) -> list[Mark]:
    widest = max(fonts.width(row.label, "bold", lettering.type_size(24 * unit)) for row in menu.rows)
    columns = max(1, box.width // max(round(finger(unit) * _TALLEST), widest + round(24 * unit)))
    return _keys(menu, [1] * len(menu.rows), min(columns, len(menu.rows)), box, unit, accent)


def _lines(spans: Sequence[int], columns: int) -> list[list[int]]:
    lines: list[list[int]] = [[]]
    used = 0
    for index, span in enumerate(spans):
        if used + span > columns:
            lines.append([])
            used = 0
        lines[-1].append(index)
        used += span
    return lines


def _keys(
    menu: Menu, spans: Sequence[int], columns: int, box: Rect, unit: float, accent: Colour
) -> list[Mark]:
    """The lines that fit, around the cursor's."""
    lines, least = _lines(spans, columns), finger(unit)
    tall = min(box.height, max(least, min(round(least * _TALLEST), box.height // len(lines))))
    count = box.height // max(1, tall)
    here = next((number for number, line in enumerate(lines) if menu.cursor in line), 0)
    first = max(0, min(here - count // 2, len(lines) - count))
    wide, marks = box.width // columns, []
    for number, line in enumerate(lines[first : first + count]):
        left = box.centerx - wide * columns // 2
        for index in line:
            area = Rect(left, box.top + number * tall, wide * spans[index], tall)
            marks += _key(menu, index, area, unit, accent)
            left = area.right
    return marks


def _key(menu: Menu, index: int, area: Rect, unit: float, accent: Colour) -> list[Mark]:
    label, here = menu.rows[index].label, index == menu.cursor
    face = area.inflate(-round(4 * unit), -round(4 * unit))
    fill, edge = (
        (shade(accent, 0.16), shade(accent, 0.7)) if here else (shade(accent, 0.04), shade(accent, 0.18))
    )
    size = (28 if len(label) == 1 else 20 if menu.wheel else 24) * unit
    inside = face.inflate(-round(6 * unit), 0)
    marks = [
        Mark(art(plate, *face.size, fill, edge, round(7 * unit)), face),
        *lettering.write(label, inside, size, CREAM if here else QUIET, "bold" if here else "regular"),
    ]
    return touchable(marks, Target(label, area, row=index))
