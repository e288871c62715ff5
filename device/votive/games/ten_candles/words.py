"""What the cards, the people and the lines of the ritual are called."""

from collections.abc import Iterable

from votive.games.ten_candles.state import GM
from votive.kit import Message, sentences, tr

DIRE = Message("The next roll is dire.")
TITLES = {
    "virtue": Message("Virtue"),
    "vice": Message("Vice"),
    # Translators: The card that says when a character will find hope.
    "moment": Message("Moment"),
    # Translators: The secret card: what a character becomes when pushed to the very edge.
    "brink": Message("Brink"),
}
# Translators: The things in the dark. It stands alone, as their name.
THEM = Message("Them")
# Translators: The ritual line with which every round of truths opens, and the game ends.
OPENING_LINES = (Message("These things are true."), Message("The world is dark."))
# Translators: The ritual line that everyone says together after the truths.
CLOSING = Message("And we are alive.")
# Translators: What a player says in order to take over the narration.
ACTUALLY = Message("Actually…")


def titles(kinds: Iterable[str] = TITLES) -> dict[str, str]:
    return {kind: tr(TITLES[kind]) for kind in kinds}


def opening() -> str:
    return sentences(*map(tr, OPENING_LINES))


def closing(stored: str) -> str:
    """The usual line is stored in English, and told in the table's language."""
    return tr(CLOSING) if stored == CLOSING.text else stored


def person(who: str) -> str:
    """For the middle of a sentence. `story.speaker` is for its beginning."""
    # Translators: It stands inside a sentence wherever a player's name can, so it must need no case.
    return tr("the GM") if who == GM else who


def short(who: str) -> str:
    # Translators: The game master, as briefly as can be.
    return tr("GM") if who == GM else who


def people(names: Iterable[str]) -> dict[str, str]:
    """As a field's choices."""
    return {name: short(name) for name in names}


def card_of(who: str, kind: str) -> str:
    # Translators: A label. Here and elsewhere, {card} is Virtue, Vice, Moment or Brink, and {name} may be
    # "GM", with no article.
    return tr("{name}'s {card}", name=short(who), card=TITLES[kind])
