"""What must hold of any game at any moment."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from votive.chronicle.snapshot import Snapshot
from votive.cli.game.actions import PRESSES, audiences, is_offered
from votive.cli.game.bare_table import BareTable
from votive.core import reserved, roster
from votive.core.action import GM, GUEST, TABLE, Action, Actor, Incomplete, player
from votive.core.game import AnyGame
from votive.core.move import Situation
from votive.core.refusal import Refusal
from votive.core.roster.renaming import renamed
from votive.core.view import Seat, View
from votive.table.history import History
from votive.table.table import Table

SYNTAX = re.compile(r"\b[a-z_]+=|\bfix-")
BUTTON = re.compile(r"\b(Tap|your seat|buttons|OK)\b")
ODDS = "A percentage shows although the table has turned the odds off. Give one only with `show_odds`."

SECRET = "Leave its text empty unless `situation.actor.name` is its owner."

IMPURE = "The game replays differently. `apply` must use only its state and its event."


class BrokenLaw(Exception):
    """Its message is for the game's author."""


def law(holds: object, otherwise: str) -> None:
    if not holds:
        raise BrokenLaw(otherwise)


def attempt(table: BareTable, action: Action) -> bool:
    """Whether the action was carried out. Either way, it must have agreed with what was offered."""
    before = table.record(), table.revision, list(table.dice.queue)
    offered = is_offered(table, action.verb, action.actor, {})
    try:
        table.do(action)
    except Refusal as refusal:
        words, incomplete = str(refusal), isinstance(refusal, Incomplete)
    else:
        law(offered, f"{action.verb} was allowed but not offered. Ask for every field before any throw.")
        return True
    law(words.strip(), f"{action.verb} was refused with no reason.")
    _no_syntax(words)
    law(offered or not incomplete, f"{action.verb} asks for more fields, but is not offered.")
    after = table.record(), table.revision, list(table.dice.queue)
    law(after == before, f"{action.verb} was refused, but changed something.")
    return False


def it_can_be_shown(table: BareTable, browser: Actor | None) -> None:
    """Every offer and page at once is costly, so only the `browser` gets those."""
    game, state, notes, *_ = table.record()
    for actor in audiences(table):
        situation = Situation(state, notes, actor, table.clock.wall(), table.settings.real_dice)
        _view_is_sound(game, situation, game.view(situation))
        if actor == browser:
            game.pages(situation)
            _no_odds_in_sight(game, replace(situation, show_odds=False))
            its_own = {verb.name for verb in game.all_verbs}
            offers = [offer for offer in table.offers(actor) if offer.verb in its_own]
            _no_syntax(" ".join(words for offer in offers for words in (offer.problem, *offer.remarks)))
            law(offers or not actor.runs_the_game, "The GM is offered nothing at all.")
            law(not offers or actor != GUEST, "A guest is offered a verb, and may only watch.")
    law(table.view().headline, "The screen has no headline. Have `narrate` give the first move some words.")
    law(table.view().interludes == table.view(GM).interludes, "Interludes must be the same for everyone.")
    try:
        json.dumps(game.facts(state))
    except TypeError as error:
        raise BrokenLaw(f"`facts` must give what JSON can hold: {error}.") from None
    people = roster.of(state).everyone
    law(len(set(people.values())) == len(people), "Two people share an id.")
    law({line.who for line in table.story} <= {*people, "GM", ""}, "A line has lost its speaker.")


def _view_is_sound(game: AnyGame, situation: Situation[Any], view: View) -> None:
    law(isinstance(view, View), f"`view` must return a View, not {type(view).__name__}.")
    seated = tuple(seat.name for seat in view.seats)
    law(seated, "The view has no seats. `begin` records Joined, `apply` keeps the roster, `view` lists it.")
    law(seated == roster.of(situation.state).names, "The view's seats must be `roster.names`, in order.")
    law(
        situation.at_the_buttons or not BUTTON.search(view.prompt),
        f"A phone has no buttons, but its prompt is: {view.prompt}",
    )
    for role in {die.role for die in view.dice} - {kind.role for kind in view.mood.dice}:
        raise BrokenLaw(f"A Die has the role {role!r}. Give the view's Mood a DieKind for it.")
    for verb in filter(None, (view.lights.on_out, view.lights.on_lit, view.timer.verb if view.timer else "")):
        _verb_exists(game, verb)
    if situation.actor in (TABLE, GUEST):
        for card in (card for seat in (*view.seats, *view.others) for card in seat.cards):
            law(not (card.secret and card.text), f"Everyone can read the secret card {card.title}. {SECRET}")


def _verb_exists(game: AnyGame, name: str) -> None:
    known = name in reserved.VERBS or any(verb.name == name for verb in game.all_verbs)
    law(known, f"A view or a shortcut names the verb {name}, and the game has none.")


def _no_syntax(words: str) -> None:
    law(not SYNTAX.search(words), f"A screen or a phone would show command syntax: {words}")


def _no_odds_in_sight(game: AnyGame, situation: Situation[Any]) -> None:
    law("%" not in repr((game.view(situation), game.pages(situation))), ODDS)
    for name in roster.of(situation.state).names:
        for press in PRESSES:
            with suppress(Refusal):
                shortcut = game.shortcut(situation.state, press, name)
                _verb_exists(game, shortcut.verb)
                law(isinstance(shortcut.label, str), "A Shortcut's label must be text. Use `tr`.")
                law("%" not in shortcut.label + shortcut.warning, ODDS)


def no_odds_on_its_form(table: Table, action: Action) -> None:
    game, state, notes, *_ = table.record()
    situation = Situation(state, notes, action.actor, real_dice=table.settings.real_dice, show_odds=False)
    with suppress(Refusal):
        law("%" not in repr(game.offer(situation, action.verb, action.args)), ODDS)


def belongings(table: Table) -> Mapping[tuple[str, str], Seat]:
    """What each person sees of each seat, by their ids."""
    return {
        (table.player_id(viewer.name), table.player_id(seat.name)): replace(seat, name="")
        for viewer in table.view().seats
        for seat in table.view(player(viewer.name)).seats
    }


def nothing_was_lost(table: Table, action: Action, before: Mapping[tuple[str, str], Seat]) -> None:
    """After a mere change of seats. A seat's words may name a player who has just been renamed."""
    after, was, now = belongings(table), action.args.get("who"), action.args.get("name")
    for key, seat in before.items():
        old, new = repr(seat), repr(after.get(key))
        law(
            old == new or (action.verb == "rename" and re.sub(rf"\b{was}\b", lambda _: str(now), old) == new),
            f"{action.verb} changed {old} to {new}. Give each text that holds a name the type Player.",
        )


def the_journal_agrees(table: Table, stored: History, states: list[Any]) -> None:
    """`stored` was read from the disk, and `states` were seen after each move that stands."""
    record, latest = stored.record(), roster.of(states[-1])
    law((record, f"{table.game_key}.{stored.revision}") == (table.record(), table.revision), IMPURE)
    expected = [renamed(state, roster.of(state).renames_to(latest)) for state in states]
    law([state for *_, state in record.retell()] == expected, IMPURE)
    law(record.story == table.story, "The stored game tells another story.")
    players = Snapshot(record).chronicle.players[: len(latest.everyone)]  # Earlier lives follow.
    law(sorted(each.name for each in players) == sorted(latest.everyone), "The chronicle lacks a player.")
