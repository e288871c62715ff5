"""What to say of each Display: what is new on it, the most important first."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from votive.core.display import LANTERN, UNDO, Display, Hint, Menu, Row
from votive.core.language import Message, plural, tr, without_fences
from votive.core.view import Meter, Seat, View
from votive.core.words import labelled

HINTED = 3  # Times that a hint is said, before it is taken to be known.
PRIVATE = Message("This page is private, so it is not read aloud.")
# Translators: The names of marks, as spoken to someone who is spelling a name.
_MARKS = {"-": Message("hyphen"), "'": Message("apostrophe"), ".": Message("full stop")}
_EMPTY_QUOTES = re.compile(r"\s?:?\s?[“„«]\s*[”“»]\.?")


class Script:
    def __init__(self) -> None:
        self._before = Display(View(""))
        self._told: set[str] = set()  # All that there was to say of the game, when it was last in sight.
        self._serial = -1
        self._hinted: Counter[Hint] = Counter()
        self._hints: tuple[Hint, ...] = ()

    def news(self, display: Display, *, pressed: bool) -> list[str]:
        """`pressed`: a button has been, since the last call."""
        before, menu = self._before, display.menu
        if display.suspense and not menu:
            return []
        self._before = display
        moved = display.beat.serial != self._serial
        in_vain = pressed and not moved and replace(before, notice=display.notice) == display
        private = menu and (menu.secret or menu.qr)  # A notice may quote what was typed there.
        said = [display.notice] if (in_vain or display.notice != before.notice) and not private else []
        said += [display.warning] if display.warning != before.warning else []
        # Closing the menu is how a player asks where they are.
        again = not moved and bool((before.menu and not menu) or (before.paused and not display.paused))
        if display.paused:
            said += [] if before.paused else [tr("Paused")]
        elif menu is None:
            said += self._game(display, moved=moved, again=again, pressed=pressed)
            if display.selected != before.selected and not (moved or again):
                said += [_seat(seat) for seat in display.view.seats if seat.name == display.selected]
        elif moved and display.beat.cues and not display.suspense:
            self._serial = display.beat.serial
            said += _sentences(display.view, *(told.text for told in display.beat.cues))
        said += _menu(menu, before.menu) if menu else ()
        said += self._new_hints(display, every=again or in_vain)
        return list(dict.fromkeys(filter(None, map(_spoken, said))))

    def _game(self, display: Display, *, moved: bool, again: bool, pressed: bool) -> list[str]:
        view, told, cues = display.view, self._told, display.beat.cues if moved else ()
        self._serial = display.beat.serial
        moments = (each for each in view.interludes if cues and each.kind != "ritual")
        big = _sentences(view, *(line for each in moments for line in (each.headline, *each.lines)))
        headline, candles = _sentences(view, view.headline), _candles(view)
        if _in_the_ritual(display):  # The rest waits until the players have had their say.
            self._told = told | {candles}
            return [*big, "" if candles in told else candles]
        meters = map(_meter, view.meters if view.stage in ("play", "finale") else ())
        rest = [*_sentences(view, view.aside), *meters, *_sentences(view, view.prompt)]
        # What a big moment hides comes back by itself. Said again, it would cut off the moment's own words.
        self._told = {candles, *headline, *big, *rest} | (set() if moved or pressed else told)
        # A result is news even if it is the same as the last.
        happened = " ".join(view.headline if each.cue == "roll" else each.text for each in cues)
        fresh = [each for each in (candles, *headline) if again or each not in told or each in happened]
        if moved or any(fresh) or view.stage != "ritual":  # Or only a spoken truth's words have come.
            fresh += [*big, *(each for each in rest if again or each not in told)]
        return fresh if any(fresh) or not moved else headline

    def _new_hints(self, display: Display, *, every: bool) -> Iterator[str]:
        if _in_the_ritual(display):
            return
        hints = tuple(hint for hint in display.hints if display.menu or hint.press not in (UNDO, LANTERN))
        before, self._hints = self._hints, hints
        # The next thing to do is always said, and so is every answer to a question.
        needed = hints[:1] if display.menu is None else () if display.menu.rows else hints
        for hint in hints:
            if every or (hint not in before and (hint in needed or self._hinted[hint] < HINTED)):
                self._hinted[hint] += 1
                yield hint.in_words


def _sentences(view: View, *texts: str) -> list[str]:
    """Without the players' own lines. A page of the set-up stays whole, so that none of it is skipped."""
    text = "\n".join(texts)
    for line in view.ritual_lines:
        text = re.sub(rf"{re.escape(line.removesuffix('.'))}\.?", "", text)  # Its stop may follow a quote.
    return re.split("\n" if view.stage == "setup" else r"\n|(?<=[.?!]) ", _EMPTY_QUOTES.sub("", text))


def _candles(view: View) -> str:
    if not view.lights.lit or view.lights.meaning or view.stage == "setup":
        return ""  # Lights that stand for something else have a meter of their own.
    return plural(view.lights.lit, "{count:Words} candle burns.", "{count:Words} candles burn.")


def _in_the_ritual(display: Display) -> bool:
    return bool(display.interlude) and display.view.interludes[-1].kind == "ritual"


def _menu(menu: Menu, before: Menu | None) -> Iterator[str]:
    if menu.secret or menu.qr:
        if not (before and (before.secret, before.qr) == (menu.secret, menu.qr)):
            yield from ("" if menu.secret else menu.title, tr(PRIVATE))
        return
    if before is None or before.secret or before.title != menu.title:
        before = Menu("")
        yield menu.title
    if menu.banner != before.banner:
        yield _banner(menu.banner, before.banner)
    row, was = _row(menu), _row(before)
    if menu.wheel:
        if row.label.casefold() != was.label.casefold() or (menu.banner == before.banner and row != was):
            yield str(_MARKS.get(row.label, row.label))
    elif row != was or menu.cursor != before.cursor or menu.editing != before.editing:
        only_its_value = row.label == was.label and menu.cursor == before.cursor and row.value != was.value
        whole = labelled(row.label, row.value) if row.label and row.value else row.label or row.value
        yield row.value if only_its_value else whole
    yield from (line for line in menu.lines if line not in before.lines)


def _row(menu: Menu) -> Row:
    return Row("") if menu.cursor is None or not menu.rows else menu.rows[menu.cursor]


def _banner(banner: str, before: str) -> str:
    """A code is read digit by digit. Of a text that has grown by a letter, only that is news."""
    text = banner.removesuffix("_")
    if text and before and text[:-1] == before.removesuffix("_") and text[-1] != " ":
        return str(_MARKS.get(text[-1], text[-1]))
    if before and banner and not text:
        return tr("Nothing is written.")
    return " ".join(text) if text.isdigit() else text


def _meter(meter: Meter) -> str:
    return labelled(meter.label, meter.value)


def _seat(seat: Seat) -> str:
    return ". ".join(filter(None, (seat.name, seat.caption, *map(_meter, seat.meters))))


def _spoken(text: str) -> str:
    """With the stop that makes a voice pause."""
    text = re.sub(" [·/] ", ", ", without_fences(text)).strip(" ,").removesuffix("…")
    return text if not text or text.rstrip("”»“ ").endswith((".", "?", "!", ":")) else f"{text}."
