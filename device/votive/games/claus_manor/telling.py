"""Each event in words."""

from functools import partial

from votive.core import story
from votive.core.corrections import reassigned
from votive.core.roster import CameBack, SteppedAway
from votive.core.words import in_quotes
from votive.games.claus_manor import events as e
from votive.kit import Joined, Message, Names, Told, listed, plural, sentences, tell_roster, tr

ROLL = "roll"  # The topic of the latest one, and of the Spirit that it raised.
_OUTCOMES = {
    "worse": Message("Things get worse, and the GM says how."),
    "complication": Message("The GM adds a complication, and {name} describes the success."),
    "success": Message("It is a success, which {name} describes."),
}


def narrate(event: e.ManorEvent, names: Names) -> Told:
    match event:
        case e.Opened(players):
            staff = listed(names[who] for who in players)
            text = tr("It is always Christmas at Claus Manor, and it has work for {names}.", names=staff)
            return Told(text, "scene").as_story()
        case Joined() | SteppedAway() | CameBack():
            return tell_roster(event, bookkeeping=True)
        case e.Disturbed() | e.Risked() | e.Rerolled() | e.Stood() | e.Reassigned():
            return _roll(event, names)
        case e.TwistOffered() | e.TwistReworded() | e.TwistAccepted() | e.TwistDeclined() | e.TwistVetoed():
            return _twist(event, names)
        case e.Cast(who, name):
            return Told(tr("{name} plays {character}.", name=who, character=name), who=who, bookkeeping=True)
        case e.SkillNamed() | e.SkillDropped() | e.Adjusted() | e.TroubleAdjusted():
            undone = (f"tale {event.who}",) if isinstance(event, e.Adjusted) and event.revives else ()
            text = _bookkeeping(event, names[event.who])
            return Told(text, who=event.who, bookkeeping=True, retracts=undone)
        case _:
            return _fate(event, names[event.who])


def _roll(event: e.RollEvent, names: Names) -> Told:
    who, name = event.who, names[event.who]
    match event:
        case e.Disturbed(_, throw, held):
            text = _disturbed(name, throw.highest, held=held)
        case e.Risked(_, throw, using=using):
            text = sentences(_risked(name, throw, using), _came_of_it(who, throw))
        case e.Rerolled(_, throw):
            text = sentences(_rerolled(name, throw), _came_of_it(who, throw))
        case e.Stood():
            return Told(tr("{name} lets the roll stand.", name=who), who=who, bookkeeping=True)
        case e.Reassigned(was):
            # No mere bookkeeping, or the headline would go on naming the wrong hand.
            return Told(reassigned(names[was], name), who=who, topics=(ROLL,), retracts=(ROLL,))
    return Told(text, "roll", who, thrown=throw.tallies, topics=(ROLL,))


def _disturbed(name: str, face: int, *, held: bool) -> str:
    if held:
        return tr(
            "{name} rolls {face} against the Holiday Spirit and stays themselves.", name=name, face=face
        )
    return tr("{name} rolls {face} against the Holiday Spirit.", name=name, face=face)


def _risked(name: str, throw: e.Throw, skill: str) -> str:
    face = throw.highest
    if skill and throw.dark_on_top:
        return tr("{name} rolls a dark {face} with {skill}.", name=name, face=face, skill=skill)
    if skill:
        return tr("{name} rolls a {face} with {skill}.", name=name, face=face, skill=skill)
    if throw.dark_on_top:
        return tr("{name} rolls a dark {face}.", name=name, face=face)
    return tr("{name} rolls a {face}.", name=name, face=face)


def _rerolled(name: str, throw: e.Throw) -> str:
    if throw.dark_on_top:
        return tr("{name} rerolls for a dark {face}.", name=name, face=throw.highest)
    return tr("{name} rerolls for a {face}.", name=name, face=throw.highest)


def _came_of_it(player: str, throw: e.Throw) -> str:
    assert throw.outcome
    return tr(_OUTCOMES[throw.outcome], name=player)


