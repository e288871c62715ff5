"""Spending character points and wealth. A player's purchase waits for the Narrator to agree to its price."""

from collections.abc import Iterator

import msgspec

from votive.core.move import Notes
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite import sheets, words
from votive.games.tenacity_lite.events import Purchase
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign
from votive.kit import Card, Move, find, plural, require, tr

MOST_WAITING = 8  # For one character.


def tag(move: Move[Campaign]) -> None:
    who = _ask_buyer(move, "tag")
    _buy(move, who, Purchase("tag", sheets.ask_tag(move, who)))


def gear(move: Move[Campaign]) -> None:
    who = _ask_buyer(move, "gear")
    _buy(move, who, Purchase("gear", sheets.ask_gear(move, who)))


def stress(move: Move[Campaign]) -> None:
    who = _ask_buyer(move, "stress")
    room = MOST_POINTS - move.state.party[who].most_stress
    require(room, tr("Maximum stress stops at {most}.", most=MOST_POINTS))
    more = move.ask.integer("stress", tr("More maximum stress"), 1, room, default=1)
    _buy(move, who, Purchase("stress", stress=more))


def agree(move: Move[Campaign]) -> None:
    who, purchase = _ask_waiting(move)
    sheet = move.state.party[who]
    if purchase.item:
        has = sheet.gear if purchase.kind == "gear" else sheet.tags
        fits = not find(purchase.item.name, has) and len(has) < sheets.MOST_ON_A_SHEET
    else:
        fits = sheet.most_stress + purchase.stress <= MOST_POINTS
    require(fits, tr("That no longer fits on {name}'s sheet. Decline it.", name=who))
    _buy(move, who, purchase)


def decline(move: Move[Campaign]) -> None:
    _answer(move, *_ask_waiting(move), "declined")


def withdraw(move: Move[Campaign]) -> None:
    require(not move.actor.runs_the_game, tr("Only whoever asked can take it back. Decline it instead."))
    _answer(move, *_ask_waiting(move), "withdrawn")


def waiting(campaign: Campaign, notes: Notes, who: str) -> dict[str, Purchase]:
    """What this character has asked to buy, by name. Some stored games hold one of them in a note."""
    asked = campaign.party[who].asked
    if who in campaign.dead or not (note := notes.get(sheets.older_purchase(campaign, who))):
        return asked
    older = msgspec.json.decode(note, type=Purchase)
    return {older.name: older} | asked


def cards(campaign: Campaign, notes: Notes, who: str) -> Iterator[Card]:
    for each in waiting(campaign, notes, who).values():
        yield Card(words.purchase(each), tr("Asked for, at a price of {price}", price=each.price))
    for each in campaign.party[who].declined.values():
        yield Card(words.purchase(each), tr("The Narrator declined it"), spent=True)


def _ask_waiting(move: Move[Campaign]) -> tuple[str, Purchase]:
    asked = {who: each for who in move.state.roster.names if (each := waiting(move.state, move.notes, who))}
    require(asked, tr("Nobody is waiting to buy anything."))
    who = move.who(tr("Who"), asked)
    items = {name: words.purchase(each) for name, each in asked[who].items()}
    name = move.ask.one_of("item", tr("Purchase"), items, subject=True)
    purchase = asked[who][name]
    # Translators: {price} is a number of points.
    move.ask.remark(tr("{name} offers {price} for {item}.", name=who, price=purchase.price, item=items[name]))
    return who, purchase


def _answer(move: Move[Campaign], who: str, purchase: Purchase, answer: e.Answer) -> None:
    if purchase.name not in move.state.party[who].asked:
        move.write(sheets.older_purchase(move.state, who), "")
    move.record(e.Answered(who, purchase, answer))


def _purse(campaign: Campaign, who: str, kind: str) -> int:
    sheet = campaign.party[who]
    return sheet.wealth if kind == "gear" else sheet.character_points


def _ask_buyer(move: Move[Campaign], kind: str) -> str:
    campaign = move.state
    poor = {name: _penniless(name, kind) for name in campaign.party if not _purse(campaign, name, kind)}
    return move.who(tr("Who"), barred=poor | campaign.dead)


def _buy(move: Move[Campaign], who: str, purchase: Purchase) -> None:
    has = _purse(move.state, who, purchase.kind)
    price = move.ask.integer("price", tr("The Narrator's price"), 1, MOST_POINTS, default=purchase.price)
    require(price <= has, _too_dear(who, purchase.kind, price, has))
    move.ask.remark(_holding(who, purchase.kind, has))
    if not move.actor.runs_the_game:
        move.ask.submit = tr("Ask the Narrator")
        move.ask.remark(tr("Nothing is paid until the Narrator agrees to the price."))
        has_room = len(move.state.party[who].asked) < MOST_WAITING
        require(has_room, tr("At most {most} purchases can wait. Take one back first.", most=MOST_WAITING))
        move.record(e.Asked(who, msgspec.structs.replace(purchase, price=price)))
        return
    if asked := waiting(move.state, move.notes, who).get(purchase.name):
        _answer(move, who, asked, "agreed")
    sheet = move.state.party[who]
    move.record(e.Paid(who, wealth=price) if purchase.kind == "gear" else e.Paid(who, character_points=price))
    current = sheet.stress + purchase.stress if sheet.stress else 0  # Advancement wakes nobody.
    item = purchase.item and msgspec.structs.replace(purchase.item, who=who)  # They may have a new name.
    move.record(item or e.Toughened(who, sheet.most_stress + purchase.stress, current))


def _penniless(who: str, kind: str) -> str:
    if kind == "gear":
        return tr("{name} has no wealth points. Expeditions pay them.", name=who)
    return tr("{name} has no character points. Expeditions pay them.", name=who)


def _too_dear(who: str, kind: str, price: int, has: int) -> str:
    if kind == "gear":
        return plural(
            price,
            "That costs {count} wealth point, and {name} has {has}.",
            "That costs {count} wealth points, and {name} has {has}.",
            name=who,
            has=has,
        )
    return plural(
        price,
        "That costs {count} character point, and {name} has {has}.",
        "That costs {count} character points, and {name} has {has}.",
        name=who,
        has=has,
    )


def _holding(who: str, kind: str, has: int) -> str:
    if kind == "gear":
        return plural(has, "{name} has {count} wealth point.", "{name} has {count} wealth points.", name=who)
    return plural(
        has, "{name} has {count} character point.", "{name} has {count} character points.", name=who
    )
