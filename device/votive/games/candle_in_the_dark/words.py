"""What the game's terms are called. Events, commands and sheet files hold their English ids.

Each is a label, which never has to agree with the sentence that it stands in.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from votive.core.words import detailed, fold
from votive.games.candle_in_the_dark import lore
from votive.kit import Message, find, listed, tr

Word = TypeVar("Word", bound=str)

_SPELLINGS = {"armour": "armor", "honour": "honor", "sabre": "saber"}


def _by_id(*labels: Message) -> dict[str, Message]:
    return {label.text.lower(): label for label in labels}


WEAPONS = _by_id(
    Message("Baton", "weapon"),
    Message("Battle axe", "weapon"),
    Message("Bayonet", "weapon"),
    Message("Broadsword", "weapon"),
    Message("Dagger", "weapon"),
    Message("Foil", "weapon"),
    Message("Great sword", "weapon"),
    Message("Lance", "weapon"),
    Message("Mace", "weapon"),
    Message("Rapier", "weapon"),
    Message("Saber", "weapon"),
    Message("Small sword", "weapon"),
    Message("War hammer", "weapon"),
    Message("Hand axe", "weapon"),
    Message("Spear", "weapon"),
    Message("Whip", "weapon"),
    Message("Throwing knife", "weapon"),
    Message("Grenade", "weapon"),
    Message("Pistol", "weapon"),
    Message("Rifle", "weapon"),
    Message("Cannon", "weapon"),
)
_RANGES = {"close": Message("Close range"), "medium": Message("Medium range"), "long": Message("Long range")}
_OTHER_TERMS = _by_id(
    Message("Body", "ability"),
    Message("Reason", "ability"),
    Message("Spirit", "ability"),
    Message("Agility", "ability"),
    Message("Strength", "ability"),
    Message("Precision", "ability"),
    Message("Intelligence", "ability"),
    Message("Charisma", "ability"),
    Message("Will", "ability"),
    Message("Block", "skill"),
    Message("Brawl", "skill"),
    Message("Dodge", "skill"),
    Message("Melee", "skill"),
    Message("Ride", "skill"),
    Message("Stealth", "skill"),
    Message("Thievery", "skill"),
    Message("Throw", "skill"),
    Message("Alchemy", "skill"),
    Message("Craft", "skill"),
    Message("Firearms", "skill"),
    Message("Healing", "skill"),
    Message("Perception", "skill"),
    Message("Sorcery", "skill"),
    Message("Strategy", "skill"),
    Message("Survival", "skill"),
    Message("Devotion", "skill"),
    Message("Empathy", "skill"),
    Message("Etiquette", "skill"),
    Message("Guile", "skill"),
    Message("Intimidate", "skill"),
    Message("Perform", "skill"),
    Message("Resolve", "skill"),
    Message("Streetwise", "skill"),
    Message("Athletics", "skill"),
    Message("Knowledge", "skill"),
    Message("Influence", "skill"),
    Message("Physical", "skills"),
    Message("Mental", "skills"),
    Message("Social", "skills"),
    Message("Knockback", "critical effect"),
    Message("Grab", "critical effect"),
    Message("Ring-out", "critical effect"),
    Message("Knockdown", "critical effect"),
    Message("Disarm", "critical effect"),
    # Translators: The target is knocked through something, such as a door, and is hurt again.
    Message("Knock-through", "critical effect"),
    Message("Chain", "critical effect"),
    Message("Barbarus", "bloodline"),
    Message("Mortalis", "bloodline"),
    Message("Lamia", "bloodline"),
    Message("Nothus", "bloodline"),
    Message("Recipes", "magic"),
    Message("Spells", "magic"),
    Message("Wards", "magic"),
    Message("Demonology", "magic"),
    Message("Necromancy", "magic"),
    Message("Arcana nocte", "magic"),
    Message("Common", "tier"),
    Message("Heroic", "tier"),
    Message("Epic", "tier"),
    Message("Weapon", "gear"),
    Message("Item", "gear"),
    Message("Trinket", "gear"),
    Message("Life"),
    Message("Blood"),
    Message("Scratches"),
    Message("Armor"),
)
_TERMS = WEAPONS | _RANGES | _OTHER_TERMS
IN_ADVENTURES = (
    _TERMS
    | _by_id(Message("Dice"), Message("Bloodline advantages"), Message("Advantages"), Message("Flaws"))
    | {"points": Message("Armor points")}
)

PAPER_FLAW = Message("a flaw")
FAVOUR = Message("a favour")
# The names that the game itself writes on sheets and into events.
# Translators: The bloodlines' advantages and flaws. Mesiac is a name.
_OWN_NAMES = {
    name.text: name
    for name in (
        PAPER_FLAW,
        FAVOUR,
        Message("Instinct"),
        Message("Mesiac's Blessing"),
        Message("Regeneration"),
        Message("Savage Honor"),
        Message("Scent of the Moon"),
        Message("Strength of the Beast"),
        Message("Bestial Form"),
        Message("Mesiac's Curse"),
        Message("Courageous"),
        Message("Gossip"),
        Message("Hardy"),
        Message("Innocent"),
        Message("Superstitious"),
        Message("Suspicious"),
        Message("Immortal Beauty"),
        Message("Noble Tyrant"),
        Message("Speed of the Dead"),
        Message("Sickness of the Light"),
    )
}

EFFECT_RULES = {
    "knockback": Message("The target is thrown to long range."),
    "grab": Message("The target is pulled from medium range to close."),
    "ring-out": Message("An athletics check, as hard as the attacker's tier, escapes it."),
    # Translators: A step is a small action in a fight, and not a stage of a process.
    "knockdown": Message("Getting up takes a step."),
    # Translators: A step is a small action in a fight, and not a stage of a process.
    "disarm": Message("Rearming takes a step."),
    "knock-through": Message("It deals one more light wound."),
    "chain": Message("The same pool strikes again, and must beat its last result."),
}
STAND_INS = {
    "athletics": Message("When mounted, roll ride instead."),
    "influence": Message("At court, roll etiquette instead; before an audience, perform."),
    "guile": Message("Before an audience, roll perform instead."),
    "intimidate": Message("Before an audience, roll perform instead."),
}
HEROIC_WORKS = {
    "recipes": Message("Heroic recipes"),
    "spells": Message("Heroic spells"),
    "wards": Message("Heroic wards"),
}


def term(id: str) -> str:
    """Anything that the table made up stands for itself."""
    return tr(_TERMS[id]) if id in _TERMS else id


def terms(ids: Iterable[str]) -> dict[str, str]:
    """As a field's choices."""
    return {id: term(id) for id in ids}


