"""The hints, which say what the buttons do, and the small signs beside them. Each can be touched."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace
from pygame import Rect

from votive.core.buttons import TALK
from votive.core.display import Hint
from votive.core.view import Colour
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import finger, take, take_foot
from votive.screen.drawing.canvas import art
from votive.screen.drawing.lettering import Block
from votive.screen.drawing.marks import Mark, Target, touchable
from votive.screen.drawing.paint import CREAM, QUIET, mix, plate, shade

_GESTURE, _DOES, _PLATE, _SIGN = 13, 16, 19, 14  # Type sizes.
_SMALLEST = 10  # In this type, a cramped cell has room for three lines.
_LONGEST = 64  # Characters that a cell makes room for.


def footer(
    hints: Sequence[Hint], signs: Sequence[Hint], box: Rect, unit: float, accent: Colour
) -> list[Mark]:
    """The hints between the signs, or above them if `box` has two rows. The signs never move."""
    box = box.copy()
    foot = take_foot(box, finger(unit))
    left = [sign for sign in signs if sign.buttons in (("back",), (TALK,))]
    right = [sign for sign in signs if sign not in left]
    widths = [sum(_sign_width(sign, unit) for sign in side) for side in (left, right)]
    marks = row_of_signs(left, foot, unit, "left") + row_of_signs(right, foot, unit, "right")
    between = Rect(foot.left + widths[0], foot.top, max(0, foot.width - sum(widths)), foot.height)
    centred = foot.inflate(-2 * max(widths), 0)
    natural = sum(_natural(hint, unit) for hint in hints)
    if signs and box.height >= finger(unit):
        between = take_foot(box, finger(unit))
    elif natural <= centred.width:
        between = centred
    return [*marks, *_row(tuple(hints), (*between.topleft, *between.size), unit, accent)]


def fit_one_row(hints: Sequence[Hint], signs: Sequence[Hint], width: int, unit: float) -> bool:
    """Whether one row can show every word of them."""
    return sum(_tight(hint, unit) for hint in hints) + sum(_sign_width(sign, unit) for sign in signs) <= width


def row_of_signs(signs: Sequence[Hint], box: Rect, unit: float, side: lettering.Align) -> list[Mark]:
    widths = [_sign_width(sign, unit) for sign in signs]
    if sum(widths) > box.width:
        widths = [box.width // len(signs)] * len(signs)
    left, marks = box.left if side == "left" else box.right - sum(widths), []
    for sign, width in zip(signs, widths, strict=True):
        cell = Rect(left, box.top, width, box.height)
        marks += touchable(_sign(sign, cell, unit), *_targets(sign, cell))
        left += width
    return marks


def _sign(sign: Hint, cell: Rect, unit: float) -> list[Mark]:
    """On one line, or else with its gesture over what it does."""
    width, ink = cell.width - round(6 * unit), shade(QUIET, 0.7)
    words = lettering.fit(_sign_words(sign), width, cell.height, _SIGN * unit)
    if sign.gesture and len(words.lines) > 1:
        halves = [
            lettering.fit(text, width, cell.height // 2, words.size) for text in (sign.gesture, sign.does)
        ]
        if not any(half.cut for half in halves):
            return lettering.stack([(half, ink) for half in halves], cell, 0)
    return words.marks(cell, ink)


def _sign_words(sign: Hint) -> str:
    return f"{sign.gesture} · {sign.does}" if sign.gesture else sign.does


def _sign_width(sign: Hint, unit: float) -> int:
    wide = fonts.width(_sign_words(sign), "regular", lettering.type_size(_SIGN * unit))
    return max(finger(unit), min(wide + round(18 * unit), 3 * finger(unit)))


@lru_cache(maxsize=8)
def _row(
    hints: tuple[Hint, ...], place: tuple[int, int, int, int], unit: float, accent: Colour
) -> tuple[Mark, ...]:
    box, kept = Rect(place), list(hints)
    while kept and sum(_least(hint, unit) for hint in kept) > box.width:
        kept.pop()
    widths = _widths(kept, box.width, unit)
    left, marks = box.centerx - sum(widths) // 2, []
    for hint, width in zip(kept, widths, strict=True):
        cell = Rect(left, box.top, width, box.height)
        drawn = _named(hint, cell, unit, accent) if hint.gesture else _unnamed(hint, cell, unit)
        if hint.buttons and not all(each.gesture for each in kept):  # They are for a finger.
            drawn.insert(0, _plate(cell, unit, accent))
        marks += touchable(drawn, *_targets(hint, cell))
        left += width
    return tuple(marks)


def _widths(hints: Sequence[Hint], room: int, unit: float) -> list[int]:
    """Where there is too little room, each gives up the same share of what it can spare."""
    most = [_natural(hint, unit) for hint in hints]
    if sum(most) <= room:
        return most
    least = [_tight(hint, unit) for hint in hints]
    if sum(least) > room:
        least, most = [_least(hint, unit) for hint in hints], least
    extra = [max(0, high - low) for low, high in zip(least, most, strict=True)]
    share = min(1.0, (room - sum(least)) / max(1, sum(extra)))
    return [each + int(more * share) for each, more in zip(least, extra, strict=True)]


def _tight(hint: Hint, unit: float) -> int:
    """The least width that shows all its words, in the smallest type."""
    size = lettering.type_size(_SMALLEST * unit)
    lines = finger(unit) // fonts.line_height(size)
    width = min(
        max(
            _narrowest(hint.gesture, "bold", size, above),
            _narrowest(_label(hint), "regular", size, lines - above),
        )
        for above in (1, lines - 1)
    )
    return max(_least(hint, unit), width + round((6 if hint.gesture else 14) * unit))


def _narrowest(text: str, face: fonts.Face, size: int, lines: int) -> int:
    """Its width in one line, or in two if it may have more."""
    words = text[:_LONGEST].split(" ")
    return min(
        max(fonts.width(" ".join(part), face, size) for part in (words[:at], words[at:]))
        for at in range(len(words) if lines > 1 else 1)
    )


def _least(hint: Hint, unit: float) -> int:
    return finger(unit) * max(1, len(_buttons(hint)))


def _natural(hint: Hint, unit: float) -> int:
    gesture = fonts.width(hint.gesture, "bold", lettering.type_size(_GESTURE * unit))
    size = lettering.type_size((_DOES if hint.gesture else _PLATE) * unit)
    does = fonts.width(_label(hint)[:_LONGEST], "regular", size)
    return max(_least(hint, unit), max(gesture, does) + round((36 if hint.gesture else 52) * unit))


def _label(hint: Hint) -> str:
    return f"‹  {hint.does}  ›" if len(hint.buttons) == 2 and not hint.gesture else hint.does


def _buttons(hint: Hint) -> tuple[str, ...]:
    """PREV and NEXT share a cell. Where any button will do, OK stands for them all."""
    return ("ok",) if len(hint.buttons) > 2 else hint.buttons


def _cramped(hint: Hint, width: int, height: int, unit: float) -> tuple[Block, Block]:
    """The gesture takes the lines that it needs, and leaves at least one."""
    size = lettering.type_size(_SMALLEST * unit)
    gesture = lettering.fit(hint.gesture, width, height - fonts.line_height(size), size, "bold", 1)
    return gesture, lettering.fit(hint.does, width, height - gesture.height, size, least=1)


def _named(hint: Hint, cell: Rect, unit: float, accent: Colour) -> list[Mark]:
    """The gesture over what it does."""
    inside = cell.inflate(-round(6 * unit), -round(4 * unit))
    top = take(inside, inside.height * 0.44)
    gesture = lettering.fit(hint.gesture, *top.size, _GESTURE * unit, "bold", 0.6)
    does = lettering.fit(hint.does, *inside.size, _DOES * unit, least=0.6)
    if gesture.cut or does.cut:
        gesture, does = _cramped(hint, inside.width, cell.height, unit)
        inside = cell.copy()
        take(inside, (cell.height - gesture.height - does.height) // 2)
        top, inside = take(inside, gesture.height), take(inside, does.height)
    marks = replace(gesture, says=f"{gesture.says} {does.says}").marks(top, mix(accent, QUIET, 0.2))
    return marks + replace(does, says="").marks(inside, shade(QUIET, 0.95))


def _unnamed(hint: Hint, cell: Rect, unit: float) -> list[Mark]:
    inside = cell.inflate(-round(14 * unit), -round(6 * unit))
    words = lettering.fit(_label(hint), *inside.size, _PLATE * unit, least=0.5)
    return words.marks(inside, mix(QUIET, CREAM, 0.5))


def _plate(cell: Rect, unit: float, accent: Colour) -> Mark:
    face = cell.inflate(-round(8 * unit), -round(2 * unit))
    return Mark(art(plate, *face.size, shade(accent, 0.06), shade(accent, 0.34), round(10 * unit)), face)


def _targets(hint: Hint, cell: Rect) -> list[Target]:
    buttons = _buttons(hint)
    wide, tap_holds = cell.width // max(1, len(buttons)), hint.hold and not hint.speaks and buttons != (TALK,)
    return [
        Target(hint.does, Rect(cell.left + wide * place, cell.top, wide, cell.height), button, tap_holds)
        for place, button in enumerate(buttons)
    ]
