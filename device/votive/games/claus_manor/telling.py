"""Each event in words."""

from votive.core import roster
from votive.core.corrections import reassigned
from votive.core.naming import Names
from votive.core.view import Told
from votive.core.words import counted, listed
from votive.games.claus_manor import events as e


def narrate(event: e.ManorEvent, names: Names) -> Told:
    match event:
        case e.Opened(players):
            staff = listed(names[who] for who in players)
            return Told(f"It is always Christmas at Claus Manor, and it has work for {staff}.", "scene")
        case roster.Joined() | roster.SteppedAway() | roster.CameBack():
            return roster.tell(event, bookkeeping=True)
        case e.Disturbed() | e.Risked() | e.Rerolled() | e.Stood() | e.Reassigned():
            return _roll(event, names)
        case e.TwistOffered() | e.TwistReworded() | e.TwistAccepted() | e.TwistDeclined() | e.TwistVetoed():
            return _twist(event)
        case e.SkillNamed() | e.SkillDropped() | e.Adjusted() | e.TroubleAdjusted():
            return Told(_bookkeeping(event, names[event.who]), who=event.who, bookkeeping=True)
        case _:
            return _fate(event, names[event.who])


def _roll(event: e.RollEvent, names: Names) -> Told:
    who, name = event.who, names[event.who]
    match event:
        case e.Disturbed(_, throw, True):
            text = f"{name} rolls {throw.highest} against the Holiday Spirit and stays themselves."
        case e.Disturbed(_, throw):
            text = f"{name} rolls {throw.highest} against the Holiday Spirit."
        case e.Risked(_, throw, using=using):
            text = f"{name} rolls {_result(who, throw, f' with {using}' if using else '')}."
        case e.Rerolled(_, throw):
            text = f"{name} rerolls for {_result(who, throw)}."
        case e.Stood():
            return Told(f"{who} lets the roll stand.", who=who, bookkeeping=True)
        case e.Reassigned(was):
            # No mere bookkeeping, or the headline would go on naming the wrong hand.
            return Told(reassigned(names[was], name), who=who)
    return Told(text, "roll", who, thrown=throw.tallies)


def _result(player: str, throw: e.Throw, means: str = "") -> str:
    came_of_it = {
        "worse": "things get worse, and the GM says how",
        "complication": f"the GM adds a complication, and {player} describes the success",
        "success": f"a success, which {player} describes",
    }
    assert throw.outcome
    return f"a {'dark ' if throw.dark_on_top else ''}{throw.highest}{means}: {came_of_it[throw.outcome]}"


def _twist(event: e.TwistEvent) -> Told:
    """Twists are bargains between the players."""
    match event:
        case e.TwistOffered(_, by, to, text):
            offered = f"{_named(by)} offers {to}" if by else f"{to} is offered"
            return Told(f"{offered} a Twist: {_said(text)}", who=to)
        case e.TwistReworded(_, by, to, text):
            reworded = f"{_named(by)} rewords {to}'s Twist" if by else f"{to}'s Twist is reworded"
            return Told(f"{reworded}: {_said(text)}", who=to)
        case e.TwistAccepted(_, who, text):
            return Told(f"{who} accepts a Twist: {_said(text)}", "truth", who)
        case e.TwistDeclined(_, who):
            return Told(f"{who} declines the Twist.", who=who)
        case e.TwistVetoed(_, to):
            return Told(f"The Twist for {to} is vetoed.", who=to)


def _named(actor: str) -> str:
    return "The GM" if actor == "GM" else actor


def _said(text: str) -> str:
    return f"“{text}”" if text.endswith((".", "!", "?", "…")) else f"“{text}.”"


def _fate(event: e.SpiritRose | e.TroubleTaken | e.Recast, name: str) -> Told:
    who = event.who
    match event:
        case e.SpiritRose(_, spirit, _, True):
            return Told(f"Spirit reaches {spirit}, and {name} becomes a folk tale.", "death", who)
        case e.SpiritRose(_, spirit):
            return Told(f"Spirit rises to {spirit}, and {name} owes a Trouble.", "harm", who)
        case e.TroubleTaken(_, trouble, 1):
            return Told(f"{name} has a new Trouble: {trouble}.", who=who)
        case e.TroubleTaken(_, trouble, tier):
            return Told(f"{name}'s Trouble deepens to tier {tier}: {trouble}.", who=who)
        case e.Recast():
            return Told(f"A new servant arrives at the manor, played by {who}.", "kindle", who)


def _bookkeeping(event: e.SkillNamed | e.SkillDropped | e.Adjusted | e.TroubleAdjusted, name: str) -> str:
    match event:
        case e.SkillNamed(_, skill):
            return f"{name} has a skill: {skill}."
        case e.SkillDropped(_, skill):
            return f"{name} drops a skill: {skill}."
        case e.Adjusted(_, spirit, 0):
            return f"The GM sets {name}'s Spirit to {spirit}."
        case e.Adjusted(_, spirit, owed):
            return f"The GM sets {name}'s Spirit to {spirit}, with {counted(owed, 'Trouble')} owed."
        case e.TroubleAdjusted(_, trouble, 0):
            return f"The GM lifts a Trouble from {name}: {trouble}."
        case e.TroubleAdjusted(_, trouble, tier):
            return f"The GM sets {name}'s Trouble to tier {tier}: {trouble}."
