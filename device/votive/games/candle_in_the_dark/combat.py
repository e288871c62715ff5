"""Attacks, weapons and ranges, and the effects of a critical wound."""

import difflib

from votive.core import limits
from votive.core.form import Form
from votive.core.move import Move
from votive.core.refusal import Refusal, require
from votive.core.words import find, fold, listed, quoted
from votive.games.candle_in_the_dark import chances, checks, lore, pools, wounds
from votive.games.candle_in_the_dark.events import Pool, Roll, Stood, Trait
from votive.games.candle_in_the_dark.pools import NONE, Gathering
from votive.games.candle_in_the_dark.sheet import Gear
from votive.games.candle_in_the_dark.sheet_file import spelled
from votive.games.candle_in_the_dark.state import Character, State

_ONLY_A_SLIP = 0.8  # So "chian" is caught, and "knockout" is an effect of the table's own.
_PLAIN_WEAPONS = {kind: Gear(kind, "weapon", weapon.tier, kind) for kind, weapon in lore.WEAPONS.items()}


def attack(move: Move[State]) -> None:
    wounds.settle(move)
    state, ask = move.state, move.ask
    require(len(state.cast) - len(state.sidelined) > 1, "Nobody is left to attack. Bring in a foe first.")
    attacker = state.cast[move.who("Attacker", state.names, barred=state.sidelined)]
    target = state.cast[checks.ask_target(ask, state, attacker.name)]
    skill = ask.one_of("skill", "Skill", list(lore.ATTACKS), start=_usual_attack(attacker))
    weapon = ask_weapon(ask, attacker, skill)
    distance = _ask_range(ask, weapon, skill)
    gathering = Gathering(ask, attacker)
    pool = gathering.more(armed(gathering.base(skill), weapon, distance), attacking=True)
    defence = _ask_defence(ask, target, skill)
    thrown = checks.throw(move, pool, defence, attacking=True)
    named = weapon.name if weapon else ""
    checks.resolve(move, Roll("attack", thrown, defence, target=target.name, weapon=named, range=distance))


def accept(move: Move[State]) -> None:
    roll = move.on_roll(wounds.open_roll(move.state))
    # A foe's player is the GM, so whoever it struck may accept anything that leaves the GM no choice.
    struck = move.state.cast[roll.who].foe and roll.target and roll.wound != "critical"
    move.only(roll.target if struck else roll.who)
    if roll.wound == "critical":
        effect = _ask_effect(move.ask, move.state, roll)
    else:
        require(not move.ask.given("effect"), "Only a critical wound has an effect. Accept it without one.")
        effect = ""
    if roll.wound:
        wounds.close(move, roll, effect)
    else:
        move.record(Stood(roll.who, roll.success))
    if effect == "chain":
        _chain(move, roll)


def ask_weapon(form: Form, attacker: Character, skill: str, *, at: str = "close") -> Gear | None:
    """One of the attacker's own weapons, or a plain one, that this skill wields as far as `at`."""
    own = {gear.name: gear for gear in attacker.sheet.carried("weapon")} if attacker.sheet else {}
    shadowed = {name.casefold() for name in own}
    weapons = own | {kind: gear for kind, gear in _PLAIN_WEAPONS.items() if kind not in shadowed}
    barred = {name: reason for name, gear in weapons.items() if (reason := _unfit(gear, skill, at))}
    usual = next((name for name in own if name not in barred), None)
    start = attacker.habits.weapon if attacker.habits.attack == skill else usual
    name = form.maybe_one_of("weapon", "Weapon", list(weapons), start=start, barred=barred)
    return weapons[name] if name else None


def armed(pool: Pool, weapon: Gear | None, distance: str) -> Pool:
    if weapon is None or weapon.weapon.ranges[pool.skill] != distance:
        return pool
    return pools.adding(pool, Trait("gear", weapon.name, lore.TIER_DICE[weapon.tier]))


