"""Checks: plain ones, a trinket's, and the opposed pair of a surprise."""

from votive.core.words import detailed
from votive.games.candle_in_the_dark import chances, lore, pools, words
from votive.games.candle_in_the_dark.events import Pool, Roll, Rolled, Throw, Trait
from votive.games.candle_in_the_dark.pools import Gathering
from votive.games.candle_in_the_dark.state import State
from votive.games.candle_in_the_dark.wounds import settle
from votive.kit import Form, Move, percent, replace, require, required, tr


def check(move: Move[State]) -> None:
    settle(move)
    state = move.state
    character = state.cast[move.who(tr("Who"), state.names, barred=state.sidelined)]
    difficulty = _ask_difficulty(move)
    skills, usual = words.alphabetical(lore.CHECKS), character.habits.check
    groups = {words.term(group): members for group, members in lore.SKILL_GROUPS.items()}
    skill = move.ask.maybe_one_of("skill", tr("Skill"), skills, start=usual, groups=groups) or ""
    gathering = Gathering(move.ask, character)
    pool = gathering.more(gathering.base(skill))
    if skill in words.STAND_INS:
        move.ask.remark(tr(words.STAND_INS[skill]))
    resolve(move, Roll("check", throw(move, pool, difficulty), difficulty))


def trinket(move: Move[State]) -> None:
    settle(move)
    state = move.state
    sheets = {player.name: player.sheet for player in state.players if player.sheet and player.sheet.powers}
    require(sheets, tr("No sheet here has a trinket. For one on paper, make a check with its dice as bonus."))
    empty = {name: tr("{name} has no trinket.", name=name) for name in state.names if name not in sheets}
    character = state.cast[move.who(tr("Who"), state.names, barred=state.sidelined | empty)]
    powers = dict(sheets[character.name].powers)
    labels = {name: name if name == gear.name else detailed(name, gear.name) for name, gear in powers.items()}
    power = move.ask.one_of("power", tr("Which effect"), labels, barred=pools.spent(character, powers))
    difficulty = _ask_difficulty(move)
    skill = powers[power].skill
    skill = move.ask.one_of("skill", tr("Skill"), words.alphabetical([skill] if skill else lore.CHECKS))
    gathering = Gathering(move.ask, character)
    pool = pools.adding(gathering.base(skill), Trait("trinket", power, lore.TIER_DICE[powers[power].tier]))
    resolve(move, Roll("trinket", throw(move, gathering.more(pool), difficulty), difficulty))


def surprise(move: Move[State]) -> None:
    settle(move)
    state, ask = move.state, move.ask
    require(len(state.cast) - len(state.sidelined) > 1, tr("A surprise takes two. Bring in a foe first."))
    who = move.who(tr("Ambusher"), state.names, barred=state.sidelined)
    target = ask_target(ask, state, who)
    labels = {
        skill: tr("{skill} against {other}", skill=words.term(skill), other=words.term(alert))
        for skill, alert in lore.AMBUSHES.items()
    }
    skill = ask.one_of("skill", tr("Skill"), labels, default="stealth")
    ambush, watch = Gathering(ask, state.cast[who]), Gathering(ask, state.cast[target], "target-")
    ours = ambush.more(ambush.base(skill))
    theirs = watch.more(watch.base(lore.AMBUSHES[skill]))
    pool, other = pools.summary(ours), pools.summary(theirs)
    ask.remark(tr("{name}: {pool}. {target}: {theirs}.", name=who, pool=pool, target=target, theirs=other))
    if move.show_odds:
        chance = chances.opposed((ours.dice, ours.effect), (theirs.dice, theirs.effect), state.focus)
        ask.remark(tr("{chance} to surprise.", chance=percent(chance)))
    hands = (
        chances.hand(ours.dice, state.focus, words.term(skill)),
        chances.hand(theirs.dice, state.focus, words.term(theirs.skill), "target-"),
    )
    sneaking, watching = map(pools.landed, (ours, theirs), move.throw(*hands))
    pools.pay(move, theirs)
    resolve(move, Roll("surprise", sneaking, watching.result, target=target, against=watching))


def ask_target(form: Form, state: State, who: str) -> str:
    """Anyone else who is standing, with the other side first."""
    character = state.cast[who]
    names = sorted(state.names, key=lambda name: state.cast[name].foe == character.foe)
    barred = {who: tr("{name} needs someone else as a target. Bring in a foe.", name=who)} | state.sidelined
    if form.draft and all(state.cast[name].foe == character.foe for name in names if name not in barred):
        # Only friends are left, so a form starts on nobody.
        friend = form.maybe_one_of("target", tr("Target"), names, barred=barred)
        return required(friend, tr("Nobody is left on the other side. Choose a target, or bring in a foe."))
    return form.one_of("target", tr("Target"), names, start=character.habits.target, barred=barred)


def throw(move: Move[State], pool: Pool, difficulty: int, *, attacking: bool = False) -> Throw:
    focus = move.state.focus
    if move.show_odds:
        move.ask.remark(_odds(pool, difficulty, focus, attacking=attacking))
    else:
        move.ask.remark(f"{pools.summary(pool)}.")
    return pools.landed(pool, move.throw(chances.hand(pool.dice, focus))[0])


def judged(move: Move[State], roll: Roll, *, paid: int = 0) -> Roll:
    """The roll with its outcome, once its pool is paid for."""
    margin = roll.throw.result - roll.difficulty
    roll = replace(roll, success=margin >= 0, blood_gained=pools.pay(move, roll.throw.pool, paid=paid))
    if roll.success and roll.kind in ("attack", "chain"):
        return replace(roll, wound="critical" if margin >= lore.CRITICAL_MARGIN else "light")
    return roll


def resolve(move: Move[State], roll: Roll, *, paid: int = 0) -> None:
    move.record(Rolled(judged(move, roll, paid=paid)))


def _ask_difficulty(move: Move[State]) -> int:
    latest = move.state.difficulty
    return move.ask.integer("difficulty", tr("Difficulty"), 1, chances.MOST_DIFFICULTY, start=latest)


def _odds(pool: Pool, difficulty: int, focus: chances.Focus, *, attacking: bool) -> str:
    chance, critical = (
        percent(chances.chance(pool.dice, pool.effect, difficulty + margin, focus))
        for margin in (0, lore.CRITICAL_MARGIN)
    )
    fields = {"pool": pools.summary(pool), "chance": chance, "difficulty": difficulty}
    if attacking:
        return tr("{pool}: {chance} to reach {difficulty}, {critical} critical.", critical=critical, **fields)
    return tr("{pool}: {chance} to reach {difficulty}.", **fields)
