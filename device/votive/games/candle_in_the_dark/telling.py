"""Each event in words."""

from votive.core import roster
from votive.core.corrections import reassigned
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


def tell(event: AnyEvent) -> Told:
    match event:
        case events.Rolled(roll):
            thrown = tuple(throw.tally for throw in (roll.throw, roll.against) if throw)
            return Told(sentence(roll), "roll", roll.who, thrown=thrown)
        case events.Reassigned(roll, giver):
            return Told(f"{reassigned(giver, roll.who)} {sentence(roll)}", who=roll.who)
        case events.Began(players):
            return Told(f"Night falls on {listed(players)}.", "scene")
        case events.TraitsUsed():
            return Told("")
        case events.NightBegan(night):
            return Told(f"Night {night} falls, and every advantage and trinket is fresh.", "scene")
        case roster.Joined() | roster.SteppedAway() | roster.CameBack():
            return roster.tell(event)
        case events.Wounded():
            return Told(_wound(event), "harm" if event.life else "death", event.who)
        case events.FlawCalled(who, flaw, _, gained):
            blood = ", and gains 1 blood" if gained else ""
            return Told(f"{who} is hindered by {flaw}{blood}.", "gain" if gained else "", who)
        case _:
            return Told(_plainly(event), who=event.who)


def sentence(roll: Roll) -> str:
    pool, score = roll.throw.pool, f"{roll.throw.result} against {roll.difficulty}"
    match roll.kind:
        case "check":
            at = f" at {pool.skill}" if pool.skill else ""
            return f"{roll.who} {'succeeds' if roll.success else 'fails'}{at}, {score}."
        case "trinket":
            power = pool.names("trinket")[0]
            return f"{power} {'works for' if roll.success else 'fails'} {roll.who}, {score}."
        case "surprise":
            return (
                f"{roll.who} {'surprises' if roll.success else 'fails to surprise'} {roll.target}, {score}."
            )
        case "attack" | "chain":
            means = _means(roll)
            if roll.wound is None:
                return f"{roll.who} misses {roll.target} {means}, {score}."
            return f"{roll.who} hits {roll.target} {means}, {score}: a {roll.wound} wound."


def _means(roll: Roll) -> str:
    if roll.kind == "chain":
        return "with the chain"
    if roll.weapon:
        return f"with a {roll.weapon}" if roll.weapon in lore.WEAPONS else f"with {roll.weapon}"
    skill = roll.throw.pool.skill
    return _MEANS.get(skill, f"with {skill}")


def _wound(event: events.Wounded) -> str:
    if event.cost == "scratch":
        return f"{event.who} takes a {'second ' if event.scratches == 2 else ''}scratch."
    cause = " to a third scratch" if event.cost == "scratches" else ""
    return f"{event.who} loses 1 life{cause} and {f'has {event.life} left' if event.life else 'is down'}."


def _plainly(event: AnyEvent) -> str:
    match event:
        case events.Accepted(who, effect):
            return _effect(who, effect)
        case events.Stood(who, success):
            return f"{who}'s {'success' if success else 'failure'} stands."
        case events.Absorbed(who, armor):
            return f"{who}'s armor makes the wound light, and has {counted(armor, 'point')} left."
        case events.SheetTaken(who, sheet, notices=notices):
            named = f"{sheet.name}, " if sheet.name not in ("", who) else "one "
            return " ".join([f"{who} plays {named}of the {sheet.bloodline} bloodline.", *notices])
        case events.FoeEntered(who, tier, life):
            return f"{who} enters: {'an' if tier == 'epic' else 'a'} {tier} foe with {life} life."
        case events.FoeLeft(who):
            return f"{who} leaves the scene."
        case events.BloodSpent(who, blood, purpose):
            return f"{who} spends 1 blood{f' for {purpose}' if purpose else ''}, and has {blood} left."
        case events.CountersSet(who, counters) if not counters:
            return f"The GM leaves {who}'s counters as they are."
        case events.CountersSet(who, counters):
            return f"The GM sets {who}'s {listed(f'{name} to {value}' for name, value in counters.items())}."
        case events.DefencesSet(who, skills):
            return f"{who} now has {listed(f'{skill} {score}' for skill, score in skills.items())}."
        case events.UsedSet(who, used):
            return f"Tonight {who} has used {listed(used) or 'no advantage or trinket'}."
    raise TypeError(f"{event} is not an event of this game")


def _effect(who: str, effect: str) -> str:
    if not effect:
        return ""
    if effect in ("chain", "knock-through") or effect not in lore.CRITICAL_EFFECTS:
        return f"{who} picks {effect}."  # The next event shows what it means, or only the table knows.
    return f"{who} picks {effect}: {lore.CRITICAL_EFFECTS[effect]}."
