"""Each event in words."""

from votive.core import roster
from votive.core.corrections import reassigned
from votive.core.view import Told
from votive.core.words import counted, listed
from votive.games.claus_manor import events as e


def tell(event: e.ManorEvent) -> Told:
    match event:
        case e.Opened(players):
            return Told(
                f"It is always Christmas at Claus Manor, and it has work for {listed(players)}.", "scene"
            )
        case roster.Joined() | roster.SteppedAway() | roster.CameBack():
            return roster.tell(event)
        case e.Disturbed() | e.Risked() | e.Rerolled() | e.Stood() | e.Reassigned():
            return _roll(event)
        case e.TwistOffered() | e.TwistReworded() | e.TwistAccepted() | e.TwistDeclined() | e.TwistVetoed():
            return _twist(event)
        case _:
            return _sheet(event)


def _roll(event: e.RollEvent) -> Told:
    who = event.who
    match event:
        case e.Disturbed(_, throw, held):
            ending = " and stays themselves" if held else ""
            text = f"{who} rolls {throw.highest} against the Holiday Spirit{ending}."
        case e.Risked(_, throw, using=using):
            text = f"{who} rolls {_result(who, throw, f' with {using}' if using else '')}."
        case e.Rerolled(_, throw):
            text = f"{who} rerolls for {_result(who, throw)}."
        case e.Stood():
            return Told(f"{who} lets the roll stand.", who=who)
        case e.Reassigned(was):
            return Told(f"{reassigned(was, who)}", who=who)
    return Told(text, "roll", who, thrown=throw.tallies)


def _result(who: str, throw: e.Throw, means: str = "") -> str:
    came_of_it = {
        "worse": "things get worse, and the GM says how",
        "complication": f"the GM adds a complication, and {who} describes the success",
        "success": f"a success, which {who} describes",
    }
    assert throw.outcome
    return f"a {'dark ' if throw.dark_on_top else ''}{throw.highest}{means}: {came_of_it[throw.outcome]}"


def _twist(event: e.TwistEvent) -> Told:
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


def _sheet(event: e.SheetEvent) -> Told:
    who = event.who
    match event:
        case e.SpiritRose(_, spirit, _, True):
            return Told(f"Spirit reaches {spirit}, and {who} becomes a folk tale.", "death", who)
        case e.SpiritRose(_, spirit):
            return Told(f"Spirit rises to {spirit}, and {who} owes a Trouble.", "harm", who)
        case e.TroubleTaken(_, name, 1):
            text = f"{who} has a new Trouble: {name}."
        case e.TroubleTaken(_, name, tier):
            text = f"{who}'s Trouble deepens to tier {tier}: {name}."
        case e.SkillNamed(_, name):
            text = f"{who} has a skill: {name}."
        case e.SkillDropped(_, name):
            text = f"{who} drops a skill: {name}."
        case e.Recast():
            return Told(f"A new servant arrives at the manor, played by {who}.", "kindle", who)
        case e.Adjusted(_, spirit, owed):
            debt = f", with {counted(owed, 'Trouble')} owed" if owed else ""
            text = f"The GM sets {who}'s Spirit to {spirit}{debt}."
        case e.TroubleAdjusted(_, name, 0):
            text = f"The GM lifts a Trouble from {who}: {name}."
        case e.TroubleAdjusted(_, name, tier):
            text = f"The GM sets {who}'s Trouble to tier {tier}: {name}."
    return Told(text, who=who)
