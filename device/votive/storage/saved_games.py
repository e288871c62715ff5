"""The stored games in a data folder, as journals. What their entries mean is the table's business.

A game's number only names its file, and changes if another game turns up with the same one.
"""

import os
import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from votive.core.language import Message, tr
from votive.core.refusal import Refusal, refusing_os_errors, require
from votive.storage import format_1, journal_format, recovery
from votive.storage.folder import DataFolder
from votive.storage.journal import Journal
from votive.storage.journal_file import Files, JournalFile, files_at
from votive.storage.journal_format import Contents, Entry, GameInfo, Label
from votive.voice.recordings import Recording

UNLISTABLE = Message("The stored games cannot be read: {cause}. Check the folder {folder}.")
NEVER_BEGUN = Message("Game {number} was cut off before it began. Open another, or start a new one.")
RUINED = Message("Game {number} is damaged past recovery. Open another, or start a new one.")
SET_ASIDE = Message("Game {number} was damaged past recovery. Its files are kept in {folder}.")


class Listing(NamedTuple):
    number: int
    first: Entry | None  # None when the file cannot say.
    label: Label = Label()

    @property
    def info(self) -> GameInfo | None:
        with suppress(msgspec.DecodeError):
            return journal_format.game_info(self.first) if self.first else None
        return None

    @property
    def began(self) -> int:
        return self.first.at if self.first else 0

    @property
    def players(self) -> tuple[str, ...]:
        """As they were when the game was last on the table."""
        return self.label.players or (self.info.players if self.info else ())


class Damage(NamedTuple):
    lost_moves: bool
    kept_in: str  # The folder for the file as it was found.


