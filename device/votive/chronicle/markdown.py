"""The chronicle as Markdown, for a wiki or a campaign log."""

import html
import re
from collections.abc import Iterator

from votive.chronicle import phrases, scenes
from votive.chronicle.record import Card, Character, Chart, Chronicle, Line
from votive.chronicle.scenes import Scene
from votive.core.language import isolated, tr
from votive.core.story import speaker
from votive.core.view import Mood
from votive.core.words import detailed, headed, in_quotes, labelled

# Marks that mean something anywhere, those that start a list or a rule, and those that make a bare link.
_MARKS = re.compile(r"[\\`*_\[\]#|~$@]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_SPACES = re.compile(r"[^\S\xa0]+")  # French needs its no-break spaces.
_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60


def write(chronicle: Chronicle, mood: Mood) -> str:
    return "\n\n".join(filter(None, _blocks(chronicle, mood))) + "\n"


def plain(text: str) -> str:
    """Typed text, made to read as it was typed."""
    escaped = _MARKS.sub(r"\\\g<0>", html.escape(_SPACES.sub(" ", text.strip()), quote=False))
    return isolated(_NUMBERED.sub(r"\1\\\2", escaped))


def _blocks(chronicle: Chronicle, mood: Mood) -> Iterator[str]:
    yield f"# {plain(chronicle.adventure or chronicle.title)}"
    game = [plain(chronicle.title)] if chronicle.adventure else []
    yield " · ".join((*game, *phrases.summary(chronicle)))
    yield "\n>\n".join(f"> {plain(paragraph)}" for paragraph in chronicle.opening)
    yield "## " + tr("The characters") if phrases.introduced(chronicle) else ""
    for who in phrases.introduced(chronicle):
        yield from _character(who)
    told = scenes.of(chronicle)
    for scene in told:
        yield from _scene(scene)
    yield f"*{phrases.BY_EAR}*" if phrases.by_ear(chronicle) else ""
    yield "## " + tr("How they fared")
    yield "\n".join(f"- {_fared(who)}" for who in phrases.cast(chronicle))
    yield "## " + tr("Also in the story") if chronicle.others else ""
    for who in chronicle.others:
        yield from _character(who)
        yield _standing(who)
    yield from _appendix(chronicle, told, mood)


def _scene(scene: Scene) -> Iterator[str]:
    yield f"## {plain(phrases.heading(scene))}"
    yield from map(_story_line, scene.truths)
    yield from map(_story_line, scene.story)


def _appendix(chronicle: Chronicle, told: list[Scene], mood: Mood) -> Iterator[str]:
    if rolled := [scene for scene in told if scene.rolls]:
        yield "## " + tr("Roll by roll")
    if chronicle.rolls:
        yield "\n".join(_chart(chart, chronicle.rolls) for chart in chronicle.charts)
    for scene in rolled:
        yield f"### {plain(phrases.heading(scene))}"
        yield "\n".join(_roll(line, mood) for line in scene.rolls)
    if pages := phrases.appendix(chronicle):
        yield "## " + tr("For the record")
    for page in pages:
        yield f"### {plain(page.title)}"
        yield "\n".join(f"- {headed(*map(plain, row))}" for row in page.rows)


def _character(who: Character) -> Iterator[str]:
    if who.character in ("", who.name):
        yield f"### {plain(who.name)}"
    else:
        yield "### " + tr(
            "{character}, played by {name}", character=plain(who.character), name=plain(who.name)
        )
    yield f"*{plain(who.about)}*" if who.about else ""
    yield "\n".join(f"- {_card(card)}" for card in phrases.written(who))
    if who.message_seconds:
        length = phrases.playing_time(who.message_seconds)
        yield tr("Left a last message ({length}). The HTML chronicle plays it.", length=length)


def _fared(who: Character) -> str:
    return plain(who.fate) or f"{plain(who.character or who.name)} — {_standing(who)}"


def _standing(who: Character) -> str:
    meters = (f"{meter.label} {phrases.reading(meter)}" for meter in who.meters if who.standing != "out")
    return " · ".join(map(plain, filter(None, (phrases.caption(who), *meters))))


def _card(card: Card) -> str:
    return labelled(detailed(plain(card.title), tr("spent") if card.spent else ""), plain(card.text))


def _story_line(line: Line) -> str:
    if line.number:
        return _said(line)
    if line.kind == "death":
        return f"**{plain(line.story)}**"
    card = line.shown
    return f"*{plain(line.story)}*" + (f" {in_quotes(plain(card.text))}" if card and card.text else "")


def _said(line: Line) -> str:
    words = "\n\n".join(map(plain, line.words.split("\n\n"))) or f"*{phrases.NO_WORDS}*"
    notes = (
        line.truth and tr("truth {number}", number=line.truth),
        line.struck and tr("struck out"),
        line.replaces and tr("in place of truth {number}", number=line.replaces),
        line.replaced_by and tr("replaced by truth {number}", number=line.replaced_by),
        line.by_ear and tr("by ear"),
        line.voice_seconds and tr("voice {length}", length=phrases.playing_time(line.voice_seconds)),
    )
    byline = ", ".join(note for note in (plain(speaker(line.who)), *notes) if note)
    if not line.stands:
        words = f"~~{words}~~"
    return f"{'> ' * (line.kind == 'truth')}{words}{f' — {byline}' if byline else ''}"


def _roll(line: Line, mood: Mood) -> str:
    dice = f" `{phrases.faces(line.dice, mood)}`" if line.dice else ""
    return f"- {plain(line.text)}{dice}"


def _chart(chart: Chart, rolls: int) -> str:
    top, columns = chart.top, min(rolls, _CHART_WIDTH)
    bars = ""
    for column in range(columns + 1):
        so_far = [point.value for point in chart.points if point.rolls <= column * rolls // columns]
        bars += _BARS[max(0, so_far[-1]) * (len(_BARS) - 1) // top] if so_far else " "
    first, last = chart.points[0].value, chart.points[-1].value
    course = tr(
        "{meter}, from {first} to {last}", meter=plain(phrases.chart_title(chart)), first=first, last=last
    )
    return "- " + labelled(course, f"`{bars}`")