def alphabetical(ids: Iterable[str]) -> dict[str, str]:
    return terms(sorted(ids, key=term))


def either(ids: Iterable[str]) -> str:
    return listed(map(term, ids), "or")


def spelled(typed: str, known: Iterable[Word]) -> Word | None:
    """The game's own word for what was typed, whatever its case, spacing and punctuation."""
    return next((word for word in known if _letters(word) == _letters(typed)), None)


@lru_cache(maxsize=1024)  # A sheet compares each of its keys with every known one, as each form is drawn.
def _letters(text: str) -> str:
    parts = re.findall(r"[^\W_]+", fold(unicodedata.normalize("NFKC", text)))
    return "".join(_SPELLINGS.get(part, part) for part in parts)


def meant(typed: str, ids: Collection[str]) -> str | None:
    """The id that was typed, or whose label was."""
    return spelled(typed, ids) or next((id for id in ids if find(typed, [term(id)])), None)


def named(stored: str) -> str:
    """An advantage, a flaw, a piece of gear or a purpose. Only the game's own are translated."""
    own = _OWN_NAMES.get(stored) or WEAPONS.get(stored)
    return tr(own) if own else stored


def to_store(typed: str) -> str:
    """The reverse of `named`, for a bloodline's advantages and flaws."""
    return next((stored for stored, label in _OWN_NAMES.items() if find(typed, [tr(label)])), typed)


def bloodline(stored: str) -> str:
    return term(stored) if stored in lore.BLOODLINES else stored[:1].upper() + stored[1:]


def none() -> str:
    """What a text field holds for nothing, so that buttons can step back to it."""
    return tr("None")


def is_none(typed: str) -> bool:
    """Scripts say it in English, whatever the table's language."""
    return not typed or bool(find(typed, (none(), lore.NONE)))


def scores(by_id: Mapping[str, int]) -> list[str]:
    return [f"{term(id)} {score}" for id, score in by_id.items()]


def ranges(weapon: lore.Weapon) -> str:
    return listed((detailed(term(skill), term(reach)) for skill, reach in weapon.ranges.items()), "or")
