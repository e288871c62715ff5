"""Each event in words."""

from votive.core import roster
from votive.core.corrections import reassigned
from votive.core.naming import Names
from votive.core.view import Told
from votive.core.words import counted, listed
from votive.games.candle_in_the_dark import events, lore
from votive.games.candle_in_the_dark.events import AnyEvent, Roll

_MEANS = {
    "brawl": "in a brawl",
    "melee": "in melee",
    "throw": "with a throw",
    "firearms": "with a shot",
    "intimidate": "with a threat",
    "perform": "with a performance",
}


# These are story. Whatever else `_plainly` tells is bookkeeping.
_STORY = (events.Accepted, events.Absorbed, events.FoeEntered, events.FoeLeft, events.BloodSpent)


def narrate(event: AnyEvent, names: Names) -> Told:
    match event:
        case events.Rolled(roll):
            thrown = tuple(throw.tally for throw in (roll.throw, roll.against) if throw)
            return Told(sentence(roll, names), "roll", roll.who, thrown=thrown)
        case events.Reassigned(roll, giver):
            return Told(f"{reassigned(names[giver], names[roll.who])} {sentence(roll, names)}", who=roll.who)
        case events.Began(players):
            return Told(f"Night falls on {listed(names[who] for who in players)}.", "scene")
        case events.TraitsUsed():
            return Told("")
        case events.NightBegan(night):
            return Told(f"Night {night} falls, and every advantage and trinket is fresh.", "scene")
        case roster.Joined() | roster.SteppedAway() | roster.CameBack():
            return roster.tell(event, bookkeeping=True)
        case events.Wounded(who):
            return Told(_wound(event, names[who]), "harm" if event.life else "death", who)
        case events.FlawCalled(who, flaw, _, gained):
            blood = ", and gains 1 blood" if gained else ""
            return Told(f"{names[who]} is hindered by {flaw}{blood}.", "gain" if gained else "", who)
        case _:
            text = _plainly(event, names[event.who])
            return Told(text, who=event.who, bookkeeping=not isinstance(event, _STORY))


def sentence(roll: Roll, names: Names) -> str:
    pool, score = roll.throw.pool, f"{roll.throw.result} against {roll.difficulty}"
    name, target = names[roll.who], names[roll.target]
    match roll.kind:
        case "check":
            at = f" at {pool.skill}" if pool.skill else ""
            return f"{name} {'succeeds' if roll.success else 'fails'}{at}, {score}."
        case "trinket":
            power = pool.names("trinket")[0]
            return f"{power} {'works for' if roll.success else 'fails'} {name}, {score}."
        case "surprise":
            return f"{name} {'surprises' if roll.success else 'fails to surprise'} {target}, {score}."
        case "attack" | "chain":
            means = _means(roll)
            if roll.wound is None:
                return f"{name} misses {target} {means}, {score}."
            return f"{name} hits {target} {means}, {score}: a {roll.wound} wound."


def _means(roll: Roll) -> str:
    if roll.kind == "chain":
        return "with the chain"
    if roll.weapon:
        return f"with a {roll.weapon}" if roll.weapon in lore.WEAPONS else f"with {roll.weapon}"
    skill = roll.throw.pool.skill
    return _MEANS.get(skill, f"with {skill}")


def _wound(event: events.Wounded, name: str) -> str:
    if event.cost == "scratch":
        return f"{name} takes a {'second ' if event.scratches == 2 else ''}scratch."
    if not event.life:
        third = event.cost == "scratches"
        return (
            f"A third scratch is one too many, and {name} is down."
            if third
            else f"The blow lands, and {name} is down."
        )
    cause = " to a third scratch" if event.cost == "scratches" else ""
    return f"{name} loses 1 life{cause} and has {event.life} left."


def _plainly(event: AnyEvent, name: str) -> str:
    match event:
        case events.Accepted(_, effect):
            return _effect(name, effect)
        case events.Stood(_, success):
            return f"{name}'s {'success' if success else 'failure'} stands."
        case events.Absorbed(_, armor):
            return f"{name}'s armor makes the wound light, and has {counted(armor, 'point')} left."
        case events.SheetTaken(who, sheet, notices=notices):
            named = f"{sheet.name}, " if sheet.name not in ("", who) else "one "
            return " ".join([f"{who} plays {named}of the {sheet.bloodline} bloodline.", *notices])
        case events.FoeEntered(_, tier, life):
            return f"{name} enters: {'an' if tier == 'epic' else 'a'} {tier} foe with {life} life."
        case events.FoeLeft():
            return f"{name} leaves the scene."
        case events.BloodSpent(_, blood, purpose):
            return f"{name} spends 1 blood{f' for {purpose}' if purpose else ''}, and has {blood} left."
        case events.CountersSet(_, counters) if not counters:
            return f"The GM leaves {name}'s counters as they are."
        case events.CountersSet(_, counters):
            return f"The GM sets {name}'s {listed(f'{key} to {value}' for key, value in counters.items())}."
        case events.DefencesSet(_, skills):
            return f"{name} now has {listed(f'{skill} {score}' for skill, score in skills.items())}."
        case events.UsedSet(_, used):
            return f"Tonight {name} has used {listed(used) or 'no advantage or trinket'}."
    raise TypeError(f"{event} is not an event of this game")


def _effect(who: str, effect: str) -> str:
    if not effect:
        return ""
    if effect in ("chain", "knock-through") or effect not in lore.CRITICAL_EFFECTS:
        return f"{who} picks {effect}."  # The next event shows what it means, or only the table knows.
    return f"{who} picks {effect}: {lore.CRITICAL_EFFECTS[effect]}."
