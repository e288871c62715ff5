"""Wording that the HTML and the Markdown share."""

from datetime import datetime, timedelta

from votive.chronicle.record import Card, Chapter, Chart, Chronicle, Die, Meter
from votive.core.view import DieKind, Mood
from votive.core.words import counted, duration, minutes

ONE_SITTING = timedelta(hours=14)


def one_sitting(chronicle: Chronicle) -> bool:
    return chronicle.latest - chronicle.began < ONE_SITTING


def day(at: datetime) -> str:
    return f"{at.day} {at:%B %Y}"


def summary(chronicle: Chronicle) -> list[str]:
    """When it was played, and how much."""
    began, latest, rolls = chronicle.began, chronicle.latest, counted(chronicle.rolls, "roll")
    if not one_sitting(chronicle):
        return [f"{day(began)} to {day(latest)}", rolls]
    length = [duration((latest - began).total_seconds())] if latest > began else []
    return [f"{began:%A} {day(began)}", *length, rolls]


def chapter_title(chapter: Chapter) -> str:
    return ": ".join(filter(None, (chapter.title, chapter.scene_title))) or "The story"


def reading(meter: Meter) -> str:
    return f"{meter.value} of {meter.most}" if meter.most else str(meter.value)


def chart_title(chart: Chart) -> str:
    return f"{chart.who}: {chart.label}" if chart.who else chart.label


def unwritten(card: Card) -> str:
    """What stands in for a card's text when there is none to show."""
    return "Kept secret" if card.secret else ""


def handfuls(dice: tuple[Die, ...], mood: Mood) -> list[tuple[DieKind, list[Die]]]:
    """The dice by their kind."""
    roles = dict.fromkeys(die.role for die in dice)
    return [(mood.die_kind(role), [die for die in dice if die.role == role]) for role in roles]


def faces(dice: tuple[Die, ...], mood: Mood) -> str:
    """Such as "6 3 1, hope 5, GM 2 2"."""
    return ", ".join(
        " ".join([kind.name, *(str(die.face or "?") for die in handful)]).strip()
        for kind, handful in handfuls(dice, mood)
    )


def playing_time(seconds: float) -> str:
    return minutes(max(1, seconds))
