"""The ways that a candle goes out, a character dies and the game ends."""

from votive.games.ten_candles.events import Cause, Darkened, Died, Ended, TruthsBegan
from votive.games.ten_candles.state import GM, State
from votive.kit import Move, plural, require, tr


def snuff(move: Move[State]) -> None:
    move.state.require_phase("scene", "truths")
    roll, last = move.state.roll, move.state.candles == 1
    warning = tr("The last candle goes out, and the game ends.") if last else tr("One candle goes out.")
    move.ask.remark(warning)
    if roll and not roll.success:
        darken(move, "failure", roll.who)
    else:
        darken(move, "itself")


def kill(move: Move[State]) -> None:
    move.state.require_phase("scene", "truths")
    if len(move.state.living) == 1:
        warning = plural(
            move.state.candles,
            "With {count} candle still lit, this ends the game.",
            "With {count} candles still lit, this ends the game.",
        )
        move.ask.remark(warning)
    die(move, Died(move.who(tr("Who dies"), barred=move.state.dead)))


def end(move: Move[State]) -> None:
    move.state.require_phase("scene", "truths")
    require(move.state.deserted, tr("Someone at the table is still alive, so the story goes on."))
    move.ask.confirm(tr("Every candle goes out, and the game ends."))
    move.record(Ended())


def die(move: Move[State], death: Died) -> None:
    move.record(death)
    if not move.state.living:
        move.record(Ended())


def darken(move: Move[State], cause: Cause, who: str = "") -> None:
    move.record(Darkened(move.state.candles - 1, cause, who))
    state = move.state
    if not state.candles:
        move.record(Ended())
    elif state.phase == "scene" and state.rules.loser_speaks_first:
        move.record(TruthsBegan(who or GM, who or GM))
    elif state.phase == "scene":
        opener = who if cause == "seizure" else GM
        move.record(TruthsBegan(opener, state.after(opener)))
