"""What outcomes, foes, gear and tags are called, wherever they are shown."""

import re
from collections.abc import Iterable, Mapping

from votive.core.dice import so_many
from votive.core.words import detailed
from votive.games.tenacity_lite import events as e
from votive.kit import Message, plural, tr

OUTCOMES = {
    "success": Message("Success"),
    "tie": Message("Tie"),
    "failure": Message("Failure"),
    "fumble": Message("Fumble"),
}
VERDICTS = OUTCOMES | {"success": Message("Success by {margin}"), "failure": Message("Failure by {margin}")}
STATUSES = {
    "choosing": Message("Wound or faint?"),
    "unconscious": Message("Unconscious"),
    "dead": Message("Dead"),
}
PAPER_TAG = Message("Tag {number}")


def tag(stored: str) -> str:
    """The stand-in for a tag on paper is stored in English, and told in the table's language."""
    number = paper_number(stored)
    return tr(PAPER_TAG, number=number) if number else stored


def paper_number(stored: str) -> str:
    """Empty unless the tag is only a stand-in for one on paper."""
    paper = re.fullmatch(PAPER_TAG.text.format(number="([0-9]+)"), stored)
    return paper[1] if paper else ""


def tags(stored: Iterable[str]) -> dict[str, str]:
    """As a field's choices."""
    return {name: tag(name) for name in stored}


def of_score(texts: Mapping[str, Message], score: e.Score) -> str:
    """The text for its outcome, if there is one. A roll with no difficulty has only a fumble."""
    text = texts.get("fumble" if score.fumble else score.outcome or "")
    return tr(text, margin=abs(score.margin or 0)) if text else ""


def strength(foe: e.Foe, *, alone: bool = False) -> str:
    """For a list of its numbers, or to stand `alone` as a caption."""
    rating = tr("Rating {rating}", rating=foe.rating) if alone else tr("rating {rating}", rating=foe.rating)
    fights = so_many(foe.dice) if foe.dice else rating
    return ", ".join((fights, tr("armor {armor}", armor=foe.armor))) if foe.armor else fights


def numbers(foe: e.Foe) -> str:
    # Translators: It follows "armor 1,". Put the word first, or the two numbers read as a decimal.
    return ", ".join((strength(foe), tr("hit points {number}", number=foe.hp)))


def qualities(gear: e.Gear) -> str:
    notes = (
        _uses(gear.left or 0, gear.uses) if gear.uses else "",
        tr("+{damage} damage", damage=gear.damage) if gear.damage else "",
        tr("+{healing} healing", healing=gear.healing) if gear.healing else "",
    )
    return ", ".join(filter(None, notes))


def item(given: e.TagGiven | e.GearGiven) -> str:
    notes = qualities(given.gear if isinstance(given, e.GearGiven) else e.Gear(healing=given.healing))
    return detailed(given.name, notes)


def purchase(asked: e.Purchase) -> str:
    return item(asked.item) if asked.item else tr("{stress} more maximum stress", stress=asked.stress)


def _uses(left: int, uses: int) -> str:
    if left == uses:
        return plural(uses, "{count} use", "{count} uses")
    if left:
        return plural(uses, "{left} of {count} use", "{left} of {count} uses", left=left)
    return tr(Message("spent", "gear"))