class SavedGames:
    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._games = folder, folder.path / "games"
        self._listings: dict[int, tuple[Files, Listing]] = {}
        self._open: list[JournalFile] = []  # The current game, and others whose changes are not yet saved.
        self.current: JournalFile | None = None

    def path(self, number: int) -> Path:
        return self._games / f"{number:04}.sqlite3"

    # Looking

    def numbers(self) -> list[int]:
        """Newest first."""
        files, opened = self._numbered(r"\.sqlite3"), {file.number for file in self._open}
        known = {*self._listings, *opened}
        begun = {n for n in files if n in known or not journal_format.never_begun(self.path(n))}
        return sorted(begun | opened, reverse=True)

    def listings(self) -> list[Listing]:
        return [self.listing(number) for number in self.numbers()]

    def listing(self, number: int) -> Listing:
        """Read again when the file has changed, since another game may have taken its place."""
        if file := self._opened(number):
            return Listing(number, file.journal.entries[0], file.journal.label)
        try:
            files = files_at(self.path(number))
            if number not in self._listings or self._listings[number][0] != files:
                found = journal_format.read(self.path(number), brief=True)
                label = format_1.label(self._folder.path, number, found)
                self._listings[number] = files, Listing(number, found.entries[0], label)
        except (Refusal, OSError, IndexError):
            return Listing(number, None)
        return self._listings[number][1]

    def highest(self) -> int:
        """The highest number in use. Leftover files count, so that a new game never inherits them."""
        used = {0, *(file.number for file in self._open)}
        with suppress(Refusal):
            used |= self._numbered(r"\.(?!rebuilt).*")
        return max(used)

    def read(self, number: int) -> tuple[Journal, bool]:
        """The game as far as it can be read, and whether it is damaged. This writes nothing."""
        if file := self._opened(number):
            return file.journal.copy(), False
        for _ in range(3):  # A file that is opened or closed under the reader looks damaged for a moment.
            if not (found := journal_format.read(self.path(number))).damaged:
                break
        require(_has_moves(found), tr("Game {number} holds no moves that can be read.", number=number))
        return self._file(number, found).journal, found.damaged

    def snapshot(self) -> "SavedGames":
        """For another thread to read. It has the open games as they stand now, saved or not."""
        copy = SavedGames(self._folder)
        for file in self._open:
            copy._open.append(twin := self._file(file.number, Contents()))
            twin.journal = file.journal.copy()
        return copy

    # Playing

    def create(self, game: str, players: tuple[str, ...], at: float, after: int) -> JournalFile:
        """It is numbered above `after`, even when the folder cannot be listed."""
        file = self._file(max(after, self.highest()) + 1, Contents())
        file.journal.label = Label(players=players)
        file.journal.append("game", at, msgspec.json.encode(GameInfo(game, players, os.urandom(8).hex())))
        return file

    def load(self, number: int, at: float) -> tuple[JournalFile, Damage | None]:
        """The game, up to any damage. The first flush repairs a damaged file, or migrates an old one."""
        if file := self._opened(number):
            return file, None
        path = self.path(number)
        found = journal_format.read(path)
        if not _has_moves(found):
            raise self._set_aside(number) if found.damaged else Refusal(tr(NEVER_BEGUN, number=number))
        file = self._file(number, found)
        if not found.damaged:
            return file, None
        damage = Damage(found.lost_entries, f"damaged/{recovery.folder_aside(path).name}")
        file.journal.append("recovered", at, after=found.acknowledged)
        return file, damage

    def make_current(self, file: JournalFile) -> None:
        self.current = file
        self._keep(file)

    @contextmanager
    def editing(self, number: int, at: float) -> Iterator[Journal]:
        """Any game, open or not. The changes are saved as a move's are."""
        file, _ = self.load(number, at)
        yield file.journal
        file.journal.drop_unreachable_takes()
        self._keep(file)

    def erase(self, number: int, name: str) -> None:
        """A recording, from that game, from each other copy of it, and from the damaged files."""
        with self.editing(number, at=0) as journal:
            sound = journal.recordings.sound(name)
            journal.recordings.erase(name)
        with suppress(Refusal, OSError):  # The folder cannot be read, which the table shows already.
            recovery.scrub_damaged_files(self._games, sound)
            for listing in self.listings():
                if listing.first == journal.entries[0]:
                    with self.editing(listing.number, at=0) as copy:
                        copy.recordings.erase(name)

    def keep_words(self, number: int, name: str, words: str) -> None:
        """For a process other than the table's, which may be playing this game. It claims nothing."""
        uri = f"{self.path(number).absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True)) as connection, connection:
            connection.execute("PRAGMA wal_autocheckpoint=0")  # The table would think it replaced.
            connection.execute("PRAGMA secure_delete=ON")
            connection.execute("BEGIN IMMEDIATE")
            journal_format.create(connection)
            migrated = connection.execute("SELECT 1 FROM label").fetchone()
            recording = dict(journal_format.recordings(connection)).get(name, Recording())
            # Until a game is migrated, its takes are loose files and have no row here.
            if recording.size or not (migrated or recording.erased):
                journal_format.put_recording(connection, name, replace(recording, words=words), b"")

    @property
    def saved(self) -> bool:
        return all(file.saved for file in self._open)

    def flush(self) -> None:
        """Write whatever is not on disk, and close each other game once it is."""
        for file in list(self._open):
            file.write()
            if file is self.current:
                file.hold_open()
            elif file.saved:
                file.close()
                self._open.remove(file)

    def close(self) -> None:
        self.current = None
        self.flush()
        for file in self._open:
            file.close()

    def _keep(self, file: JournalFile) -> None:
        if file not in self._open:
            self._open.append(file)
        self.flush()

    def _opened(self, number: int) -> JournalFile | None:
        return next((file for file in self._open if file.number == number), None)

    def _free_path(self) -> Path:
        return self.path(self.highest() + 1)

    def _file(self, number: int, found: Contents) -> JournalFile:
        file = JournalFile(self._folder, self.path(number), self._free_path, found)
        file.journal.label = format_1.label(self._folder.path, number, found)
        return file

    def _set_aside(self, number: int) -> Refusal:
        """Move a damaged file that has no readable move out of the way. Returns what to tell the table."""
        kept = recovery.folder_aside(self.path(number))
        try:
            self._folder.claim()
            recovery.set_aside(self.path(number))
        except OSError:
            return Refusal(tr(RUINED, number=number))
        return Refusal(tr(SET_ASIDE, number=number, folder=f"damaged/{kept.name}"))

    def _numbered(self, ending: str) -> set[int]:
        pattern = re.compile("([0-9]{4}|[1-9][0-9]{4,8})" + ending)
        with refusing_os_errors(UNLISTABLE, folder=self._games), suppress(FileNotFoundError):
            return {
                int(found[1]) for path in self._games.iterdir() if (found := pattern.fullmatch(path.name))
            }
        return set()


def missing_games(beginnings: Iterable[Entry | None], installed: Collection[str]) -> list[str]:
    """The ids that these first entries name, and that are not installed."""
    infos = (Listing(0, first).info for first in beginnings)
    return [info.game for info in infos if info and info.game not in installed]


def _has_moves(found: Contents) -> bool:
    return any(entry.kind == "move" for entry in found.entries)
