"""What a layout is made of: art in its place, and the areas that can be touched."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from votive.screen.drawing.canvas import Art, Canvas
from votive.screen.drawing.paint import stepped

_UNSEEN = 0.02


class Target(Struct, frozen=True):
    label: str
    area: Rect
    button: str = ""  # It stands for this button,
    hold: bool = False  # and a tap on it does what holding that button does.
    row: int | None = None  # Or it is this row of the menu.
    facing: int = 0  # Quarter turns clockwise, from the surface to its reader.


class Mark(Struct, frozen=True):
    """A still part of the picture, in its place."""

    art: Art
    area: Rect
    light: bool = False  # Added to what is under it.
    says: str = ""  # On a text's first line: all of it that is drawn, in plain letters.
    facing: int = 0  # Quarter turns clockwise. `area` is as its own reader sees the screen.
    targets: tuple[Target, ...] = ()  # They go wherever it goes.


def draw_marks(canvas: Canvas, marks: Iterable[Mark], opacity: float = 1.0) -> None:
    if opacity < _UNSEEN:
        return
    for mark in marks:
        side = canvas.turned(mark.facing) if mark.facing else canvas
        if mark.light:
            (side if opacity == 1 else side.dimmer(stepped(opacity, 6))).shine(mark.art, mark.area.center)
        else:
            side.put(mark.art, mark.area.center, opacity)
        if mark.says:
            canvas.said.append(mark.says)


def turned_to(marks: Iterable[Mark], turns: int) -> list[Mark]:
    return [replace(mark, facing=turns) for mark in marks]


def touchable(marks: Sequence[Mark], *targets: Target) -> list[Mark]:
    """The last mark carries them, since the lantern keeps words and drops what lies behind them."""
    return [*marks[:-1], *(replace(mark, targets=targets) for mark in marks[-1:])]


def both_ways(marks: Sequence[Mark]) -> list[Mark]:
    """With a copy for the other side of the table."""
    return [*marks, *(replace(mark, facing=(mark.facing + 2) % 4, says="") for mark in marks)]
