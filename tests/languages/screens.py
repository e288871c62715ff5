"""Reading a Display as the smallest screen and the OLED draw it, and saying what is wrong there."""

import re
from itertools import combinations

from msgspec.structs import replace
from pygame import Rect

from tests.support import pseudo
from votive import games
from votive.console.settings_menu import LANGUAGE_SIGN
from votive.core.buttons import CONSOLE
from votive.core.display import Holding
from votive.core.language import without_fences
from votive.core.settings import LANGUAGES
from votive.features.oled import frame, menu_page, sheet, table_page
from votive.screen import layout, reading
from votive.screen.drawing import fonts
from votive.screen.drawing.boxes import seen_from_front

SMALL = (480, 320)
NAMES = ("Votive", "GPIO", *(game.title for game in games.catalog().values()), *map(str.upper, CONSOLE))
AS_THEY_ARE = re.compile("|".join((*NAMES, *LANGUAGE_SIGN.split(" · "), *LANGUAGES.values())))


class Proofreader:
    def __init__(self, monkeypatch, *, in_pseudo=True):
        self._in_pseudo = in_pseudo
        self.faults = {}  # Each with the first Display that had it.
        self.read = set()
        self._on_the_oled = []
        for module in (menu_page, sheet, table_page):
            for name in {"small", "large", "wrapped", "clipped"} & vars(module).keys():
                monkeypatch.setattr(module, name, self._noting(getattr(module, name)))

    def look(self, display, arrangements=("upright", "flat")):
        for each in _moments(display):
            self._on_the_oled.clear()
            frame.compose(each, 64, 0, 0, -60)
            self._words(each, self._on_the_oled)
            for arrangement in arrangements:
                self._screen(replace(each, settings=replace(each.settings, layout=arrangement)))

    def _noting(self, draw):
        def noted(text, *rest):
            self._on_the_oled.append(text)
            return draw(text, *rest)

        return noted

    def _words(self, display, texts):
        for text in set(texts) - self.read:
            self.read.add(text)
            if self._in_pseudo and pseudo.unmarked(AS_THEY_ARE.sub("", text)):
                self.faults.setdefault(f"unmarked: {text}", display)

    def _screen(self, display):
        scene = (reading.lantern if display.lantern else layout.compose)(display, SMALL)
        said = [mark.says for mark in scene.marks if mark.says]
        self._words(display, said)
        lines = [
            (mark.art.arguments[0], seen_from_front(mark.area, mark.facing, SMALL))
            for mark in scene.marks
            if mark.art.paint is fonts.line
        ]
        dice = [Rect(x - side / 2, y - side / 2, side, side) for _, (x, y), side, _ in scene.spots]
        whole, everything = _plain(repr(display)), _plain(" ".join(said))
        # A seat's small print has no room for the pseudo-language. Translators keep it short.
        small_print = {
            mark.art.arguments[0]
            for place in scene.places
            for mark in place.marks
            if mark.art.paint is fonts.line and self._in_pseudo
        }
        cut = {text for text, _ in lines if text.endswith("…") and _plain(text) not in whole} - small_print
        faults = [
            *(f"off the screen: {text}" for text, area in lines if not Rect((0, 0), SMALL).contains(area)),
            *(f"on the dice: {text}" for text, area in lines if area.collidelist(dice) >= 0),
            *(
                f"overlap: {a} / {b}"
                for (a, here), (b, there) in combinations(lines, 2)
                if here.colliderect(there)
            ),
            *(f"cut short: {text}" for text in cut),
            *(f"broken word: {text}" for text in _broken(scene.marks, small_print)),
            *(f"missing: {text}" for text in _needed(display) if _plain(text) not in everything),
        ]
        for fault in faults:
            self.faults.setdefault(f"{display.settings.layout}, {fault}", display)


def _broken(marks, excused):
    """Each text that has more words as it is drawn than as it is written, with its line ends."""
    lines = [mark for mark in marks if mark.art.paint is fonts.line]
    for start, first in enumerate(lines):
        if first.art.arguments[0] in excused:
            continue
        drawn = []
        for mark in lines[start:]:
            if len(_plain("".join(drawn))) >= len(_plain(first.says)):
                break
            drawn.append(mark.art.arguments[0])
        if len(drawn) > 1 and len(re.split("[ \xa0]+", " ".join(drawn))) > len(first.says.split()):
            yield " / ".join(drawn)


def _moments(display):
    """It, and the big moments and the holds that pass between two looks."""
    yield replace(display, interlude=None)
    if not display.menu:
        yield from (replace(display, interlude=each) for each in display.view.interludes)
    for hint in (hint for hint in display.hints[:3] if hint.hold and not display.menu):
        yield replace(display, interlude=None, holding=Holding(hint.does, 0, 1))


def _needed(display):
    """What must be there to read. Lesser things may give way, such as the rows far from the cursor."""
    view, menu = display.view, display.menu
    if display.lantern:
        return []
    if display.interlude:
        return [display.interlude.headline, *display.interlude.lines[-1:]]
    texts = [display.notice, display.warning]
    texts += [display.holding.does] if display.holding else [hint.does for hint in display.hints]
    if menu and not menu.inline:
        rows = menu.rows[menu.cursor or 0 :][:1]
        return [*texts, menu.title, *menu.lines, *(text for row in rows for text in (row.label, row.value))]
    if menu:
        return [*texts, menu.title]
    names = [seat.name for seat in view.seats if view.stage != "dark" and not reading.is_page(display)]
    return (
        [*texts, *names] if display.paused or display.notice else [*texts, *names, view.headline, view.prompt]
    )


def _plain(text):
    return "".join(without_fences(text).replace("’", "'").replace("\\'", "'").replace("\\xa0", "").split())
