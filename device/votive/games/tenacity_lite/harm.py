"""Stress, wounds and death."""

from votive.core.move import Move
from votive.core.refusal import require
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite import outcomes, world
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign


def hurt(move: Move[Campaign]) -> None:
    who = move.who("Who", move.state.roster.names, barred=move.state.dead)
    move.record(outcomes.hurt(move.state, who, move.ask.integer("stress", "Stress lost", 1, MOST_POINTS)))


def wound(move: Move[Campaign]) -> None:
    who = _ask_chooser(move)
    character = move.state.party[who]
    crossed = {tag: f"{tag} is crossed off already. Choose another tag." for tag in character.wounds}
    tag = move.ask.one_of("tag", "Cross off", list(character.tags), barred=crossed)
    move.ask.remark(f"{who} returns to {character.most_stress} stress, but cannot use {tag} until it heals.")
    move.record(e.Wounded(who, tag, character.most_stress))


def faint(move: Move[Campaign]) -> None:
    who = _ask_chooser(move)
    move.ask.remark(f"{who} falls unconscious, and takes no wound.")
    move.record(e.Fainted(who))


def recover(move: Move[Campaign]) -> None:
    party = move.state.party
    whole = {name: f"{name} has no wound." for name in party if not party[name].wounds}
    who = move.who("Who", list(party), barred=whole)
    move.record(e.Recovered(who, move.ask.one_of("tag", "Wound", party[who].wounds)))


def finish(move: Move[Campaign]) -> None:
    campaign = move.state
    safe = {
        name: f"{name} is {'dead already' if character.status == 'dead' else 'not unconscious'}."
        for name, character in campaign.party.items()
        if character.status != "unconscious"
    }
    require(len(safe) < len(campaign.party), "Only someone unconscious can be finished, and nobody is.")
    foe = world.ask_foe(move, start=next(iter(campaign.finishing), None))
    victim = campaign.finishing.get(foe)
    who = move.who("Finishes", campaign.roster.names, start=victim, barred=safe)
    move.ask.about("", who == victim, f"What this does to {who} has changed.")
    move.ask.remark(f"This kills {who}." if who == victim else f"A second in a row would kill {who}.")
    move.record(e.Killed(who, foe) if who == victim else e.Threatened(who, foe))


def interrupt(move: Move[Campaign]) -> None:
    require(move.state.finishing, "No foe is finishing anyone.")
    move.record(e.Interrupted(move.ask.one_of("foe", "Foe", list(move.state.finishing))))


def _ask_chooser(move: Move[Campaign]) -> str:
    campaign = move.state
    fine = {name: f"{name} still has stress, so there is nothing to choose." for name in campaign.party}
    barred = fine | campaign.with_status("unconscious", "dead")
    for name in campaign.with_status("choosing"):
        del barred[name]
    return move.who("Who", campaign.roster.names, barred=barred)
