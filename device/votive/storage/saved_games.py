"""The stored games in a data folder, as journals. What their entries mean is the table's business."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from votive.core.language import tr
from votive.core.refusal import Refusal
from votive.storage import journal_format, recovery
from votive.storage.files import Fingerprint, fingerprint
from votive.storage.folder import DataFolder
from votive.storage.journal import Journal
from votive.storage.journal_file import JournalFile, files_at
from votive.storage.journal_format import Contents, Entry, GameInfo
from votive.storage.shelf import Label, Seated, Shelf


class Listing(NamedTuple):
    number: int
    info: GameInfo | None  # None when the file cannot say.
    began: int = 0
    first_checksum: int = 0
    label: Label = Label()

    @property
    def players(self) -> tuple[str, ...]:
        """As they were when the game was last on the table."""
        if (seated := self.label.seated) and seated.game == self.first_checksum:
            return seated.names
        return self.info.players if self.info else ()


class Damage(NamedTuple):
    lost_moves: bool
    kept_in: str  # The folder for the file as it was found.


class SavedGames:
    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._games = folder, folder.path / "games"
        self.shelf = Shelf(folder)
        self._listings: dict[int, tuple[Fingerprint | None, Listing]] = {}
        self._open: dict[int, Journal] = {}  # The current game, and earlier ones not yet saved.
        self._current: int | None = None

    def path(self, number: int) -> Path:
        return self._games / f"{number:04}.sqlite3"

    def voices_folder(self, number: int) -> Path:
        return self.path(number).with_suffix(".voices")

    def numbers(self) -> list[int]:
        """Newest first."""
        files, known = self._numbered(r"\.sqlite3"), {*self._listings, *self._open}
        begun = {n for n in files if n in known or not journal_format.never_begun(self.path(n))}
        return sorted(begun | set(self._open), reverse=True)

    def listings(self) -> list[Listing]:
        return [self._listing(number)._replace(label=self.shelf.label(number)) for number in self.numbers()]

    def in_memory(self) -> dict[int, list[Entry]]:
        """The open games as they stand, saved or not, for another thread to read."""
        return {number: list(journal.entries) for number, journal in self._open.items()}

    def highest(self, at_least: int) -> int:
        """A number is never used twice, even when all that is left of its game is a side file."""
        used = {at_least, *self._open}
        with suppress(Refusal):
            used |= self._numbered(r"\..*")
        return max(used)

    def create(self, info: GameInfo, at: float, after: int) -> tuple[int, Journal]:
        """A new game's journal, numbered above `after` even when the folder cannot be listed."""
        number = self.highest(after) + 1
        self.shelf.relabel(number, Label())
        journal = Journal(file=JournalFile(self._folder, self.path(number)))
        journal.append("game", at, msgspec.json.encode(info))
        return number, journal

    def load(self, number: int, at: float) -> tuple[Journal, Damage | None]:
        """The game's journal, as far as it is sound. A damaged file is mended by its first flush."""
        if number in self._open:
            return self._open[number], None
        path = self.path(number)
        with suppress(OSError):
            self._folder.claim()
            recovery.keep_leftover_wal(path)
        contents = journal_format.read(path)
        entries = contents.entries
        if not any(kind == "move" for _, kind, *_ in entries):
            raise self._unplayable(number, contents)
        if not contents.damaged:
            return Journal(entries, JournalFile(self._folder, path, files_at(path), len(entries))), None
        journal = Journal(entries, JournalFile(self._folder, path, found=None))
        damage = Damage(contents.promised > journal.seq, f"damaged/{recovery.folder_aside(path).name}")
        journal.append("recovered", at, after=contents.promised)
        return journal, damage

    def read(self, number: int) -> tuple[Journal, bool]:
        """The game as far as it can be read, and whether it is damaged. This writes nothing."""
        contents = journal_format.read(self.path(number))
        if len(contents.entries) < 2:
            raise Refusal(tr("Game {number} holds no moves that can be read.", number=number))
        return Journal(contents.entries), contents.damaged

    def make_current(self, number: int, journal: Journal) -> None:
        self._current, self._open[number] = number, journal
        self.flush()

    def note_players(self, number: int, names: tuple[str, ...]) -> None:
        """For an open game's listing. With no names, it has those that the game began with."""
        first = self._open[number].entries[0]
        changed = names and names != journal_format.game_info(first).players
        seated = Seated(names, first[4]) if changed else None
        self.shelf.relabel(number, replace(self.shelf.label(number), seated=seated))

    @property
    def current(self) -> Journal | None:
        return None if self._current is None else self._open[self._current]

    @property
    def saved(self) -> bool:
        return all(journal.saved for journal in self._open.values())

    def flush(self) -> None:
        """Write whatever is not on disk, and close each earlier game once it is."""
        for number, journal in list(self._open.items()):
            journal.flush()
            if journal.saved and number != self._current:
                journal.close()
                del self._open[number]

    def close(self) -> None:
        self._current = None
        self.flush()

    def _unplayable(self, number: int, contents: Contents) -> Refusal:
        if not contents.damaged:
            return Refusal(
                tr(
                    "Game {number} was cut off before it began. Open another, or start a new one.",
                    number=number,
                )
            )
        kept = recovery.folder_aside(self.path(number))
        try:
            self._folder.claim()
            recovery.set_aside(self.path(number))
        except OSError:
            return Refusal(
                tr("Game {number} is damaged past recovery. Open another, or start a new one.", number=number)
            )
        return Refusal(
            tr(
                "Game {number} was damaged past recovery. Its files are kept in {folder}.",
                number=number,
                folder=f"damaged/{kept.name}",
            )
        )

    def _listing(self, number: int) -> Listing:
        """Read again when the file has changed, since another game may have taken its place."""
        found = None
        with suppress(OSError):
            found = fingerprint(self.path(number))
        if number in self._open or number not in self._listings or self._listings[number][0] != found:
            self._listings[number] = None if number in self._open else found, self._read_listing(number)
        return self._listings[number][1]

    def _read_listing(self, number: int) -> Listing:
        try:
            source = self._open.get(number) or journal_format.read(self.path(number), most=1)
            (first,) = source.entries[:1]
            return Listing(number, journal_format.game_info(first), first[2], first[4])
        except (Refusal, ValueError, msgspec.DecodeError):
            return Listing(number, None)

    def _numbered(self, ending: str) -> set[int]:
        pattern = re.compile("([0-9]{4}|[1-9][0-9]{4,8})" + ending)
        try:
            names = [pattern.fullmatch(path.name) for path in self._games.iterdir()]
        except FileNotFoundError:
            return set()
        except OSError as error:
            raise Refusal(
                tr(
                    "The stored games cannot be read: {cause}. Check the folder {folder}.",
                    cause=error.strerror,
                    folder=self._games,
                )
            ) from error
        return {int(name[1]) for name in names if name}
