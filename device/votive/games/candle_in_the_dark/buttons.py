"""What each button does. Every new roll opens a form, which warns of any choice that it would forfeit."""

from votive.games.candle_in_the_dark import wounds
from votive.games.candle_in_the_dark.state import State
from votive.kit import Press, Shortcut, refuse_if, require, tr


def shortcut(state: State, press: Press, who: str) -> Shortcut:
    match press:
        case "seat" | "roll":
            _require_able(state, who)
            return Shortcut("check", tr("{name} checks", name=who), {"who": who}, "difficulty")
        case "ok":
            return _accept(state)
        case "push":
            return _push(state, who)
        case "burn":
            return _absorb(state) if wounds.can_absorb(state) else _foe_acts(state)


def _push(state: State, who: str) -> Shortcut:
    roll = state.roll
    if roll and roll.wound == "critical" and who == roll.target:
        return _absorb(state)
    if roll and roll.wound == "critical" and who == roll.who:
        return _accept(state)
    _require_able(state, who)
    require(_standing_foes(state), tr("{name} has no wound to absorb and no foe to attack.", name=who))
    return Shortcut("attack", tr("{name} attacks", name=who), {"who": who}, "target")


def _foe_acts(state: State) -> Shortcut:
    foes = _standing_foes(state)
    if not foes:
        return Shortcut("foe", tr("bring in a foe"), focus="name")
    focus = "who" if len(foes) > 1 else "target"
    latest = max(foes, key=lambda name: state.cast[name].habits.turn)
    return Shortcut("attack", tr("a foe attacks"), {"who": latest}, focus)


def _accept(state: State) -> Shortcut:
    if wounds.open_roll(state).wound == "critical":
        return Shortcut("accept", tr("pick the effect"), focus="effect")
    return Shortcut("accept", tr("accept"))


def _absorb(state: State) -> Shortcut:
    return Shortcut("absorb", tr("spend {name}'s armor", name=wounds.absorbable(state).target))


def _standing_foes(state: State) -> list[str]:
    """Those who outlast the open roll, which any new action accepts first."""
    return [foe.name for foe in state.foes if foe.life and not wounds.falling(state, foe.name)]


def _require_able(state: State, who: str) -> None:
    refuse_if(state.sidelined.get(who, ""))
    require(not wounds.falling(state, who), tr("The open wound downs {name}. Accept it first.", name=who))
