"""The desktop's stand-in for the box: buttons to click, and the LEDs, OLED and flames, live."""

from collections.abc import Collection, Sequence

import pygame
from msgspec import Struct
from pygame import Rect, Surface

from votive.core import language
from votive.core.buttons import CONSOLE, PAUSE, SEATS
from votive.core.display import Display
from votive.core.inputs import KEY_NAMES
from votive.core.language import tr
from votive.core.view import LIGHTS, Colour, Mood
from votive.features.window.mock_hardware import MockHardware
from votive.screen.art import flame, wax
from votive.screen.drawing import lettering
from votive.screen.drawing.boxes import take
from votive.screen.drawing.canvas import Canvas, Layers, art, drawing_on
from votive.screen.drawing.marks import Mark, draw_marks
from votive.screen.drawing.paint import (
    BLACK,
    CREAM,
    FAINT,
    QUIET,
    WHITE,
    Size,
    clamp,
    glow,
    mix,
    multiply,
    oval,
    plate,
    ramp,
    rule,
    shade,
    shape,
    stepped,
    waver,
)
from votive.screen.drawing.sprites import Sprites
from votive.screen.drawing.strokes import DirtyRects

_CASE, _KEY, _EDGE = (13, 10, 8), (34, 26, 20), (72, 55, 38)
_AMBER = Mood().accent
_OLED_INK = (150, 205, 235)
_DOT = tuple(oval((0, 0), 1, 1))


class _Plan(Struct, frozen=True):
    unit: float
    buttons: dict[str, Rect]
    oled: Rect
    leds: list[Rect]
    ring: list[Rect]
    flames: list[Rect]
    labels: list[Mark]


