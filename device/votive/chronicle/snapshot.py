"""A game as it stood, from which any thread can make its chronicle."""

from functools import cached_property
from typing import Any

import msgspec

from votive.chronicle.gather import ChronicleBuilder, SeenMove, worth_keeping
from votive.chronicle.record import Chronicle
from votive.core import roster, story
from votive.core.action import GUEST
from votive.core.move import Situation
from votive.core.view import Mood
from votive.table import adventure_copy
from votive.table.history import Record


class Snapshot:
    """Make it on the loop's thread. Later moves do not change it, and replaying waits until wanted."""

    def __init__(self, record: Record) -> None:
        self._game, self.recordings, self._story = record.game, record.recordings, record.story
        self._moves, self._state, self._notes = record.retell(), record.state, record.notes

    @cached_property
    def chronicle(self) -> Chronicle:
        game = self._game
        at, told, opening = next(self._moves)
        builder = ChronicleBuilder(SeenMove(at, told, game.show(self._as_guest(opening))), self._story)
        for at, told, state in self._moves:
            builder.add(SeenMove(at, told, game.show(self._as_guest(state))))
        pages = worth_keeping(
            game.pages(Situation(opening, actor=GUEST)), game.pages(self._as_guest(self._state))
        )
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
        over = self._game.show(self._as_guest(self._state)).stage == "dark"
        return self.recordings.last_messages(roster.of(self._state).everyone) if over else {}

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
        return self._game.show(self._as_guest(self._state)).mood

    def _as_guest(self, state: Any) -> Situation[Any]:
        return Situation(state, self._notes, GUEST)
