"""What can be looked up: the sheets, the odds and the rules in brief."""

from votive.core.move import Situation
from votive.core.view import Page
from votive.games.claus_manor import odds
from votive.games.claus_manor.rolls import next_throw
from votive.games.claus_manor.state import FOLK_TALE, Manor

REFERENCE = Page(
    "Reference card",
    (
        ("Light dice", "One for a skill, one for a Twist"),
        ("Dark die", "When mind or body is at stake"),
        ("1 to 3", "Things get worse; the GM says how"),
        ("4 or 5", "The GM's complication, your success"),
        ("6", "Your success, in your words"),
        ("Spirit rises", "When a dark die is on top and beats it"),
        ("Reroll", "While a light die is on top; add a dark one"),
        ("Spirit 6", "You become a folk tale"),
    ),
)
USUAL_POOLS = {
    "Skill": (1, 0),
    "Skill and Twist": (2, 0),
    "Dark die alone": (0, 1),
    "Skill and dark die": (1, 1),
    "All three": (2, 1),
}


def pages(situation: Situation[Manor]) -> list[Page]:
    manor, actor = situation.state, situation.actor
    names = sorted(manor.staff, key=lambda name: name != actor.name)
    chances = _odds(manor, actor.name) if situation.show_odds else []
    shown = [*(_sheet(manor, name) for name in names), *chances, REFERENCE]
    if manor.twists:
        rows = tuple((twist.to, twist.text) for twist in manor.twists.values())
        shown.insert(0, Page("Twists on the table", rows))
    if actor.role == "gm":
        shown.insert(0, _cues(manor))
    return shown


def _sheet(manor: Manor, name: str) -> Page:
    servant = manor.staff[name]
    rows = [("Spirit", f"{servant.spirit} of {FOLK_TALE}" if servant.in_play else "A folk tale")]
    if servant.owed:
        rows.append(("Troubles owed", str(servant.owed)))
    rows += [(trouble, f"Tier {tier}") for trouble, tier in servant.troubles.items()]
    rows += [("Skill", skill) for skill in servant.skills]
    return Page(f"{name}'s sheet", tuple(rows), owner=name)


def _odds(manor: Manor, reader: str) -> list[Page]:
    """For the reader's own servant, or else for the latest roller."""
    likely = (reader, manor.roll.who if manor.roll else "", *manor.staff)
    who = next((name for name in likely if name in manor.staff and manor.staff[name].in_play), None)
    if who is None:
        return []
    spirit = manor.staff[who].spirit
    rows = [(label, odds.in_words(*pool, spirit)) for label, pool in USUAL_POOLS.items()]
    rows.append(("Spirit roll", odds.spirit_risk(0, 1, spirit)))
    if roll := manor.rerollable:
        rows.insert(0, (f"{roll.who}'s reroll", odds.in_words(*next_throw(manor, roll))))
    return [Page(f"Odds for {who}", tuple(rows), kind="odds")]


def _cues(manor: Manor) -> Page:
    rows = []
    for name, servant in manor.staff.items():
        if servant.spirit == FOLK_TALE - 1:
            rows.append((name, "One dark 6 from a folk tale. Think how it would be told."))
        if name in manor.debtors:
            rows.append((name, "Owes a Trouble. Ask how the season shows on them."))
        elif servant.in_play and servant.troubles:
            rows.append((name, f"For a complication, lean on this: {servant.worst_trouble}."))
    return Page(
        "Cues",
        tuple(rows) or (("", "Show them something disturbing, and ask for a Spirit roll."),),
        kind="cues",
    )
