"""Stress, wounds and death."""

from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite import outcomes, words, world
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign
from votive.kit import Message, Move, require, tr

_WOUND = Message("{name} returns to {stress} stress, but cannot use {tag} until it heals.")


def hurt(move: Move[Campaign]) -> None:
    who = move.who(tr("Who"), barred=move.state.dead)
    move.record(outcomes.hurt(move.state, who, move.ask.integer("stress", tr("Stress lost"), 1, MOST_POINTS)))


def wound(move: Move[Campaign]) -> None:
    who = _ask_chooser(move)
    character = move.state.party[who]
    crossed = {
        tag: tr("{tag} is crossed off already. Choose another tag.", tag=words.tag(tag))
        for tag in character.wounds
    }
    tag = move.ask.one_of("tag", tr("Cross off"), words.tags(character.tags), barred=crossed)
    move.ask.remark(tr(_WOUND, name=who, stress=character.most_stress, tag=words.tag(tag)))
    move.record(e.Wounded(who, tag, character.most_stress))


def faint(move: Move[Campaign]) -> None:
    who = _ask_chooser(move)
    move.ask.remark(tr("{name} falls unconscious, and takes no wound.", name=who))
    move.record(e.Fainted(who))


def recover(move: Move[Campaign]) -> None:
    party = move.state.party
    whole = {name: tr("{name} has no wound.", name=name) for name in party if not party[name].wounds}
    who = move.who(tr("Who"), barred=whole)
    move.record(e.Recovered(who, move.ask.one_of("tag", tr("Wound"), words.tags(party[who].wounds))))


def finish(move: Move[Campaign]) -> None:
    campaign = move.state
    down = campaign.with_status("unconscious")
    require(down, tr("Only someone unconscious can be finished, and nobody is."))
    safe = {who: tr("{name} is not unconscious.", name=who) for who in campaign.party if who not in down}
    safe |= {who: tr("{name} is dead already.", name=who) for who in campaign.dead}
    foe = world.ask_foe(move, start=next(iter(campaign.finishing), None))
    victim = campaign.finishing.get(foe)
    # Translators: A field's label, before the name of whom the foe is killing.
    who = move.who(tr("Finishes"), start=victim, barred=safe)
    if who == victim:
        move.ask.remark(tr("This kills {name}.", name=who))
        move.record(e.Killed(who, foe))
    else:
        move.ask.remark(tr("A second in a row would kill {name}.", name=who))
        move.record(e.Threatened(who, foe))


def interrupt(move: Move[Campaign]) -> None:
    require(move.state.finishing, tr("No foe is finishing anyone."))
    move.record(e.Interrupted(move.ask.one_of("foe", tr("Foe"), list(move.state.finishing))))


def _ask_chooser(move: Move[Campaign]) -> str:
    fine = {
        name: tr("{name} still has stress, so there is nothing to choose.", name=name)
        for name, character in move.state.party.items()
        if character.status != "choosing"
    }
    return move.who(tr("Who"), barred=fine | move.state.with_status("unconscious", "dead"))
