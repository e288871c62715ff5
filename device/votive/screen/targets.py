"""What can be touched, and where it lies on the surface, whichever way the picture is turned."""

from collections.abc import Iterator

from msgspec.structs import replace
from pygame import Rect

from votive.core.buttons import CONSOLE, SEATS, TITLE
from votive.core.display import Display
from votive.screen import layout, reading
from votive.screen.drawing.boxes import seen_from_front, turned_size
from votive.screen.drawing.marks import Target
from votive.screen.drawing.paint import Size


def targets(display: Display, size: Size) -> list[Target]:
    """Each button keeps its place while a big moment, a hold or the dark hides its hint."""
    if not display.settings.touch:
        return []
    hints, signs = display.hidden or (display.hints, display.signs)
    plain = replace(display, hints=hints, signs=signs, interlude=None, holding=None)
    turns = display.settings.rotation // 90
    return [
        replace(target, area=seen_from_front(target.area, facing, size), facing=facing)
        for target in _laid_out(plain, turned_size(size, turns))
        for facing in [(target.facing + turns) % 4]
    ]


def backdrop(display: Display, size: Size) -> Target | None:
    """Where any button would do, or there is nothing to do but begin, so does the whole picture."""
    hints = display.hidden[0] if display.hidden else display.hints
    anywhere = any(hint.buttons == CONSOLE for hint in hints)
    idle = display.view.title_page and not (display.view.seats or display.menu)
    return Target("", Rect((0, 0), size), "ok" if anywhere else TITLE) if anywhere or idle else None


def _laid_out(display: Display, size: Size) -> Iterator[Target]:
    scene = (reading.lantern if display.lantern else layout.compose)(display, size)
    for mark in scene.marks:
        yield from (replace(target, facing=mark.facing) for target in mark.targets)
    buttons = {id(seat): button for seat, button in zip(display.view.seats, SEATS, strict=False)}
    for place in scene.places:
        if button := buttons.get(id(place.seat)):
            yield Target(place.seat.name, place.area, button, facing=place.facing)
