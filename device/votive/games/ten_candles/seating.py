"""What becomes of the roll and the turn when people come, go and move."""

from votive.games.ten_candles import rolls
from votive.games.ten_candles.events import TurnKept, TurnMoved
from votive.games.ten_candles.state import State
from votive.kit import Move, Verb, replace, seat_verbs, tr


def _release(move: Move[State], who: str) -> None:
    if (roll := move.state.roll) and who in (roll.who, roll.narrator):
        move.ask.remark(tr("This accepts {name}'s open roll as it stands.", name=roll.who))
        rolls.accept(move)
    state = move.state
    if state.round and who in (state.round.turn, state.turn_holder):
        heir = state.present_from(state.after(who))[0]
        move.record(TurnMoved(heir) if state.speaker == who else TurnKept(heir))


def _keeping_the_turn(verb: Verb[State]) -> Verb[State]:
    """Whoever has the turn keeps it, with the time that they have left. Whoever gets it gets all of it."""

    def run(move: Move[State]) -> None:
        if move.state.round and move.state.round.turn != move.state.turn_holder:
            move.record(TurnKept(move.state.turn_holder))
        verb.run(move)
        state = move.state
        if state.round and state.in_turns and (state.round.turn != state.turn_holder or state.round.resting):
            move.record(TurnMoved(state.turn_holder))

    return replace(verb, run=run)


VERBS = tuple(map(_keeping_the_turn, seat_verbs(release=_release)))
