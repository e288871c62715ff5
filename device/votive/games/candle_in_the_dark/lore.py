"""The game's tables: abilities, skills, weapons, bloodlines and critical effects."""

from typing import Literal, TypeAlias

from votive.kit import Struct

Tier: TypeAlias = Literal["common", "heroic", "epic"]

TITLE = "Candle in the Dark"
NONE = "None"  # What a command says for nothing.
LIFE = 3
BLOOD = 3
SCRATCHES_IN_A_LIFE = 3
BASE_DEFENCE = 6
CRITICAL_MARGIN = 4
TOP_SCORE = 7
MOST_ARMOR = 9
TIER_DICE: dict[Tier, int] = {"common": 1, "heroic": 2, "epic": 3}

PAIRS = {
    "body": ("agility", "strength"),
    "reason": ("precision", "intelligence"),
    "spirit": ("charisma", "will"),
}
MINORS = tuple(minor for pair in PAIRS.values() for minor in pair)

SKILL_GROUPS = {
    "physical": ("block", "brawl", "dodge", "melee", "ride", "stealth", "thievery", "throw"),
    "mental": ("alchemy", "craft", "firearms", "healing", "perception", "sorcery", "strategy", "survival"),
    "social": ("devotion", "empathy", "etiquette", "guile", "intimidate", "perform", "resolve", "streetwise"),
}
SKILLS = tuple(skill for group in SKILL_GROUPS.values() for skill in group)

# Each check's potential (its dice) and effect (what is added to the highest face).
CHECKS = {
    **{skill: ("agility", skill) for skill in SKILL_GROUPS["physical"]},
    **{skill: ("precision", skill) for skill in SKILL_GROUPS["mental"]},
    **{skill: ("charisma", skill) for skill in SKILL_GROUPS["social"]},
    "athletics": PAIRS["body"],
    "knowledge": PAIRS["reason"],
    "influence": PAIRS["spirit"],
    **{master: (master, master) for master in PAIRS},
}

DEFENCES = ("block", "dodge", "sorcery", "resolve")
# The skill that defends against each attack. In mass combat the GM names the number.
ATTACKS = {
    "brawl": "block",
    "melee": "block",
    "throw": "dodge",
    "firearms": "dodge",
    "sorcery": "sorcery",
    "devotion": "resolve",
    "intimidate": "resolve",
    "perform": "resolve",
    "strategy": None,
}
AMBUSHES = {"stealth": "perception", "guile": "empathy", "perform": "empathy"}

RANGES = ("close", "medium", "long")
UNARMED_REACH = {"brawl": "close", "melee": "medium", "throw": "medium"}  # With no weapon named.


class Weapon(Struct, frozen=True):
    ranges: dict[str, str]  # By the skill that wields it.
    tier: Tier = "common"


_BLADES_AND_CLUBS = (
    "baton",
    "battle axe",
    "bayonet",
    "broadsword",
    "dagger",
    "foil",
    "great sword",
    "lance",
    "mace",
    "rapier",
    "saber",
    "small sword",
    "war hammer",
)
WEAPONS = {
    **dict.fromkeys(_BLADES_AND_CLUBS, Weapon({"melee": "close"})),
    **dict.fromkeys(("hand axe", "spear"), Weapon({"melee": "close", "throw": "medium"})),
    "whip": Weapon({"melee": "medium"}),
    "throwing knife": Weapon({"throw": "medium"}),
    "grenade": Weapon({"throw": "medium"}, "heroic"),
    "pistol": Weapon({"firearms": "medium"}),
    "rifle": Weapon({"firearms": "long"}),
    "cannon": Weapon({"firearms": "long"}, "heroic"),
}

CRITICAL_EFFECTS = ("knockback", "grab", "ring-out", "knockdown", "disarm", "knock-through", "chain")


class Bloodline(Struct, frozen=True):
    advantages: tuple[str, ...] = ()
    flaws: tuple[str, ...] | None = None  # None where the sheet names them.
    open: bool = True  # The sheet may name more advantages.


BLOODLINES = {
    "barbarus": Bloodline(
        (
            "Instinct",
            "Mesiac's Blessing",
            "Regeneration",
            "Savage Honor",
            "Scent of the Moon",
            "Strength of the Beast",
        ),
        ("Bestial Form", "Mesiac's Curse"),
        open=False,
    ),
    "mortalis": Bloodline(
        ("Courageous", "Gossip", "Hardy", "Innocent", "Superstitious", "Suspicious"), (), open=False
    ),
    "lamia": Bloodline(("Immortal Beauty", "Noble Tyrant", "Speed of the Dead"), ("Sickness of the Light",)),
    "nothus": Bloodline(),
}

MAGIC = {"recipes": "alchemy", "spells": "sorcery", "wards": "devotion"}
LAMIA_SCHOOL = "arcana nocte"
SCHOOLS = ("demonology", "necromancy", LAMIA_SCHOOL)


def bloodline(name: str) -> Bloodline:
    return BLOODLINES.get(name, BLOODLINES["nothus"])