class Panel:
    def __init__(self, buttons: Sequence[str], hardware: MockHardware, *, pico: bool) -> None:
        """With `pico`, it has room for the flames and the ring."""
        self._buttons, self._hardware, self._pico = buttons, hardware, pico
        self._names: dict[str, str] = {}
        self._clicked: str | None = None  # The button that the mouse is holding down.
        self._sprites, self._layers = Sprites(1_500_000), Layers()
        self.dirty_rects = DirtyRects()
        self._size = (800, self.height(800))
        self._plan, self._language = self._lay_out(), language.current()

    def height(self, width: int) -> int:
        return round(self._tall * clamp(width / 800, 0.6, 1.3))

    def show(self, display: Display) -> None:
        self._names = {button: seat.name for button, seat in zip(SEATS, display.view.seats, strict=False)}

    def click(self, point: tuple[int, int]) -> None:
        """Put down the button at this point, or snuff or light the flame."""
        for index, area in enumerate(self._plan.flames):
            if area.collidepoint(point):
                self._hardware.toggle_flame(index)
        for name, area in self._plan.buttons.items():
            if area.collidepoint(point) and not self._clicked:
                self._clicked = name
                self._hardware.drive(name, True)

    def release(self) -> None:
        if self._clicked:
            self._hardware.drive(self._clicked, False)
        self._clicked = None

    def cancel(self) -> None:
        if self._clicked:
            self._hardware.cancel(self._clicked)
        self._clicked = None

    def draw(self, surface: Surface, keyed: Collection[str], now: float) -> list[Rect]:
        """Returns the areas that have changed. `keyed` are the buttons that keys are holding down."""
        if (surface.get_size(), language.current()) != (self._size, self._language):
            self._size, self._language = surface.get_size(), language.current()
            self._plan = self._lay_out()
        canvas, plan = Canvas(self._size, self._sprites, self._layers), self._plan
        down = {*keyed, self._clicked}
        canvas.layer("case", (self._names, down, self._language), lambda: self._draw_case(canvas, down))
        for area, level in zip(plan.leds, self._hardware.leds(), strict=False):
            _lamp(canvas, area, shade(_AMBER, stepped(clamp(level) ** 0.5, 12)))
        for area, (red, green, blue) in zip(plan.ring, self._hardware.ring(), strict=False):
            peak = max(red, green, blue, 1)
            hue = shade((red // 8 * 8, green // 8 * 8, blue // 8 * 8), (255 / peak) ** 0.5)
            _lamp(canvas, area, (hue[0] // 16 * 17, hue[1] // 16 * 17, hue[2] // 16 * 17))
        for index, burning in enumerate(self._hardware.flames()[: len(plan.flames)]):
            _tealight(canvas, plan.flames[index], index, burning, now)
        self._draw_oled(canvas, plan.oled)
        return self.dirty_rects.draw(canvas.strokes, surface)

    def _draw_case(self, canvas: Canvas, down: Collection[str | None]) -> None:
        canvas.wash(_CASE, 1)
        canvas.shine(art(rule, self._size[0], 1, _EDGE), (self._size[0] // 2, 0))
        draw_marks(canvas, self._plan.labels)
        for name, area in self._plan.buttons.items():
            label = self._names.get(name, "") if name in SEATS else name.upper()
            key = str(KEY_NAMES.get(name, ""))
            canvas.put(
                art(_key, area.size, label or tr("no player"), bool(label), key, name in down), area.center
            )

    @property
    def _tall(self) -> int:
        return 156 if self._pico else 112

    def _draw_oled(self, canvas: Canvas, area: Rect) -> None:
        canvas.put(art(plate, area.width + 8, area.height + 8, BLACK, _EDGE, 4), area.center)
        if (frame := self._hardware.oled_pixels()) is None:
            draw_marks(canvas, lettering.write(tr("No OLED"), area, 13 * self._plan.unit, FAINT, "italic"))
            return
        canvas.put(art(_oled, *frame, area.width), area.center)

    def _lay_out(self) -> _Plan:
        width, height = self._size
        unit = min(width / 800, height / self._tall)
        gap = round(8 * unit)
        box = Rect(0, 0, min(width, round(1000 * unit)) - gap * 2, height - gap * 2)
        box.center = (width // 2, height // 2)
        top = take(box, round(96 * unit))
        oled = Rect(top.left + 4, top.top + 4, max(1, round(128 * unit)), max(1, round(64 * unit)))
        leds = _spread(
            Rect(oled.left, oled.bottom + gap, oled.width, top.bottom - oled.bottom - gap), LIGHTS, 0
        )
        pad = Rect(oled.right + gap * 2, top.top, top.right - oled.right - gap * 2, top.height)
        buttons: dict[str, Rect] = {}
        for group in ((*CONSOLE, PAUSE), SEATS):
            names = [name for name in group if name in self._buttons]
            row = take(pad, (top.height - gap) // 2)
            take(pad, gap)
            buttons |= zip(names, _spread(row, len(names), gap), strict=True)
        take(box, gap // 2)
        labels: list[Mark] = []
        ring = flames = []
        if self._pico:
            ring = _spread(Rect(oled.left, box.top, oled.width, box.height * 3 // 5), LIGHTS, 0)
            under = Rect(oled.left, ring[0].bottom, oled.width, box.bottom - ring[0].bottom)
            labels += lettering.write(tr("The Pico’s ring"), under, 12 * unit, FAINT, "italic")
            said = Rect(pad.left, box.top, round(120 * unit), box.height)
            labels += lettering.write(
                tr("Real flames: click to snuff or light"), said, 13 * unit, FAINT, "italic"
            )
            flames = _spread(Rect(said.right, box.top, box.right - said.right, box.height), LIGHTS, 0)
        return _Plan(unit, buttons, oled, leds, ring, flames, labels)


_OLED_PALETTE = [shade(_OLED_INK, (level / 255) ** 0.5) for level in range(256)]


def _oled(size: Size, pixels: bytes, width: int) -> Surface:
    image = pygame.image.frombuffer(pixels, size, "P")
    image.set_palette(_OLED_PALETTE)
    glass = Surface(size, 0, 32)
    glass.blit(image, (0, 0))
    return pygame.transform.smoothscale(glass, (width, width * size[1] // size[0]))


def _spread(row: Rect, count: int, gap: int) -> list[Rect]:
    each = (row.width + gap) / max(1, count)
    return [
        Rect(row.left + round(each * at), row.top, max(1, int(each) - gap), row.height) for at in range(count)
    ]


def _key(size: Size, label: str, used: bool, key: str, down: bool) -> Surface:
    width, height = size
    sheet = plate(
        width, height, shade(_AMBER, 0.36) if down else _KEY, _AMBER if down else _EDGE, height // 6
    )
    multiply(sheet, ramp(lambda y: shade(WHITE, 1 if down else 1 - 0.45 * y), sheet.get_size()))
    box = sheet.get_rect().inflate(-height // 5, -height // 8)
    named = take(box, box.height * 6 // 10)
    name = lettering.fit(label, named.width, named.height, height * 0.38, "bold" if used else "italic", 0.75)
    marks = name.marks(named, (CREAM if down else QUIET) if used else shade(FAINT, 0.7))
    with drawing_on(sheet) as canvas:
        draw_marks(canvas, marks + lettering.write(key, box, height * 0.28, QUIET if down else FAINT))
    return sheet


def _lamp(canvas: Canvas, area: Rect, colour: Colour) -> None:
    size = max(2, area.width * 6 // 10)
    canvas.put(art(shape, _DOT, size, mix(_KEY, colour, max(colour) / 255)), area.center)
    canvas.shine(art(glow, size * 3, size * 3, shade(colour, 0.5), 6), area.center)


def _tealight(canvas: Canvas, area: Rect, index: int, burning: bool, now: float) -> None:
    girth = max(2, area.height // 2)
    wick = (area.centerx, area.bottom - girth * 0.65)
    body = art(wax.pillar, girth, girth // 2, index, Mood(), float(burning), 0.3)
    canvas.put(body, (wick[0], wick[1] + girth // 4))
    if burning:
        flame.draw(canvas, wick, girth * 1.3, Mood().flame, 0.5 * waver(now * 2, index))
