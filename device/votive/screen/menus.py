"""A Menu in any of its forms: a list, a form, a page, a wheel of letters, a code to scan."""

import pygame
from pygame import Rect, Surface

from votive.core.display import Menu
from votive.core.view import Colour
from votive.screen import keyboard, meters, rows
from votive.screen.drawing import lettering
from votive.screen.drawing.boxes import take
from votive.screen.drawing.canvas import art
from votive.screen.drawing.lettering import Block
from votive.screen.drawing.marks import Mark
from votive.screen.drawing.paint import (
    CREAM,
    QUIET,
    clamp,
    dark,
    mix,
    rule,
    shade,
    stepped,
)

_QR_PAPER = (200, 164, 112)


def marks(menu: Menu, box: Rect, unit: float, accent: Colour, *, keys: bool = False) -> list[Mark]:
    """With `keys`, a wheel's letters are laid out as a keyboard."""
    box = box.inflate(min(0, round(700 * unit) - box.width), 0)
    if asked := _question(menu, box.copy(), unit, accent):
        return asked
    title = lettering.fit(menu.title, box.width, box.height // 5, 31 * unit, "regular", 0.45)
    found = title.marks(take(box, title.height + round(6 * unit)), mix(accent, CREAM, 0.25))
    line = Rect(*box.topleft, box.width, max(1, round(unit)))
    found.append(Mark(art(rule, *line.size, shade(accent, 0.7)), line, light=True))
    take(box, round(8 * unit))
    if menu.qr:
        found += _code(menu.qr, box, unit)
    if menu.lines:
        alone = not (menu.rows or menu.banner or menu.level is not None)
        room = box.height if alone else int(box.height * (0.6 if len(menu.rows) < 3 else 0.42))
        blocks = _paragraphs(menu.lines, box.width, room, unit, large=alone and not menu.qr)
        said = take(box, room if alone else sum(block.height for block in blocks) + round(8 * unit))
        found += lettering.stack([(block, QUIET) for block in blocks], said, 0)
    if menu.banner:
        tall = min(round(96 * unit), box.height * 45 // 100) if menu.rows else box.height // 2
        if keys and menu.wheel:
            tall = min(tall, round(44 * unit))
        found += lettering.fit(menu.banner, box.width, tall, 60 * unit, "bold", 0.2).marks(
            take(box, tall), CREAM
        )
    if menu.level is not None:
        found.append(_meter(menu.level, take(box, min(round(44 * unit), box.height // 3)), unit, accent))
    if menu.rows:
        letters = keyboard.letters if keys else keyboard.wheel
        found += (letters if menu.wheel else keyboard.values if menu.grid else rows.marks)(
            menu, box, unit, accent
        )
    return found


def _question(menu: Menu, box: Rect, unit: float, accent: Colour) -> list[Mark]:
    """A large question, a sentence, and the answers. Nothing moves when the sentence changes.

    It is empty for any other kind of menu, and for one whose words need more room.
    """
    plain = not (menu.editing or menu.wheel or menu.grid or menu.qr or menu.banner)
    if not (plain and menu.lines and menu.rows and menu.cursor is not None) or any(r.kind for r in menu.rows):
        return []
    title = lettering.headline(menu.title, box.width, box.height // 4, 42 * unit, lines=1)
    column, meter = min(box.width, round(480 * unit)), 44 * unit * (menu.level is not None)
    spare = box.height - title.height - meter - rows.height(menu, column, box.height, unit)
    line = 29 * unit * (700 * unit / box.width) ** 0.8
    band = round(min(max(spare, 2 * line), 3.4 * line, box.height * 0.4))
    words = lettering.fit(" ".join(menu.lines), box.width, band, 22 * unit, "italic", 0.55, True)
    if title.cut or words.shortened:
        return []
    take(box, max(0, spare - band) * 0.3)
    found = title.marks(take(box, title.height), CREAM) + words.marks(take(box, band), QUIET)
    if menu.level is not None:
        found.append(_meter(menu.level, take(box, meter), unit, accent))
    return found + rows.marks(menu, box.inflate(column - box.width, 0), unit, accent, centred=True)


def _meter(level: float, box: Rect, unit: float, accent: Colour) -> Mark:
    track = Rect(0, 0, box.width * 3 // 4, max(3, round(12 * unit)))
    track.center = box.center
    return meters.bar(track, stepped(clamp(level), 40), accent)


def _paragraphs(lines: tuple[str, ...], width: int, height: int, unit: float, *, large: bool) -> list[Block]:
    for size in (*[30] * large, 21, 18, 15, 12):
        blocks = [lettering.fit(line, width, height, size * unit, "italic", 1, True) for line in lines]
        uncut = not any(block.lines and block.lines[-1].endswith("…") for block in blocks)
        if uncut and sum(block.height for block in blocks) <= height:
            return blocks
    return [lettering.fit(" ".join(lines), width, height, 15 * unit, "italic")]


def _code(address: str, box: Rect, unit: float) -> list[Mark]:
    """The QR code, at the side of a wide box or the top of a tall one. `box` keeps the rest."""
    if box.width > box.height * 1.2:
        side = min(box.height, box.width // 2)
        area = Rect(box.right - side, box.top, side, box.height)
        box.width -= side + round(16 * unit)
    else:
        side = min(box.width, box.height * 55 // 100)
        area = take(box, side + round(10 * unit))
    return [Mark(art(_qr, address, side), area)]


def _qr(address: str, side: int) -> Surface:
    import segno

    try:
        modules = list(segno.make_qr(address.encode(errors="replace"), error="l").matrix_iter(border=3))
    except segno.DataOverflowError:
        modules = []
    sheet = dark(len(modules), len(modules))
    for y, row in enumerate(modules):
        for x, inked in enumerate(row):
            if not inked:
                sheet.set_at((x, y), _QR_PAPER)
    side = side // sheet.get_width() * sheet.get_width() or max(1, side)
    return pygame.transform.scale(sheet, (side, side))
