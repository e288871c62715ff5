"""Spirit rolls, risk rolls and rerolls."""

from votive.core.corrections import ask_right_hand
from votive.games.claus_manor import events as e
from votive.games.claus_manor import odds, twists
from votive.games.claus_manor.state import FOLK_TALE, Manor, Roll
from votive.kit import HIGHEST, Hand, Move, Refusal, plural, replace, require, required, tr

_NAMES = {
    "light": lambda count: plural(count, "{count} light die", "{count} light dice"),
    "dark": lambda count: plural(count, "{count} dark die", "{count} dark dice"),
}


def spirit(move: Move[Manor]) -> None:
    who = _ask_roller(move)
    level = move.state.staff[who].spirit
    if move.show_odds:
        risk = odds.spirit_risk(0, 1, level)
        move.ask.remark(tr("One dark die against Spirit {spirit}: {risk}.", spirit=level, risk=risk))
    else:
        move.ask.remark(tr("One dark die is thrown against Spirit {spirit}.", spirit=level))
    throw = replace(_throw(move, 0, 1), outcome=None)
    move.record(e.Disturbed(who, throw, held=throw.highest <= level))
    _maybe_raise_spirit(move, who, throw)


def risk(move: Move[Manor]) -> None:
    who = _ask_roller(move)
    servant = move.state.staff[who]
    skill = move.ask.flag("skill", tr("A skill helps"), start=servant.used_skill or not servant.used_dark)
    dark = move.ask.flag("dark", tr("Mind or body at stake"), start=servant.used_dark)
    twist = twists.ask_for_roll(move, who)
    using = move.ask.maybe_one_of("using", tr("Which skill"), servant.skills, rare=True) or ""
    skill = skill or bool(using)
    light = skill + twist
    require(
        light or dark,
        tr("{name} has no dice to roll. Take a Twist, risk mind or body, or use a skill.", name=who),
        f"{who} has no dice to roll. Take a Twist (twist=yes), risk mind or body (dark=yes) "
        "or use a skill (skill=yes).",
    )
    if move.show_odds:
        move.ask.remark(tr("The odds: {odds}.", odds=odds.in_words(light, dark, servant.spirit)))
    throw = _throw(move, light, int(dark))
    move.record(e.Risked(who, throw, skill, twist, using))
    _maybe_raise_spirit(move, who, throw)


def reroll(move: Move[Manor]) -> None:
    roll = move.on_roll(required(move.state.rerollable, move.state.why_no_reroll))
    move.only(roll.who)
    light, dark, level = next_throw(move.state, roll)
    if move.show_odds:
        move.ask.remark(tr("With one more dark die: {odds}.", odds=odds.in_words(light, dark, level)))
    else:
        move.ask.remark(tr("Every die is thrown again, with one more dark die."))
    throw = _throw(move, light, dark)
    move.record(e.Rerolled(roll.who, throw))
    _maybe_raise_spirit(move, roll.who, throw)


def next_throw(manor: Manor, roll: Roll) -> tuple[int, int, int]:
    """A reroll's light dice, its dark dice, and the Spirit that they meet."""
    light, dark = roll.throw.pool
    return light, dark + 1, manor.staff[roll.who].spirit


def accept(move: Move[Manor]) -> None:
    roll = move.on_roll(required(move.state.rerollable, tr("No roll is waiting for a choice.")))
    move.only(roll.who)
    move.record(e.Stood(roll.who))


def reassign(move: Move[Manor]) -> None:
    manor, roll = move.state, move.on_roll(required(move.state.roll, tr("No roll is open to give away.")))
    servant, refund = manor.staff[roll.who], int(roll.raised_spirit)
    if servant.owed < refund:
        raise Refusal(tr("{name} has already taken a Trouble for this roll. Undo that first.", name=roll.who))
    who = ask_right_hand(move, manor.roster.names, roll.who, manor.unable)
    move.record(e.Reassigned(roll.who, who, servant.spirit - refund, servant.owed - refund))
    _maybe_raise_spirit(move, who, roll.throw)


def forfeit(manor: Manor) -> str:
    """A warning, while a new roll would take away a reroll that is worth having."""
    if (roll := manor.rerollable) and roll.throw.outcome != "success":
        return tr("{name} can still reroll; a new roll ends that.", name=roll.who)
    return ""


def _ask_roller(move: Move[Manor]) -> str:
    manor = move.state
    if warning := forfeit(manor):
        move.ask.remark(warning)
    latest = manor.roll.who if manor.roll else None
    return move.who(tr("Who rolls"), start=latest, barred=manor.unable)


def _throw(move: Move[Manor], light: int, dark: int) -> e.Throw:
    counts = {"light": light, "dark": dark}
    hands = {shade: Hand(_NAMES[shade], n, 6, (HIGHEST,), f"{shade}_") for shade, n in counts.items() if n}
    tallies = dict(zip(hands, move.throw(*hands.values()), strict=True))
    highest = max(tally["highest"] for tally in tallies.values())
    outcome: e.Outcome = "success" if highest == 6 else "complication" if highest >= 4 else "worse"
    dark_on_top = "dark" in tallies and tallies["dark"]["highest"] == highest
    return e.Throw(highest, tallies.get("light"), tallies.get("dark"), outcome, dark_on_top)


def _maybe_raise_spirit(move: Move[Manor], who: str, throw: e.Throw) -> None:
    servant = move.state.staff[who]
    if throw.dark_on_top and throw.highest > servant.spirit:
        level = servant.spirit + 1
        move.record(e.SpiritRose(who, level, servant.owed + 1, folk_tale=level == FOLK_TALE))
