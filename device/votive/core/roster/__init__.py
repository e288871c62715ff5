"""Who is at the table. In every game a player can join late, step away, move, be renamed and leave."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, TypeAlias

from votive.core import limits
from votive.core.form import Form
from votive.core.language import Message, tr
from votive.core.move import Move, Verb
from votive.core.refusal import Refusal, require
from votive.core.roster.people import (
    GM,
    CameBack,
    Joined,
    Left,
    Player,
    Renamed,
    Reseated,
    Roster,
    RosterEvent,
    SeatEvent,
    SteppedAway,
    of,
)
from votive.core.view import Told
from votive.core.words import find, listed

__all__ = ["CameBack", "Joined", "Player", "Roster", "RosterEvent", "SeatEvent", "SteppedAway", "of"]

GROUP = Message("Players")
# Translators: A field's label. The person may be a player, a character or a foe.
PERSONS_NAME = Message("Name", "of a person")
RESERVED = (GM, "all")

Foes: TypeAlias = Callable[[Any], Collection[str]]  # From a state, the names that no player may take.
Release: TypeAlias = Callable[[Move[Any], str], None]  # Records an end to whatever a leaver still holds.


def stand_ins() -> tuple[str, ...]:
    return tuple(f"{tr('Player')} {number}" for number in range(1, limits.PLAYERS + 1))


def default_name(stem: str, taken: Iterable[str]) -> str:
    """The first of "Foe 1", "Foe 2" and so on that is free."""
    names = list(taken)
    return next(name for number in range(1, len(names) + 2) if not find(name := f"{stem} {number}", names))


def check_name(name: str, taken: Iterable[str]) -> None:
    require(not find(name, RESERVED), tr("The name {name} is reserved. Choose another.", name=name))
    require("," not in name, tr("A player's name cannot hold a comma. Choose another."))
    twice = tr("{name} is already at the table. Names must differ in more than case.", name=name)
    require(not find(name, taken), twice)


def ask_players(form: Form, remembered: Iterable[str] = (), start: tuple[str, ...] = ()) -> tuple[str, ...]:
    names = form.many_of("players", tr(GROUP), remembered, start=start, open=True, stand_ins=stand_ins())
    typed = "A game needs a player. Name them, as in players=Ann,Bo."
    require(names, tr("A game needs a player. Add one."), typed)
    if len(names) > (most := limits.PLAYERS):
        raise Refusal(tr("A game has at most {most} players, not {count}.", most=most, count=len(names)))
    for name in names:
        check_name(name, ())
    return names


def tell(event: RosterEvent, *, bookkeeping: bool = False) -> Told:
    """The sentence for a player's joining, stepping away or coming back."""
    who = event.who
    texts = {
        Joined: tr("{name} joins the table.", name=who),
        SteppedAway: tr("{name} steps away.", name=who),
        CameBack: tr("{name} is back.", name=who),
    }
    return Told(texts[type(event)], who=who, bookkeeping=bookkeeping)


def tell_seats(event: SeatEvent) -> Told:
    match event:
        case Renamed(was, name, quiet):
            text = "" if quiet else tr("{was} is now called {name}.", was=was, name=name)
            return Told(text, bookkeeping=True)
        case Reseated(who, after) if after == GM:
            text = tr("{name} takes the first seat.", name=who)
        case Reseated(who, after):
            text = tr("{name} now sits after {other}.", name=who, other=after)
        case Left(who):
            text = tr("{name} leaves the game.", name=who)
    return Told(text, who=who, bookkeeping=True)


def join(move: Move[Any], foes: Foes = lambda state: ()) -> None:
    roster: Roster = move.state.roster
    names = roster.names
    require(len(names) < limits.PLAYERS, tr("All {most} seats are taken.", most=limits.PLAYERS))
    stand_in = default_name(tr("Player"), roster.everyone)
    name = move.ask.name("name", tr(PERSONS_NAME), stand_in=stand_in, suggestions=_not_seated(move))
    last = names[-1] if names else GM
    after = move.ask.one_of("after", tr("Sits after"), _neighbours(names), default=last)
    _claim(move, name, names, foes)
    # Revisions are never reused, even after an undo, so this id is unique.
    move.record(Joined(name, f",{move.revision}"))
    if after != last:
        move.record(Reseated(name, after))


def step_away(move: Move[Any]) -> None:
    gone = {name: tr("{name} is already away.", name=name) for name in move.state.roster.absences}
    move.record(SteppedAway(move.who(tr("Who steps away"), barred=gone)))


def come_back(move: Move[Any]) -> None:
    roster: Roster = move.state.roster
    require(roster.away, tr("Nobody has stepped away."))
    here = {name: tr("{name} is at the table.", name=name) for name in roster.present}
    move.record(CameBack(move.who(tr("Who is back"), barred=here)))


def rename(move: Move[Any], foes: Foes) -> None:
    names = move.state.roster.names
    who = move.who(tr("Player"), names)
    name = move.ask.name("name", tr("New name"), stand_in=who, suggestions=_not_seated(move))
    require(name != who, tr("Choose a new name for {name}.", name=who))
    _claim(move, name, (other for other in names if other != who), foes)
    move.record(Renamed(who, name))


def reseat(move: Move[Any]) -> None:
    names = move.state.roster.names
    require(names[1:], tr("With one player, there is no other seat to move to."))
    who = move.who(tr("Who moves"), names)
    barred = {
        (GM, *names)[names.index(who)]: tr("{name} sits there already. Choose another place.", name=who),
        who: tr("{name} cannot sit after themselves. Choose someone else.", name=who),
    }
    after = move.ask.one_of("after", tr("Sits after"), _neighbours(names), barred=barred)
    move.record(Reseated(who, after))
    move.ask.remark(tr("The seats will be, from the first: {names}.", names=listed(move.state.roster.names)))


def leave(move: Move[Any], release: Release) -> None:
    names = move.state.roster.names
    require(names[1:], tr("A game needs a player, so the last one cannot leave."))
    who = move.who(tr("Who leaves"), names)
    move.ask.confirm(tr("{name} leaves this game for good, and stays in its chronicle.", name=who))
    release(move, who)
    move.record(Left(who))


def _neighbours(names: Iterable[str]) -> dict[str, str]:
    return {GM: tr("The GM (seat 1)")} | {name: name for name in names}


def _not_seated(move: Move[Any]) -> list[str]:
    return [name for name in move.known_names if not find(name, move.state.roster.names)]


def _claim(move: Move[Any], name: str, seated: Iterable[str], foes: Foes) -> None:
    """Refuse a name that is in use, and free one that belongs to someone who has left."""
    check_name(name, seated)
    if find(name, foes(move.state)):
        raise Refusal(tr("A foe is called {name}. Choose another name, or dismiss the foe.", name=name))
    roster: Roster = move.state.roster
    if namesake := find(name, roster.former):
        move.record(Renamed(namesake, roster.earlier_name(namesake), quiet=True))


def verbs(foes: Foes = lambda state: (), release: Release = lambda move, who: None) -> tuple[Verb[Any], ...]:
    """The verbs for the seats. Give `foes` if a game has any, and `release` if a leaver may hold a roll."""
    verb = partial(Verb[Any], group=GROUP, section="players")
    return (
        verb("join", Message("A player joins"), partial(join, foes=foes)),
        verb("away", Message("Step away"), step_away, "anyone"),
        verb("return", Message("Come back"), come_back, "anyone"),
        verb("rename", Message("Rename a player"), partial(rename, foes=foes)),
        verb("reseat", Message("Move a player"), reseat),
        verb("leave", Message("A player leaves for good"), partial(leave, release=release)),
    )
