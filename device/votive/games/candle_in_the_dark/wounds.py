"""The open roll: the choices that it leaves, and what it costs once it is accepted."""

from votive.games.candle_in_the_dark import lore
from votive.games.candle_in_the_dark.events import Absorbed, Accepted, Roll, Wound, Wounded
from votive.games.candle_in_the_dark.state import Character, State
from votive.kit import Move, require, required, tr


def open_roll(state: State) -> Roll:
    return required(state.roll, tr("No roll is open. Make a check or an attack first."))


def can_absorb(state: State) -> bool:
    roll = state.roll
    return roll is not None and roll.wound == "critical" and state.cast[roll.target].armor > 0


def absorbable(state: State) -> Roll:
    roll = open_roll(state)
    require(roll.wound == "critical", tr("Armor only turns a critical wound, and this roll deals none."))
    require(can_absorb(state), tr("{name} has no armor points left.", name=roll.target))
    return roll


def absorb(move: Move[State]) -> None:
    target = move.state.cast[move.on_roll(absorbable(move.state)).target]
    move.only(target.name)
    move.record(Absorbed(target.name, target.armor - 1))


def settle(move: Move[State]) -> None:
    """Accept the open roll as it stands, as any other action does first."""
    roll = move.state.roll
    if roll is None:
        return
    if can_absorb(move.state):
        move.ask.remark(
            tr(
                "This accepts the critical wound: {name} picks no effect, and {target} spends no armor.",
                name=roll.who,
                target=roll.target,
            )
        )
    elif roll.wound == "critical":
        move.ask.remark(tr("This accepts the critical wound: {name} picks no effect.", name=roll.who))
    close(move, roll)


def close(move: Move[State], roll: Roll, effect: str = "") -> None:
    move.record(Accepted(roll.who, effect))
    if roll.wound:
        move.record(_struck(move.state.cast[roll.target], roll.wound))
    if effect == "knock-through" and move.state.cast[roll.target].life:
        move.record(_struck(move.state.cast[roll.target], "light"))


def falling(state: State, who: str) -> bool:
    """Whether accepting the open roll would down them."""
    roll = state.roll
    return bool(roll and roll.wound and roll.target == who and not _struck(state.cast[who], roll.wound).life)


def _struck(target: Character, wound: Wound) -> Wounded:
    if wound == "critical" or target.tier == "common":
        return Wounded(target.name, target.life - 1, target.scratches, "life")
    if target.scratches + 1 == lore.SCRATCHES_IN_A_LIFE:
        return Wounded(target.name, target.life - 1, 0, "scratches")
    return Wounded(target.name, target.life, target.scratches + 1, "scratch")
