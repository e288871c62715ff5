"""A character sheet. Events hold these, so their fields are part of the journal's format."""

from typing import Literal, TypeAlias

from votive.games.candle_in_the_dark import lore
from votive.games.candle_in_the_dark.lore import Tier, Weapon
from votive.kit import Struct

GearType: TypeAlias = Literal["weapon", "armor", "item", "trinket"]
GEAR_TYPES: tuple[GearType, ...] = ("weapon", "armor", "item", "trinket")


class Gear(Struct, frozen=True, omit_defaults=True):
    name: str
    type: GearType
    tier: Tier = "heroic"
    kind: str = ""  # A weapon from the table. Any other has its own skill and range.
    skill: str = ""  # What such a weapon, or a trinket, is rolled with.
    range: str = ""
    points: int = 0
    effects: tuple[str, ...] = ()

    @property
    def weapon(self) -> Weapon:
        return Weapon(lore.WEAPONS[self.kind].ranges if self.kind else {self.skill: self.range}, self.tier)


PLAIN_WEAPONS = {kind: Gear(kind, "weapon", weapon.tier, kind) for kind, weapon in lore.WEAPONS.items()}


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    bloodline: str = ""
    flaws: tuple[str, ...] = ()
    bloodline_advantages: dict[str, int] = {}
    abilities: dict[str, int] = {}  # The six minor ones.
    skills: dict[str, int] = {}
    school: str = ""
    magic: dict[str, tuple[str, ...]] = {}  # Heroic recipes, spells and wards, and "common" ones.
    advantages: dict[str, int] = {}
    gear: tuple[Gear, ...] = ()

    def score(self, trait: str) -> int:
        """Any ability or skill."""
        if trait in lore.PAIRS:
            return self.total(lore.PAIRS[trait]) // 2
        return self.abilities.get(trait) or self.skills.get(trait, 0)

    def total(self, traits: tuple[str, ...]) -> int:
        return sum(map(self.score, traits))

    def carried(self, type: GearType) -> list[Gear]:
        return [gear for gear in self.gear if gear.type == type]

    @property
    def flaw_scores(self) -> dict[str, int]:
        return dict.fromkeys(self.flaws, max(self.bloodline_advantages.values(), default=0))

    @property
    def armor(self) -> int:
        return sum(gear.points for gear in self.gear)

    @property
    def powers(self) -> list[tuple[str, Gear]]:
        """Each trinket's effects. One that lists none has a single effect, under its own name."""
        return [(effect, gear) for gear in self.carried("trinket") for effect in gear.effects or (gear.name,)]

    @property
    def nightly(self) -> list[str]:
        """Everything that works once a night."""
        return [*self.advantages, *(effect for effect, _ in self.powers)]
