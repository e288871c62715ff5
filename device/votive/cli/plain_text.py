"""The table as text, for a person at a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from votive.adventures.adventure import paragraphs
from votive.adventures.outline import Outline
from votive.core.action import Field, Offer
from votive.core.display import Display, Menu
from votive.core.form import values
from votive.core.refusal import Refusal, require
from votive.core.view import LIGHTS, Die, Meter, Mood, Page, Seat
from votive.core.words import fold, listed, quoted

ROWS_AROUND = 6


def table(display: Display, *, buttons: bool) -> str:
    """With `buttons`, it ends with what they do now."""
    view = display.view
    if display.paused:
        lines = ["Paused. Resume when everyone is ready."]
    elif display.menu and not display.menu.inline:
        lines = _menu(display.menu)
    elif view.title_page and not view.seats:
        lines = ["No game yet. Start one, as in: new ten-candles players=Ann,Bo"]
    else:
        lights = f"{'i' * view.lights.lit}{'.' * (LIGHTS - view.lights.lit)} {view.lights.meaning}".strip()
        told = [view.headline, view.prompt, view.aside and f"({view.aside})"]
        moments = view.interludes if display.beat.cues and not display.menu else ()
        lines = [
            "  ·  ".join(
                filter(
                    None, (view.chapter or view.title, view.scene_title, lights, *map(_meter, view.meters))
                )
            ),
            _dice(view.dice, view.mood),
            *(f"  * {text}" for each in moments for text in (each.headline, *each.lines)),
            *(_menu(display.menu) if display.menu else told),
            *(_seat(seat, display.selected) for seat in view.seats + view.others),
        ]
    hints = "   ".join(hint.in_words for hint in display.hints) if buttons or display.menu else ""
    return "\n".join(filter(None, (*lines, display.notice, display.warning, hints and f"[{hints}]")))


def help(offers: Sequence[Offer], usages: Iterable[str]) -> str:
    lines = []
    for group in dict.fromkeys(offer.group for offer in offers):
        lines.append(f"{group or 'Now'}:")
        lines += [f"  {offer.label:<28} {_usage(offer)}" for offer in offers if offer.group == group]
    return "\n".join((*lines, "Always:", f"  {', '.join(usages)}"))


def explain(offer: Offer) -> str:
    fields = (f"  {values.usage(field):<32} {field.label}{_choices(field)}" for field in offer.fields)
    return "\n".join((f"{offer.verb}: {offer.label}", *fields, *offer.remarks))


def page(shown: Page) -> str:
    width = min(28, max((len(label) for label, _ in shown.rows), default=0))
    return "\n".join((shown.title, *(f"  {label:<{width}}  {value}".rstrip() for label, value in shown.rows)))


def adventure(outline: Outline, *, with_secrets: bool) -> Iterator[str]:
    """Its numbered sections, and who sees each."""
    yield outline.title
    for number, section in enumerate(outline.sections, 1):
        secrets = section.gm_rows if with_secrets else ()
        for rows, who in ((section.table_rows, "everyone"), (secrets, "GM only")):
            if rows:
                yield f"\n{number}. {section.title} ({who})"
            for text in paragraphs(rows):
                yield textwrap.fill(text, 78, initial_indent="  ", subsequent_indent="    ")
        if not (section.table_rows or secrets):
            yield f"\n{number}. {section.title + ' ' if with_secrets else ''}(GM only)"


def titles(shown: Page) -> list[str]:
    """What a page answers to, folded: its title and its id."""
    return [fold(title) for title in (shown.title, shown.id) if title]


def page_named(title: str, pages: Sequence[Page]) -> Page:
    require(pages, "There is nothing to read yet.")
    for candidate in sorted(pages, key=lambda candidate: fold(title) not in titles(candidate)):
        if any(fold(title) in each for each in titles(candidate)):
            return candidate
    raise Refusal(f"There is no page {quoted(title)}. Choose {listed((each.title for each in pages), 'or')}.")


def _usage(offer: Offer) -> str:
    fields = [field for field in offer.fields if not field.rare]
    words = [values.usage(field) if field.required else f"[{values.usage(field)}]" for field in fields[:4]]
    return " ".join((offer.verb, *words, *["…"] * (len(offer.fields) > len(words))))


def _choices(field: Field) -> str:
    telling = [f"{c.value}: {c.label}" if fold(c.label) != fold(c.value) else c.value for c in field.choices]
    return f" ({'; '.join(telling)})" if telling and field.kind != "text" else ""


def _menu(menu: Menu) -> list[str]:
    cursor = menu.cursor or 0
    near = range(max(0, cursor - ROWS_AROUND), min(len(menu.rows), cursor + ROWS_AROUND + 1))
    if menu.wheel:
        rows = [" ".join(f"[{menu.rows[n].label}]" if n == cursor else menu.rows[n].label for n in near)]
    else:
        rows = [
            f"{'>' if n == menu.cursor else ' '} {menu.rows[n].label:<28} {menu.rows[n].value}".rstrip()
            for n in near
        ]
    return [menu.title, *menu.lines, menu.banner, menu.qr, *rows]


def _dice(dice: Sequence[Die], mood: Mood) -> str:
    if all(die.face is None for die in dice):
        return ""
    groups = []
    for role in dict.fromkeys(die.role for die in dice):
        faces = " ".join(_face(die) for die in dice if die.role == role)
        name = mood.die_kind(role).name
        groups.append(f"{name}: {faces}" if name else faces)
    return "  " + "   ".join(groups)


def _face(die: Die) -> str:
    face = "?" if die.face is None else str(die.face)
    return {"hit": f"[{face}]", "lost": f"({face})"}.get(die.mark, face)


def _meter(meter: Meter) -> str:
    return f"{meter.label} {meter.value}" + (f"/{meter.most}" if meter.most else "")


def _seat(seat: Seat, selected: str | None) -> str:
    details = (seat.caption, seat.detail, *map(_meter, seat.meters), "away" * (seat.standing == "away"))
    name = f"{seat.character} ({seat.name})" if seat.character else seat.name
    return f"{'>' if seat.name == selected else ' '} {name}: {', '.join(filter(None, details))}"
