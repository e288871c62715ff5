"""Attacks, weapons and ranges, and the effects of a critical wound."""

import difflib

from votive.core.words import fold, labelled, quoted
from votive.games.candle_in_the_dark import chances, checks, lore, pools, words, wounds
from votive.games.candle_in_the_dark.events import Pool, Roll, Stood, Trait
from votive.games.candle_in_the_dark.pools import Gathering
from votive.games.candle_in_the_dark.sheet import PLAIN_WEAPONS, Gear
from votive.games.candle_in_the_dark.state import Character, State
from votive.kit import Form, Message, Move, Refusal, refuse_if, require, sentences, tr

_ONLY_A_SLIP = 0.8  # So "chian" is caught, and "knockout" is an effect of the table's own.
_SLIP = Message(
    "There is no effect {given}. Did you mean {effect}? One of your own needs a more distinct name."
)
_TOO_FAR = {
    ("close", "medium"): Message("{name} reaches close range, not medium."),
    ("close", "long"): Message("{name} reaches close range, not long."),
    ("medium", "long"): Message("{name} reaches medium range, not long."),
}


def attack(move: Move[State]) -> None:
    wounds.settle(move)
    state, ask = move.state, move.ask
    require(len(state.cast) - len(state.sidelined) > 1, tr("Nobody is left to attack. Bring in a foe first."))
    attacker = state.cast[move.who(tr("Attacker"), state.names, barred=state.sidelined)]
    target = state.cast[checks.ask_target(ask, state, attacker.name)]
    skill = ask.one_of("skill", tr("Skill"), words.terms(lore.ATTACKS), start=_usual_attack(attacker))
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
    if roll.wound != "critical" and move.ask.given("effect"):
        raise Refusal(tr("Only a critical wound has an effect. Accept it without one."))
    effect = _ask_effect(move.ask, move.state, roll) if roll.wound == "critical" else ""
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
    weapons = own | {kind: gear for kind, gear in PLAIN_WEAPONS.items() if kind not in shadowed}
    barred = {name: reason for name, gear in weapons.items() if (reason := _unfit(gear, skill, at))}
    usual = next((name for name in own if name not in barred), None)
    start = attacker.habits.weapon if attacker.habits.attack == skill else usual
    labels = {name: words.named(name) for name in weapons}
    name = form.maybe_one_of("weapon", tr(Message("Weapon", "gear")), labels, start=start, barred=barred)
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
        return tr(
            "{name} is used with {skills}, not {skill}. Change the skill or the weapon.",
            name=words.named(gear.name),
            skills=words.either(ranges),
            skill=words.term(skill),
        )
    if distance in _beyond(ranges[skill]):
        return tr(_TOO_FAR[ranges[skill], distance], name=words.named(gear.name))
    return ""


def _beyond(reach: str) -> tuple[str, ...]:
    return lore.RANGES[lore.RANGES.index(reach) + 1 :]


def _ask_range(form: Form, weapon: Gear | None, skill: str) -> str:
    reach = weapon.weapon.ranges[skill] if weapon else lore.UNARMED_REACH.get(skill, "long")
    what = words.named(weapon.name) if weapon else words.term(skill)
    barred = {
        far: sentences(tr(_TOO_FAR[reach, far], name=what), tr("Close in first.")) for far in _beyond(reach)
    }
    usual = reach if weapon else "close"
    labels = words.terms(lore.RANGES)
    return form.one_of("range", tr("Range"), labels, default=usual, barred=barred, rare=weapon is None)


def _ask_defence(form: Form, target: Character, skill: str) -> int:
    defending, most = lore.ATTACKS[skill], chances.MOST_DIFFICULTY
    if defending is None:
        return form.integer("difficulty", tr("Difficulty, set by the GM"), 1, most, start=10)
    usual = target.defences[defending]
    # Translators: The usual difficulty is the target's defence, such as "Dodge 8".
    label = tr("Difficulty, if not {skill} {usual}", skill=words.term(defending), usual=usual)
    on_paper = not (target.foe or target.sheet or target.skills)
    return form.maybe_integer("difficulty", label, 1, most, usual=usual, rare=not on_paper) or usual


def _barred_effects(state: State, roll: Roll) -> dict[str, str]:
    barred = {}
    if not (roll.weapon and roll.throw.pool.skill == "melee" and roll.range == "medium"):
        barred["grab"] = tr(
            "A grab takes a melee weapon, such as a whip, at medium range. Pick another effect."
        )
    if wounds.falling(state, roll.target):
        barred["chain"] = tr(
            "This wound downs {name}, so there is nobody to chain on. Pick another effect.", name=roll.target
        )
    for name in (roll.who, roll.target):
        if name in state.roster.away:
            barred["chain"] = state.roster.absences[name]
    return barred


def _ask_effect(form: Form, state: State, roll: Roll) -> str:
    barred = _barred_effects(state, roll)
    if wounds.can_absorb(state):
        form.remark(tr("{name} may still spend armor to make this wound light.", name=roll.target))
    offered = [words.none(), *(words.term(name) for name in lore.CRITICAL_EFFECTS if name not in barred)]
    label = tr(Message("Effect", "of a critical wound"))
    typed = form.name("effect", label, default=words.none(), suggestions=offered)
    if words.is_none(typed):
        return ""
    if effect := words.meant(typed, lore.CRITICAL_EFFECTS):
        refuse_if(barred.get(effect, ""))
        form.remark(labelled(words.term(effect), tr(words.EFFECT_RULES[effect])))
        return effect
    if slips := difflib.get_close_matches(fold(typed), lore.CRITICAL_EFFECTS, n=1, cutoff=_ONLY_A_SLIP):
        raise Refusal(tr(_SLIP, given=quoted(typed), effect=words.term(slips[0])))
    form.remark(tr("Your own effect may be worth two steps to undo, one check to avoid, or one light wound."))
    return typed


def _chain(move: Move[State], last: Roll) -> None:
    before = last.throw.pool
    pool = Gathering(move.ask, move.state.cast[last.who]).more(before, attacking=True)
    difficulty = last.throw.result + 1
    thrown = checks.throw(move, pool, difficulty, attacking=True)
    chain = Roll("chain", thrown, difficulty, target=last.target, weapon=last.weapon, range=last.range)
    checks.resolve(move, chain, paid=len(before.traits))
