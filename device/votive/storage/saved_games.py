"""The stored games in a data folder."""

import logging
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from votive.core.game import AnyGame
from votive.core.move import Event
from votive.core.refusal import Refusal
from votive.core.words import counted
from votive.storage import journal, recovery
from votive.storage.journal import Entry, Journal
from votive.table.history import History

log = logging.getLogger(__name__)


class GameInfo(msgspec.Struct, frozen=True):
    """A journal's first entry."""

    game: str
    players: tuple[str, ...]


class Stored(NamedTuple):
    number: int
    cover: GameInfo | None  # None when the file cannot say.
    began: int = 0


class SavedGames:
    def __init__(self, data: Path, games: Mapping[str, AnyGame]) -> None:
        self.folder = data / "games"
        self.games = games
        self._covers: dict[int, Stored] = {}
        self._open: dict[int, History] = {}  # The current game, and earlier ones not yet saved.

    def path(self, number: int) -> Path:
        return self.folder / f"{number:04}.sqlite3"

    def numbers(self) -> list[int]:
        """Newest first."""
        files = self._numbered(r"\.sqlite3")
        begun = {n for n in files if n in self._covers or not journal.never_begun(self.path(n))}
        return sorted(begun | set(self._open), reverse=True)

    def stored(self) -> list[Stored]:
        numbers = self.numbers()
        for number in numbers:
            if number not in self._covers:
                self._covers[number] = self._cover(number)
        return [self._covers[number] for number in numbers]

    def start(
        self, game: AnyGame, players: tuple[str, ...], events: Sequence[Event], at: float
    ) -> tuple[int, History]:
        # A number is never used twice, even when all that is left of its game is a side file.
        number = max(self._numbered(r"\..*") | set(self._open), default=0) + 1
        cover, book = GameInfo(game.id, players), Journal(self.path(number))
        book.append("game", at, msgspec.json.encode(cover))
        story = History(game, book)
        story.play(events, {}, at)
        self._covers[number], self._open[number] = Stored(number, cover, int(at)), story
        return number, story

    def open(self, number: int, at: float) -> tuple[History, str]:
        """The game, ready for play, and a sentence about any recovery that it took."""
        if number in self._open:
            return self._open[number], ""
        path = self.path(number)
        recovery.keep_leftover_wal(path)
        contents = journal.read(path)
        if not any(kind == "move" for _, kind, *_ in contents.entries):
            if not contents.damaged:
                raise Refusal(f"Game {number} was cut off before it began. Open another, or start a new one.")
            kept = recovery.rebuild(path, contents._replace(entries=[]))
            raise Refusal(
                f"Game {number} was damaged past recovery. Its files are kept in damaged/{kept.name}."
            )
        book = Journal(path, contents.entries[-1])
        story = self._story(path, contents.entries, book)
        report = ""
        if contents.damaged:
            kept = recovery.rebuild(path, contents)
            lost = contents.promised > book.seq
            book.append("recovered", at, after=contents.promised)
            book.flush()
            story.revision = book.seq
            report = (
                f"This game's file was damaged. Recovered {counted(story.length, 'move')}"
                f"{', but not the latest changes' if lost else ''}. "
                f"The damaged file is kept in damaged/{kept.name}."
            )
        self._open[number] = story
        return story, report

    def read(self, number: int) -> History:
        """The game as far as it can be read. This writes nothing, and works during play."""
        path = self.path(number)
        contents = journal.read(path)
        if len(contents.entries) < 2:
            raise Refusal(f"Game {number} holds no moves that can be read.")
        story = self._story(path, contents.entries, None)
        if contents.damaged:
            log.warning("%s is damaged. Only %s can be read.", path, counted(story.length, "move"))
        return story

    @property
    def saved(self) -> bool:
        return all(story.saved for story in self._open.values())

    def tidy(self, keep: int | None) -> None:
        """Write what is waiting, and close every saved game but `keep`."""
        for number, story in list(self._open.items()):
            assert story.journal
            if story.journal.flush() and number != keep:
                story.journal.close()
                del self._open[number]

    def _story(self, path: Path, entries: list[Entry], book: Journal | None) -> History:
        try:
            if game := self.games.get(msgspec.json.decode(entries[0][3], type=GameInfo).game):
                return History(game, book, entries)
        except msgspec.DecodeError:
            pass
        except Exception as error:
            # Otherwise a bug in a game would stop Votive at every start.
            log.exception("%s cannot be replayed", path)
            raise Refusal(f"{path.name} cannot be replayed, and is untouched. The log has more.") from error
        # The checksums hold, so this is a game or an event that we do not know yet.
        raise journal.newer(path)

    def _cover(self, number: int) -> Stored:
        try:
            (_, _, at, body, _), *_ = journal.read(self.path(number), most=1).entries
            return Stored(number, msgspec.json.decode(body, type=GameInfo), at)
        except (Refusal, ValueError, msgspec.DecodeError):
            return Stored(number, None)

    def _numbered(self, ending: str) -> set[int]:
        pattern = re.compile("([0-9]{4}|[1-9][0-9]{4,8})" + ending)
        names = (pattern.fullmatch(path.name) for path in self.folder.glob("*"))
        return {int(name[1]) for name in names if name}
