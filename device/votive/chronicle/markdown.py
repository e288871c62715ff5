"""The chronicle as Markdown, for a wiki or a campaign log."""

import html
import re
from collections.abc import Iterator

from votive.chronicle import phrases
from votive.chronicle.record import Card, Character, Chart, Chronicle, Line
from votive.core.view import Mood

# Marks that mean something anywhere, those that start a list or a rule, and those that make a bare link.
_MARKS = re.compile(r"[\\`*_\[\]#|~$@]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60


def write(chronicle: Chronicle, mood: Mood) -> str:
    return "\n\n".join(filter(None, _blocks(chronicle, mood))) + "\n"


def plain(text: str) -> str:
    """Typed text, made to read as it was typed."""
    escaped = _MARKS.sub(r"\\\g<0>", html.escape(" ".join(text.split()), quote=False))
    return _NUMBERED.sub(r"\1\\\2", escaped)


def _blocks(chronicle: Chronicle, mood: Mood) -> Iterator[str]:
    yield f"# {plain(chronicle.adventure or chronicle.title)}"
    game = [plain(chronicle.title)] if chronicle.adventure else []
    yield " · ".join((*game, *phrases.summary(chronicle)))
    yield "\n>\n".join(f"> {plain(paragraph)}" for paragraph in chronicle.opening)
    for title, cast in (("The characters", chronicle.players), ("Also in the story", chronicle.others)):
        yield f"## {title}" if cast else ""
        for character in cast:
            yield from _character(character)
    if chronicle.rolls and chronicle.charts:
        yield "## Roll by roll"
        yield "\n".join(_chart(chart, chronicle.rolls) for chart in chronicle.charts)
    for chapter in chronicle.chapters:
        yield f"## {plain(phrases.chapter_title(chapter))}"
        yield "\n".join(_line(line, mood) for line in chapter.lines)
    if chronicle.pages:
        yield "## For the record"
    for page in chronicle.pages:
        yield f"### {plain(page.title)}"
        yield "\n".join(f"- {': '.join(plain(cell) for cell in row if cell)}" for row in page.rows)


def _character(who: Character) -> Iterator[str]:
    played = f"{who.character}, played by " if who.character not in ("", who.name) else ""
    yield f"### {plain(played + who.name)}"
    meters = (f"{meter.label} {phrases.reading(meter)}" for meter in who.meters)
    yield plain(" · ".join(filter(None, (who.fate or who.caption, *meters))))
    yield "\n".join(f"- {_card(card)}" for card in who.cards)
    if who.message_seconds:
        length = phrases.playing_time(who.message_seconds)
        yield f"Left a last message ({length}). The HTML chronicle plays it."


def _card(card: Card) -> str:
    text = plain(card.text) or phrases.unwritten(card).lower()
    return f"{plain(card.title)}{' (spent)' * card.spent}{f': {text}' if text else ''}"


def _line(line: Line, mood: Mood) -> str:
    words = f"**{plain(line.text)}**" if line.kind in ("death", "snuff") else plain(line.text)
    card = f" “{plain(line.card.text)}”" if line.card and line.card.text else ""
    dice = f" `{phrases.faces(line.dice, mood)}`" if line.dice else ""
    return f"- {words}{card}{dice}"


def _chart(chart: Chart, rolls: int) -> str:
    top = max(1, *(max(point.value, point.most) for point in chart.points))
    columns = min(rolls, _CHART_WIDTH)
    bars = ""
    for column in range(columns + 1):
        so_far = [point.value for point in chart.points if point.rolls <= column * rolls // columns]
        bars += _BARS[max(0, so_far[-1]) * (len(_BARS) - 1) // top] if so_far else " "
    first, last = chart.points[0].value, chart.points[-1].value
    return f"- {plain(phrases.chart_title(chart))}, from {first} to {last}: `{bars}`"
