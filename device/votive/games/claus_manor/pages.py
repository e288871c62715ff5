"""What can be looked up: the sheets, the odds and the rules in brief."""

from votive.games.claus_manor import odds
from votive.games.claus_manor.rolls import next_throw
from votive.games.claus_manor.state import FOLK_TALE, Manor
from votive.kit import Message, Page, Situation, tr

# Translators: The reference card: a label, and then its rule.
REFERENCE = (
    (Message("Light dice"), Message("One for a skill, one for a Twist")),
    (Message("Dark die"), Message("When mind or body is at stake")),
    (Message("1 to 3"), Message("Things get worse; the GM says how")),
    (Message("4 or 5"), Message("The GM's complication, your success")),
    (Message("A 6"), Message("Your success, in your words")),
    (Message("Spirit rises"), Message("When a dark die is on top and beats it")),
    (Message("Reroll"), Message("While a light die is on top; add a dark one")),
    (Message("Spirit 6"), Message("You become a folk tale")),
)
USUAL_POOLS = {
    Message("Skill"): (1, 0),
    Message("Skill and Twist"): (2, 0),
    Message("Dark die alone"): (0, 1),
    Message("Skill and dark die"): (1, 1),
    Message("All three"): (2, 1),
}


def pages(situation: Situation[Manor]) -> list[Page]:
    manor, actor = situation.state, situation.actor
    names = sorted(manor.staff, key=lambda name: name != actor.name)
    chances = _odds(manor, actor.name) if situation.show_odds else []
    shown = [*(_sheet(manor, name) for name in names), *chances, _reference()]
    if manor.twists:
        rows = tuple((twist.to, twist.text) for twist in manor.twists.values())
        shown.insert(0, Page.titled(Message("Twists on the table"), rows))
    if actor.role == "gm":
        shown.insert(0, _cues(manor))
    return shown


def _sheet(manor: Manor, name: str) -> Page:
    servant = manor.staff[name]
    spirit = tr("{value} of {most}", value=servant.spirit, most=FOLK_TALE)
    rows = [(tr("Spirit"), spirit if servant.in_play else tr("A folk tale"))]
    if servant.owed and servant.in_play:
        rows.append((tr("Troubles owed"), str(servant.owed)))
    rows += [(trouble, tr("Tier {tier}", tier=tier)) for trouble, tier in servant.troubles.items()]
    rows += [(tr("Skill"), skill) for skill in servant.skills]
    return Page(tr("{name}'s sheet", name=name), tuple(rows), owner=name)


def _odds(manor: Manor, reader: str) -> list[Page]:
    """For the reader's own servant, or else for the latest roller."""
    likely = (reader, manor.roll.who if manor.roll else "", *manor.staff)
    who = next((name for name in likely if name in manor.staff and manor.staff[name].in_play), None)
    if who is None:
        return []
    spirit = manor.staff[who].spirit
    rows = [(tr(label), odds.in_words(*pool, spirit)) for label, pool in USUAL_POOLS.items()]
    rows.append((tr("Spirit roll"), odds.spirit_risk(0, 1, spirit)))
    if roll := manor.rerollable:
        rows.insert(0, (tr("{name}'s reroll", name=roll.who), odds.in_words(*next_throw(manor, roll))))
    return [Page(tr("Odds for {name}", name=who), tuple(rows), kind="odds")]


def _cues(manor: Manor) -> Page:
    rows = []
    for name, servant in manor.staff.items():
        if servant.spirit == FOLK_TALE - 1:
            rows.append((name, tr("One dark 6 from a folk tale. Think how it would be told.")))
        if name in manor.debtors:
            rows.append((name, tr("Owes a Trouble. Ask how the season shows on them.")))
        elif servant.in_play and servant.troubles:
            trouble = servant.worst_trouble
            rows.append((name, tr("For a complication, lean on this: {trouble}.", trouble=trouble)))
    usual = [("", tr("Show them something disturbing, and ask for a Spirit roll."))]
    return Page.titled(Message("Cues"), rows or usual, kind="cues")


def _reference() -> Page:
    return Page.titled(Message("Reference card"), tuple((tr(label), tr(rule)) for label, rule in REFERENCE))
