"""What can happen in a campaign, as the journal stores it. A counter's event holds its new value."""

from typing import Literal, TypeAlias

from votive.kit import Event, Player, RosterEvent, Struct, Tally

Outcome: TypeAlias = Literal["success", "tie", "failure", "fumble"]
Status: TypeAlias = Literal["up", "choosing", "unconscious", "dead"]
Answer: TypeAlias = Literal["agreed", "declined", "withdrawn"]


class Record(Struct, frozen=True, omit_defaults=True):
    """A part of an event."""


class Act(Record, frozen=True, tag=True):
    task: str = ""


class Attack(Record, frozen=True, tag=True):
    bonus: int = 0  # From a paper sheet.


class Advantage(Record, frozen=True, tag=True):
    to: Player


class Condition(Record, frozen=True, tag=True):
    on: Player
    name: str


class Heal(Record, frozen=True, tag=True):
    target: Player
    bonus: int = 0  # From a paper sheet.


Aim: TypeAlias = Act | Attack | Advantage | Condition | Heal


class Opposition(Record, frozen=True):
    difficulty: int
    foe: str = ""
    tally: Tally | None = None  # The foe's dice, where they set the difficulty.


class Aid(Record, frozen=True):
    """The tags and gear that help a roll, and the bonuses that they bring."""

    tags: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    damage: int = 0
    healing: int = 0


class Attempt(Record, frozen=True):
    """Everything about a roll that luck cannot change."""

    aim: Aim
    aid: Aid
    against: tuple[Opposition, ...] = ()  # Empty for healing; several for a group attack.
    danger: bool = False  # A negative margin costs stress.

    @property
    def difficulty(self) -> int | None:
        return max((opposition.difficulty for opposition in self.against), default=None)


class Score(Record, frozen=True):
    result: int
    fumble: bool = False
    margin: int | None = None
    outcome: Outcome | None = None


class Gear(Record, frozen=True):
    uses: int | None = None  # None for gear that never runs out.
    left: int | None = None
    damage: int = 0
    healing: int = 0


class Foe(Record, frozen=True):
    hp: int
    most: int
    rating: int = 0
    dice: int = 0  # In place of a rating.
    armor: int = 0


class Task(Record, frozen=True):
    points: int
    progress: int = 0
    done: bool = False


class Began(Event, frozen=True):
    players: tuple[Player, ...]
    tags: tuple[str, ...] = ()  # Each character starts with these, standing in for those on paper.


class Rolled(Event, frozen=True):
    who: Player
    attempt: Attempt
    tally: Tally
    score: Score


class LuckSpent(Event, frozen=True):
    who: Player
    luck: int
    score: Score
    tally: Tally | None = None  # A reroll's dice; without them, the point added 1.


class DoublesEarned(Event, frozen=True):
    who: Player
    points: int
    luck: int


class Reassigned(Event, frozen=True):
    was: Player
    who: Player
    aid: Aid
    was_luck: int
    luck: int


class Accepted(Event, frozen=True):
    """The open roll closes. What came of it follows."""


class NothingCame(Event, frozen=True):
    who: Player
    outcome: Outcome | None


class Progressed(Event, frozen=True):
    who: Player
    name: str
    gained: int
    task: Task


class Struck(Event, frozen=True):
    who: Player
    foe: str
    damage: int
    hp: int


class AdvantageMade(Event, frozen=True):
    who: Player
    to: Player
    luck: int


class Hurt(Event, frozen=True):
    who: Player
    lost: int
    stress: int
    status: Status


class Healed(Event, frozen=True):
    who: Player
    gained: int
    stress: int
    woke: bool = False


class Wounded(Event, frozen=True):
    who: Player
    tag: str
    stress: int


class Fainted(Event, frozen=True):
    who: Player


class Recovered(Event, frozen=True):
    who: Player
    tag: str


class Threatened(Event, frozen=True):
    """The first of two finishing actions."""

    who: Player
    foe: str


class Killed(Event, frozen=True):
    who: Player
    foe: str


class Interrupted(Event, frozen=True):
    foe: str


class FoeSet(Event, frozen=True):
    name: str
    foe: Foe
    corrected: bool = False


class TaskSet(Event, frozen=True):
    name: str
    task: Task
    corrected: bool = False


class Dismissed(Event, frozen=True):
    foes: tuple[str, ...] = ()
    tasks: tuple[str, ...] = ()


class ConditionSet(Event, frozen=True):
    on: Player
    name: str


class ConditionCleared(Event, frozen=True):
    on: Player
    name: str


class SceneEnded(Event, frozen=True):
    scene: int  # The one that begins.
    rested: dict[Player, int]  # Who is up again, with what stress and no luck.


class ExpeditionEnded(Event, frozen=True):
    expedition: int  # The one that begins.
    paid: tuple[Player, ...]
    character_points: int
    wealth: int


class TimeSet(Event, frozen=True):
    scene: int
    expedition: int


class Paid(Event, frozen=True):
    who: Player
    character_points: int = 0
    wealth: int = 0


class TagGiven(Event, frozen=True):
    who: Player
    name: str
    healing: int = 0


class GearGiven(Event, frozen=True):
    who: Player
    name: str
    gear: Gear


class Purchase(Record, frozen=True):
    kind: Literal["tag", "gear", "stress"]
    item: TagGiven | GearGiven | None = None
    stress: int = 0
    price: int = 1

    @property
    def name(self) -> str:
        return self.item.name if self.item else "stress"


class Asked(Event, frozen=True):
    """A player asks to buy something, and waits for the Narrator."""

    who: Player
    purchase: Purchase


class Answered(Event, frozen=True):
    who: Player
    purchase: Purchase
    answer: Answer


class UsesSet(Event, frozen=True):
    who: Player
    name: str
    left: int
    why: Literal["used", "refunded", "recharged"]


class Toughened(Event, frozen=True):
    who: Player
    most_stress: int
    stress: int


class Dropped(Event, frozen=True):
    who: Player
    name: str
    kind: Literal["tag", "gear"]


class Recast(Event, frozen=True):
    who: Player


class Cast(Event, frozen=True):
    """A ready-made character."""

    who: Player
    name: str
    tags: dict[str, int]
    gear: dict[str, Gear]


class Adjusted(Event, frozen=True):
    """Only the numbers that changed are given."""

    who: Player
    status: Status
    stress: int | None = None
    most_stress: int | None = None
    luck: int | None = None
    character_points: int | None = None
    wealth: int | None = None


RollEvent: TypeAlias = Rolled | LuckSpent | DoublesEarned | Reassigned | Accepted | NothingCame
BodyEvent: TypeAlias = AdvantageMade | Hurt | Healed | Wounded | Fainted | Recovered | Killed | Adjusted
SheetEvent: TypeAlias = (
    Asked | Answered | Paid | TagGiven | GearGiven | UsesSet | Toughened | Dropped | Recast | Cast
)
WorldEvent: TypeAlias = (
    Progressed
    | Struck
    | Threatened
    | Interrupted
    | FoeSet
    | TaskSet
    | Dismissed
    | ConditionSet
    | ConditionCleared
)
TimeEvent: TypeAlias = Began | SceneEnded | ExpeditionEnded | TimeSet
AnyEvent: TypeAlias = RosterEvent | RollEvent | BodyEvent | SheetEvent | WorldEvent | TimeEvent
