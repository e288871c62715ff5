"""A game of Ten Candles at one moment."""

from typing import Literal

from votive.core.naming import Casting
from votive.games.ten_candles.rules import CANDLES, STREAMLINED, Rules
from votive.kit import Message, Player, Roster, Struct, Tally, require, tr

GM = "GM"
EVERYONE = "all"
ANYONE = "anyone"
TRAITS = ("virtue", "vice")
ORDERABLE = (*TRAITS, "moment")
CARDS = (*ORDERABLE, "brink")
CASTING = Casting()
_NOT_NOW = {
    "setup": Message("The game is still being set up. Go on to the next step, or skip the set-up."),
    "truths": Message("The table is speaking truths. The closing line starts the next scene."),
    "ended": Message("The world is dark, and the game is over. Undo, or start a new game."),
    "scene": Message("A scene is being played. Truths come when a candle goes out."),
}


class Character(Struct, frozen=True):
    stack: tuple[str, ...] = CARDS
    hope: int = 0
    alive: bool = True
    brink_known: bool = False
    trait_scene: int = 0  # The scene in which they last burned a Virtue or Vice.
    latest_roll: int = 0  # Its number in the game; 0 before their first.
    late: bool = False

    @property
    def top(self) -> str:
        return self.stack[0] if self.stack else ""


class Roll(Struct, frozen=True, omit_defaults=True):
    who: Player
    pool: Tally
    hope: Tally
    gm: Tally
    sixes: int | None  # None when the table read its own dice, and told only the outcome.
    success: bool
    narrator: Player  # Empty when the table has not said.
    dire: bool = False
    card: str = ""  # The one card that has been used on it.
    moved: tuple[int, ...] | None = None  # Which dice the latest throw took up, unless it took all.

    @property
    def quick(self) -> bool:
        return self.sixes is None

    @property
    def narrator_is_a_player(self) -> bool:
        return self.narrator not in (GM, "")


class Truth(Struct, frozen=True):
    who: Player
    text: str
    scene: int
    replaces: int | None
    at: float


class Round(Struct, frozen=True):
    """A round of truths."""

    opener: Player
    turn: Player  # Whose it is, unless they are away.
    spoken: int = 0
    turns: int = 0  # Counts every change of turn, so that each has a time limit of its own.
    silent: int = 0  # How many turns in a row have run out.
    resting: bool = False  # The turn has no time limit until the next input.


class State(Struct, frozen=True):
    rules: Rules = STREAMLINED
    roster: Roster = Roster()
    characters: dict[Player, Character] = {}
    phase: Literal["setup", "scene", "truths", "ended"] = "scene"
    step: int = 0  # Of the guided set-up.
    candles: int = CANDLES
    pool: int = CANDLES
    roll: Roll | None = None
    rolls: int = 0
    dire: bool = False  # The GM has declared the next roll so.
    round: Round | None = None
    truths: tuple[Truth, ...] = ()

    @property
    def scene(self) -> int:
        return min(CANDLES, CANDLES + 1 - self.candles)

    @property
    def last_stand(self) -> bool:
        return self.rules.last_stand and self.candles == 1

    @property
    def living(self) -> list[str]:
        return [name for name, character in self.characters.items() if character.alive]

    @property
    def dead(self) -> dict[str, str]:
        """The dead, each with the reason for refusing them."""
        return {
            name: tr("{name}'s character is dead. Choose a living one.", name=name)
            for name, character in self.characters.items()
            if not character.alive
        }

    @property
    def unable(self) -> dict[str, str]:
        return self.roster.absences | self.dead

    @property
    def deserted(self) -> bool:
        """Whether nobody who is present is alive."""
        return self.roster.away.issuperset(self.living)

    @property
    def circle(self) -> tuple[str, ...]:
        """Everyone, clockwise: each has the next on their left."""
        return (*self.roster.names, GM)

    @property
    def truths_left(self) -> int:
        return max(1, self.candles - self.round.spoken) if self.round else 0

    @property
    def speaker(self) -> str | None:
        if self.round is None:
            return None
        if self.truths_left == 1:
            return EVERYONE
        return self.turn_holder if self.in_turns else ANYONE

    @property
    def turn_holder(self) -> str:
        """In a round: the first who is present, from the seat that the turn has come to."""
        assert self.round
        return self.present_from(self.round.turn)[0]

    @property
    def in_turns(self) -> bool:
        """Whether the next truth is one person's to speak."""
        return self.truths_left > 1 and self.rules.truths == "turns"

    def require_phase(self, *phases: str) -> None:
        require(self.phase in phases, _NOT_NOW[self.phase])

    def present_from(self, name: str) -> list[str]:
        """Those at the table in turn order, starting at `name`'s seat."""
        seat = self.circle.index(name)
        return [who for who in self.circle[seat:] + self.circle[:seat] if who not in self.roster.away]

    def after(self, name: str) -> str:
        return self.circle[(self.circle.index(name) + 1) % len(self.circle)]
