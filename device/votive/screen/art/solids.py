"""Dice as solids: turned in space, lit from above, and painted face by face."""

import math
from collections.abc import Sequence
from functools import cache

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Surface, Vector3

from votive.core.view import Die, DieKind
from votive.screen.drawing import fonts
from votive.screen.drawing.paint import (
    EMBER,
    WHITE,
    Point,
    add,
    blurred,
    clear,
    ease,
    glow,
    mix,
    multiply,
    oval,
    ramp,
    scaled,
    shade,
    star,
    trimmed,
)

SPAN = 1.5  # A sprite's side, in die widths: room for any corner to swing out.
TUMBLES = 10


def _square(half: float) -> list[Point]:
    return [(-half, -half), (half, -half), (half, half), (-half, half)]


_ROUND = oval((0, 0), 1, 1, 16)
_PIP_SHAPES = {
    "round": _ROUND,
    "star": [(x * 1.5, y * 1.5) for x, y in star(4, 0.42)],
    "square": _square(0.84),
    "sun": [(x * 1.35, y * 1.35) for x, y in star(8, 0.62)],
    "ring": [(x * 1.1, y * 1.1) for x, y in _ROUND],
}
_CORNERS, _SIDES = ((-1, -1), (1, 1), (1, -1), (-1, 1)), ((-1, 0), (1, 0))
_PIPS = {face: (*(*_CORNERS, *_SIDES)[: face // 2 * 2], *((0, 0),) * (face % 2)) for face in range(1, 7)}
_IN_SHADOW = (178, 146, 122)
_LAMP = Vector3(-0.25, -0.5, 0.83).normalize()


class _Face(Struct, frozen=True):
    centre: Vector3
    right: Vector3
    down: Vector3
    outline: Sequence[Point]


def _cube() -> list[_Face]:
    corners = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    outline = [
        (x * 0.58 + 0.3 * math.cos(angle), y * 0.58 + 0.3 * math.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in (math.pi / 2 * (quarter + step / 4) for step in range(5))
    ]
    front = (Vector3(0, 0, 0.86), Vector3(0.86, 0, 0), Vector3(0, 0.86, 0))
    turns = [*((angle, (0, 1, 0)) for angle in (0, 90, 180, 270)), (90, (1, 0, 0)), (270, (1, 0, 0))]
    axes = ([each.rotate(angle, axis) for each in front] for angle, axis in turns)
    return [_Face(centre, right, down, outline) for centre, right, down in axes]


def _ten_sider() -> list[_Face]:
    """Ten kites, with the first one facing us."""
    pole, waist = Vector3(0, -1.36, 0), Vector3(0, 0.1436, 1.14)
    shoulder = Vector3(0, -waist.y, waist.z).rotate_y(36)
    kite = (pole, shoulder, waist, shoulder.rotate_y(-72))
    down, right = (waist - pole).normalize(), Vector3(1, 0, 0)
    centre = pole.lerp(waist, 0.62)
    outline = [((corner - centre).dot(right) * 0.93, (corner - centre).dot(down) * 0.93) for corner in kite]
    axes = (
        [each.rotate_y(72 * around).rotate_x(over - 33) for each in (centre, right, down)]
        for over in (0, 180)
        for around in range(5)
    )
    return [_Face(centre, right, down, outline) for centre, right, down in axes]


_CUBE, _TEN_SIDER = _cube(), _ten_sider()


def resting(die: Die, kind: DieKind, width: int, pose: int) -> Surface:
    if die.mark == "hit":
        bright = mix(shade(kind.body, 1.3), (255, 204, 104), 0.7 if kind.tone == "pale" else 0.04)
        kind = replace(kind, body=bright, edge=mix(shade(kind.edge, 1.4), bright, 0.4))
    elif die.mark == "lost":
        kind = replace(
            kind, body=mix(shade(kind.body, 0.2), EMBER, 0.1), edge=shade(kind.edge, 0.36), ink=EMBER
        )
    elif die.face is None:
        kind = replace(kind, body=mix(shade(kind.body, 0.5), EMBER, 0.05), edge=shade(kind.edge, 0.68))
    twist = (-4, 3, -1, 5)[pose] + (14 if die.mark == "lost" else 0)
    tilt = (-4, (-6, 5, 3, -3)[pose]) if die.sides == 10 else (-15, (-11, 9, 12, -8)[pose])
    return _paint(die, kind, width, (*tilt, twist), tumbling=False)


def tumbling(sides: int, kind: DieKind, width: int, frame: int) -> Surface:
    turn = 360 * frame / TUMBLES
    return _paint(Die(sides, 1), kind, width, (turn + 20, turn * 2 + 30, 25), tumbling=True)


def _paint(
    die: Die, kind: DieKind, width: int, angles: tuple[float, float, float], tumbling: bool
) -> Surface:
    zoom = 2 if tumbling or width > 90 else 3
    side = round(width * SPAN) * zoom
    sheet = clear(side, side, (128, 128, 128))
    unit = width * zoom / 2

    def flat(face: _Face, points: Sequence[Point], at: Point = (0, 0), scale: float = 1) -> list[Point]:
        x, y, _ = (face.centre + face.right * at[0] + face.down * at[1]) * unit
        (right_x, right_y, _), (down_x, down_y, _) = face.right * unit * scale, face.down * unit * scale
        x, y = x + side / 2, y + side / 2
        return [(x + right_x * u + down_x * v, y + right_y * u + down_y * v) for u, v in points]

    faces, outline = _turned(die.sides == 10, angles)
    seen = []
    body = clear(side, side)
    body.fill(kind.edge)
    for number, face in enumerate(faces):
        normal = face.right.cross(face.down).normalize()
        if normal.z > 0.04:
            tone = shade(kind.body, 0.3 + 0.8 * max(0.0, normal.dot(_LAMP)))
            pygame.draw.polygon(body, tone, flat(face, face.outline))
            seen.append((number, face, tone))
    pygame.draw.polygon(sheet, WHITE, [(side / 2 + x * unit, side / 2 + y * unit) for x, y in outline])
    # Blurring the faces into their bevels is what rounds the edges.
    multiply(sheet, blurred(body, max(1.0, unit / (26 if die.sides == 10 else 9))))
    for number, face, tone in seen:
        if die.face is None:
            if number == 0 and kind.pip != "round":  # A wide, fine outline, which nobody could count as pips.
                sign = flat(face, _PIP_SHAPES[kind.pip], scale=0.26 if die.sides == 10 else 0.5)
                pygame.draw.polygon(sheet, shade(tone, 1.5), sign, max(1, round(unit / 16)))
            continue
        shown = number + 1 if tumbling else die.face if number == 0 else None
        if die.sides == 6 and shown in _PIPS:
            spots, size = [(x * 0.47, y * 0.5) for x, y in _PIPS[shown]], 0.27 if shown == 1 else 0.185
        elif number == 0 and kind.pip != "round":
            spots, size = ([(0.0, -0.7)], 0.1) if die.sides == 10 else ([(-0.6, -0.6), (0.6, -0.6)], 0.12)
        else:
            continue
        for x, y in spots:
            pygame.draw.polygon(
                sheet, shade(tone, 1.25), flat(face, _PIP_SHAPES[kind.pip], (x, y + 0.035), size)
            )
            pygame.draw.polygon(sheet, kind.ink, flat(face, _PIP_SHAPES[kind.pip], (x, y), size))
            if kind.pip == "ring":
                pygame.draw.polygon(sheet, tone, flat(face, _PIP_SHAPES[kind.pip], (x, y), size * 0.5))
    if not tumbling and die.face is not None and (die.sides != 6 or die.face not in _PIPS):
        text = f"{die.face}." if die.face in (6, 9) else str(die.face)  # Half the table sees it upside down.
        numeral = fonts.line(text, "bold", max(4, round(unit * (1.04 if die.face < 10 else 0.84))), kind.ink)
        numeral = pygame.transform.rotozoom(numeral, -angles[2], 1)
        x, y = flat(faces[0], [(0, -0.02)])[0]
        sheet.blit(numeral, numeral.get_rect(center=(round(x), round(y))))
    sheet = scaled(sheet, side / zoom, side / zoom)
    multiply(sheet, ramp(lambda down: mix(WHITE, _IN_SHADOW, ease(down, 0.25, 0.95)), sheet.get_size()))
    sheen = shade(mix(kind.edge, (255, 220, 170), 0.5), max(kind.edge) / 255 * 0.3)
    add(sheet, glow(round(width * 1.1), round(width * 0.7), sheen, 2), (width * 0.6, width * 0.42))
    return trimmed(sheet)


@cache  # There are few poses, and this is a third of the work of painting a die.
def _turned(ten_sided: bool, angles: tuple[float, float, float]) -> tuple[list[_Face], list[Point]]:
    """The faces in this pose, and the outline round them all."""

    def turned(vector: Vector3) -> Vector3:
        return vector.rotate_y(angles[1]).rotate_x(angles[0]).rotate_z(angles[2])

    faces = [
        _Face(turned(face.centre), turned(face.right), turned(face.down), face.outline)
        for face in (_TEN_SIDER if ten_sided else _CUBE)
    ]
    corners = (face.centre + face.right * x + face.down * y for face in faces for x, y in face.outline)
    return faces, _hull([(corner.x, corner.y) for corner in corners])


def _hull(points: list[Point]) -> list[Point]:
    """The outline round all the faces, which gives the die its bevelled edges."""

    def half(ordered: list[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted(points)
    return half(ordered) + half(ordered[::-1])
