"""Wording that the HTML and the Markdown share."""

from datetime import timedelta

from votive.chronicle.record import Card, Character, Chart, Chronicle, Die, Line, Meter, Page
from votive.chronicle.scenes import Scene
from votive.core import story
from votive.core.language import Message, isolated, plural, tr
from votive.core.view import DieKind, Mood
from votive.core.words import duration, headed, long_date, minutes

ONE_SITTING = timedelta(hours=14)
BY_EAR = Message(
    "Lines marked “by ear” were written down by a machine, which may have misheard. Trust the voice."
)
NO_WORDS = Message("Spoken, and not written down.")


def one_sitting(chronicle: Chronicle) -> bool:
    return chronicle.latest - chronicle.began < ONE_SITTING


def summary(chronicle: Chronicle) -> list[str]:
    """When it was played, and how much."""
    began, latest, rolls = chronicle.began, chronicle.latest, _rolls(chronicle.rolls)
    if not one_sitting(chronicle):
        return [
            tr("{first_day} to {last_day}", first_day=long_date(began), last_day=long_date(latest)),
            rolls,
        ]
    length = [duration((latest - began).total_seconds())] if latest > began else []
    return [long_date(began, weekday=True), *length, rolls]


def heading(scene: Scene) -> str:
    return headed(scene.chapter, isolated(scene.title)) or tr("The story")


def fold(scene: Scene) -> str:
    rolls = sum(line.kind == "roll" for line in scene.rolls)
    return _rolls(rolls) if rolls else tr("Gains and losses")


def _rolls(count: int) -> str:
    return plural(count, "{count} roll", "{count} rolls")


def by_ear(chronicle: Chronicle) -> bool:
    return any(line.by_ear for chapter in chronicle.chapters for line in chapter.lines)


def reading(meter: Meter) -> str:
    return tr("{value} of {most}", value=meter.value, most=meter.most) if meter.most else str(meter.value)


def chart_title(chart: Chart) -> str:
    return headed(chart.who, chart.label)


def written(who: Character) -> list[Card]:
    """Their cards that have something to read."""
    return [card for card in who.cards if card.text not in ("", who.about)]


def caption(who: Character) -> str:
    """Unless it only names the card that they have on top."""
    return "" if any(card.title == who.caption for card in who.cards) else who.caption


def cast(chronicle: Chronicle) -> list[Character]:
    """Each player's characters together, in the order in which they were played."""
    lives: dict[str, list[Character]] = {}
    for who in chronicle.players:
        played = lives.setdefault(who.name, [])
        played.insert(len(played) - 1, who)  # The record has their latest first.
    return [who for played in lives.values() for who in played]


def introduced(chronicle: Chronicle) -> list[Character]:
    """The cast, unless the players' names are all that there is to say of it."""
    known = any(who.character or who.about or written(who) for who in chronicle.players)
    return cast(chronicle) if known else []


def appendix(chronicle: Chronicle) -> list[Page]:
    """The pages that say more than the story and the characters' cards do."""
    told = {card.text for who in (*chronicle.players, *chronicle.others) for card in who.cards}
    pages = (page for page in chronicle.pages if page.kind == "record")
    return [page for page in pages if any(value not in told - {""} for _, value in page.rows)]


def handfuls(dice: tuple[Die, ...], mood: Mood) -> list[tuple[DieKind, list[Die]]]:
    """The dice by their kind."""
    roles = dict.fromkeys(die.role for die in dice)
    return [(mood.die_kind(role), [die for die in dice if die.role == role]) for role in roles]


def faces(dice: tuple[Die, ...], mood: Mood) -> str:
    """Such as "6 3 1, hope 5, GM 2 2"."""
    return ", ".join(
        " ".join([str(kind.name), *(str(die.face or "?") for die in handful)]).strip()
        for kind, handful in handfuls(dice, mood)
    )


def playing_time(seconds: float) -> str:
    return minutes(max(1, seconds))


def listen(line: Line) -> str:
    """What a voice's button is called."""
    length = playing_time(line.voice_seconds or 0)
    if line.who == story.GM:
        return tr("Listen to the GM ({length})", length=length)
    return (
        tr("Listen to {name} ({length})", name=line.who, length=length)
        if line.who
        else tr("Listen ({length})", length=length)
    )
