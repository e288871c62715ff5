"""The GM's corrections, for whatever the table got wrong."""

from votive.core import dice
from votive.core.corrections import ask_number, ask_right_hand
from votive.games.candle_in_the_dark import chances, checks, combat, events, lore, pools, words, wounds
from votive.games.candle_in_the_dark.cast import MOST_LIFE, ask_defences
from votive.games.candle_in_the_dark.state import State
from votive.kit import Move, Refusal, Tally, plural, replace, require, tr

CEILINGS = {
    "life": MOST_LIFE,
    "blood": 9,
    "scratches": lore.SCRATCHES_IN_A_LIFE - 1,
    "armor": lore.MOST_ARMOR,
}


def reassign(move: Move[State]) -> None:
    """The right player gathers their own pool, and it takes over the dice on the table."""
    state, roll = move.state, move.on_roll(wounds.open_roll(move.state))
    if roll.kind not in ("check", "attack"):
        raise Refusal(tr("Only a check or an attack can change hands. Undo this roll instead."))
    absorbed = roll.wound == "light" and roll.throw.result >= roll.difficulty + lore.CRITICAL_MARGIN
    require(not absorbed, tr("{name} has spent armor on this roll. Undo that first.", name=roll.target))
    barred = state.sidelined
    if roll.target:
        barred[roll.target] = tr("{name} is the target of this attack.", name=roll.target)
    taker = state.cast[ask_right_hand(move, state.names, roll.who, barred)]
    giver, wrong = state.cast[roll.who], roll.throw.pool

    weapon = combat.ask_weapon(move.ask, taker, wrong.skill, at=roll.range) if roll.target else None
    gathering = pools.Gathering(move.ask, taker)
    pool = gathering.base(wrong.skill, instead=events.Numbers(wrong.traits[0].dice, wrong.effect))
    pool = gathering.more(combat.armed(pool, weapon, roll.range), attacking=bool(roll.target))
    summary = pools.summary(pool)
    move.ask.remark(tr("{pool}. The faces stay; a bigger pool throws only its extra dice.", pool=summary))
    thrown = pools.landed(pool, _resized(move, roll.throw.tally, pool.dice))

    given = checks.judged(move, replace(roll, throw=thrown, wound=None, weapon=weapon.name if weapon else ""))
    used = tuple(name for name in giver.used if name not in wrong.names("advantage"))
    blood = giver.blood - roll.blood_gained
    move.record(events.Reassigned(given, giver.name, blood, used, tuple(wrong.names("flaw"))))


def counters(move: Move[State]) -> None:
    wounds.settle(move)
    character = move.state.cast[move.who(tr("Who"), move.state.names)]
    changed = {}
    for counter, now in character.counters.items():
        if (wanted := ask_number(move, counter, words.term(counter), 0, CEILINGS[counter], now)) != now:
            changed[counter] = wanted
    move.record(events.CountersSet(character.name, changed))


def defences(move: Move[State]) -> None:
    wounds.settle(move)
    state = move.state
    with_sheets = (player.name for player in state.players if player.sheet)
    barred = {
        name: tr("{name}'s defences come from their sheet. Change that.", name=name) for name in with_sheets
    }
    character = state.cast[move.who(tr("Who"), state.names, barred=barred)]
    move.ask.remark(tr("Enter the skills. Each defence is {number} more.", number=lore.BASE_DEFENCE))
    move.record(events.DefencesSet(character.name, ask_defences(move.ask, character.skills)))


def used(move: Move[State]) -> None:
    wounds.settle(move)
    nightly = {player.name: player.sheet.nightly for player in move.state.players if player.sheet}
    holders = [name for name in nightly if nightly[name]]
    require(holders, tr("No sheet here has an advantage or a trinket."))
    character = move.state.cast[move.who(tr("Player"), holders)]
    if not (move.ask.draft or move.ask.given("used")):
        raise Refusal(tr("Choose what is used tonight."), "Add used=A,B, or used= for none.")
    spent = move.ask.many_of("used", tr("Used tonight"), nightly[character.name], start=character.used)
    move.record(events.UsedSet(character.name, spent))


def _resized(move: Move[State], thrown: Tally, count: int) -> Tally:
    focus = move.state.focus
    if count == thrown.count:
        return thrown
    if count < thrown.count:
        hand = chances.hand(count, focus)
        return dice.tally(hand, thrown.faces[:count]) if thrown.faces else move.throw(hand)[0]
    (more,) = move.throw(chances.hand(count - thrown.count, focus, _more_dice))
    highest = max(thrown["highest"], more["highest"])
    focused = sum(tally[focus] for tally in (thrown, more) if tally["highest"] == highest)
    faces = thrown.faces + more.faces
    return Tally(count, thrown.sides, {"highest": highest, focus: focused}, faces * (len(faces) == count))


def _more_dice(count: int) -> str:
    return plural(count, "{count} more die", "{count} more dice")
