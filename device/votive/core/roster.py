"""Who is at the table. In every game a player can join late, step away and come back."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from msgspec import Struct

from votive.core import limits
from votive.core.form import Form
from votive.core.move import Event, Move, Verb
from votive.core.refusal import require
from votive.core.view import Told
from votive.core.words import find

GROUP = "Players"
RESERVED = ("GM", "all")
STAND_INS = tuple(f"Player {number}" for number in range(1, limits.PLAYERS + 1))


class Joined(Event, frozen=True):
    who: str


class SteppedAway(Event, frozen=True):
    who: str


class CameBack(Event, frozen=True):
    who: str


RosterEvent: TypeAlias = Joined | SteppedAway | CameBack


class Roster(Struct, frozen=True):
    names: tuple[str, ...] = ()  # In seat order.
    away: frozenset[str] = frozenset()

    def after(self, event: RosterEvent) -> "Roster":
        match event:
            case Joined(who):
                return Roster((*self.names, who), self.away)
            case SteppedAway(who):
                return Roster(self.names, self.away | {who})
            case CameBack(who):
                return Roster(self.names, self.away - {who})

    @property
    def absences(self) -> dict[str, str]:
        """The players who cannot act, with the reason, as a field's `barred` wants them."""
        return {
            name: f"{name} has stepped away. Bring them back first."
            for name in self.names
            if name in self.away
        }


def default_name(stem: str, taken: Iterable[str]) -> str:
    """The first of "Foe 1", "Foe 2" and so on that is free."""
    names = list(taken)
    return next(name for number in range(1, len(names) + 2) if not find(name := f"{stem} {number}", names))


def check_name(name: str, taken: Iterable[str]) -> None:
    require(not find(name, RESERVED), f"The name {name} is reserved. Choose another.")
    require("," not in name, "A player's name cannot hold a comma. Choose another.")
    require(not find(name, taken), f"{name} is already at the table. Names must differ in more than case.")


def ask_players(form: Form, remembered: Iterable[str] = (), start: tuple[str, ...] = ()) -> tuple[str, ...]:
    names = form.many_of("players", "Players", remembered, start=start, open=True, stand_ins=STAND_INS)
    require(
        names, "A game needs a player. Add one.", "A game needs a player. Name them, as in players=Ann,Bo."
    )
    require(len(names) <= limits.PLAYERS, f"A game has at most {limits.PLAYERS} players, not {len(names)}.")
    for name in names:
        check_name(name, ())
    return names


def tell(event: RosterEvent, *, bookkeeping: bool = False) -> Told:
    """A game with no opening line of its own needs these for its first headline."""
    who = event.who
    texts = {
        Joined: f"{who} joins the table.",
        SteppedAway: f"{who} steps away.",
        CameBack: f"{who} is back.",
    }
    return Told(texts[type(event)], who=who, bookkeeping=bookkeeping)


def join(move: Move[Any]) -> None:
    names = move.state.roster.names
    require(len(names) < limits.PLAYERS, f"All {limits.PLAYERS} seats are taken.")
    absent = (name for name in move.known_names if not find(name, names))
    name = move.ask.name("name", "Name", stand_in=default_name("Player", names), suggestions=absent)
    check_name(name, names)
    move.record(Joined(name))


def step_away(move: Move[Any]) -> None:
    roster: Roster = move.state.roster
    gone = {name: f"{name} is already away." for name in roster.absences}
    move.record(SteppedAway(move.who("Who steps away", roster.names, barred=gone)))


def come_back(move: Move[Any]) -> None:
    roster: Roster = move.state.roster
    require(roster.away, "Nobody has stepped away.")
    here = {name: f"{name} is at the table." for name in roster.names if name not in roster.away}
    move.record(CameBack(move.who("Who is back", roster.names, barred=here)))


VERBS: tuple[Verb[Any], ...] = (
    Verb("join", "A player joins", join, group=GROUP, section="players"),
    Verb("away", "Step away", step_away, "anyone", GROUP, section="players"),
    Verb("return", "Come back", come_back, "anyone", GROUP, section="players"),
)
