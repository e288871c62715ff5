"""Each event in words."""

from votive.core.corrections import reassigned
from votive.core.roster import CameBack, SteppedAway
from votive.games.candle_in_the_dark import creation, events, lore, words
from votive.games.candle_in_the_dark.events import AnyEvent, Roll
from votive.kit import Joined, Message, Names, Told, listed, plural, sentences, tell_roster, tr

_FOES = {
    "common": Message("{name} enters: a common foe with {life} life."),
    "heroic": Message("{name} enters: a heroic foe with {life} life."),
    "epic": Message("{name} enters: an epic foe with {life} life."),
}


def narrate(event: AnyEvent, names: Names) -> Told:
    match event:
        case events.Rolled(roll):
            thrown = tuple(throw.tally for throw in (roll.throw, roll.against) if throw)
            return Told(sentence(roll, names), "roll", roll.who, thrown=thrown)
        case events.Reassigned(roll, giver, flaws=flaws):
            text = sentences(reassigned(names[giver], names[roll.who]), sentence(roll, names))
            return Told(text, who=roll.who, retracts=tuple(f"flaw {flaw}" for flaw in flaws))
        case events.Began(players):
            company = listed(names[who] for who in players)
            return Told(tr("Night falls on {names}.", names=company), "scene").as_story()
        case events.TraitsUsed():
            return Told("")
        case events.NightBegan(night):
            text = tr("Night {night} falls, and every advantage and trinket is fresh.", night=night)
            return Told(text, "scene", passing=True)
        case Joined() | SteppedAway() | CameBack():
            return tell_roster(event, bookkeeping=True)
        case _:
            return _of_one(event, event.who, names[event.who])


def _of_one(event: AnyEvent, who: str, name: str) -> Told:
    """An event that concerns one character, who is called `name` in the story."""
    match event:
        case events.Wounded(life=0):
            falls = tr("{name} goes down in the dark.", name=name)
            return Told(_wound(event, name), "death", who).as_story(falls, teller=who)
        case events.Wounded():
            return Told(_wound(event, name), "harm", who)
        case events.FlawCalled():
            return _hindered(event, name)
        case events.Accepted(_, effect):
            # An effect has no `who`, since the harm is not the attacker's.
            return Told(_effect(name, effect), "harm") if effect else Told("", who=who)
        case events.Absorbed(_, armor):
            return Told(_absorbed(name, armor), "gain", who)
        case events.FoeEntered(_, tier, life):
            enters = tr("{name} comes out of the dark.", name=name)
            return Told(tr(_FOES[tier], name=name, life=life), who=who).as_story(enters)
        case events.FoeLeft():
            return Told(tr("{name} leaves the scene.", name=name), who=who).as_story()
        case events.BloodSpent(_, left, ""):
            return Told(tr("{name} spends 1 blood, and has {left} left.", name=name, left=left), who=who)
        case events.BloodSpent(_, left, purpose):
            fields = {"name": name, "purpose": words.named(purpose)}
            text = tr("{name} spends 1 blood for {purpose}, and has {left} left.", left=left, **fields)
            return Told(text, who=who, story=tr("{name} spends blood for {purpose}.", **fields), teller=who)
    return Told(_bookkeeping(event, name), who=who, bookkeeping=True)


def _hindered(event: events.FlawCalled, name: str) -> Told:
    flaw = words.named(event.flaw)
    hindered = tr("{name} is hindered by {flaw}.", name=name, flaw=flaw)
    topics = (f"flaw {event.flaw}",)
    if not event.gained:
        return Told(hindered, "harm", event.who, topics=topics).as_story()
    text = tr("{name} is hindered by {flaw}, and gains 1 blood.", name=name, flaw=flaw)
    return Told(text, "gain", event.who, topics=topics).as_story(hindered)


def sentence(roll: Roll, names: Names) -> str:
    pool = roll.throw.pool
    return tr(
        _outcome(roll),
        name=names[roll.who],
        target=names[roll.target],
        result=roll.throw.result,
        difficulty=roll.difficulty,
        skill=words.term(pool.skill),
        power=listed(pool.names("trinket")),
        means=_means(roll),
    )


