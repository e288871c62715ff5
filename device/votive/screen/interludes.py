"""The big moments, which have the whole screen. Every line has its place before the first appears."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct
from pygame import Rect

from votive.core.display import Display
from votive.core.view import Colour, Interlude
from votive.screen import captions, flat
from votive.screen.art import candles, emblems
from votive.screen.drawing import lettering
from votive.screen.drawing.boxes import margins, take, take_foot, unit_of
from votive.screen.drawing.canvas import art
from votive.screen.drawing.fonts import Face
from votive.screen.drawing.lettering import Block
from votive.screen.drawing.marks import Mark, both_ways
from votive.screen.drawing.paint import CREAM, EMBER, Size, mix, plate, shade
from votive.screen.scene import Scene


class _Voice(Struct, frozen=True):
    colour: Colour
    face: Face = "regular"
    size: int = 52

    @property
    def softly(self) -> Colour:
        return shade(mix(self.colour, CREAM, 0.5), 0.9)


_VOICES = {
    "ritual": _Voice(CREAM, "italic", 56),
    "hope": _Voice((190, 228, 255)),
    "brink": _Voice(mix(EMBER, CREAM, 0.2), "bold", 48),
    "martyr": _Voice((255, 208, 112)),
    "death": _Voice((214, 206, 198), size=56),
    "last-candle": _Voice(CREAM),
    "reveal": _Voice(mix(EMBER, CREAM, 0.45), size=36),
}
_LINE, _SMALLEST_LINE = 30, 13
_TWO_SMALL_LINES = 24  # Pixels.
_WORDY = 260  # With more characters than this, the words need the picture's room too.


def upright(display: Display, shown: Interlude, size: Size, sky: Rect) -> Scene:
    """`sky` is where the candles stand in play."""
    whole, unit = _whole(display, shown), unit_of(size)
    box = margins(size, unit)
    warning = _alerts(display, whole, box, unit)
    stands: tuple[candles.Stand, ...] = ()
    emblem = None
    if whole.kind == "reveal" and not display.view.lights.lit:
        sky = box.copy()
    elif whole.kind == "ritual" and not _wordy(whole):
        stands = candles.group(sky)
        take(box, sky.bottom - box.top)
        take_foot(box, box.height // 8)
    elif whole.kind == "last-candle" and not _wordy(whole):
        sky = take(box, box.height * (0.52 if whole.lines else 0.68))
        stands = candles.close_up(sky)
    else:
        sky = take_foot(box, min(box.height * 0.15, box.width * 0.14))
        stands = candles.group(sky)
        if whole.kind in emblems.KINDS and not _wordy(whole):
            take(box, 14 * unit)
            emblem = take(box, box.height * (0.44 if whole.lines else 0.56))
    box.inflate_ip(min(-round(16 * unit), round(1000 * unit) - box.width), 0)
    *earlier, latest = _parts(whole, len(shown.lines), box, unit)
    words = [mark for part in earlier for mark in part]
    return Scene(sky, stands, words=words, news=latest, warning=warning, emblem=emblem)


def lying(display: Display, shown: Interlude, size: Size) -> Scene:
    """A big moment is for everyone, so both sides have all of it."""
    whole, fixed = _whole(display, shown), flat.fixed_layout(size)
    unit, stands, light = fixed.unit, fixed.stands, 1.0
    pictured = whole.kind in emblems.KINDS or whole.kind == "last-candle"
    hub, near = fixed.split(size[1] * (0.26 if whole.lines else 0.36) if pictured else 24 * unit)
    emblem = hub if whole.kind in emblems.KINDS else None
    if _wordy(whole) or whole.kind == "reveal":
        near = Rect(fixed.band, size[1] // 2, size[0] - 2 * fixed.band, size[1] // 2).inflate(
            0, -round(4 * unit)
        )
        stands, emblem, light = stands if display.view.lights.lit else (), None, 0.14
    elif whole.kind == "last-candle":
        stands = candles.close_up(hub, from_above=True)
    take_foot(near, 2 * unit)
    warning = _alerts(display, whole, near, unit)
    *earlier, latest = _parts(whole, len(shown.lines), near, unit * 0.8)
    words = [mark for part in earlier for mark in part]
    words, latest = both_ways(words), both_ways(latest)
    return Scene(
        fixed.sky, stands, (), (), words, latest, warning, lying=True, candlelight=light, emblem=emblem
    )


def _whole(display: Display, shown: Interlude) -> Interlude:
    same = (
        each
        for each in display.view.interludes
        if (each.kind, each.headline, each.lines[: len(shown.lines)])
        == (shown.kind, shown.headline, shown.lines)
    )
    return next(same, shown)


def _wordy(whole: Interlude) -> bool:
    return len(whole.headline) + sum(max(60, len(line)) for line in whole.lines) > _WORDY


def _alerts(display: Display, whole: Interlude, box: Rect, unit: float) -> list[Mark]:
    """Cut from the foot of `box`. A notice must not move the lines, so a full page has none."""
    spare = not _wordy(whole) and whole.kind != "reveal"
    strip = take_foot(box, max(_TWO_SMALL_LINES, 22 * unit) * bool(spare or display.warning))
    if spare and display.notice and not display.warning:
        return captions.alert(display.notice, strip, 16 * unit, display.view.mood.accent)
    return captions.warning(display, strip, unit)


def _parts(whole: Interlude, count: int, box: Rect, unit: float) -> list[list[Mark]]:
    """The headline, and each of the first `count` lines that is on the latest one's page."""
    voice, box, gap = _VOICES[whole.kind], box.copy(), round(10 * unit)
    share = len(whole.headline) * 2.5 / (len(whole.headline) * 2.5 + sum(map(len, whole.lines)) + 0.01)
    room = round(box.height * (min(0.7, max(0.18 if _wordy(whole) else 0.4, share)) if whole.lines else 1))
    title = lettering.headline(
        whole.headline, box.width, room, voice.size * unit, voice.face, 1 if whole.lines else 2
    )
    if not whole.lines:
        return [title.marks(box, voice.colour)]
    under = Rect(box.left, box.top + title.height + gap, box.width, box.height - title.height - gap)
    cards = whole.kind == "reveal"
    for each in range(len(whole.lines), 0, -1):
        pages = [whole.lines[start : start + each] for start in range(0, len(whole.lines), each)]
        laid = [(_cards if cards else _verses)(lines, under, unit) for lines in pages]
        if not any(block.cut for page in laid for block, _ in page):
            break
    spare = (under.bottom - max(area.bottom for page in laid for _, area in page)) // 2
    parts = [title.marks(take(box, title.height).move(0, spare), voice.colour)]
    number, last = divmod(count - 1, each)
    for block, area in laid[number][: last + 1] if count else ():
        area = area.move(0, spare)
        backing = art(plate, *area.size, (26, 9, 5), shade(EMBER, 0.42), round(9 * unit))
        parts.append([*[Mark(backing, area)] * cards, *block.marks(area, voice.softly)])
    return parts


