"""Fingers and the mouse on the picture, turned into buttons' edges and taps on rows."""

import math
from collections.abc import Callable, Hashable

from msgspec import Struct

from votive.core import limits
from votive.core.buttons import PAUSE, TOUCH, Choose, DirectInput, Edge, Scroll, TapMeans, Wake
from votive.core.display import Display
from votive.screen.drawing.boxes import FINGER
from votive.screen.drawing.marks import Target
from votive.screen.drawing.paint import Point, Size
from votive.screen.targets import backdrop, targets

STEADY = 0.5  # Seconds alone on the glass, after which a press is surely meant.
FORGOTTEN = 10.0  # A stray contact stops blocking others after this long, in case it never lifts.
INSISTING = (0.3, 5.0)  # The last messages stay black when woken. A second tap between these times acts.
_SLIP = 0.5  # In fingers: how far a tap may slide.
_DOWNWARDS = ((0, 1), (-1, 0), (0, -1), (1, 0))  # On the surface, for a reader at each side.


class _Press(Struct):
    finger: Hashable
    start: Point
    since: float
    target: Target | None
    rows: list[Target]  # Those in sight, on the side that was touched.
    reach: float  # A finger's width on this screen.
    dragging: bool = False
    scrolled_to: int | None = None

    def is_stale(self, at: float) -> bool:
        """Its lifting was never reported. A button may be held for the whole of a spoken take."""
        take = limits.TAKE_SECONDS if self.target and self.target.button else 0
        return at - self.since > FORGOTTEN + take


class Fingers:
    """One contact at a time counts. A palm lands as several and a sleeve slides, so neither acts."""

    def __init__(self, put: Callable[[Edge | DirectInput], None]) -> None:
        self._put = put
        self._press: _Press | None = None
        self._woke_at = -math.inf
        self._strays: dict[Hashable, float] = {}  # When each was found to be one.

    def down(self, finger: Hashable, point: Point, at: float, display: Display, size: Size) -> None:
        self._strays = {
            each: since for each, since in self._strays.items() if each != finger and at - since < FORGOTTEN
        }
        if (first := self._press) and (first.finger == finger or first.is_stale(at)):
            self._abandon(first, at)
        elif first and at - first.since < STEADY:
            self._abandon(first, at)
            self._strays[first.finger] = at
        if self._press or self._strays or not display.settings.touch:
            self._strays[finger] = at
            return
        found = targets(display, size)
        target = next((each for each in found if each.area.collidepoint(point)), backdrop(display, size))
        rows = [each for each in found if target and each.row is not None and each.facing == target.facing]
        self._press = _Press(finger, point, at, target, rows, FINGER * min(size) / 480)
        if target and target.button:
            self._put(Edge(target.button, True, at, TOUCH, tap_means=self._tap_means(target, display, at)))

    def move(self, finger: Hashable, point: Point, at: float) -> None:
        if (press := self._press) is None or press.finger != finger:
            return
        target, slid = press.target, math.dist(point, press.start) > press.reach * _SLIP
        if target and target.row is not None and (slid or press.dragging):
            self._drag(press, target, point, at)
        elif slid and not (target and at - press.since >= STEADY and _near(target, point, press.reach)):
            self._abandon(press, at)
            self._strays[finger] = at

    def up(self, finger: Hashable, at: float) -> None:
        self._strays.pop(finger, None)
        if (press := self._press) is None or press.finger != finger:
            return
        self._press, target = None, press.target
        if target is None:
            self._put(DirectInput(Wake(), at))
        elif target.row is None:
            self._put(Edge(target.button, False, at, TOUCH))
        elif not press.dragging:
            self._put(DirectInput(Choose(target.row, target.label), at))

    def wheel(self, lines: int, at: float, display: Display, size: Size) -> None:
        """A mouse's wheel, with `lines` above 0 for further down the list."""
        rows = [each for each in targets(display, size) if each.row is not None]
        if rows and lines:
            one_side = [each for each in rows if each.facing == rows[0].facing]
            self._put(DirectInput(Scroll(_scrolled(one_side, lines)), at))

    def lose(self, at: float) -> None:
        """The window has gone, or its focus has."""
        if self._press:
            self._abandon(self._press, at)
        self._strays.clear()

    def _drag(self, press: _Press, target: Target, point: Point, at: float) -> None:
        press.dragging = True
        across, down = _DOWNWARDS[target.facing]
        pulled = (press.start[0] - point[0]) * across + (press.start[1] - point[1]) * down
        row = _scrolled(press.rows, round(pulled / press.reach))
        if row != press.scrolled_to:
            press.scrolled_to = row
            self._put(DirectInput(Scroll(row), at))

    def _abandon(self, press: _Press, at: float) -> None:
        self._press = None
        if press.target and press.target.button:
            self._put(Edge(press.target.button, False, at, TOUCH, void=True))

    def _tap_means(self, target: Target, display: Display, at: float) -> TapMeans:
        if target.button == PAUSE:
            return "tap"
        if display.quiet or display.blackout or display.drift:
            insisted, self._woke_at = INSISTING[0] < at - self._woke_at < INSISTING[1], at
            if not insisted:
                return "wake"
        if not target.hold:
            return "tap"
        # Nobody should undo or burn by tapping where a hint would have been.
        return "wake" if display.interlude or not display.hints else "hold"


def _near(target: Target, point: Point, reach: float) -> bool:
    return target.area.inflate(reach, reach).collidepoint(point)


def _scrolled(rows: list[Target], lines: int) -> int:
    """The row that is this many lines from the middle of those in sight."""
    tops = {each.area.left if each.facing % 2 else each.area.top for each in rows}
    return (rows[len(rows) // 2].row or 0) + lines * math.ceil(len(rows) / len(tops))