def _outcome(roll: Roll) -> Message:
    match roll.kind, roll.success:
        case "check", True if roll.throw.pool.skill:
            return Message("{name} succeeds at {skill}, {result} against {difficulty}.")
        case "check", False if roll.throw.pool.skill:
            return Message("{name} fails at {skill}, {result} against {difficulty}.")
        case "check", True:
            return Message("{name} succeeds, {result} against {difficulty}.")
        case "check", False:
            return Message("{name} fails, {result} against {difficulty}.")
        case "trinket", True:
            return Message("{power} works for {name}, {result} against {difficulty}.")
        case "trinket", False:
            return Message("{power} fails {name}, {result} against {difficulty}.")
        case "surprise", True:
            return Message("{name} surprises {target}, {result} against {difficulty}.")
        case "surprise", False:
            return Message("{name} fails to surprise {target}, {result} against {difficulty}.")
        case _ if roll.wound == "critical":
            return Message("{name} hits {target} ({means}), {result} against {difficulty}: a critical wound.")
        case _ if roll.wound:
            # Translators: {means} is a skill or a weapon.
            return Message("{name} hits {target} ({means}), {result} against {difficulty}: a light wound.")
        case _:
            return Message("{name} misses {target} ({means}), {result} against {difficulty}.")


def _means(roll: Roll) -> str:
    if roll.kind == "chain":
        return words.term("chain")
    return words.named(roll.weapon) or words.term(roll.throw.pool.skill)


def _wound(event: events.Wounded, name: str) -> str:
    left = event.life
    match event.cost:
        case "scratch" if event.scratches == 2:
            return tr("{name} takes a second scratch.", name=name)
        case "scratch":
            return tr("{name} takes a scratch.", name=name)
        case "scratches" if left:
            return tr("{name} loses 1 life to a third scratch and has {left} left.", name=name, left=left)
        case "scratches":
            return tr("A third scratch is one too many, and {name} is down.", name=name)
        case "life" if left:
            return tr("{name} loses 1 life and has {left} left.", name=name, left=left)
        case "life":
            return tr("The blow lands, and {name} is down.", name=name)


def _absorbed(name: str, armor: int) -> str:
    return plural(
        armor,
        "{name}'s armor makes the wound light, and has {count} point left.",
        "{name}'s armor makes the wound light, and has {count} points left.",
        name=name,
    )


def _bookkeeping(event: AnyEvent, name: str) -> str:
    match event:
        case events.Stood(_, True):
            return tr("{name}'s success stands.", name=name)
        case events.Stood():
            return tr("{name}'s failure stands.", name=name)
        case events.SheetTaken():
            return sentences(_plays(event), *creation.notices(event.sheet))
        case events.CountersSet(_, counters) if not counters:
            return tr("The GM leaves {name}'s counters as they are.", name=name)
        case events.CountersSet(_, counters):
            numbers = listed(words.scores(counters))
            return tr("The GM sets {name}'s counters: {numbers}.", name=name, numbers=numbers)
        case events.DefencesSet(_, skills):
            return tr("{name} now has {numbers}.", name=name, numbers=listed(words.scores(skills)))
        case events.UsedSet(_, ()):
            return tr("Tonight {name} has used no advantage or trinket.", name=name)
        case events.UsedSet(_, used):
            return tr("Tonight {name} has used {names}.", name=name, names=listed(used))
    raise TypeError(f"{event} is not an event of this game")


def _plays(event: events.SheetTaken) -> str:
    fields = {"name": event.who, "bloodline": words.bloodline(event.sheet.bloodline)}
    if event.sheet.name in ("", event.who):
        return tr("{name} plays one of the {bloodline} bloodline.", **fields)
    return tr("{name} plays {character}, of the {bloodline} bloodline.", character=event.sheet.name, **fields)


def _effect(who: str, effect: str) -> str:
    if effect not in lore.CRITICAL_EFFECTS:
        return tr("{name} picks {effect}.", name=who, effect=effect)
    # The next event shows what a chain or a knock-through means.
    rule = "" if effect in ("chain", "knock-through") else tr(words.EFFECT_RULES[effect])
    return sentences(tr("{name} picks {effect}.", name=who, effect=words.term(effect)), rule)
