"""What the table sees."""

import math
from collections.abc import Iterator

from votive.core.view import DARK_DIE, LIGHTS, Card, Die, DieKind, Interlude, Lights, Meter, Mood, Seat, View
from votive.games.claus_manor import odds
from votive.games.claus_manor.events import SpiritRose, Throw
from votive.games.claus_manor.rolls import next_throw
from votive.games.claus_manor.state import CASTING, FOLK_TALE, Manor, Twist
from votive.kit import Message, Situation, listed, plural, sentences, tr

TITLE = "Claus Manor"
LIGHT_DIE = DieKind("light", Message("light", "dice"), (222, 204, 164), (84, 38, 4), (214, 190, 140), "sun")
MOOD = Mood(
    accent=(236, 112, 92), flame=(255, 176, 84), wax=(168, 44, 48), air="snow", dice=(LIGHT_DIE, DARK_DIE)
)
VERDICTS = {"worse": Message("Worse"), "complication": Message("Complication"), "success": Message("Success")}


def view(situation: Situation[Manor]) -> View:
    manor = situation.state
    lit = _lit(manor)
    staff_spirit = sum(servant.spirit for servant in manor.staff.values())
    return View(
        TITLE,
        stage="play" if lit else "dark",
        prompt=_prompt(situation),
        verdict=_verdict(manor),
        mood=MOOD,
        lights=Lights(lit, tr("What the season has not yet taken")),
        dice=tuple(_dice(manor.roll.throw)) if manor.roll else (),
        meters=(Meter(tr("Spirit in the house"), staff_spirit, FOLK_TALE * len(manor.staff), "bar"),),
        seats=tuple(_seat(manor, name) for name in manor.roster.names),
        interludes=tuple(_folk_tales(situation)),
    )


def _folk_tales(situation: Situation[Manor]) -> Iterator[Interlude]:
    manor = situation.state
    for event in situation.latest:
        if isinstance(event, SpiritRose) and event.folk_tale:
            name = CASTING.names(situation)[event.who]
            troubles = listed(manor.staff[event.who].troubles)
            signs = (tr("The tale will remember this: {troubles}.", troubles=troubles),) if troubles else ()
            lines = (*signs, tr("{name}, tell it as the children will hear it.", name=event.who))
            yield Interlude("death", tr("{name} becomes a folk tale.", name=name), lines)


def _lit(manor: Manor) -> int:
    """All ten at the start, and none only when every servant is a folk tale."""
    left = sum(FOLK_TALE - servant.spirit for servant in manor.staff.values())
    at_first = (FOLK_TALE - manor.first_spirit) * len(manor.staff)
    return min(LIGHTS, math.ceil(LIGHTS * left / at_first)) if at_first else LIGHTS


def _prompt(situation: Situation[Manor]) -> str:
    manor = situation.state
    if manor.over:
        return tr("The staff are all folk tales now. Tell them.")
    if manor.folk_tales.keys() - manor.roster.away and len(manor.unable) == len(manor.staff):
        return tr(
            "Everyone here is a folk tale. Bring someone back, or let the absent leave to end the game."
        )
    if roll := manor.rerollable:
        call = tr("{name} may reroll.", name=roll.who)
        if not situation.show_odds:
            return sentences(call, tr("It adds a dark die."))
        return sentences(call, tr("The odds: {odds}.", odds=odds.in_words(*next_throw(manor, roll))))
    for twist in reversed(manor.twists.values()):
        if twist.to not in manor.unable:
            return _waiting(twist)
    if len(debtors := manor.debtors) > 1:
        return tr("{names} can name a Trouble whenever it suits the story.", names=listed(debtors))
    if debtors:
        return tr("{name} can name a Trouble whenever it suits the story.", name=debtors[0])
    return "" if manor.roll else tr("Say what you do, and roll when it is risky.")


def _waiting(twist: Twist) -> str:
    if twist.accepted:
        return tr(
            "{name}'s Twist is a light die on their next risk roll: {twist}", name=twist.to, twist=twist.text
        )
    return tr("{name}'s Twist awaits an answer: {twist}", name=twist.to, twist=twist.text)


def _verdict(manor: Manor) -> str:
    roll = manor.roll
    if roll is None:
        return ""
    if not manor.staff[roll.who].in_play:
        return tr("A folk tale")
    if roll.throw.outcome:
        return tr(VERDICTS[roll.throw.outcome])
    return tr("Spirit rises") if roll.raised_spirit else tr("Spirit holds")


def _dice(throw: Throw) -> Iterator[Die]:
    for kind, tally in ((LIGHT_DIE, throw.light), (DARK_DIE, throw.dark)):
        decides = kind is DARK_DIE or not throw.dark_on_top
        for face in tally.shown(tally["highest"]) if tally else ():
            yield Die(6, face, kind.role, "hit" if decides and face == throw.highest else "")


def _status(twist: Twist) -> str:
    return tr("Twist accepted") if twist.accepted else tr("Twist on offer")


def _seat(manor: Manor, name: str) -> Seat:
    servant = manor.staff[name]
    twists = manor.twists_for(name).values()
    if not servant.in_play:
        caption = tr("A folk tale")
    elif servant.owed:
        caption = plural(servant.owed, "Owes {count} Trouble", "Owes {count} Troubles")
    else:
        caption = _status(max(twists, key=lambda twist: twist.accepted)) if twists else ""
    cards = (
        *(Card(_status(twist), twist.text) for twist in twists),
        *(Card(tr("Trouble, tier {tier}", tier=tier), trouble) for trouble, tier in servant.troubles.items()),
        *(Card(tr("Skill"), skill) for skill in servant.skills),
    )
    return Seat(
        name,
        caption,
        (Meter(tr("Spirit"), servant.spirit, FOLK_TALE, "creep"),),
        cards,
        standing="out" if not servant.in_play else "away" if name in manor.roster.away else "in",
        spotlit=manor.roll is not None and manor.roll.who == name,
        detail=servant.worst_trouble,
    )
