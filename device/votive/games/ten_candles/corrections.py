"""The GM's corrections, for whatever the table got wrong."""

from votive.core import limits
from votive.core.corrections import ask_right_hand
from votive.core.dice import tally
from votive.games.ten_candles import dice, quick
from votive.games.ten_candles.events import Corrected, HopeChanged, Reassigned, Revived, Stacked, TurnMoved
from votive.games.ten_candles.rolls import give_hope, open_roll
from votive.games.ten_candles.rules import CANDLES
from votive.games.ten_candles.state import State
from votive.games.ten_candles.truths import this_round
from votive.games.ten_candles.words import titles
from votive.kit import Hand, Move, Tally, replace, require, tr

MOST_HOPE = limits.PLAYERS


def reassign(move: Move[State]) -> None:
    state, roll = move.state, move.on_roll(open_roll(move.state))
    require(roll.card in ("", "moment"), tr("A card has changed this roll. Undo that first."))
    who = ask_right_hand(move, state.roster.names, roll.who, state.unable)
    if roll.quick:
        result = quick.handed_to(roll, who, state.characters[who].hope)
    else:
        hope = _hope_for(move, roll.hope, dice.hope_hand(state.characters[who].hope, state.rules))
        result = dice.judge(replace(roll, who=who, hope=hope, card=""), state.rules)
    if roll.card and "moment" not in (roller := state.characters[roll.who]).stack:
        move.record(Stacked(roll.who, ("moment", *roller.stack)))
        give_hope(move, roll.who, -min(roller.hope, roll.success))
    move.record(Reassigned(result, roll.who))


def _hope_for(move: Move[State], thrown: Tally, wanted: Hand) -> Tally:
    """The right player's hope dice: those already on the table, and any more that they have."""
    if thrown.count == wanted.count:
        return thrown
    if thrown.faces and thrown.count > wanted.count:
        return tally(wanted, thrown.faces[: wanted.count])
    if thrown.count > wanted.count:
        return move.throw(wanted)[0]
    (more,) = move.throw(dice.hope_hand(wanted.count - thrown.count, move.state.rules))
    faces = thrown.faces + more.faces
    counts = {key: thrown[key] + more[key] for key in thrown.counts}
    return Tally(wanted.count, wanted.sides, counts, faces if len(faces) == wanted.count else ())


def pool(move: Move[State]) -> None:
    state = move.state
    state.require_phase("scene")
    count = move.ask.integer("pool", tr("Dice in the pool"), 0, CANDLES, start=state.pool)
    move.record(Corrected(state.candles, count))


def candles(move: Move[State]) -> None:
    state = move.state
    state.require_phase("scene", "truths", "ended")
    require(state.living, tr("Everyone is dead. Bring a character back first, or undo."))
    lit = move.ask.integer("candles", tr("Candles lit"), 1, CANDLES, start=state.candles)
    lost = max(0, state.candles - state.pool)
    move.record(Corrected(lit, max(lit - lost, min(1, state.pool))))


def hope(move: Move[State]) -> None:
    who = move.who(tr("Player"))
    has = move.state.characters[who].hope
    wanted = move.ask.integer("hope", tr("Hope dice"), 0, MOST_HOPE, start=has)
    move.record(HopeChanged(who, wanted, wanted - has, corrected=True))


def stack(move: Move[State]) -> None:
    state = move.state
    who = move.who(tr("Player"))
    require(
        move.ask.draft or move.ask.given("cards"),
        tr("Choose the cards, top first."),
        "Add cards=vice,brink, top first, or cards= for none.",
    )
    kinds = move.ask.many_of("cards", tr("Cards, top first"), titles(), start=state.characters[who].stack)
    move.record(Stacked(who, tuple(sorted(kinds, key=lambda kind: kind == "brink"))))


def speaker(move: Move[State]) -> None:
    state = move.state
    this_round(state)
    require(state.in_turns, tr("It is nobody's turn alone just now."))
    move.record(TurnMoved(move.who(tr("Whose turn"), state.circle, barred=state.roster.absences)))


def revive(move: Move[State]) -> None:
    state = move.state
    require(state.dead, tr("Nobody has died, other than of the dark. Undo, or set the candles."))
    alive = {name: tr("{name} is not dead.", name=name) for name in state.living}
    move.record(Revived(move.who(tr("Who lives"), barred=alive)))
