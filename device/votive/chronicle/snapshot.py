"""A game as it stood, from which any thread can make its chronicle."""

from functools import cached_property
from typing import Any

import msgspec

from votive import plugins
from votive.chronicle.gather import ChronicleBuilder, SeenMove, worth_keeping
from votive.chronicle.record import Chronicle
from votive.core import roster, story
from votive.core.action import GUEST
from votive.core.move import Characters, Situation
from votive.core.view import Mood, View
from votive.table import adventure_copy
from votive.table.history import Record


class Snapshot:
    """Make it on the loop's thread. Later moves do not change it, and replaying waits until wanted."""

    def __init__(self, record: Record) -> None:
        self._game, self.recordings, self._story = record.game, record.recordings, record.story
        self._retell, self._state, self._notes = record.retell, record.state, record.notes

    @cached_property
    def chronicle(self) -> Chronicle:
        game, moves = self._game, self._retell(self._first_cast())
        at, told, opening = next(moves)
        view = self._view(opening)
        builder = ChronicleBuilder(SeenMove(at, told, view), self._story)
        for at, told, state in moves:
            view = self._view(state, otherwise=view)
            builder.add(SeenMove(at, told, view))
        pages = []
        with plugins.left_out_if_broken(f"The record of {game.title}"):
            at_first = game.pages(Situation(opening, actor=GUEST))
            pages = worth_keeping(at_first, game.pages(Situation(self._state, self._notes, GUEST)))
        if (truths := story.page(self._story, by_scene=False)).rows:
            pages.insert(0, truths)
        lengths = {name: self.recordings[take].seconds for name, take in self.messages.items()}
        chronicle = builder.finish(game.id, pages, lengths)
        if adventure := adventure_copy.of(self._notes):
            return msgspec.structs.replace(chronicle, adventure=adventure.title, opening=adventure.opening)
        return chronicle

    @cached_property
    def messages(self) -> dict[str, str]:
        """The last messages' names, by player. They are sealed until the end."""
        messages = self.recordings.last_messages(roster.of(self._state).everyone)
        return messages if messages and self._view(self._state).stage == "dark" else {}

    @cached_property
    def voices(self) -> dict[int, str]:
        """The names of the story's takes, by the numbers of their lines."""
        return {line.number: line.voice for line in self._story if line.voice}

    @property
    def has_voices(self) -> bool:
        """Whether there is a radio play to make. It is quick enough for the loop."""
        return any(line.voice and line.stands for line in self._story) or bool(self.messages)

    @property
    def mood(self) -> Mood:
        return self._view(self._state).mood

    def _first_cast(self) -> Characters:
        """The characters' names as play gets under way, when everyone has chosen."""
        for _, told, state in self._retell():
            if any(part.cue in ("roll", "death") for part in told):
                return self._game.characters(state, self._notes)
        return self._game.characters(self._state, self._notes)

    def _view(self, state: Any, otherwise: View | None = None) -> View:
        """What a guest saw. A table plays on past a moment that its game cannot show, and so does this."""
        with plugins.left_out_if_broken(f"A view of {self._game.title}"):
            return self._game.show(Situation(state, self._notes, GUEST))
        return otherwise or View(self._game.title)
