"""A menu's rows, one under another."""

from msgspec import Struct
from pygame import Rect

from votive.core.display import Menu, Row
from votive.core.view import Colour
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import finger, take
from votive.screen.drawing.canvas import art
from votive.screen.drawing.lettering import Block
from votive.screen.drawing.marks import Mark, Target, touchable
from votive.screen.drawing.paint import CREAM, FAINT, QUIET, clamp, mix, plate, shade, shape

_UP, _DOWN = ((-1, 0.5), (0, -0.5), (1, 0.5)), ((-1, -0.5), (0, 0.5), (1, -0.5))
_LEFT, _RIGHT = ((0.5, -0.9), (-0.6, 0), (0.5, 0.9)), ((-0.5, -0.9), (0.6, 0), (-0.5, 0.9))
_SIDES, _PADDING = 32, 8  # Round a row's words: across, and down.


class _Fitted(Struct, frozen=True):
    label: Block
    value: Block
    height: int
    stacked: bool = False  # The value is under the label, and not beside it.


def marks(menu: Menu, box: Rect, unit: float, accent: Colour, *, centred: bool = False) -> list[Mark]:
    """With an arrow at each end that has more rows."""
    arrow = _arrow(unit)
    inside = box.inflate(0, -2 * arrow)
    shown, found = _in_sight(menu, inside, unit), []
    for index, fitted in sorted(shown.items()):
        area, here, row = take(inside, fitted.height), index == menu.cursor, menu.rows[index]
        within = area.inflate(-round(_SIDES * unit), -round(_PADDING * unit))
        if row.kind:
            drawn = _story(row, fitted, within, accent, here=here)
        elif centred and not any(each.value for each in menu.rows):
            drawn = fitted.label.marks(area, CREAM if here else QUIET)
        else:
            drawn = _setting(fitted, within, unit, accent, here=here, editing=here and menu.editing)
        if here:
            backing = art(plate, *area.size, shade(accent, 0.13), shade(accent, 0.6), round(8 * unit))
            drawn.insert(0, Mark(backing, area))
        can_choose = row.kind != "heading" and menu.cursor is not None
        found += touchable(drawn, Target(row.label, area, row=index)) if can_choose else drawn
    for end, outline, y in ((0, _UP, box.top), (len(menu.rows) - 1, _DOWN, inside.top)):
        if end not in shown:
            area = Rect(box.centerx - arrow // 2, y, arrow, arrow)
            found.append(Mark(art(shape, outline, arrow, FAINT), area))
    return found


def height(menu: Menu, width: int, tallest_row: int, unit: float) -> int:
    """Of the whole list."""
    return sum(_fit(row, width, tallest_row, unit).height for row in menu.rows) + 2 * _arrow(unit)


def _arrow(unit: float) -> int:
    return max(4, round(13 * unit))


def _in_sight(menu: Menu, box: Rect, unit: float) -> dict[int, _Fitted]:
    """By index: as many rows as fit, grown outwards from the cursor."""
    cursor = int(clamp(menu.cursor or 0, 0, len(menu.rows) - 1))
    shown = {cursor: _fit(menu.rows[cursor], *box.size, unit)}
    for index in sorted(range(len(menu.rows)), key=lambda index: (abs(index - cursor), -index))[1:]:
        if index - 1 in shown or index + 1 in shown:
            fitted = _fit(menu.rows[index], *box.size, unit)
            if fitted.height + sum(each.height for each in shown.values()) <= box.height:
                shown[index] = fitted
    return shown


def _fit(row: Row, width: int, tallest: int, unit: float) -> _Fitted:
    pad = round(_PADDING * unit)
    width -= round(_SIDES * unit)
    if row.kind:
        label, value = _story_blocks(row, width, tallest - 2 * pad, unit)
        tall, stacked = label.height + value.height + pad // 2, True
    else:
        label, value, stacked = _setting_blocks(row, width, tallest - pad, unit)
        tall = label.height + value.height if stacked else max(label.height, value.height)
    least = 0 if row.kind == "heading" else min(tallest, finger(unit))
    return _Fitted(label, value, max(tall + pad, least), stacked)


def _setting_blocks(row: Row, width: int, room: int, unit: float) -> tuple[Block, Block, bool]:
    """The label and the value, and whether they have to be stacked."""
    size = lettering.type_size(25 * unit)
    if len(row.label) <= 120 and len(row.value) <= 40:
        between = size * 3 * bool(row.value)
        if fonts.width(row.label, "regular", size) + between + fonts.width(row.value, "bold", size) <= width:
            line = min(room, fonts.line_height(size))
            label = lettering.fit(row.label, width, line, size, "regular", 1)
            return label, lettering.fit(row.value, width, line, size, "bold", 1), False
    if row.value and len(row.value) <= 8:
        value = lettering.fit(row.value, width // 2, room, size, "bold")
        label = lettering.fit(row.label, width - value.width - size * 2, room, 23 * unit, "regular", 0.4)
        return label, value, False
    label = lettering.fit(row.label, width, room // 3 if row.value else room, 23 * unit, "regular", 0.4)
    value = lettering.fit(row.value, width - size * 2, room - label.height, 23 * unit, "regular", 0.4)
    return label, value, True


def _setting(
    fitted: _Fitted, area: Rect, unit: float, accent: Colour, *, here: bool, editing: bool
) -> list[Mark]:
    """A label and its value, which has an arrow at each side while it is being changed."""
    label, value, arrow = fitted.label, fitted.value, round(18 * unit)
    if fitted.stacked:
        take(area, (area.height - label.height - value.height) // 2)
    found = label.marks(
        take(area, label.height) if fitted.stacked else area, CREAM if here else QUIET, "left"
    )
    spot = Rect(area.left, area.top, value.width, area.height)
    if fitted.stacked or not label.lines:
        spot.left += arrow * editing
    else:
        spot.right = area.right - arrow * editing
    ink = mix(accent, CREAM, 0.4) if here else shade(mix(accent, CREAM, 0.2), 0.8)
    found += value.marks(spot, ink, "left")
    if editing:
        for outline, left in ((_LEFT, spot.left - arrow - arrow // 5), (_RIGHT, spot.right + arrow // 5)):
            place = Rect(left, spot.centery - arrow // 2, arrow, arrow)
            found.append(Mark(art(shape, outline, max(1, arrow * 3 // 4), accent), place))
    return found


def _story_blocks(row: Row, width: int, room: int, unit: float) -> tuple[Block, Block]:
    if row.kind == "heading":
        return lettering.heading(row.label, width, min(room, round(34 * unit)), 15 * unit), Block()
    note = lettering.fit(row.value, width, min(room // 3, round(22 * unit)), 15 * unit)
    return lettering.fit(row.label, width, room - note.height, 27 * unit, "italic", 0.4), note


def _story(row: Row, fitted: _Fitted, area: Rect, accent: Colour, *, here: bool) -> list[Mark]:
    """A heading, or someone's words over a small note."""
    words, note = fitted.label, fitted.value
    if row.kind == "heading":
        return words.marks(area, shade(accent, 0.85), "left")
    ink = shade(CREAM if here else mix(CREAM, QUIET, 0.5), 0.6 if row.kind == "struck" else 1)
    found = words.marks(take(area, words.height), ink, "left")
    if row.kind == "struck":
        thick = max(1, words.size // 16)
        strokes = (Rect(line.area.left, line.area.centery + thick, line.area.width, thick) for line in found)
        found += [Mark(art(plate, *stroke.size, ink, ink, 0), stroke) for stroke in strokes]
    return found + note.marks(area, shade(mix(accent, QUIET, 0.5), 0.95 if here else 0.75), "left")
