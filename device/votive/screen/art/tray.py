"""The dice on the table: where each lies, and how it gets there."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from votive.core.view import Die, DieKind, Mood
from votive.screen.art import solids
from votive.screen.drawing.canvas import Art, Canvas, art
from votive.screen.drawing.paint import Point, chance, clamp, ease, glow, mix, shade, stepped

THROW_SECONDS = 1.0
_LANDS, _SETTLES = 0.52, 0.72
_MARKING = 0.3
_POSES = 4
_SHRUNK = 0.8  # A lost die.
_PITCH = 1.26
_BETWEEN_ROLES = 0.4


class Spot(NamedTuple):
    die: Die
    centre: Point
    width: int
    kind: DieKind


def arrange(dice: Sequence[Die], mood: Mood, area: Rect, largest: float) -> tuple[Spot, ...]:
    """As many even rows as make the dice largest, with a gap between one role and the next."""
    if not dice:
        return ()

    def rows_of(count: int) -> list[Sequence[Die]]:
        each = math.ceil(len(dice) / count)
        return [dice[start : start + each] for start in range(0, len(dice), each)]

    def width_in(rows: list[Sequence[Die]]) -> float:
        longest = max(_offsets(row)[-1] for row in rows) + _PITCH
        return min(largest, area.width / longest, area.height / (len(rows) * _PITCH))

    rows = max(map(rows_of, range(1, 8)), key=width_in)
    width = max(2, int(width_in(rows)))
    spots = []
    for number, row in enumerate(rows):
        offsets = _offsets(row)
        y = area.centery + (number - (len(rows) - 1) / 2) * _PITCH * width
        for die, offset in zip(row, offsets, strict=True):
            centre = (area.centerx + (offset - offsets[-1] / 2) * width, y)
            spots.append(Spot(die, centre, width, mood.die_kind(die.role)))
    return tuple(spots)


def draw(canvas: Canvas, spots: Sequence[Spot], age: float, verdict_age: float = math.inf) -> None:
    """`age` is the time since the throw. Hits and losses show once the verdict is out."""
    ages = [
        math.inf if spot.die.kept else age - 0.02 - 0.16 * chance(number, len(spots))
        for number, spot in enumerate(spots)
    ]
    marked = min(ease(age, _SETTLES, THROW_SECONDS), ease(verdict_age, 0, _MARKING))
    for spot in spots:
        if spot.die.mark == "hit" and (level := 1 if spot.die.kept else stepped(marked, 3)):
            colour = mix(
                shade(spot.kind.edge, 1.4),
                (255, 150, 30),
                0.6 if spot.kind.tone == "pale" else 0,
            )
            size = round(spot.width * 2.3)
            canvas.shine(art(glow, size, size, shade(colour, 0.85 * level), 2), spot.centre)
    for spot in spots if age < _LANDS else ():  # Painted first, as a stand-in for any deferred frame.
        canvas.sprites.ready(art(solids.tumbling, spot.die.sides, spot.kind, spot.width, 0))
    for number, (spot, own_age) in enumerate(zip(spots, ages, strict=True)):
        if own_age >= _LANDS:
            _rest(canvas, spot, number, own_age, 1 if spot.die.kept else marked)
        elif own_age > 0:
            _tumble(canvas, spot, number, own_age / _LANDS)
    if 0 < age < _LANDS:  # The faces are painted through the throw, so that the landing waits for none.
        for number, spot in enumerate(spots[: math.ceil(len(spots) * age / _LANDS)]):
            canvas.sprites.ready(_resting(spot, number)[0])


def is_settled(age: float, verdict_age: float) -> bool:
    return age >= THROW_SECONDS and verdict_age >= _MARKING


def _resting(spot: Spot, number: int) -> tuple[Art, Art]:
    """Before the verdict, and after it."""
    (die, _, width, kind), pose = spot, number % _POSES
    plain = art(solids.resting, replace(die, mark="", kept=False), kind, width, pose)
    width = round(width * _SHRUNK) if die.mark == "lost" else width
    return plain, art(solids.resting, replace(die, kept=False), kind, width, pose) if die.mark else plain


def _tumbles(sides: int, kind: DieKind, width: int, first: int) -> Iterator[Art]:
    for frame in range(first, first + solids.TUMBLES):
        yield art(solids.tumbling, sides, kind, width, frame % solids.TUMBLES)


def _offsets(row: Sequence[Die]) -> list[float]:
    offsets = [0.0]
    for left, right in pairwise(row):
        offsets.append(offsets[-1] + _PITCH + (_BETWEEN_ROLES if left.role != right.role else 0))
    return offsets


def _tumble(canvas: Canvas, spot: Spot, number: int, part: float) -> None:
    die, (x, y), width, kind = spot
    left = (1 - part) ** 2
    x -= width * (1.2 + 1.6 * chance(number, 1)) * left
    y -= width * 1.3 * abs(math.cos(part * math.pi * 2.5)) * (1 - part) ** 1.5
    frames = _tumbles(die.sides, kind, width, int(number * 3 + (1 - left * 0.5 - (1 - part) * 0.5) * 11))
    if frame := canvas.sprites.ready(next(frames), frames):
        canvas.put(frame, (x, y), clamp(part * 7))


def _rest(canvas: Canvas, spot: Spot, number: int, age: float, marked: float) -> None:
    die, (x, y), width, kind = spot
    plain, judged = _resting(spot, number)
    y += width * marked * {"lost": 0.2, "hit": -0.06}.get(die.mark, 0)
    if not (die.mark and marked and canvas.sprites.ready(judged)):
        marked = 0
    still_rolling = _tumbles(die.sides, kind, width, number) if age < THROW_SECONDS else ()
    if marked < 1 and (before := canvas.sprites.ready(plain, still_rolling)):
        if age < _SETTLES and not marked:
            left = (_SETTLES - age) / (_SETTLES - _LANDS)
            canvas.put_askew(before, (x, y), 24 * left * math.cos((1 - left) * math.pi * 1.5))
        else:
            canvas.put(before, (x, y), 1 - marked if die.mark == "lost" else 1)
    canvas.put(judged, (x, y), marked)
