"""The words round the picture: the chapter, the result, notices, and what the buttons do."""

from itertools import chain

from msgspec.structs import replace
from pygame import Rect

from votive.core.display import Display, Menu
from votive.core.language import tr
from votive.core.view import Colour, View
from votive.core.words import labelled, sentences
from votive.screen import hints, meters
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import finger, take, take_foot
from votive.screen.drawing.canvas import art
from votive.screen.drawing.lettering import Block
from votive.screen.drawing.marks import Mark
from votive.screen.drawing.paint import CREAM, EMBER, QUIET, mix, plate, shade
from votive.screen.drift import surfaced

# The headline's size and the prompt's, in each stage.
_TYPE = {"setup": (40, 24), "play": (31, 20), "finale": (34, 22), "ritual": (46, 24), "dark": (38, 22)}
_RECORDING = (226, 44, 28)


def header(view: View, box: Rect, unit: float) -> list[Mark]:
    """The chapter, the scene's title and the table's meters."""
    title, accent = _chapter(view), view.mood.accent
    size = lettering.type_size(min(17 * unit, box.height / 1.3))
    gap = size * 3 // 2
    widths = [meters.natural_width(meter, size) + gap for meter in view.meters]
    room = box.width - min(
        fonts.width(lettering.spaced(title), "bold", lettering.type_size(size * 0.9)), box.width * 2 // 5
    )
    squeeze = min(1.0, room / max(1, sum(widths)))
    left = box.right - sum(int(width * squeeze) for width in widths)
    named = Rect(box.left, box.top, left - box.left, box.height)
    chapter = lettering.heading(title, *named.size, size * 0.9)
    marks = chapter.marks(named, shade(accent, 0.85), "left")
    # The tallest flames stand in the middle, so a long title shrinks before it reaches them.
    after = Rect(named.left + chapter.width + size * 2 // 3, box.top, 0, box.height)
    after.width = min(named.right - after.left, max(box.centerx - size * 5 - after.left, size * 12))
    marks += lettering.write(view.scene_title, after, size * 1.15, mix(QUIET, CREAM, 0.4), "italic", "left")
    for meter, width in zip(view.meters, widths, strict=True):
        each = int(width * squeeze)
        if each > size * 3:
            marks += meters.marks(meter, Rect(left + gap, box.top, each - gap, box.height), size, accent)
        left += each
    return marks


def corner(view: View, box: Rect, unit: float) -> list[Mark]:
    """The header as a few short lines, which stand on the foot of `box`."""
    box, size = box.copy(), lettering.type_size(15 * unit)
    row, marks = fonts.line_height(size), []
    shown = view.meters[: box.height // row - 1 - bool(view.scene_title)]
    spare = box.height - row * (len(shown) + 1 + bool(view.scene_title))
    for meter in reversed(shown):
        width = meters.natural_width(meter, size)
        more = min(spare, row) if lettering.fit(meter.label, box.width * 2 // 3, row, size).cut else 0
        line, spare = take_foot(box, row + more), spare - more
        line.width = min(line.width, width)
        marks += meters.marks(meter, line, size, view.mood.accent, 0.85)
    if view.scene_title:
        marks += lettering.write(view.scene_title, take_foot(box, row), size * 1.1, QUIET, "italic", "left")
    chapter = lettering.heading(_chapter(view), box.width, row, size * 0.9, least=0.75)
    if chapter.cut:
        chapter = lettering.fit(_chapter(view), *box.size, size * 0.9, "bold")
    return marks + chapter.marks(
        take_foot(box, max(row, chapter.height)), shade(view.mood.accent, 0.8), "left"
    )


def warning(display: Display, box: Rect, unit: float) -> list[Mark]:
    return alert(display.warning, box, 17 * unit, EMBER) if display.warning else []


def story(display: Display, box: Rect, unit: float) -> list[Mark]:
    """The headline over the prompt, and any aside under both. A notice borrows the prompt's place."""
    view, box = display.view, box.copy()
    headline, prompt = view.headline, view.prompt
    instructs = view.teaches or (view.stage == "setup" and view.seats)
    if display.notice and instructs and not (display.menu or display.paused):
        # An instruction, or an adventure's warnings, must never be covered. A lesson's headline may be.
        notice = alert(display.notice, take_foot(box, box.height * 0.4), 17 * unit, view.mood.accent)
        kept = view if view.stage == "setup" else replace(view, headline="", aside="")
        return story(replace(display, notice="", view=kept), box, unit) + notice
    if display.menu and not display.notice:
        return _question(display.menu, box, unit)
    if display.menu:
        headline = display.menu.title
    elif display.paused:
        headline, prompt = tr("Paused"), tr("The game will wait.")
    elif not headline and not display.notice:
        headline, prompt = prompt, ""
    aside: list[Mark] = []
    if view.aside and not (display.notice or display.paused) and view.stage != "dark":
        above = box.copy()
        words = lettering.fit(view.aside, box.width, round(min(20 * unit, box.height / 4)), 15 * unit)
        strip = take_foot(above, min(20 * unit, box.height / 4))
        # The aside matters least, so it is left out if anything would be cut.
        if not any(
            block.shortened for block in (words, *_blocks(display, headline, prompt, above, unit)[:2])
        ):
            box, aside = above, words.marks(strip, shade(QUIET, 0.75))
    loud, quiet, gap = _blocks(display, headline, display.notice or prompt, box, unit)
    colour = mix(view.mood.accent, CREAM, 0.3) if display.notice else QUIET
    marks = lettering.stack([(loud, CREAM), (quiet, colour)], box, gap)
    if display.notice and quiet.lines:
        first, *rest = (mark.area for mark in marks[len(loud.lines) :])
        marks.insert(
            0, _backing(first.unionall(rest).inflate(round(24 * unit), round(4 * unit)), view.mood.accent)
        )
    return marks + aside


def story_or_truth(display: Display, box: Rect, unit: float) -> tuple[list[Mark], list[Mark]]:
    """A truth takes the story's place, but for the verdict of a roll that is still open."""
    view, box = display.view, box.copy()
    if display.truth is None:
        return story(display, box, unit), []
    verdict = (
        lettering.write(_verdict(view), take(box, box.height / 4), 20 * unit, CREAM) if view.verdict else []
    )
    return verdict, surfaced(display.truth, box, unit, view.mood.accent)


def _verdict(view: View) -> str:
    if view.stage not in ("play", "finale"):
        return ""
    roller = next((seat.name for seat in view.seats if seat.spotlit), "")
    return labelled(roller, view.verdict) if roller and view.verdict else view.verdict


def gist(display: Display, box: Rect, unit: float) -> list[Mark]:
    """The story in the fewest words, for the other side of a flat screen."""
    view = display.view
    if display.notice:
        return alert(display.notice, box, 17 * unit, view.mood.accent)
    text = "" if view.title_page else _verdict(view) or view.headline or view.prompt
    if display.menu or display.paused:
        text = display.menu.title if display.menu else tr("Paused")
    words = replace(lettering.headline(text, box.width, box.height, 22 * unit), says="")
    return words.marks(box, shade(QUIET, 0.85))


def _blocks(display: Display, headline: str, under: str, box: Rect, unit: float) -> tuple[Block, Block, int]:
    """The headline, the words under it, and the gap between. Where one is cut, the room is shared anew."""
    size, small = _TYPE["ritual" if display.paused else display.view.stage]
    titled = display.view.title_page and not (display.menu or display.paused)
    width = box.width - round(24 * unit) * bool(display.notice)
    face: fonts.Face = "regular" if display.notice else "italic"

    def shared(share: float, gap: int, most: float = small * unit) -> tuple[Block, Block, int]:
        quiet = lettering.fit(under, width, int(box.height * share) - gap, most, face, 0.45, True)
        room = box.height - (quiet.height + gap * 2 if under else 0)
        if titled:
            return lettering.heading(headline, box.width, room, 72 * unit, "regular", 0.25), quiet, gap
        loud = lettering.headline(headline, box.width, room, size * unit)
        if loud.lines and quiet.lines and loud.size < quiet.size and not display.notice:
            return shared(share, gap, loud.size)  # A prompt is never larger than its headline.
        return loud, quiet, gap

    share = (
        1 if not headline else 0.42 if len(under) < len(headline) * 2 else 0.62 if len(under) < 400 else 0.8
    )
    usual = shared(share, round(4 * unit))
    for loud, quiet, gap in chain(
        [usual], (shared(share, 2 * bool(display.notice)) for share in (0.35, 0.5, 0.65, 0.8))
    ):
        if not (headline and loud.cut) and not (under and quiet.cut):
            return loud, quiet, gap
    if display.notice:  # A notice is brief, so it may hide the headline.
        return Block(), shared(1, 0)[1], 0
    together = lettering.fit(sentences(headline, under), *box.size, small * unit, least=0.45)
    return usual if together.cut else (together, Block(), 0)


def _question(menu: Menu, box: Rect, unit: float) -> list[Mark]:
    """An inline menu: its title, each of its lines, and the row under its cursor if it has rows."""
    lines = [*menu.lines, *(f"{row.label} {row.value}" for row in menu.rows[menu.cursor or 0 :][:1])]
    size, small = _TYPE["play"]
    if menu.level is not None:
        return _listening(menu.title, menu.level, box, unit)
    under = lettering.passage(lines, box.width, box.height * 62 // 100, small * unit, 0)
    room = box.height - sum(block.height for block in under)
    title = lettering.headline(menu.title, box.width, room, size * unit)
    return lettering.stack([(title, CREAM), *((block, QUIET) for block in under)], box, 0)


def _listening(title: str, level: float, box: Rect, unit: float) -> list[Mark]:
    """A red light, as on any recorder, beside a meter that shows the voice is being heard."""
    lamp = max(4, round(16 * unit))
    words = lettering.headline(title, box.width, max(1, box.height - 2 * lamp), _TYPE["ritual"][0] * unit)
    take(box, (box.height - words.height - 2 * lamp) / 2)
    marks = words.marks(take(box, words.height), CREAM)
    track = Rect(0, 0, min(box.width // 2, round(260 * unit)), max(3, lamp // 2))
    track.center = take(box, 2 * lamp).move(lamp, 0).center
    light = Rect(track.left - 2 * lamp, track.centery - lamp // 2, lamp, lamp)
    return [
        *marks,
        Mark(art(plate, lamp, lamp, _RECORDING, _RECORDING, lamp // 2), light),
        meters.bar(track, level, EMBER),
    ]


def alert(text: str, box: Rect, size: float, colour: Colour) -> list[Mark]:
    block = lettering.fit(text, box.width - round(size), box.height - 2, size, "regular", 0.5, True)
    area = Rect(0, 0, block.width + round(size), min(box.height, block.height + round(size / 4)))
    area.center = box.center
    return [_backing(area, colour), *block.marks(box, mix(colour, CREAM, 0.5))]


def footer(display: Display, box: Rect, unit: float) -> list[Mark]:
    """What the buttons do, or what the one being held is about to do."""
    accent = display.view.mood.accent
    if display.holding:
        above = Rect(box.left, box.top, box.width, hold_track(box, unit).top - box.top)
        return lettering.write(display.holding.does, above, 20 * unit, mix(accent, CREAM, 0.5), "bold")
    return hints.footer(display.hints, display.signs, box, unit, accent)


def take_footer(box: Rect, unit: float, rows: int) -> Rect:
    """Cut room for the footer from the foot of `box`. It has the margin below as well."""
    margin = round(5 * unit)
    foot = take_foot(box, finger(unit) * rows - margin)
    foot.height += margin
    return foot


def hold_track(footer: Rect, unit: float) -> Rect:
    thick = max(2, round(3 * unit))
    return Rect(footer.left + footer.width // 5, footer.bottom - 2 * thick, footer.width * 3 // 5, thick)


def meaning(view: View, box: Rect, unit: float) -> list[Mark]:
    return lettering.write(view.lights.meaning, box, 15 * unit, shade(QUIET, 0.9), "italic")


def _chapter(view: View) -> str:
    return view.chapter or ("" if view.title_page else view.title)


def _backing(area: Rect, colour: Colour) -> Mark:
    radius = min(area.height // 2, 16)
    return Mark(art(plate, area.width, area.height, shade(colour, 0.09), shade(colour, 0.42), radius), area)
