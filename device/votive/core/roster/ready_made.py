"""Taking an adventure's ready-made characters and foes into a game."""

import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from msgspec import Struct

from votive.core import naming, roster, story
from votive.core.documents import entries
from votive.core.documents.entries import Entry, Terms
from votive.core.form import Barred
from votive.core.language import Label, Message, tr
from votive.core.move import Characters, Move, Situation, Verb
from votive.core.naming import Introduction
from votive.core.refusal import require
from votive.core.words import find

VERB = "play-as"
LINE_CHARACTERS = 160  # Of what is said about a character who is on offer.


class ReadyMade(Struct, frozen=True):
    """How a game reads an adventure's entries. A game that has one gets the verb `play-as`."""

    give: Callable[[Move[Any], str, Entry], None]  # Gives this player all of a character but the name.
    character: Terms = Terms()
    foe: Terms = Terms()
    casting: naming.Casting = naming.ONE_EACH  # The Game's `characters`.
    barred: Callable[[Any], Barred] = lambda state: {}  # Players who cannot take one now, with the reason.
    faults: Callable[[Entry], Iterable[str]] = lambda entry: ()  # Why `give` would leave some of it out.
    group: Label = story.GROUP

    def verb(self) -> Verb[Any]:
        label = Message("Take a ready-made character")
        return Verb(VERB, label, self._play_as, "anyone", self.group, personal=True)

    def _play_as(self, move: Move[Any]) -> None:
        cast = entries.read_all(move.ready_made, self.character)
        require(cast, tr("This game has no ready-made characters. They come with an adventure."))
        now = self.casting(move.state, move.notes)
        nameless = next((name for name in move.state.roster.names if name not in now), None)
        who = move.who(tr("Player"), start=nameless, barred=self.barred(move.state))
        start, taken = find(now.get(who, ""), cast), _taken(cast, now, who)
        entry = cast[move.ask.one_of("character", tr("Character"), [*cast], start=start, barred=taken)]
        if entry.prose:
            move.ask.remark(textwrap.shorten(entry.prose, LINE_CHARACTERS, placeholder="…"))
        self.give(move, who, entry)
        # Where an event holds the name, no note may, so that undo takes it back too.
        in_an_event = self.casting.lives(move.state)[who].name == entry.name
        self.casting.set_name(move, who, "" if in_an_event else entry.name)

    def offered_in(self, asked: Iterable[Introduction], situation: Situation[Any]) -> Iterator[Introduction]:
        """The round, with the choice before each name, and without what a choice has answered."""
        cast, barred = entries.read_all(situation.ready_made, self.character), self.barred(situation.state)
        now = self.casting.names(situation)
        for each in asked:
            who = str(each.args.get("who"))
            if each.verb == "character" and who not in barred and len(_taken(cast, now, who)) < len(cast):
                question = tr("{name}, who will you play?", name=who)
                yield Introduction(question, VERB, {"who": who}, "character", done=each.done)
            if not (each.done and each.verb in ("character", "build") and find(now.get(who, ""), cast)):
                yield each


def ask_new_foe(
    move: Move[Any], terms: Terms, ideas: Iterable[Message], standing: Collection[str], stand_in: str
) -> Entry:
    """Ask a foe's name. One of the adventure's, as "Ghoul", "Ghoul 2" or "The ghoul", brings its numbers.

    The form starts on the `stand_in`, so that it gives no foe away until someone asks for the list.
    """
    foes = entries.read_all(move.foes, terms)
    offered = (*foes, *map(tr, ideas))
    names = (roster.default_name(name, standing) if find(name, standing) else name for name in offered)
    typed = move.ask.name("name", tr(roster.PERSONS_NAME), stand_in=stand_in, suggestions=names)
    known = find(typed, foes) or find(re.sub("(?i)^the | [0-9]+$", "", typed), foes)
    numbers, words = (foes[known].numbers, foes[known].words) if known else ({}, {})
    return Entry(find(typed, foes) or typed, "", numbers, {}, words)


def _taken(cast: Collection[str], now: Characters, who: str) -> Barred:
    return {
        name: tr("{name} plays {character} already.", name=player, character=name)
        for player, played in now.items()
        if player != who and (name := find(played, cast))
    }
