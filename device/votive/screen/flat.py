"""The screen lying in the middle of the table: a name at each edge, and the story between the candles.

Each side's words are laid out as if it were the near one, and then turned about the middle.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from votive.core.buttons import PAUSE
from votive.core.display import MENU, UNDO, Display
from votive.screen import captions, hints, seats
from votive.screen.art import candles, tray
from votive.screen.drawing.boxes import finger, take, take_foot, turned_size, unit_of
from votive.screen.drawing.marks import Mark, both_ways, turned_to
from votive.screen.drawing.paint import Size
from votive.screen.scene import Scene

_WIDEST_SEAT = 260


class FixedLayout(Struct, frozen=True):
    """What stays put all night."""

    unit: float
    band: int  # The depth of the edges, where the seats are.
    sky: Rect
    stands: tuple[candles.Stand, ...]
    column: Rect  # From the near edge to the far one, clear of the candles but for a ring in its middle.
    ring: Rect | None  # The room inside that ring, on a screen that is too narrow for two arcs.

    def split(self, depth: float) -> tuple[Rect, Rect]:
        """A hub of about this depth in the middle, and the rest of the column's near half."""
        hub = self.ring or self.column.inflate(0, round(depth) - self.column.height)
        near = self.column.copy()
        take(near, (self.sky if self.ring else hub).bottom - near.top)
        return hub, near


def fixed_layout(size: Size) -> FixedLayout:
    unit, whole = unit_of(size), Rect((0, 0), size)
    band = round(min(70 * unit, min(size) * 0.16))
    inside = whole.inflate(-2 * band, -2 * band)
    if size[0] > size[1] * 1.3:
        stands = candles.arcs(inside)
        reach = max(stand.outline.right for stand in stands if stand.wick[0] < whole.centerx)
        return FixedLayout(unit, band, inside, stands, whole.inflate(-2 * reach, 0), None)
    sky = inside.inflate(0, round(min(inside.width, inside.height * 0.46)) - inside.height)
    stands = candles.ring(sky)
    ring = sky.inflate(-round(sky.width * 0.42), -round(sky.height * 0.54))
    return FixedLayout(unit, band, sky, stands, whole.inflate(-2 * band, 0), ring)


def edge(size: Size, facing: int, depth: int, corner: int) -> Rect:
    """One edge without its corners, as the people who sit there see the screen."""
    width, height = turned_size(size, facing)
    return Rect(corner, height - depth, width - 2 * corner, depth)


def table(display: Display, size: Size) -> Scene:
    view, fixed = display.view, fixed_layout(size)
    unit, band = fixed.unit, fixed.band
    corner = round(min(210 * unit, size[0] * (0.3 if fixed.ring else 0.26)))
    places = tuple(_places(display, size, fixed, corner))
    header = Rect(round(8 * unit), size[1] - band, corner - round(12 * unit), band - round(4 * unit))
    words = captions.corner(view, header, unit)
    dice = () if display.paused else view.dice
    hub, near = fixed.split(size[1] * (0.2 if len(dice) > 14 else 0.125) if dice else 16 * unit)
    take_foot(near, max((place.area.height for place in places if place.facing % 2 == 0), default=band // 2))
    take_foot(near, 5 * unit)
    far = near.copy()
    foot = take_foot(near, finger(unit))
    if display.holding:
        words += both_ways(captions.footer(display, foot, unit))
        take_foot(far, foot.height)
    else:
        words += _controls(display, size, corner, foot, unit)
    if seats.foes(view) and not display.menu:
        words += seats.in_brief(view, take_foot(near, 20 * unit), 16 * unit)
    warning = captions.warning(display, take_foot(near, 22 * unit * bool(display.warning)), unit)
    # All the words go to whoever is rolling or speaking, and the gist to those across from them.
    turns = 2 * any(place.seat.spotlit and place.facing == 2 for place in places)
    story, truth = captions.story_or_truth(display, far if turns else near, unit * 0.88)
    gist = [] if truth else captions.gist(display, near if turns else far, unit)
    story = turned_to(story, turns) + turned_to(gist, 2 - turns)
    bulge = 0 if fixed.ring else fixed.stands[0].girth
    spots = tray.arrange(dice, view.mood, hub.inflate(bulge, 0), 52 * unit)
    truth, hold = both_ways(truth), captions.hold_track(foot, unit)
    return Scene(fixed.sky, fixed.stands, spots, places, words, story, warning, truth, hold, lying=True)


def _controls(display: Display, size: Size, corner: int, foot: Rect, unit: float) -> list[Mark]:
    """What to do next stands in `foot`. The rest keep to the corners, where no hand reaches for a seat."""
    offered = (*display.hints, *display.signs)
    undo = [hint for hint in offered if hint.press == UNDO]
    menu = [hint for hint in offered if hint.press == MENU and not display.paused]
    pause = [hint for hint in offered if hint.buttons == (PAUSE,)]
    rest = [hint for hint in display.hints if hint not in (*undo, *menu, *pause)]
    others = [sign for sign in display.signs if sign not in (*undo, *menu, *pause)]
    near = Rect(size[0] - corner, size[1] - finger(unit), corner - round(4 * unit), finger(unit))
    above = Rect(near.left + finger(unit), 0, max(finger(unit), corner // 2 - round(9 * unit)), near.height)
    return [
        *hints.footer(rest, others, foot, unit, display.view.mood.accent),
        *hints.row_of_signs([*menu, *pause], near, unit, "right"),
        *hints.row_of_signs(undo, above, unit, "right"),
        *both_ways(hints.row_of_signs(pause, near, unit, "right"))[len(pause) :],
    ]


def seats_by_edge(count: int, size: Size) -> tuple[int, ...]:
    """How many sit at the near, left, far and right edges. The long ones fill first."""
    if count <= 4:
        return ((0, 0, 0, 0), (1, 0, 0, 0), (1, 0, 1, 0), (1, 1, 1, 0), (1, 1, 1, 1))[count]
    short = 1 if count <= 8 else 2
    first, second = (count + 1) // 2 - short, count // 2 - short
    return (first, short, second, short) if size[0] >= size[1] else (short, first, short, second)


def _places(display: Display, size: Size, fixed: FixedLayout, corner: int) -> Iterator[seats.Place]:
    """Clockwise from the near edge, so that each has the next on their left."""
    players = display.view.seats
    counts = seats_by_edge(len(players), size)
    edges = [edge(size, side, fixed.band, fixed.band if side % 2 else corner) for side in range(4)]
    narrowest = min(
        (area.width // count for area, count in zip(edges, counts, strict=True) if count), default=0
    )
    if not narrowest:
        return
    narrowest = min(narrowest, round(_WIDEST_SEAT * fixed.unit))
    plan = seats.grid(players, narrowest, fixed.band, 16 * fixed.unit, alone=True, least=finger(fixed.unit))
    waiting = iter(players)
    for side, (area, count) in enumerate(zip(edges, counts, strict=True)):
        for number in range(count):
            cell = Rect(0, area.bottom - plan.height, narrowest, plan.height)
            cell.centerx = area.right - area.width * (2 * number + 1) // (2 * count)
            place = seats.place(display, next(waiting), cell, plan)
            yield replace(place, marks=tuple(turned_to(place.marks, side)), facing=side)
