"""Checks an action and works out its Effect, or drafts its form. Nothing changes until the Effect is run."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from votive.core import form, reserved, roster
from votive.core.action import TABLE, Action, Actor, Args, Offer
from votive.core.dice import OUTCOME
from votive.core.language import tr
from votive.core.move import Move, Situation
from votive.core.refusal import refuse_if, require
from votive.table import prologue
from votive.table.commands import COMMANDS
from votive.table.commands.effect import Effect
from votive.table.dice_source import DiceSource
from votive.table.history import History
from votive.table.state import TableState

PLAYED = reserved.NOTE_PREFIX + "played/"  # Followed by an action's id.


def offer(table: TableState, verb: str, answers: Args, actor: Actor) -> Offer:
    if command := COMMANDS.get(verb):
        refuse_if(actor.why_not(command.by))
        return form.draft(partial(command.plan, table), answers, command.blank())
    return _game_for(table, verb, actor).game.offer(_situation(table, actor), verb, answers)


def plan(table: TableState, action: Action, *, dry: bool = False) -> Effect:
    """A `dry` run leaves the real dice alone, and its Effect is not to be run."""
    played = {PLAYED + action.id: "yes"} if action.id else {}
    if (command := COMMANDS.get(action.verb)) is None:
        return _plan_move(table, action, played, dry)
    refuse_if(action.actor.why_not(command.by))
    effect = form.submit(partial(command.plan, table), action.args)

    def carry_out() -> None:
        effect()
        if played:
            table.write_notes(played)

    return carry_out


def _plan_move(table: TableState, action: Action, played: dict[str, str], dry: bool) -> Effect:
    history = _game_for(table, action.verb, action.actor)
    source = DiceSource(seed=0) if dry else table.practice.dice() if table.practice else table.dice
    dice, situation = source.for_move(history.revision), _situation(table, action.actor)
    # Real dice are taken in whichever form they come. The setting only chooses what a form asks for.
    quick = situation.real_dice and (OUTCOME in action.args or (dry and situation.quick_dice))
    move = history.game.decide(replace(situation, spoken=bool(action.voice), quick_dice=quick), action, dice)
    if table.called_on and move.ask.throws == "new":
        refuse_if(table.called_on_another(*_rollers(history, move)))
    if table.reading and prologue.is_play(history.game, action.verb):
        table.reading.end_with(move, history)

    def play() -> None:
        table.play(action.verb, move.events, move.written | played, action.voice)
        dice.keep()
        if not move.events and action.actor == TABLE:
            table.notices.say(tr("Noted."))  # A note may be a secret, so nothing else shows it was taken.

    return play


def _game_for(table: TableState, verb: str, actor: Actor) -> History:
    """The game in play, unless a pause, the reading or the practice holds this verb back."""
    history = table.game_in_play()
    if table.paused and not actor.runs_the_game:
        allowed = any(each.name == verb and each.while_paused for each in history.game.all_verbs)
        require(allowed, tr("The game is paused."))
    if table.reading and not actor.runs_the_game:
        require(not prologue.is_play(history.game, verb), tr("The GM is still reading."))
    if table.practice:
        table.practice.allow(verb)
    return history


def _situation(table: TableState, actor: Actor) -> Situation[Any]:
    return replace(table.situation(actor), prologue=table.reading.guide if table.reading else None)


def _rollers(history: History, move: Move[Any]) -> list[str]:
    """The players who roll in this move."""
    players = roster.of(history.state).everyone
    return [
        told.who for told in history.game.told(move.events, {}) if told.cue == "roll" and told.who in players
    ]
