"""The ten candles: where they stand, and how they burn, gutter, die and catch."""

import math

from msgspec import Struct
from pygame import Rect

from votive.core.display import Display
from votive.core.view import LIGHTS, Mood, View
from votive.screen.art import flame, wax
from votive.screen.drawing.canvas import Art, Canvas, art
from votive.screen.drawing.paint import EMBER, Point, ease, glow, mix, shade, stepped, waver

# Each pillar's x, depth and height, as fractions of the room that there is. The first is the last to die.
_GROUP = (
    (0.0, 0.25, 0.8),
    (-0.42, 0.1, 0.46),
    (0.44, 0.0, 0.52),
    (0.22, 0.9, 0.88),
    (-0.21, 1.0, 0.94),
    (-0.79, 0.3, 0.32),
    (0.66, 1.0, 0.68),
    (-0.61, 1.0, 0.7),
    (0.9, 0.5, 0.34),
    (-0.97, 0.9, 0.46),
)
_RING = (0, 5, 2, 7, 4, 9, 1, 6, 3, 8)  # Each candle's place in a ring, so that the light thins evenly.
_DYING, _CATCHING, _ONE_BY_ONE = 0.55, 0.9, 0.3  # Seconds to go out, to light, and between two lightings.


class Stand(Struct, frozen=True):
    number: int  # From 0. The highest goes out first.
    wick: Point
    girth: int
    height: int  # 0 for a candle seen from above.
    flame: float

    @property
    def outline(self) -> Rect:
        (x, y), girth = self.wick, self.girth
        return Rect(x - girth * 0.7, y - girth * 0.7, girth * 1.4, self.height + girth * 1.4)


class Change(Struct, frozen=True):
    """How many were lit before the latest move, and how long ago that was."""

    before: int
    age: float
    flare: bool = False


def group(area: Rect) -> tuple[Stand, ...]:
    """A huddle of pillars, the furthest first."""
    girth = max(2, round(min(area.width / 15.5, area.height * 0.215)))
    fire = girth * 1.5
    depth = min(area.height * 0.1, girth * 1.2)
    tallest = min(area.height - fire - depth - girth * 0.1, girth * 5.5)
    spread = min(area.width / 2 - girth * 0.9, girth * 9)
    stands = []
    for index, (across, back, tall) in sorted(enumerate(_GROUP), key=lambda each: -each[1][1]):
        far = 1 - 0.16 * back
        height = max(1, round(tallest * tall))
        wick = (area.centerx + across * spread, area.bottom - girth * 0.2 - depth * back - height)
        stands.append(
            Stand(index, wick, max(2, round(girth * far)), height, fire * (0.92 if back > 0.6 else 1))
        )
    return tuple(stands)


def close_up(area: Rect, *, from_above: bool = False) -> tuple[Stand, ...]:
    """The last candle alone."""
    if from_above:
        girth = max(2, round(min(area.size) * 0.62))
        return (Stand(0, area.center, girth, 0, girth * 1.15),)
    girth = max(2, round(min(area.height * 0.3, area.width * 0.3)))
    height = round(girth * 1.3)
    return (Stand(0, (area.centerx, area.bottom - girth * 0.3 - height), girth, height, girth * 1.5),)


def ring(area: Rect) -> tuple[Stand, ...]:
    girth = max(2, round(min(area.size) * 0.13))
    across, down = area.width / 2 - girth * 0.8, area.height / 2 - girth * 0.8
    angles = (math.tau * place / LIGHTS for place in range(LIGHTS))
    return _from_above(area, [(across * math.sin(angle), -down * math.cos(angle)) for angle in angles], girth)


def arcs(area: Rect) -> tuple[Stand, ...]:
    """A ring drawn apart into two halves, with room for words between them."""
    girth = max(2, round(min(area.height * 0.135, area.width * 0.07)))
    across, down = area.width / 2 - girth * 0.85, area.height / 2 - girth * 0.8
    right = [(across - girth * 0.75 * (step / 2) ** 2, down * step / 2) for step in range(-2, 3)]
    clockwise = [*right, *((-x, -y) for x, y in right)]
    return _from_above(area, clockwise[2:] + clockwise[:2], girth)  # The last to die is midway along one.


def row(area: Rect) -> tuple[Stand, ...]:
    girth = max(2, round(min(area.height * 0.68, area.width / 16)))
    pitch = min(area.width / LIGHTS, girth * 2.6)
    return _from_above(area, [((place - 4.5) * pitch, 0) for place in range(LIGHTS)], girth)


def _from_above(area: Rect, offsets: list[Point], girth: int) -> tuple[Stand, ...]:
    wicks = [(area.centerx + x, area.centery + y) for x, y in offsets]
    return tuple(Stand(index, wicks[place], girth, 0, girth * 1.15) for index, place in enumerate(_RING))


