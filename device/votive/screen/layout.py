"""Which Scene a Display gets, and the upright one."""

from msgspec.structs import replace
from pygame import Rect

from votive.core.display import Display
from votive.core.view import View
from votive.screen import captions, flat, hints, interludes, menus, reading, seats
from votive.screen.art import candles, tray
from votive.screen.drawing.boxes import finger, margins, take, take_foot, unit_of
from votive.screen.drawing.paint import Size
from votive.screen.scene import Scene

_THREE_SMALL_LINES = 36  # Pixels.
_FOES_ALOFT = 4  # Any more sit with the players.


def compose(display: Display, size: Size) -> Scene:
    if display.view.stage == "dark" and not display.view.lights.meaning:
        display = replace(display, view=replace(display.view, seats=(), others=(), meters=()))
    lying = display.settings.layout == "flat"
    if display.menu and not display.menu.inline:
        scene = _under_menu(display, size, lying)
    elif display.interlude and lying:
        scene = interludes.lying(display, display.interlude, size)
    elif display.interlude:
        scene = interludes.upright(display, display.interlude, size, _sky(display.view, size))
    elif reading.is_page(display):
        scene = reading.page(display, size)
    else:
        scene = flat.table(display, size) if lying else _upright(display, size)
    if display.paused and not display.menu:
        scene = replace(scene, candlelight=0.5)
    return scene


def _bands(size: Size) -> tuple[Rect, Rect, Rect]:
    """The header, what is between, and the footer."""
    unit, tall = unit_of(size), size[1] > size[0]
    box = margins(size, unit)
    return take(box, (42 if tall else 26) * unit), box, captions.take_footer(box, unit, 2 if tall else 1)


def _sky(view: View, size: Size) -> Rect:
    """It depends on nothing that a move changes, so that the candles stand still."""
    _, box, _ = _bands(size)
    if view.lights.meaning:
        return take(box, box.height * (0.24 if size[1] < 400 else 0.28))
    if size[1] > size[0]:
        return take(box, box.height * 0.4)
    sky = take(box, box.height * (0.38 if size[1] < 400 else 0.42))
    return sky.union(
        sky.move(0, -round(10 * unit_of(size)))
    )  # The tallest flames stand between the captions.


def _upright(display: Display, size: Size) -> Scene:
    view, unit, tall = display.view, unit_of(size), size[1] > size[0]
    head, box, foot = _bands(size)
    sky, whole = _sky(view, size), box.height
    take(box, sky.bottom - box.top + 5 * unit)
    words = captions.footer(display, foot, unit)
    if not display.warning:
        words += captions.header(view, head, unit)
    stands, seated, foes = candles.group(sky), list(view.seats), seats.foes(view)
    places: list[seats.Place] = []
    beside = min(stand.outline.left for stand in stands) - sky.left - round(4 * unit)
    if len(foes) <= _FOES_ALOFT and beside >= 130 * unit:
        for left, group in ((sky.right - beside, foes[::2]), (sky.left, foes[1::2])):
            places += seats.arrange(display, group, Rect(left, sky.top, beside, sky.height), 16 * unit)
    else:
        seated += foes
    if seated:
        largest = 16 * unit
        room = round(whole * (0.34 if view.lights.meaning else 0.24))
        plan = seats.grid(seated, box.width, room, largest, least=finger(unit))
        places += seats.arrange(
            display, seated, take_foot(box, plan.height * plan.rows), largest, finger(unit)
        )
        take_foot(box, 6 * unit)
    spots: tuple[tray.Spot, ...] = ()
    if view.dice and not display.paused:
        share = 0.2 if tall or len(view.dice) > 20 else 0.17 if view.lights.meaning else 0.15
        spots = tray.arrange(
            view.dice, view.mood, take(box, min(whole * share, box.height * 0.52)), 62 * unit
        )
        take(box, 4 * unit)
    elif view.lights.meaning:
        words += captions.meaning(view, take(box, 24 * unit), unit)
    story, truth = captions.story_or_truth(
        display, box.inflate(min(0, round(900 * unit) - box.width), 0), unit
    )
    warning = captions.warning(display, head, unit)
    return Scene(
        sky, stands, spots, tuple(places), words, story, warning, truth, captions.hold_track(foot, unit)
    )


def _under_menu(display: Display, size: Size, lying: bool) -> Scene:
    """The menu takes the place of everything but the candles, which sink and dim to make way.

    One person works it, so a flat screen too shows it once, to the near side.
    """
    assert display.menu
    unit = unit_of(size)
    box = margins(size, unit)
    cramped = not hints.fit_one_row(display.hints, display.signs, box.width, unit)
    foot = captions.take_footer(box, unit, 2 if cramped or size[1] > size[0] else 1)
    words = captions.footer(display, foot, unit)
    warning = captions.warning(display, take(box, 28 * unit * bool(display.warning)), unit)
    accent = display.view.mood.accent
    if display.notice:
        words += captions.alert(
            display.notice, take_foot(box, max(_THREE_SMALL_LINES, 48 * unit)), 19 * unit, accent
        )
    take(box, round(6 * unit) + max(0, box.height - round(620 * unit)) // 2)
    listed = menus.marks(display.menu, box, unit, accent, keys=display.settings.touch)
    if lying:
        fixed = flat.fixed_layout(size)
        sky, stands = fixed.sky, fixed.stands
    else:
        sky = _sky(display.view, size)
        sky.bottom = foot.top - round(8 * unit)
        stands = candles.group(sky)
    covered = lying or any(mark.area.bottom > sky.top for mark in listed)
    hold, light = captions.hold_track(foot, unit), 0.09 if covered else 0.5
    return Scene(sky, stands, words=words + listed, warning=warning, hold=hold, candlelight=light)
