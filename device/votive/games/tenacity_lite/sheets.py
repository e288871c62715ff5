"""Writing on a character's sheet: tags and gear, given or dropped."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from votive.core.documents.entries import Entry, Terms, item
from votive.core.naming import Introduction, fresh
from votive.core.roster import default_name
from votive.core.roster.ready_made import ReadyMade
from votive.core.words import labelled
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite import words, world
from votive.games.tenacity_lite.state import CASTING, MOST_POINTS, Campaign
from votive.kit import Message, Move, Refusal, Situation, find, listed, require, tr

MOST_ON_A_SHEET = 40  # Of tags, and of gear.
# Translators: Ideas for a tag.
TAGS = (
    Message("Pilot"),
    Message("Medic"),
    Message("Scientist"),
    Message("Soldier"),
    Message("Scout"),
    Message("Engineer"),
    Message("Diplomat"),
    Message("Thief"),
)
_QUALITIES = Terms(
    dict.fromkeys(("uses", "damage", "healing"), (1, MOST_POINTS)),
    labels={
        "uses": Message("Uses left"),
        "damage": Message("Damage bonus"),
        "healing": Message("Healing bonus"),
    },
)
_FIRST_TAGS = (
    Message("{name}, what are you good at?"),
    Message("{name}, and what else?"),
    Message("{name}, and one thing more?"),
)
# Translators: Ideas for gear.
GEAR = (
    Message("Blade"),
    Message("Rifle", "weapon"),
    Message("Grenade", "weapon"),
    Message("Medical kit"),
    Message("Toolkit"),
    Message("Scanner"),
)


def begin(move: Move[Campaign], players: tuple[str, ...]) -> None:
    count = move.ask.integer("tags", tr("Tags on each paper sheet"), 0, MOST_ON_A_SHEET, default=0)
    move.ask.remark(tr("A wound crosses off a tag. Leave this at 0 only if you will add the tags here."))
    tags = tuple(words.PAPER_TAG.text.format(number=number) for number in range(1, count + 1))
    move.record(e.Began(players, tags))


def introductions(situation: Situation[Campaign]) -> Iterator[Introduction]:
    campaign, about = situation.state, tr("Each answer is a tag, which adds a die when it helps.")
    for who, sheet in campaign.party.items():
        yield CASTING.introduction(situation, who)
        for question in () if sheet.persona and sheet.tags else _FIRST_TAGS[len(sheet.tags) :][:1]:
            yield Introduction(tr(question, name=who), "tag", {"who": who}, "name", about)


def _give(move: Move[Campaign], who: str, entry: Entry) -> None:
    """What the entry does not list stays as the player wrote it, unless it was another ready-made's."""
    tags, gear = {}, {}
    for each in (item(text, _QUALITIES) for text in entry.lists.get("tags", ())):
        tags[each.name] = each.numbers.get("healing", 0)
    for each in (item(text, _QUALITIES) for text in entry.lists.get("gear", ())):
        gear[each.name] = e.Gear(left=each.numbers.get("uses"), **each.numbers)
    for label, names in ((tr("Tags"), tags), (tr("Gear"), gear)):
        if names:
            move.ask.remark(labelled(label, listed(names)) + ".")
    if not (sheet := move.state.party[who]).persona:
        tags, gear = tags or sheet.tags, gear or sheet.gear
    move.record(e.Cast(who, entry.name, tags, gear))


def _under_way(campaign: Campaign) -> dict[str, str]:
    return {
        who: tr("{name}'s character is in play already.", name=who)
        for who, sheet in campaign.party.items()
        if sheet.has_rolled or sheet.wounds or sheet.status != "up"
    }


READY_MADE = ReadyMade(_give, Terms(lists=("tags", "gear")), world.FOE, CASTING, _under_way)


def tag(move: Move[Campaign]) -> None:
    move.record(ask_tag(move, _ask_receiver(move)))


def gear(move: Move[Campaign]) -> None:
    move.record(ask_gear(move, _ask_receiver(move)))