def _twist(event: e.TwistEvent, names: Names) -> Told:
    """Twists are bargains between the players. Only one that was struck, and stands, is story."""
    twist = (f"twist {event.number}",)
    told = partial(Told, passing=True, topics=twist)
    match event:
        case e.TwistOffered(_, by, to, text):
            return told(_offered(by, to, _said(text)), who=to)
        case e.TwistReworded(_, by, to, text):
            return told(_reworded(by, to, _said(text)), who=to, retracts=twist)
        case e.TwistAccepted(_, who, text):
            accepts = partial(tr, Message("{name} accepts a Twist: {twist}"), twist=_said(text))
            return told(accepts(name=who), "truth", who).as_story(accepts(name=names[who]))
        case e.TwistDeclined(_, who):
            return told(tr("{name} declines the Twist.", name=who), who=who, retracts=twist)
        case e.TwistVetoed(_, to):
            return told(tr("The Twist for {name} is vetoed.", name=to), who=to, retracts=twist)


def _offered(by: str, to: str, twist: str) -> str:
    if by:
        return tr("{other} offers {name} a Twist: {twist}", other=story.speaker(by), name=to, twist=twist)
    return tr("{name} is offered a Twist: {twist}", name=to, twist=twist)


def _reworded(by: str, to: str, twist: str) -> str:
    if by:
        return tr("{other} rewords {name}'s Twist: {twist}", other=story.speaker(by), name=to, twist=twist)
    return tr("{name}'s Twist is reworded: {twist}", name=to, twist=twist)


def _said(text: str) -> str:
    # Translators: A quotation that ends a sentence. Put the full stop where your language has it.
    return in_quotes(text) if text.endswith((".", "!", "?", "…")) else tr("“{text}.”", text=text)


def _fate(event: e.SpiritRose | e.TroubleTaken | e.Recast, name: str) -> Told:
    who = event.who
    match event:
        case e.SpiritRose(_, spirit, _, True):
            text = tr("Spirit reaches {spirit}, and {name} becomes a folk tale.", spirit=spirit, name=name)
            tale = tr("{name} becomes a folk tale.", name=name)
            return Told(text, "death", who, topics=(ROLL, f"tale {who}")).as_story(tale, teller=who)
        case e.SpiritRose(_, spirit):
            text = tr("Spirit rises to {spirit}, and {name} owes a Trouble.", spirit=spirit, name=name)
            return Told(text, "harm", who)
        case e.TroubleTaken(_, trouble, 1):
            text = tr("{name} has a new Trouble: {trouble}.", name=name, trouble=trouble)
            return Told(text, who=who).as_story(teller=who)
        case e.TroubleTaken(_, trouble, tier):
            text = tr(
                "{name}'s Trouble deepens to tier {tier}: {trouble}.", name=name, tier=tier, trouble=trouble
            )
            deepens = tr("{name}'s Trouble deepens: {trouble}.", name=name, trouble=trouble)
            return Told(text, who=who).as_story(deepens, teller=who)
        case e.Recast():
            text = tr("A new servant arrives at the manor, played by {name}.", name=who)
            arrives = tr("{character} arrives at the manor.", character=name) if name != who else ""
            return Told(text, "kindle", who).as_story(arrives)


def _bookkeeping(event: e.SkillNamed | e.SkillDropped | e.Adjusted | e.TroubleAdjusted, name: str) -> str:
    match event:
        case e.SkillNamed(_, skill):
            return tr("{name} has a skill: {skill}.", name=name, skill=skill)
        case e.SkillDropped(_, skill):
            return tr("{name} drops a skill: {skill}.", name=name, skill=skill)
        case e.Adjusted(_, spirit, 0):
            return tr("The GM sets {name}'s Spirit to {spirit}.", name=name, spirit=spirit)
        case e.Adjusted(_, spirit, owed):
            return plural(
                owed,
                "The GM sets {name}'s Spirit to {spirit}, with {count} Trouble owed.",
                "The GM sets {name}'s Spirit to {spirit}, with {count} Troubles owed.",
                name=name,
                spirit=spirit,
            )
        case e.TroubleAdjusted(_, trouble, 0):
            return tr("The GM lifts a Trouble from {name}: {trouble}.", name=name, trouble=trouble)
        case e.TroubleAdjusted(_, trouble, tier):
            sets = Message("The GM sets {name}'s Trouble to tier {tier}: {trouble}.")
            return tr(sets, name=name, tier=tier, trouble=trouble)
