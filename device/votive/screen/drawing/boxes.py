"""Measuring the screen, cutting it into boxes, and turning them."""

from pygame import Rect

from votive.screen.drawing.paint import Size

FINGER = 44  # Pixels of an 800x480 panel.


def unit_of(size: Size) -> float:
    """One pixel of an 800x480 panel. Small screens keep their type a little larger than to scale."""
    unit = min(size[0] / 500, size[1] / 480)
    return unit if unit >= 1 else float(unit**0.72)


def margins(size: Size, unit: float) -> Rect:
    return Rect((0, 0), size).inflate(-2 * round(14 * unit), -2 * round(5 * unit))


def finger(unit: float) -> int:
    """The least side of a target. It shrinks with a small screen, but not with half of a full one."""
    return round(FINGER * (max(1.0, unit) if unit > 0.8 else unit))


def take(box: Rect, height: float) -> Rect:
    """Cut a strip off the top of `box`."""
    strip = Rect(box.left, box.top, box.width, min(round(height), box.height))
    box.top, box.height = strip.bottom, box.height - strip.height
    return strip


def take_foot(box: Rect, height: float) -> Rect:
    tall = min(round(height), box.height)
    box.height -= tall
    return Rect(box.left, box.bottom, box.width, tall)


def seen_from_front(area: Rect, turns: int, size: Size) -> Rect:
    """Where an area of a turned canvas lies on a surface of this size."""
    width, height = turned_size(size, turns)
    for _ in range(turns):
        area = Rect(height - area.bottom, area.left, area.height, area.width)
        width, height = height, width
    return area


def turned_size(size: Size, turns: int) -> Size:
    return (size[1], size[0]) if turns % 2 else size