def recharge(move: Move[Campaign]) -> None:
    party = move.state.party
    limited = {
        who: {name: item.uses for name, item in sheet.gear.items() if item.uses}
        for who, sheet in party.items()
    }
    none = {who: tr("{name} has no gear with limited uses.", name=who) for who in party if not limited[who]}
    who = move.who(tr("Who"), barred=none)
    emptiest = min(limited[who], key=lambda name: party[who].gear[name].left or 0)
    name = move.ask.one_of("gear", tr("Gear"), list(limited[who]), start=emptiest, subject=True)
    full = limited[who][name]
    left = move.ask.integer("uses", tr("Uses left"), 0, full, default=full)
    move.record(e.UsesSet(who, name, left, "recharged"))


def drop_tag(move: Move[Campaign]) -> None:
    party = move.state.party
    none = {who: tr("{name} has no tag.", name=who) for who in party if not party[who].tags}
    who = move.who(tr("Who"), barred=none)
    if party[who].has_rolled and not move.actor.runs_the_game:
        raise Refusal(tr("After a character's first roll, only the Narrator drops a tag."))
    _drop(move, who, move.ask.one_of("name", tr("Tag"), words.tags(party[who].tags)), "tag")
    sheet = move.state.party[who]
    if sheet.status == "choosing" and not sheet.sound_tags:
        move.record(e.Fainted(who))


def drop_gear(move: Move[Campaign]) -> None:
    party = move.state.party
    none = {who: tr("{name} has no gear.", name=who) for who in party if not party[who].gear}
    who = move.who(tr("Who"), barred=none)
    _drop(move, who, move.ask.one_of("name", tr("Gear"), list(party[who].gear)), "gear")


def recast(move: Move[Campaign]) -> None:
    party, dead = move.state.party, move.state.dead
    alive = {name: tr("{name}'s character is alive.", name=name) for name in party if name not in dead}
    who = move.who(tr("For"), barred=alive)
    move.ask.remark(tr("{name} starts again with a blank sheet.", name=who))
    move.record(e.Recast(who))
    move.write(older_purchase(move.state, who), "")


def older_purchase(campaign: Campaign, who: str) -> str:
    """The note in which some stored games hold what a player has asked to buy."""
    return f"purchase/{campaign.roster.id_of(who)}"


def _drop(move: Move[Campaign], who: str, name: str, kind: Literal["tag", "gear"]) -> None:
    move.ask.remark(tr("{item} comes off {name}'s sheet.", item=words.tag(name), name=who))
    move.record(e.Dropped(who, name, kind))


def _ask_receiver(move: Move[Campaign]) -> str:
    who = move.who(tr("Who"), barred=move.state.dead)
    too_late = tr("After a character's first roll, tags and gear are bought, or given by the Narrator.")
    require(move.actor.runs_the_game or not move.state.party[who].has_rolled, too_late)
    return who


def ask_tag(move: Move[Campaign], who: str) -> e.TagGiven:
    name = _ask_name(move, who, tr("Tag"), TAGS, move.state.party[who].tags)
    return e.TagGiven(who, name, _ask_healing(move))


def ask_gear(move: Move[Campaign], who: str) -> e.GearGiven:
    name = _ask_name(move, who, tr("Gear"), GEAR, move.state.party[who].gear)
    uses = move.ask.maybe_integer("uses", tr("Limit on uses"), 1, MOST_POINTS)
    damage = move.ask.integer("damage", tr("Damage bonus"), 0, MOST_POINTS, default=0)
    return e.GearGiven(who, name, e.Gear(uses, uses, damage, _ask_healing(move)))


def _ask_name(
    move: Move[Campaign], who: str, label: str, ideas: Iterable[Message], has: Collection[str]
) -> str:
    if len(has) >= MOST_ON_A_SHEET:
        raise Refusal(tr("A sheet holds at most {most} of these. Drop one first.", most=MOST_ON_A_SHEET))
    shown = [*has, *map(words.tag, has)]
    stand_in = default_name(label, shown)
    name = move.ask.text("name", label, stand_in=stand_in, suggestions=fresh(ideas, shown, label))
    require(not find(name, shown), tr("{name} has {item} already. Choose another name.", name=who, item=name))
    return name


def _ask_healing(move: Move[Campaign]) -> int:
    return move.ask.integer("healing", tr("Healing bonus"), 0, MOST_POINTS, default=0, rare=True)
