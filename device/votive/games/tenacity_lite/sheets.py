"""Writing on a character's sheet: tags and gear, given or dropped."""

from collections.abc import Collection
from typing import Literal

from votive.core.move import Move
from votive.core.naming import fresh
from votive.core.refusal import require
from votive.core.roster import default_name
from votive.core.words import find
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite import telling
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign

MOST_ON_A_SHEET = 40  # Of tags, and of gear.
TAGS = ("Pilot", "Medic", "Scientist", "Soldier", "Scout", "Engineer", "Diplomat", "Thief")
GEAR = ("Blade", "Rifle", "Grenade", "Medical kit", "Toolkit", "Scanner")


def begin(move: Move[Campaign], players: tuple[str, ...]) -> None:
    count = move.ask.integer("tags", "Tags on each paper sheet", 0, MOST_ON_A_SHEET, default=0)
    move.ask.remark("A wound crosses off a tag. Leave this at 0 only if you will add the tags here.")
    move.record(e.Began(players, tuple(f"Tag {number}" for number in range(1, count + 1))))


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
    none = {who: f"{who} has no gear with limited uses." for who in party if not limited[who]}
    who = move.who("Who", list(party), barred=none)
    emptiest = min(limited[who], key=lambda name: party[who].gear[name].left or 0)
    name = move.ask.one_of("gear", "Gear", list(limited[who]), start=emptiest, subject=True)
    full = limited[who][name]
    move.record(
        e.UsesSet(who, name, move.ask.integer("uses", "Uses left", 0, full, default=full), "recharged")
    )


def drop_tag(move: Move[Campaign]) -> None:
    party = move.state.party
    who = move.who(
        "Who", list(party), barred={who: f"{who} has no tag." for who in party if not party[who].tags}
    )
    require(
        move.actor.runs_the_game or not party[who].has_rolled,
        "After a character's first roll, only the Narrator drops a tag.",
    )
    _drop(move, who, move.ask.one_of("name", "Tag", list(party[who].tags)), "tag")
    sheet = move.state.party[who]
    if sheet.status == "choosing" and not sheet.sound_tags:
        move.record(e.Fainted(who))


def drop_gear(move: Move[Campaign]) -> None:
    party = move.state.party
    who = move.who(
        "Who", list(party), barred={who: f"{who} has no gear." for who in party if not party[who].gear}
    )
    _drop(move, who, move.ask.one_of("name", "Gear", list(party[who].gear)), "gear")


def recast(move: Move[Campaign]) -> None:
    party = move.state.party
    alive = {name: f"{name}'s character is alive." for name in party if name not in move.state.dead}
    who = move.who("For", list(party), barred=alive)
    move.ask.remark(f"{who} starts again with a blank sheet.")
    move.record(e.Recast(who))


def _drop(move: Move[Campaign], who: str, name: str, kind: Literal["tag", "gear"]) -> None:
    move.ask.remark(f"{name} comes off {who}'s sheet.")
    move.record(e.Dropped(who, name, kind))


def in_words(item: e.TagGiven | e.GearGiven) -> str:
    qualities = telling.qualities(
        item.gear if isinstance(item, e.GearGiven) else e.Gear(None, None, 0, item.healing)
    )
    return f"{item.name} ({qualities})" if qualities else item.name


def _ask_receiver(move: Move[Campaign]) -> str:
    who = move.who("Who", move.state.roster.names, barred=move.state.dead)
    require(
        move.actor.runs_the_game or not move.state.party[who].has_rolled,
        "After a character's first roll, tags and gear are bought, or given by the Narrator.",
    )
    return who


def ask_tag(move: Move[Campaign], who: str) -> e.TagGiven:
    name = _ask_name(move, who, "Tag", TAGS, move.state.party[who].tags)
    return e.TagGiven(who, name, _ask_healing(move))


def ask_gear(move: Move[Campaign], who: str) -> e.GearGiven:
    name = _ask_name(move, who, "Gear", GEAR, move.state.party[who].gear)
    uses = move.ask.maybe_integer("uses", "Limit on uses", 1, MOST_POINTS)
    damage = move.ask.integer("damage", "Damage bonus", 0, MOST_POINTS, default=0)
    return e.GearGiven(who, name, e.Gear(uses, uses, damage, _ask_healing(move)))


def _ask_name(
    move: Move[Campaign], who: str, label: str, ideas: tuple[str, ...], has: Collection[str]
) -> str:
    require(len(has) < MOST_ON_A_SHEET, f"A sheet holds at most {MOST_ON_A_SHEET} of these. Drop one first.")
    name = move.ask.text(
        "name", label, stand_in=default_name(label, has), suggestions=fresh(ideas, has, label)
    )
    require(not find(name, has), f"{who} has {name} already. Choose another name.")
    return name


def _ask_healing(move: Move[Campaign]) -> int:
    return move.ask.integer("healing", "Healing bonus", 0, MOST_POINTS, default=0, rare=True)