def _usual_attack(attacker: Character) -> str:
    return attacker.habits.attack or max(("melee", *lore.ATTACKS), key=attacker.score)


def _unfit(gear: Gear, skill: str, distance: str) -> str:
    ranges = gear.weapon.ranges
    if skill not in ranges:
        return (
            f"{gear.name} is used with {listed(ranges, 'or')}, not {skill}. Change the skill or the weapon."
        )
    if distance in _beyond(ranges[skill]):
        return f"{gear.name} reaches {ranges[skill]} range, not {distance}."
    return ""


def _beyond(reach: str) -> tuple[str, ...]:
    return lore.RANGES[lore.RANGES.index(reach) + 1 :]


def _ask_range(form: Form, weapon: Gear | None, skill: str) -> str:
    reach = weapon.weapon.ranges[skill] if weapon else lore.UNARMED_REACH.get(skill, "long")
    what = weapon.name if weapon else skill.title()
    barred = {far: f"{what} reaches {reach} range, not {far}. Close in first." for far in _beyond(reach)}
    usual = reach if weapon else "close"
    labels = {distance: f"{distance} range" for distance in lore.RANGES}
    return form.one_of("range", "Range", labels, default=usual, barred=barred, rare=weapon is None)


def _ask_defence(form: Form, target: Character, skill: str) -> int:
    defending = lore.ATTACKS[skill]
    if defending is None:
        return form.integer("difficulty", "Difficulty, set by the GM", 1, chances.MOST_DIFFICULTY, start=10)
    usual = target.defences[defending]
    label = f"Difficulty, if not {defending} {usual}"
    on_paper = not (target.foe or target.sheet or target.skills)
    return (
        form.maybe_integer("difficulty", label, 1, chances.MOST_DIFFICULTY, usual=usual, rare=not on_paper)
        or usual
    )


def _ask_effect(form: Form, state: State, roll: Roll) -> str:
    barred = {}
    if not (roll.weapon and roll.throw.pool.skill == "melee" and roll.range == "medium"):
        barred["grab"] = "A grab takes a melee weapon, such as a whip, at medium range. Pick another effect."
    if wounds.falling(state, roll.target):
        barred["chain"] = (
            f"This wound downs {roll.target}, so there is nobody to chain on. Pick another effect."
        )
    for name in (roll.who, roll.target):
        if name in state.roster.away:
            barred["chain"] = state.roster.absences[name]
    if wounds.can_absorb(state):
        form.remark(f"{roll.target} may still spend armor to make this wound light.")
    offered = [NONE, *(name for name in lore.CRITICAL_EFFECTS if name not in barred)]
    typed = form.text("effect", "Effect", default=NONE, suggestions=offered, most=limits.NAME_CHARACTERS)
    if not typed or find(typed, [NONE]):
        return ""
    if effect := spelled(typed, lore.CRITICAL_EFFECTS):
        require(effect not in barred, barred.get(effect, ""))
        form.remark(f"{effect.capitalize()}: {lore.CRITICAL_EFFECTS[effect]}.")
        return effect
    if slips := difflib.get_close_matches(fold(typed), lore.CRITICAL_EFFECTS, n=1, cutoff=_ONLY_A_SLIP):
        advice = "One of your own needs a more distinct name."
        raise Refusal(f"There is no effect {quoted(typed)}. Did you mean {slips[0]}? {advice}")
    form.remark("Your own effect may be worth two steps to undo, one check to avoid, or one light wound.")
    return typed


def _chain(move: Move[State], last: Roll) -> None:
    before = last.throw.pool
    pool = Gathering(move.ask, move.state.cast[last.who]).more(before, attacking=True)
    difficulty = last.throw.result + 1
    thrown = checks.throw(move, pool, difficulty, attacking=True)
    chain = Roll("chain", thrown, difficulty, target=last.target, weapon=last.weapon, range=last.range)
    checks.resolve(move, chain, paid=len(before.traits))
