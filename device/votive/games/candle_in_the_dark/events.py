"""What can happen. Every class and field here is part of the journal's format."""

from typing import Literal, TypeAlias

from votive.games.candle_in_the_dark.chances import Focus
from votive.games.candle_in_the_dark.lore import Tier
from votive.games.candle_in_the_dark.sheet import Sheet
from votive.kit import Event, Player, RosterEvent, Struct, Tally

Wound: TypeAlias = Literal["light", "critical"]
Source: TypeAlias = Literal["potential", "advantage", "bloodline", "gear", "trinket", "flaw", "bonus"]


class Trait(Struct, frozen=True, array_like=True):
    """Something that puts dice into a pool, or takes them out."""

    source: Source
    name: str
    dice: int


class Numbers(Struct, frozen=True, array_like=True):
    """What someone entered in place of a sheet's numbers."""

    dice: int | None = None
    effect: int | None = None


class Pool(Struct, frozen=True, omit_defaults=True):
    who: Player
    skill: str
    effect: int
    traits: tuple[Trait, ...]
    entered: Numbers = Numbers()

    @property
    def dice(self) -> int:
        return max(1, sum(trait.dice for trait in self.traits))

    def names(self, *sources: Source) -> list[str]:
        return [trait.name for trait in self.traits if trait.source in sources]


class Throw(Struct, frozen=True):
    pool: Pool
    tally: Tally
    result: int


class Roll(Struct, frozen=True, omit_defaults=True):
    kind: Literal["check", "trinket", "attack", "chain", "surprise"]
    throw: Throw
    difficulty: int
    success: bool = False
    wound: Wound | None = None
    target: Player = ""
    weapon: str = ""
    range: str = ""
    against: Throw | None = None  # The other half of a surprise.
    blood_gained: int = 0

    @property
    def who(self) -> str:
        return self.throw.pool.who


class Began(Event, frozen=True):
    players: tuple[Player, ...]
    focus: Focus


class NightBegan(Event, frozen=True):
    night: int


class SheetTaken(Event, frozen=True):
    who: Player
    sheet: Sheet
    armor: int
    used: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()  # Only older journals have these. They are told from the sheet.


class FoeEntered(Event, frozen=True):
    who: Player
    tier: Tier
    life: int
    skills: dict[str, int]


class FoeLeft(Event, frozen=True):
    who: Player


class TraitsUsed(Event, frozen=True):
    who: Player
    traits: tuple[str, ...]


class FlawCalled(Event, frozen=True):
    who: Player
    flaw: str
    blood: int
    gained: int


class Rolled(Event, frozen=True):
    roll: Roll


class Reassigned(Event, frozen=True):
    """The open roll changes hands, and `giver` is left with what they had before it."""

    roll: Roll
    giver: Player
    blood: int
    used: tuple[str, ...]
    flaws: tuple[str, ...] = ()  # The giver's, which were called on it.


class Absorbed(Event, frozen=True):
    who: Player
    armor: int


class Accepted(Event, frozen=True):
    """The open roll closes. What came of it follows."""

    who: Player
    effect: str = ""


class Stood(Event, frozen=True):
    """The open roll closes, and nothing follows."""

    who: Player
    success: bool


class Wounded(Event, frozen=True):
    who: Player
    life: int
    scratches: int
    cost: Literal["scratch", "scratches", "life"]  # "scratches": enough of them to cost a life.


class BloodSpent(Event, frozen=True):
    who: Player
    blood: int
    purpose: str = ""


class CountersSet(Event, frozen=True):
    who: Player
    counters: dict[str, int]  # Those that changed, of life, blood, scratches and armor.


class DefencesSet(Event, frozen=True):
    who: Player
    skills: dict[str, int]


class UsedSet(Event, frozen=True):
    who: Player
    used: tuple[str, ...]


AnyEvent: TypeAlias = (
    RosterEvent
    | Began
    | NightBegan
    | SheetTaken
    | FoeEntered
    | FoeLeft
    | TraitsUsed
    | FlawCalled
    | Rolled
    | Reassigned
    | Absorbed
    | Accepted
    | Stood
    | Wounded
    | BloodSpent
    | CountersSet
    | DefencesSet
    | UsedSet
)
