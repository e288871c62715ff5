"""The story's own lines, as they surface in a quiet scene and drift past in the epilogue."""

from pygame import Rect

from votive.core.display import Drift
from votive.core.view import Colour
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import margins, take, unit_of
from votive.screen.drawing.canvas import Canvas
from votive.screen.drawing.marks import Mark, both_ways, draw_marks
from votive.screen.drawing.paint import CREAM, QUIET, ease, shade

FADE_SECONDS = 1.4
_RISE, _RISE_SECONDS = 34, 9.0


def draw(canvas: Canvas, drift: Drift, accent: Colour, age: float, left: float, *, lying: bool) -> None:
    """`left` is how long ago it began to leave."""
    unit = unit_of(canvas.size)
    box = margins(canvas.size, unit).inflate(-round(50 * unit), -round(2 * _RISE * unit))
    if lying:
        take(box, box.height / 2 + _RISE * unit / 2)
    box.move_ip(0, round(_RISE * unit * (0.5 - min(1.0, age / _RISE_SECONDS))))
    small = fonts.line_height(lettering.type_size(20 * unit))
    heading = lettering.heading(drift.heading, box.width, small, 14 * unit)
    who = lettering.fit(drift.who, box.width, small, 20 * unit)
    gap = round((4 if lying else 14) * unit)
    words = lettering.fit(
        drift.words, box.width, box.height - 2 * (small + gap), 44 * unit, "italic", 0.25, True
    )
    marks = lettering.stack(
        [(heading, shade(accent, 0.55)), (words, CREAM), (who, shade(accent, 0.85))], box, gap
    )
    draw_marks(canvas, both_ways(marks) if lying else marks, opacity(age, left))


def opacity(age: float, left: float) -> float:
    return ease(age, 0, FADE_SECONDS) * (1 - ease(left, 0, FADE_SECONDS))


def surfaced(truth: Drift, box: Rect, unit: float, accent: Colour) -> list[Mark]:
    """A truth in a quiet scene: dim, over its speaker's name."""
    who = lettering.fit(truth.who, box.width, box.height // 3, 16 * unit)
    words = lettering.fit(truth.words, box.width, box.height - who.height, 29 * unit, "italic", 0.4, True)
    return lettering.stack([(words, shade(QUIET, 0.85)), (who, shade(accent, 0.55))], box, 0)
