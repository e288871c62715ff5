"""What can happen in the manor, as the journal stores it."""

from typing import Literal, TypeAlias

from votive.kit import Event, Player, RosterEvent, Struct, Tally

Outcome: TypeAlias = Literal["worse", "complication", "success"]


class Throw(Struct, frozen=True, omit_defaults=True):
    """Light and dark dice, and what the rules made of them."""

    highest: int
    light: Tally | None = None
    dark: Tally | None = None
    outcome: Outcome | None = None  # A Spirit roll has none.
    dark_on_top: bool = False  # A dark die is highest, or tied for it.

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return tuple(tally for tally in (self.light, self.dark) if tally)

    @property
    def pool(self) -> tuple[int, int]:
        """How many light dice, and how many dark."""
        return self.light.count if self.light else 0, self.dark.count if self.dark else 0


class Opened(Event, frozen=True):
    players: tuple[Player, ...]
    spirit: int  # What every servant starts with.


class Disturbed(Event, frozen=True):
    """A Spirit roll."""

    who: Player
    throw: Throw
    held: bool = False  # Their Spirit did not rise.


class Risked(Event, frozen=True):
    who: Player
    throw: Throw
    skill: bool = False
    twist: bool = False
    using: str = ""  # The skill's name, where it has one.


class Rerolled(Event, frozen=True):
    who: Player
    throw: Throw


class Stood(Event, frozen=True):
    who: Player


class Reassigned(Event, frozen=True):
    """`spirit` and `owed` are what the wrong hand goes back to."""

    was: Player
    who: Player
    spirit: int
    owed: int


class SpiritRose(Event, frozen=True):
    who: Player
    spirit: int
    owed: int
    folk_tale: bool = False


class TroubleTaken(Event, frozen=True):
    who: Player
    name: str
    tier: int
    owed: int


class SkillNamed(Event, frozen=True):
    who: Player
    name: str


class SkillDropped(Event, frozen=True):
    who: Player
    name: str


class TwistOffered(Event, frozen=True):
    number: int
    by: Player  # Empty when it came from the table's own buttons.
    to: Player
    text: str


class TwistReworded(Event, frozen=True):
    number: int
    by: Player
    to: Player
    text: str


class TwistAccepted(Event, frozen=True):
    number: int
    who: Player
    text: str


class TwistDeclined(Event, frozen=True):
    number: int
    who: Player


class TwistVetoed(Event, frozen=True):
    number: int
    to: Player


class Recast(Event, frozen=True):
    who: Player


class Cast(Event, frozen=True):
    """A ready-made servant."""

    who: Player
    name: str
    skills: tuple[str, ...]


class Adjusted(Event, frozen=True):
    who: Player
    spirit: int
    owed: int
    revives: bool = False  # They had become a folk tale.


class TroubleAdjusted(Event, frozen=True):
    who: Player
    name: str
    tier: int  # 0 removes it.


RollEvent: TypeAlias = Disturbed | Risked | Rerolled | Stood | Reassigned
TwistEvent: TypeAlias = TwistOffered | TwistReworded | TwistAccepted | TwistDeclined | TwistVetoed
SheetEvent: TypeAlias = (
    SpiritRose | TroubleTaken | SkillNamed | SkillDropped | Recast | Cast | Adjusted | TroubleAdjusted
)
ManorEvent: TypeAlias = Opened | RosterEvent | RollEvent | TwistEvent | SheetEvent