def draw(canvas: Canvas, stands: tuple[Stand, ...], display: Display, time: float, change: Change) -> None:
    """Call this first in a frame, since the wax and its pools of light are the canvas's backdrop."""
    view = display.view
    lit, mood, finale = view.lights.lit, view.mood, view.stage == "finale"
    fires = [_fire(stand.number, lit, change) for stand in stands]
    levels = [stepped(fire, 2) for fire in fires]
    ambient, reach = _ambient(view, lit), 1.6 if finale and lit == 1 else 1.0
    flare = 0.2 * math.sin(math.pi * ease(change.age, 0, 1.2)) if change.flare else 0.0
    unpainted: list[Stand] = []

    def scenery() -> None:
        placed = []
        for stand, level in zip(stands, levels, strict=True):
            earlier = (_body(stand, mood, fire, _ambient(view, change.before)) for fire in (0.5, 1, 0))
            if (body := canvas.sprites.ready(_body(stand, mood, level, ambient), earlier)) is None:
                unpainted.append(stand)
                continue
            placed.append((body, (stand.wick[0], stand.wick[1] + stand.height / 2)))
            if level:
                _pool(canvas, stand, mood, level, reach)
        for body, centre in placed:
            canvas.put(body, centre)

    canvas.backdrop((stands, mood, levels, ambient, reach), scenery)
    draught = abs(waver(time * 0.11, 98))
    for stand, fire in zip(stands, fires, strict=True):
        if fire and stand not in unpainted:
            guttering = lit - display.guttering <= stand.number < lit
            unrest = 1.0 if guttering or stand.number >= lit else 0.35 if finale else 0.0
            size = fire * (1 + flare) * (0.62 if guttering else 1)
            _flame(canvas, stand, mood, size, unrest, draught, time)
    for stand in stands if change.age < flame.SMOKE_SECONDS else ():
        if lit <= stand.number < change.before:
            tip = (stand.wick[0], stand.wick[1] - (stand.girth * 0.25 if stand.height else 0))
            flame.smoke(canvas, tip, stand.girth * (1 if stand.height else 0.45), change.age, stand.number)


def bodies(stands: tuple[Stand, ...], view: View) -> list[Art]:
    """The wax, once no candle is dying or catching."""
    lit = view.lights.lit
    return [_body(stand, view.mood, float(stand.number < lit), _ambient(view, lit)) for stand in stands]


def _ambient(view: View, lit: int) -> float:
    return 0.3 if view.stage == "setup" else 0.12 + 0.025 * min(lit, 6)


def _fire(index: int, lit: int, change: Change) -> float:
    if index >= lit:
        return 1 - ease(change.age, 0, _DYING) if index < change.before else 0.0
    if index < change.before:
        return 1.0
    start = (index - change.before) * min(_ONE_BY_ONE, 1 / (lit - change.before))
    return ease(change.age, start, start + _CATCHING)


def _pool(canvas: Canvas, stand: Stand, mood: Mood, level: float, reach: float) -> None:
    """The light that a candle throws on the air behind it and the table under it."""
    (x, y), girth = stand.wick, round(stand.flame / 1.5)
    warm = mix(mood.flame, EMBER, 0.3)
    size = min(round(girth * (5.2 if stand.height else 6) * reach), min(canvas.size))
    lift = stand.flame * 0.3 if stand.height else 0
    canvas.shine(art(glow, size, size, shade(warm, 0.17 * level * reach), 5), (x, y - lift))
    if stand.height:
        pool = art(glow, round(girth * 4.4 * reach), round(girth * 0.9 * reach), shade(warm, 0.2 * level), 2)
        canvas.shine(pool, (x, y + stand.height + girth * 0.05))


def _body(stand: Stand, mood: Mood, fire: float, ambient: float) -> Art:
    ambient = 0.0 if fire == 1 else ambient
    if stand.height:
        return art(wax.pillar, stand.girth, stand.height, stand.number, mood, fire, ambient)
    return art(wax.disc, stand.girth, stand.number, mood, fire, ambient)


def _flame(
    canvas: Canvas, stand: Stand, mood: Mood, size: float, unrest: float, draught: float, time: float
) -> None:
    seed = stand.number
    gust = draught * waver(time * 0.45 - stand.wick[0] / stand.girth * 0.05, 99)
    lean = 0.5 * gust + 0.3 * waver(time * 1.7, seed) + (0.08 + 0.7 * unrest) * waver(time * 7, seed + 20)
    pulse = 0.6 * waver(time * 2.3, seed + 40) + 0.4 * waver(time * 8.5, seed + 60)
    height = stand.flame * size * (1 + (0.08 + 0.3 * unrest) * pulse)
    x, y = stand.wick[0], stand.wick[1] - (stand.girth * 0.04 if stand.height else 0)
    heart = (x, y - height * 0.36) if stand.height else (x, y)
    halo = round(stand.girth * 2.1 / 16) * 16 or stand.girth
    level = stepped(height / stand.flame, 14) * 0.3
    canvas.shine(art(glow, halo, halo, shade(mood.flame, level), 5), heart)
    if stand.height:
        flame.draw(canvas, (x, y), height, mood.flame, lean)
    else:
        wind = 2.5 * waver(time * 0.02, 97) - 0.6  # One draught for all, which slowly goes round.
        flame.draw_from_above(canvas, (x, y), height * 0.5, mood.flame, wind + lean * 1.3)
