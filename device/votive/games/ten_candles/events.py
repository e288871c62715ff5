"""What can happen, as it is stored, and what each event does to the State."""

from typing import Literal, TypeAlias

from votive.core.roster import CameBack, SteppedAway
from votive.games.ten_candles.rules import Rules
from votive.games.ten_candles.state import Character, Roll, Round, State, Truth
from votive.kit import Event, Joined, Player, Roster, RosterEvent, replace

Cause: TypeAlias = Literal["failure", "seizure", "itself"]


class Began(Event, frozen=True):
    players: tuple[Player, ...]
    rules: Rules
    guided: bool = False


class SetUp(Event, frozen=True):
    step: int
    name: str
    lit_more: bool = False


class SceneBegan(Event, frozen=True):
    scene: int
    pool: int
    closing: str = ""


class Stacked(Event, frozen=True):
    who: Player
    stack: tuple[str, ...]


class DireDeclared(Event, frozen=True):
    """Of the next roll."""

    dire: bool


class Rolled(Event, frozen=True):
    roll: Roll


class Rerolled(Event, frozen=True):
    """`who` used the roll's card on it."""

    roll: Roll
    who: Player
    scene: int


class CardSpent(Event, frozen=True):
    who: Player
    card: str


class HopeChanged(Event, frozen=True):
    who: Player
    hope: int
    by: int
    corrected: bool = False  # The GM set it, and nothing in the story did.


class Reassigned(Event, frozen=True):
    roll: Roll
    was: Player


class HandedOver(Event, frozen=True):
    narrator: Player


class Accepted(Event, frozen=True):
    pool: int
    lost: int = 0


class Darkened(Event, frozen=True):
    """A candle went out."""

    candles: int
    cause: Cause
    who: Player = ""


class Died(Event, frozen=True):
    who: Player
    martyr: bool = False


class Ended(Event, frozen=True):
    pass


class TruthsBegan(Event, frozen=True):
    opener: Player
    turn: Player


class TruthSpoken(Event, frozen=True):
    truth: Truth
    turn: Player


class TruthStruck(Event, frozen=True):
    turn: Player


class TurnMoved(Event, frozen=True):
    turn: Player
    passed: Player = ""


class TurnKept(Event, frozen=True):
    """The same turn goes on, and is `turn`'s whoever comes, goes or moves."""

    turn: Player


class TurnRanOut(Event, frozen=True):
    who: Player
    turn: Player
    rests: bool = False  # So has everyone else's.


class Corrected(Event, frozen=True):
    candles: int
    pool: int


class Revived(Event, frozen=True):
    who: Player


AnyEvent: TypeAlias = (
    Rolled
    | DireDeclared
    | Accepted
    | Rerolled
    | CardSpent
    | HopeChanged
    | Reassigned
    | HandedOver
    | Stacked
    | Died
    | Revived
    | Darkened
    | Corrected
    | Ended
    | TruthsBegan
    | TruthSpoken
    | TruthStruck
    | TurnMoved
    | TurnKept
    | TurnRanOut
    | SceneBegan
    | Began
    | SetUp
    | RosterEvent
)


def apply(state: State, event: AnyEvent) -> State:  # noqa: C901 - one flat case for each event
    match event:
        case Rolled(roll):
            state = replace(state, roll=roll, rolls=state.rolls + 1, dire=False)
            return _with(state, roll.who, latest_roll=state.rolls)
        case DireDeclared(dire):
            return replace(state, dire=dire)
        case Accepted(pool):
            return replace(state, pool=pool, roll=None)
        case Rerolled(roll, who, scene):
            used = {"brink_known": True} if roll.card == "brink" else {"trait_scene": scene}
            return _with(replace(state, roll=roll), who, **used)
        case CardSpent(who):
            return _with(state, who, stack=state.characters[who].stack[1:])
        case HopeChanged(who, hope):
            return _with(state, who, hope=hope)
        case Reassigned(roll):
            return _with(replace(state, roll=roll), roll.who, latest_roll=state.rolls)
        case HandedOver(narrator):
            assert state.roll
            return replace(state, roll=replace(state.roll, narrator=narrator))
        case Stacked(who, stack):
            return _with(state, who, stack=stack)
        case Died(who) | Revived(who):
            return _with(state, who, alive=isinstance(event, Revived))
        case Darkened(candles):
            return replace(state, candles=candles, pool=candles, roll=None, dire=False)
        case Corrected(candles, pool):
            return replace(state, candles=candles, pool=pool, phase="truths" if state.round else "scene")
        case Ended():
            return replace(state, phase="ended", candles=0, pool=0, roll=None, round=None)
        case TruthsBegan(opener, turn):
            return replace(state, phase="truths", round=Round(opener, turn))
        case TruthSpoken(truth, turn):
            return replace(state, truths=(*state.truths, truth), round=_turned(state, turn, spoken=1))
        case TruthStruck(turn):
            return replace(state, truths=state.truths[:-1], round=_turned(state, turn, spoken=-1))
        case TurnMoved(turn):
            return replace(state, round=_turned(state, turn, spoken=0))
        case TurnKept(turn):
            assert state.round
            return replace(state, round=replace(state.round, turn=turn))
        case TurnRanOut(_, turn, rests):
            assert state.round
            turned = _turned(state, turn, spoken=0)
            return replace(state, round=replace(turned, silent=state.round.silent + 1, resting=rests))
        case SceneBegan(pool=pool):
            return replace(state, phase="scene", pool=pool, round=None)
        case Began(players, rules, guided):
            characters = dict.fromkeys(players, Character())
            return State(rules, Roster(players), characters, "setup" if guided else "scene")
        case SetUp(step):
            return replace(state, step=step)
        case Joined(who):
            characters = state.characters | {who: Character(late=True)}
            return replace(state, roster=state.roster.after(event), characters=characters)
        case SteppedAway() | CameBack():
            return replace(state, roster=state.roster.after(event))


def _with(state: State, who: str, **changes: object) -> State:
    return replace(state, characters=state.characters | {who: replace(state.characters[who], **changes)})


def _turned(state: State, turn: str, spoken: int) -> Round:
    assert state.round
    return Round(state.round.opener, turn, state.round.spoken + spoken, state.round.turns + 1)
