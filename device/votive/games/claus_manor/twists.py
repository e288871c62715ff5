"""Twists: offered by anyone, haggled over, and worth a light die once accepted."""

from collections.abc import Mapping
from itertools import count

from votive.core.words import labelled
from votive.games.claus_manor import events as e
from votive.games.claus_manor.state import Manor, Twist
from votive.kit import Message, Move, Refusal, require, tr

MOST_ON_OFFER = 8
# Translators: Ideas for a Twist.
SUGGESTIONS = (
    Message("A secret gets out"),
    Message("Someone notices"),
    Message("Something precious is lost"),
    Message("Another servant takes the blame"),
    Message("The family will remember this"),
    Message("Something in the house wakes up"),
)


def offer(move: Move[Manor]) -> None:
    manor = move.state
    if len(manor.twists) >= (most := MOST_ON_OFFER):
        raise Refusal(tr("At most {most} Twists can be on offer. Veto or decline one first.", most=most))
    served = {
        twist.to: tr("{name} has accepted a Twist already. Roll with it, or veto it.", name=twist.to)
        for twist in manor.twists.values()
        if twist.accepted
    }
    barred = served | manor.unable
    others = (name for name in manor.roster.names if name != move.actor.name and name not in barred)
    to = move.ask.one_of("for", tr("For"), manor.roster.names, start=next(others, None), barred=barred)
    ideas = [*map(tr, SUGGESTIONS)]
    text = move.ask.text("text", tr("Twist"), start=ideas[0], suggestions=ideas)
    number = next(number for number in count(1) if number not in manor.twists)
    move.record(e.TwistOffered(number, move.actor.name, to, text))


def reword(move: Move[Manor]) -> None:
    number, twist = _ask_twist(move, move.state.twists, tr("No Twist is on offer."))
    text = move.ask.text("text", tr("New words"), start=twist.text, suggestions=map(tr, SUGGESTIONS))
    move.record(e.TwistReworded(number, move.actor.name, twist.to, text))


def veto(move: Move[Manor]) -> None:
    number, twist = _ask_twist(move, move.state.twists, tr("No Twist is on offer."))
    move.ask.remark(tr("The Twist for {name} is taken off the table.", name=twist.to))
    move.record(e.TwistVetoed(number, twist.to))


def accept(move: Move[Manor]) -> None:
    number, twist = _ask_unanswered(move)
    move.record(e.TwistAccepted(number, twist.to, twist.text))


def decline(move: Move[Manor]) -> None:
    number, twist = _ask_unanswered(move)
    move.record(e.TwistDeclined(number, twist.to))


def ask_for_roll(move: Move[Manor], who: str) -> bool:
    """Whether this roll has a Twist: one accepted earlier, one on offer, or one only spoken aloud."""
    theirs = move.state.twists_for(who)
    accepted = any(twist.accepted for twist in theirs.values())
    taken = move.ask.flag("twist", tr("Takes a Twist"), default=accepted)
    if accepted and not taken:
        raise Refusal(tr("{name} has accepted a Twist. Roll with it, or veto it first.", name=who))
    if taken and theirs and not accepted:
        choices = {str(number): twist.text for number, twist in theirs.items()}
        number = int(move.ask.one_of("offer", tr("Which Twist"), choices, default=list(choices)[-1]))
        move.record(e.TwistAccepted(number, who, theirs[number].text))
    return taken


def _ask_unanswered(move: Move[Manor]) -> tuple[int, Twist]:
    offers, actor = move.state.unanswered.items(), move.actor
    waiting = {number: twist for number, twist in offers if actor.runs_the_game or actor.name == twist.to}
    return _ask_twist(move, waiting, tr("No Twist is waiting for your answer."))


def _ask_twist(move: Move[Manor], twists: Mapping[int, Twist], otherwise: str) -> tuple[int, Twist]:
    require(twists, otherwise)
    choices = {str(number): labelled(twist.to, twist.text) for number, twist in twists.items()}
    number = int(move.ask.one_of("offer", tr("Twist"), choices, start=list(choices)[-1], subject=True))
    return number, twists[number]
