"""Everything that a game imports. `docs/game-reference.md` describes each name."""

from msgspec import Struct
from msgspec.structs import replace

from votive.core.dice import HIGHEST, TOTAL, Hand, Reading, Tally, at_least, showing
from votive.core.form import Form
from votive.core.game import Game, Odds, Press, Shortcut
from votive.core.language import Message, plural, tr
from votive.core.move import Event, Move, Situation, Verb
from votive.core.naming import Names, character_verb
from votive.core.refusal import Refusal, refuse_if, require, required
from votive.core.roster import Joined, Player, Roster, RosterEvent
from votive.core.roster import tell as tell_roster
from votive.core.roster import verbs as seat_verbs
from votive.core.view import Card, Die, DieKind, Interlude, Lights, Meter, Mood, Page, Seat, Told, View
from votive.core.words import find, listed, percent, sentences

__all__ = [
    "HIGHEST",
    "TOTAL",
    "Card",
    "Die",
    "DieKind",
    "Event",
    "Form",
    "Game",
    "Hand",
    "Interlude",
    "Joined",
    "Lights",
    "Message",
    "Meter",
    "Mood",
    "Move",
    "Names",
    "Odds",
    "Page",
    "Player",
    "Press",
    "Reading",
    "Refusal",
    "Roster",
    "RosterEvent",
    "Seat",
    "Shortcut",
    "Situation",
    "Struct",
    "Tally",
    "Told",
    "Verb",
    "View",
    "at_least",
    "character_verb",
    "find",
    "listed",
    "percent",
    "plural",
    "refuse_if",
    "replace",
    "require",
    "required",
    "seat_verbs",
    "sentences",
    "showing",
    "tell_roster",
    "tr",
]
