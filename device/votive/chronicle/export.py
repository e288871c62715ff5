"""From a game to its chronicle: a `Snapshot` on the loop's thread, then `render` on any."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from votive.chronicle.gather import ChronicleBuilder, SeenMove, worth_keeping
from votive.chronicle.record import Chronicle
from votive.core import roster, story
from votive.core.action import GUEST
from votive.core.language import without_fences
from votive.core.move import Situation
from votive.core.refusal import require
from votive.core.view import Mood
from votive.core.words import listed, quoted
from votive.sound import wav
from votive.sound.messages import Takes
from votive.table import adventure_copy
from votive.table.history import Record

FORMATS = {  # Each with its file's ending and its media type.
    "html": ("html", "text/html"),
    "markdown": ("md", "text/markdown"),
    "json": ("json", "application/json"),
}


class Snapshot:
    """A game as it stood. Later moves do not change it, and the work of replaying waits until wanted."""

    def __init__(self, record: Record, recordings: Path, *, sealed: bool = False) -> None:
        """`sealed` leaves the last messages out."""
        self._sealed = sealed
        self._game, self._recordings = record.game, recordings
        self._moves, self._state, self._notes = record.retell(), record.state, record.notes
        self._story, self._takes, self._player_id = record.story, record.takes, record.player_id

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
        lengths = {name: wav.seconds(take) for name, take in self.messages.items()}
        chronicle = builder.finish(game.id, pages, lengths)
        if adventure := adventure_copy.of(self._notes):
            return msgspec.structs.replace(chronicle, adventure=adventure.title, opening=adventure.opening)
        return chronicle

    @cached_property
    def messages(self) -> dict[str, Path]:
        seats = () if self._sealed else self._game.show(self._as_guest(self._state)).seats
        names = [*(seat.name for seat in seats), *(roster.of(self._state).former if seats else ())]
        takes = {name: Takes(self._recordings, self._player_id(name)).message for name in names}
        return {name: take for name, take in takes.items() if take}

    @property
    def voices(self) -> dict[int, Path]:
        """The story's takes, by the numbers of their lines."""
        return {line.number: self._takes[line.voice] for line in self._story if line.voice in self._takes}

    @property
    def mood(self) -> Mood:
        return self._game.show(self._as_guest(self._state)).mood

    def _as_guest(self, state: Any) -> Situation[Any]:
        return Situation(state, self._notes, GUEST)


def sealed_until_the_end(record: Record, recordings: Path) -> Snapshot:
    """For a copy that any player may come by, so it has no last messages while the game goes on."""
    over = record.game.show(Situation(record.state, record.notes, GUEST)).stage == "dark"
    return Snapshot(record, recordings, sealed=not over)


def render(snapshot: Snapshot, format: str) -> Iterator[bytes]:
    """UTF-8, a piece at a time. An unknown format is refused at once; all other work waits for the reader."""
    require(format in FORMATS, f"A chronicle comes as {listed(FORMATS, 'or')}, not {quoted(format)}.")
    return _pieces(snapshot, format)


def _pieces(snapshot: Snapshot, format: str) -> Iterator[bytes]:
    if format == "json":
        text = msgspec.json.format(msgspec.json.encode(snapshot.chronicle).decode())
        yield f"{without_fences(text)}\n".encode()
    elif format == "markdown":
        from votive.chronicle import markdown

        yield markdown.write(snapshot.chronicle, snapshot.mood).encode()
    else:
        from votive.chronicle import keepsake

        yield from keepsake.write(snapshot.chronicle, snapshot.mood, snapshot.voices, snapshot.messages)