def _verses(lines: Sequence[str], box: Rect, unit: float) -> list[tuple[Block, Rect]]:
    box, gap = box.copy(), round(8 * unit)
    blocks = lettering.paragraphs(lines, *box.size, _LINE * unit, _smallest(lines, unit), gap, "italic", True)
    return [(block, take(box, block.height + gap)) for block in blocks]


def _cards(lines: Sequence[str], box: Rect, unit: float) -> list[tuple[Block, Rect]]:
    """Side by side, in whichever number of columns gives the largest type."""
    gap, pad = round(7 * unit), round(20 * unit)

    def grids() -> Iterator[list[tuple[Block, Rect]]]:
        for columns in range(1, min(3, len(lines)) + 1):
            rows = math.ceil(len(lines) / columns)
            width, height = (
                box.width // columns,
                min(box.height // rows, round(170 * unit) if rows > 1 else box.height),
            )
            inside, least = (width - gap - pad, height - gap - pad // 3), _smallest(lines, unit)
            wanted = _LINE * unit
            size = min(lettering.fit(line, *inside, wanted, "italic", least / wanted).size for line in lines)
            blocks = [lettering.fit(line, *inside, size, "italic", 1, True) for line in lines]
            height = min(height, max(block.height for block in blocks) + gap + pad * 2)
            width = min(width, max(block.width for block in blocks) + gap + pad * 3)
            found = []
            for number, block in enumerate(blocks):
                row, column = divmod(number, columns)
                left = box.centerx - width * min(columns, len(lines) - row * columns) // 2 + width * column
                found.append((block, Rect(left, box.top + row * height, width, height).inflate(-gap, -gap)))
            yield found

    return max(grids(), key=lambda grid: (not any(block.cut for block, _ in grid), grid[0][0].size))


def _smallest(lines: Sequence[str], unit: float) -> float:
    """Lines turn a page before they get smaller than this. One that has a page to itself must fit."""
    return 9 if len(lines) == 1 else max(11, _SMALLEST_LINE * unit)
