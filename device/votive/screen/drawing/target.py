"""A part of the picture that can be touched."""

from msgspec import Struct
from pygame import Rect

FINGER = 44  # Pixels of an 800x480 panel.


class Target(Struct, frozen=True):
    label: str
    area: Rect
    button: str = ""  # It stands for this button,
    hold: bool = False  # and a tap on it does what holding that button does.
    row: int | None = None  # Or it is this row of the menu.
    facing: int = 0  # Quarter turns clockwise, from the surface to its reader.


def finger(unit: float) -> int:
    """The least side of a target. It shrinks with a small screen, but not with half of a full one."""
    return round(FINGER * (max(1.0, unit) if unit > 0.8 else unit))
